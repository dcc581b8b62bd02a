// The code exercises of the static page. Nothing runs, and no Python loads, until the reader asks.
(() => {
  const MOST_CHARACTERS = 20_000;
  const TOO_LONG = "This is over 20,000 characters, too long to be run or saved. A solution needs a few dozen lines.";
  const FROM_A_FOLDER =
    "A browser will not start Python in a page that was opened from a folder. " +
    "Run “make serve” in the book's folder, and open the address that it prints.";
  const PASSED = ["right", "You have passed this one."];
  const PASSED_EARLIER = ["outdated", "Your code passed earlier. Press Check to try it as it is now."];
  const PATIENCE_IN_MILLISECONDS = 3000;

  function activate(form) {
    const { work, chapters, python } = giventhat;
    const id = form.parentElement.id;
    const question = chapters[work.page].questions[id];
    const { source, run, check, stop, restart } = form.elements;
    const [reply, details, printed, bar, versions, onPaper] =
      [".reply", ".details", ".printed", "progress", ".versions", ".on-paper"].map((s) => form.querySelector(s));
    const { checker, checks } = form.dataset;
    const isServed = location.protocol !== "file:";
    const starter = source.defaultValue;
    const area = giventhat.codeArea(source, edited);
    let inStep = starter; // the saved code, as this editor last knew it
    let tried, report; // the code that was last run, and what came of it
    let impatience, listed, isTimed;

    function say(kind, message, more = "") {
      // A screen reader would repeat it at every key.
      if (message === reply.textContent && more === details.textContent) return;
      [reply.dataset.kind, reply.textContent, details.textContent] = [kind, message, more];
    }
    // A verdict is for the code that earned it. A failure stays in view, as history, while it is mended.
    function showVerdict({ solved }) {
      const code = area.get();
      if (!stop.disabled) return;
      if (code.length > MOST_CHARACTERS) return say("error", TOO_LONG);
      if (report && code === tried) return say(...report);
      if (code === solved?.typed) return say(...PASSED);
      const [kind, message, more] = report ?? [];
      const hasFailed = report && !["right", "ran", "stopped"].includes(kind);
      if (hasFailed) return say("outdated", `Before the code was changed: ${message}`, more);
      say(...(solved ? PASSED_EARLIER : ["", ""]));
    }
    function showVersions({ solved, drafts }) {
      const all = new Set([solved?.typed, ...[drafts].flat().reverse()]);
      const others = [...all].filter((code) => typeof code === "string" && code !== area.get() && code !== starter);
      const listing = JSON.stringify([others, solved?.typed]);
      if (listing === listed) return;
      listed = listing;
      versions.hidden = !others.length;
      versions.querySelector("div").replaceChildren(
        ...others.map((code) => {
          const entry = versions.querySelector("template").content.cloneNode(true);
          if (code === solved?.typed) entry.querySelector("strong").textContent = "The last version that passed";
          entry.querySelector("pre").textContent = code;
          entry.querySelector("button").onclick = () => replace(code);
          return entry;
        }),
      );
    }
    function show(saved = work.get(id)) {
      onPaper.textContent = area.get();
      showVerdict(saved);
      showVersions(saved);
    }
    const codeIn = ({ answers }) => (typeof answers?.typed === "string" ? answers.typed : starter);
    function setAside(code) {
      if (code.trim() && code !== starter && code.length <= MOST_CHARACTERS) work.add("drafts", id, code);
    }
    function edited() {
      const [code, before, stored] = [area.get(), inStep, codeIn(work.get(id))];
      if (code.length <= MOST_CHARACTERS) {
        work.update("answers", id, { question, typed: (inStep = code) });
        if (stored !== before) setAside(stored); // another tab's, which had not arrived here yet
      }
      show();
    }
    function replace(code) {
      const old = area.get();
      [report, printed.textContent] = [null, ""];
      area.set(code);
      edited();
      setAside(old);
      form.elements.source.focus();
    }
    function follow(saved) {
      const [code, old] = [codeIn(saved), area.get()];
      const [isNew, wasTimed] = [code !== inStep, isTimed];
      isTimed = giventhat.merging.timeOf(saved.answers) > 0;
      if (isNew) area.set((inStep = code));
      show(saved);
      // A tab of version 0.4.0 saves no time, and does not know what it overwrites.
      if (isNew && saved.answers && wasTimed && !isTimed) setAside(old);
    }
    function showLoading({ loaded, ready, report }) {
      bar.hidden = loaded === undefined && Boolean(ready || report || bar.hidden);
      if (loaded !== undefined) bar.value = loaded;
    }
    function setRunning(running) {
      clearTimeout(impatience);
      if (!running && document.activeElement === stop) run.focus();
      stop.disabled = !running;
    }
    function hear(news) {
      showLoading(news);
      if (news.loaded === 0) say("waiting", "Loading Python…");
      if (news.printed) printed.append(news.printed);
      if (news.ready) {
        say("waiting", "Running…");
        const nudge = () => say("waiting", "Still running. If it is caught in a loop, press Stop.");
        impatience = setTimeout(nudge, PATIENCE_IN_MILLISECONDS);
      }
      if (news.report && !stop.disabled) {
        const [kind, message, more] = news.report;
        setRunning(false);
        report = [kind, kind === "ran" && !printed.textContent ? "It ran, and printed nothing." : message, more];
        if (kind === "right") {
          work.update("solved", id, { question, typed: tried });
          work.update("answers", id, { question, verdict: "right" });
        }
        show();
      }
    }
    function start(job) {
      if (!isServed) return say("error", FROM_A_FOLDER);
      if (area.get().length > MOST_CHARACTERS) return say("error", TOO_LONG);
      python.run({ source: area.get(), checker, ...job }, hear);
      [tried, report, printed.textContent] = [area.get(), null, ""];
      say("waiting", "Starting…");
      setRunning(true);
    }

    run.onclick = () => start({});
    check.onclick = () => start({ checks });
    stop.onclick = python.stop;
    restart.onclick = () => {
      if (area.get() !== starter && confirm("Replace your code with the starter?")) replace(starter);
    };
    form.addEventListener("focusin", ({ target }) => {
      if (isServed && target.name === "source") python.prepare({ source: area.get(), checker }, showLoading);
    });
    form.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.target.name !== "source") return;
      event.preventDefault();
      check.click();
    });

    setRunning(false);
    work.watch(id, follow);
    form.classList.add("live");
  }

  giventhat.whenParsed(() => {
    if (giventhat.runtime) document.querySelectorAll(".code-exercise").forEach(activate);
  });
})();
