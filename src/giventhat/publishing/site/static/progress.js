// Shows the reader's progress: counts and what is due in the sidebar, a way back in, and export, import and clear.
giventhat.whenParsed(() => {
  const { work, chapters, schedule, make, button } = giventhat;
  const REVIEW = "chapters/review";
  const contents = [...document.querySelectorAll(".bd-docs-nav .toctree-l1 > a")];

  function score(saved, page) {
    const solved = saved.pages[page]?.solved ?? {};
    const questions = Object.entries(chapters[page].questions);
    const isSolved = ([id, question]) => solved[id]?.question === question;
    return [questions.filter(isSolved).length, questions.length];
  }

  function showScores(saved) {
    for (const link of contents) {
      const page = work.pageAt(link);
      if (!(page in chapters)) continue;
      const [solved, all] = score(saved, page);
      link.querySelector(".score")?.remove();
      if (!solved) continue;
      const badge = make("span", { className: "score" }, solved < all ? `${solved}/${all}` : "✓");
      badge.setAttribute("role", "img");
      badge.setAttribute("aria-label", (badge.title = `${solved} of ${all} questions answered`));
      link.append(badge);
    }
  }

  const due = make("a", { className: "due", href: work.addressOf(REVIEW), hidden: true });
  function showDue(saved) {
    const count = schedule.problems(saved).filter(schedule.isDue).length;
    due.hidden = !count;
    due.textContent = `Review: ${count} due`;
  }

  const resume = make("a", { className: "resume", hidden: true });
  function showPlace({ last }) {
    const chapter = Object.hasOwn(chapters, last?.page) && chapters[last.page];
    resume.hidden = !chapter;
    if (!chapter) return;
    resume.href = `${work.addressOf(last.page)}#${encodeURIComponent(last.anchor ?? "")}`;
    resume.textContent = `Continue where you left off: ${chapter.label}. ${chapter.title}`;
  }

  // Reading counts, and a glance at a page's top does not.
  function followReader() {
    const sections = [...document.querySelectorAll(".bd-article section:has(> h1, > h2)")];
    let timer;
    const mark = () => {
      const passed = sections.filter((s) => s.getBoundingClientRect().top < innerHeight / 2);
      work.markPlace(passed.at(-1)?.id);
    };
    for (const type of ["scroll", "input"]) {
      addEventListener(type, () => {
        clearTimeout(timer);
        timer = setTimeout(mark, 300);
      });
    }
  }

  function account({ added, replaced, lost, setAside, tries }) {
    const answers = (count) => `${count} answer${count === 1 ? "" : "s"}`;
    const sentences = [
      added && `It brought ${answers(added)} that you did not have here.`,
      replaced && `It brought ${answers(replaced)} up to date.`,
      lost && `For ${answers(lost)}, what you had here stays.`,
      tries && `It brought ${tries} ${tries === 1 ? "try" : "tries"} from the review page.`,
      setAside && "Where the code differed, the exercise has the rest under “Other versions of your code”.",
    ];
    return sentences.filter(Boolean).join(" ") || "Its answers were all here already.";
  }

  function tools() {
    const status = make("p", {});
    status.setAttribute("role", "status");
    const exportWork = () => {
      const href = URL.createObjectURL(new Blob([work.export()], { type: "application/json" }));
      make("a", { href, download: "given-that-progress.json" }).click();
    };
    const picker = make("input", { type: "file", accept: ".json,application/json", hidden: true });
    picker.onchange = async () => {
      const [file] = picker.files;
      try {
        status.textContent = `${file.name} has been added to your work. ${account(await work.import(file))}`;
      } catch (problem) {
        status.textContent = `${file.name} was not imported. ${problem.message}`;
      }
      picker.value = "";
    };
    const clear = () => {
      if (!confirm("Forget all your answers, code and settings in this book?")) return;
      work.clear();
      status.textContent = "Your work has been cleared.";
      // That puts the explorers back, too.
      if (work.page in chapters && !work.trouble()) location.reload();
    };
    const about =
      "Your answers, code, hints, sliders and open solutions are kept in this browser, and sent nowhere. " +
      "To move them to another, export them here and import the file there.";
    const buttons = [button("Export", exportWork), button("Import", () => picker.click()), button("Clear", clear)];
    const summary = make("summary", {}, "Your progress");
    return make("details", { className: "progress-tools" }, summary, make("p", {}, about), ...buttons, picker, status);
  }

  const notice = make("button", { type: "button", className: "work-notice", hidden: true });
  notice.onclick = () => notice.remove();
  notice.setAttribute("aria-live", "polite");
  function show(saved) {
    showScores(saved);
    showDue(saved);
    showPlace(saved);
    notice.hidden = !work.trouble();
    notice.textContent = `${work.trouble()} ×`;
  }

  document.querySelector(".book-start")?.prepend(resume);
  // A teacher may have taken the page out of the contents.
  if (contents.some((link) => work.pageAt(link) === REVIEW)) document.querySelector(".bd-docs-nav").before(due);
  document.querySelector(".bd-docs-nav")?.after(tools());
  document.body.append(notice);
  if (work.page in chapters) followReader();
  work.follow(show);
});
