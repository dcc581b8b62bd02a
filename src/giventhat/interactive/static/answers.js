// The answer boxes of the static page, and what is remembered of them and of open solutions.
(() => {
  const stock = (kind) => [kind, giventhat.rules.replies[kind]];
  // For each kind of part: how to get and set what is typed, its verdict, and its right answer.
  const KINDS = {
    number: (key, [field]) => ({
      typed: () => field.value,
      type: (text) => (field.value = text),
      judge: () => giventhat.grade(field.value, key),
      right: () => String(key.whole ? key.answer : +key.answer.toPrecision(4)),
    }),
    // A choice goes by its words, which survive a change of order.
    choice({ options }, radios) {
      const picked = () => options[radios.findIndex((radio) => radio.checked)];
      return {
        typed: () => picked()?.[0] ?? "",
        type: (text) => radios.forEach((radio, place) => (radio.checked = options[place][0] === text)),
        judge: () => picked()?.slice(1) ?? stock("unpicked"),
        right: () => options.find(([, kind]) => kind === "right")[0],
      };
    },
    essay: () => ({ typed: () => "", type() {}, judge: () => stock("essay"), right: () => "" }),
  };

  function partIn(element, close) {
    const [key, reply] = [{ ...JSON.parse(element.dataset.key), close }, element.querySelector(".reply")];
    const part = KINDS[key.kind](key, [...element.querySelectorAll("input")]);
    // A verdict must not stay beside an answer that it was not about.
    element.addEventListener("input", () => (reply.textContent = ""));
    const verdict = () => (reply.textContent ? reply.dataset.kind : undefined);
    return {
      ...part,
      verdict,
      type(text) {
        if (text === part.typed()) return;
        part.type(text);
        reply.textContent = "";
      },
      check: () => ([reply.dataset.kind, reply.innerHTML] = part.judge()),
    };
  }

  // Returns the moves that can be made on the box. `changed` hears what each of the reader's changed.
  // A wrong number within the share `close` of the answer is told to check its rounding.
  function activate(form, changed = () => {}, close = undefined) {
    const parts = [...form.querySelectorAll(".part")].map((part) => partIn(part, close));
    const [hints, hintButton] = [form.querySelector(".hints"), form.querySelector(".hint")];
    const allHints = JSON.parse(form.dataset.hints);
    // What is typed is a text, or a list of texts if there are several parts.
    const typed = () => (parts.length > 1 ? parts.map((part) => part.typed()) : parts[0].typed());
    const type = (texts) => parts.forEach((part, place) => part.type(String([texts].flat()[place] ?? "")));
    const check = () => parts.forEach((part) => part.check());

    function showHints(count) {
      while (hints.children.length > count) hints.lastChild.remove();
      for (const hint of allHints.slice(hints.children.length, count)) {
        hints.appendChild(document.createElement("p")).innerHTML = `Hint: ${hint}`;
      }
      if (!hintButton) return;
      const more = count < allHints.length;
      // aria-disabled, unlike disabled, lets the button keep the keyboard's focus.
      hintButton.setAttribute("aria-disabled", !more);
      hintButton.textContent = count ? (more ? "Next hint" : "No more hints") : "Hint";
    }
    function show(saved, isChecked) {
      type(saved.typed);
      showHints(Math.max(+saved.hints || 0, 0));
      if (isChecked) parts.forEach((part) => part.verdict() || part.check());
    }
    function reveal() {
      type(parts.map((part) => part.right()));
      check();
    }
    function tellAnswer() {
      const verdicts = parts.map((part) => part.verdict());
      const verdict = verdicts.every(Boolean) ? (verdicts.find((kind) => kind !== "right") ?? "right") : undefined;
      changed({ typed: typed(), verdict });
    }

    form.addEventListener("submit", (event) => {
      event.preventDefault();
      check();
      tellAnswer();
    });
    form.addEventListener("input", tellAnswer);
    hintButton?.addEventListener("click", () => {
      showHints(hints.children.length + 1);
      changed({ hints: hints.children.length });
    });
    form.classList.add("live");
    return { show, reveal };
  }

  function remember(form) {
    const { work, chapters, merging } = giventhat;
    const id = form.parentElement.id;
    const question = chapters?.[work.page]?.questions[id];
    const box = activate(form, (fields) => work.update("answers", id, "typed" in fields ? { question, ...fields } : fields));
    work.watch(id, ({ answers: saved = {}, solved }) => {
      const isKnownRight = solved && solved.question === question && merging.isSame(solved.typed, saved.typed);
      box.show(saved, isKnownRight || (saved.verdict && saved.question === question));
    });
  }

  function rememberSolution(solution) {
    const { work } = giventhat;
    // The solution's own id is a count. Its link has the exercise's label, which lasts.
    const label = solution.querySelector(".admonition-title a").hash.slice(1);
    const differs = ({ solutions }) => Boolean(solutions?.open) === solution.classList.contains("toggle-hidden");
    work.watch(label, (saved) => differs(saved) && solution.querySelector(".toggle-button").click());
    solution.addEventListener("click", ({ target }) => {
      if (!target.closest(".admonition-title") || !differs(work.get(label))) return;
      work.update("solutions", label, { open: !solution.classList.contains("toggle-hidden") });
    });
  }

  const untouched = new Map();
  // A copy of a box that shows none of the reader's work and adds nothing to it.
  (window.giventhat ??= {}).freshBox = (form) => {
    const copy = untouched.get(form).cloneNode(true);
    return { form: copy, ...activate(copy) };
  };
  giventhat.activateBox = activate;

  giventhat.whenParsed(() => {
    for (const form of document.querySelectorAll(".answer-box:not(.drill)")) {
      untouched.set(form, form.cloneNode(true));
      remember(form);
    }
    // By then the solutions have their buttons.
    setTimeout(() => document.querySelectorAll(".solution").forEach(rememberSolution));
  });
})();
