// Cuts a chapter's page into slides: its puzzle, then its exhibits and key results in order.
(() => {
  const copy = (element) => {
    const clone = element.cloneNode(true);
    for (const part of [clone, ...clone.querySelectorAll("[id]")]) part.removeAttribute("id");
    clone.querySelectorAll(".headerlink, .copybtn").forEach((part) => part.remove());
    return clone;
  };
  const headingOf = (element) => copy(element.closest("section").querySelector("h1, h2, h3")).textContent;
  const blockOf = (element) => element.closest("section > *");

  // The opening, as far as its last question mark.
  function puzzle(chapter) {
    const opening = [...chapter.querySelectorAll(":scope > :is(p, blockquote, .math), :scope > .cell .cell_output")];
    const box = chapter.querySelector(":scope > :not(section) .answer-box");
    const isEarly = (part) => !box || box.compareDocumentPosition(part) & Node.DOCUMENT_POSITION_PRECEDING;
    const end = opening.findLastIndex((part) => isEarly(part) && part.textContent.includes("?"));
    const shown = opening.slice(0, Math.max(end, 0) + 1).map(copy);
    const last = shown.at(-1);
    const asking = [...last.childNodes].findLast((node) => node.textContent.includes("?"));
    while (asking?.nextSibling) asking.nextSibling.remove();
    if (asking?.data) asking.data = asking.data.slice(0, asking.data.lastIndexOf("?") + 1);
    return { shown };
  }

  // The paragraph before an explorer asks for a prediction, and the one after it answers.
  function explorer(figure) {
    const { previousElementSibling: prediction, nextElementSibling: lesson } = blockOf(figure);
    const fresh = copy(figure);
    fresh.querySelector(".explorer").replaceWith(giventhat.freshExplorer(figure.querySelector(".explorer")));
    const [asking, answer] = [prediction, lesson].map(copy);
    // Beside an explorer there is room for only one of the two.
    return { shown: [asking, fresh], reveal: () => asking.replaceWith(answer) };
  }

  function quickCheck(box) {
    const { form, reveal } = giventhat.freshBox(box);
    return { shown: [form], reveal };
  }

  function trap(box) {
    const [claim, ...answer] = [...box.children].map(copy);
    claim.className = "claim";
    return { shown: [claim], reveal: () => claim.after(...answer) };
  }

  function contentOf(part) {
    if (part.matches("figure:has(.explorer)")) return explorer(part);
    if (part.matches(".answer-box")) return quickCheck(part);
    if (part.matches(".trap")) return trap(part);
    return { shown: part.matches("li") ? [...part.children].map(copy) : [copy(part)] };
  }

  // A cell may bring a line for its slide alone, to stand in for the text around it.
  function slideOf(part) {
    const { shown, reveal } = contentOf(part);
    const setUp = blockOf(part).querySelector("template.set-up")?.content.cloneNode(true) ?? "";
    return { shown: [setUp, ...shown], reveal };
  }

  (window.giventhat ??= {}).slides = () => {
    const chapter = document.querySelector(".bd-article > section");
    const wanted = "figure.exhibit, .answer-box, .trap, .admonition.key, #summary > ul > li";
    const parts = [...chapter.querySelectorAll(wanted)].filter((part) => !part.closest("#exercises, .drill"));
    return [
      { heading: headingOf(chapter), make: () => puzzle(chapter) },
      ...parts.map((part) => ({ heading: headingOf(part), make: () => slideOf(part) })),
    ];
  };
})();
