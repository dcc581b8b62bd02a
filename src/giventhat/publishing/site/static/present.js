// Present: the chapter's slides, one at a time and as large as the screen allows.
giventhat.whenParsed(() => {
  const opener = document.querySelector(".book-links .present");
  if (!opener) return;
  const SMALLEST_PIXELS = 12;
  const dialog = document.createElement("dialog");
  dialog.className = "presentation";
  dialog.setAttribute("aria-label", "Slides");
  // A dialog cannot fill the screen by itself, but what is in it can.
  dialog.innerHTML = `<div class="deck" tabindex="-1"><h2></h2><div class="slide"></div>
    <div class="bar"><button type="button" class="reveal">Show the answer</button>
    <span role="status"></span><button type="button" aria-label="Previous slide">←</button>
    <button type="button" aria-label="Next slide">→</button><button type="button">Close</button></div></div>`;
  const [deck, heading, stage, count] = [".deck", "h2", ".slide", "span"].map((s) => dialog.querySelector(s));
  const [reveal, previous, next, close] = dialog.querySelectorAll("button");
  let [slides, at, current] = [[], 0, {}];

  function fit() {
    const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
    stage.querySelector(".explorer-sentence")?.style.removeProperty("min-height");
    let size = Math.min(innerHeight / 20, innerWidth / 30) * (stage.querySelector("figure") ? 0.66 : 1);
    do stage.style.fontSize = `${size}px`;
    while ([stage, ...stage.querySelectorAll("div.math")].some(overflows) && (size *= 0.95) > SMALLEST_PIXELS);
  }

  function show(index) {
    if (!slides[index]) return;
    current = slides[(at = index)].make();
    stage.replaceChildren(...current.shown);
    heading.textContent = slides[at].heading;
    count.textContent = `${at + 1} / ${slides.length}`;
    reveal.hidden = !current.reveal;
    deck.focus();
    fit();
  }

  reveal.onclick = () => {
    current.reveal();
    reveal.hidden = true;
    deck.focus();
  };
  previous.onclick = () => show(at - 1);
  next.onclick = () => show(at + 1);
  close.onclick = () => dialog.close();

  // After the mouse has worked a control, the keys still belong to the slides.
  let pointedAt;
  dialog.addEventListener("pointerdown", ({ target }) => {
    pointedAt = target.closest("label")?.control ?? target.closest("input, select, button, summary");
  });
  dialog.addEventListener("keydown", ({ key }) => key === "Tab" && (pointedAt = undefined));

  // The class's vote is judged before the answer replaces it.
  function answer() {
    const vote = stage.querySelector(".answer-box:has(:checked):has(.reply:empty)");
    if (vote) vote.requestSubmit();
    else if (!reveal.hidden) reveal.onclick();
  }

  // Any other control with the focus keeps the keys that it has a use for.
  function actionOf({ key, shiftKey, target }) {
    const step = (by) => () => show(at + by);
    const isTakenBy = (controls) => target.matches(target === pointedAt ? "[type=text]" : controls);
    return {
      Escape: close.onclick,
      PageUp: step(-1),
      PageDown: step(1),
      ...(!isTakenBy("input, select") && { ArrowLeft: step(-1), ArrowRight: step(1) }),
      ...(!isTakenBy("input:not([type=range]), select, button, summary") && { " ": step(shiftKey ? -1 : 1) }),
      ...(!isTakenBy("[type=text], button, summary, a") && { Enter: answer }),
    }[key];
  }
  // On the document, since the focus falls out of the dialog when its control is disabled.
  document.addEventListener("keydown", (event) => {
    const action = dialog.open && !event.altKey && !event.ctrlKey && !event.metaKey && actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  });

  const leaveFullScreen = () => document.fullscreenElement && document.exitFullscreen();
  dialog.addEventListener("close", async () => {
    stage.replaceChildren();
    await leaveFullScreen();
    opener.focus({ preventScroll: true });
  });
  // The screen may fill only after the slides were closed.
  deck.addEventListener("fullscreenchange", () => {
    if (!dialog.open) leaveFullScreen();
    else if (!document.fullscreenElement) dialog.close();
  });
  addEventListener("resize", () => dialog.open && fit());
  // A hint, a verdict or a longer sentence may need room.
  new MutationObserver(fit).observe(stage, { childList: true, subtree: true });

  opener.hidden = false;
  opener.onclick = () => {
    slides = giventhat.slides();
    document.querySelector(".bd-article").append(dialog);
    dialog.showModal();
    show(at);
    // Where the browser refuses, the slides still fill its window.
    deck.requestFullscreen?.().catch(() => {});
  };
});
