// Poses one problem after another, without its title until the first try is judged.
// A sitting is what the reader's progress keeps of this: the problem on show, and the work on it.
(() => {
  const { work, schedule, make, button } = giventhat;
  // Any other reply only asks for the answer again, more exactly or in another form.
  const MISSES = ["wrong", "mistake"];
  // Rounding on the way must not cost a try. No listed mistake is this near to its answer.
  const CLOSE = 0.03;
  const NO_WORK = { typed: undefined, hints: undefined, checked: undefined, outcome: undefined, told: undefined };

  const nameOf = ({ label, title }) => `${label}. ${title}`;
  const linkTo = ({ page, anchor, chapter, section }) =>
    make("a", { href: `${work.addressOf(page)}#${anchor}` }, `${section} (chapter ${chapter.label})`);

  function shuffled(items) {
    const keyed = items.map((item) => [Math.random(), item]);
    return keyed.sort(([a], [b]) => a - b).map(([, item]) => item);
  }

  function outcomeOf(form) {
    const verdicts = [...form.querySelectorAll(".reply")].map((reply) => reply.dataset.kind);
    if (verdicts.some((kind) => MISSES.includes(kind))) return "miss";
    if (verdicts.every((kind) => kind === "right")) return "right";
  }

  function account(outcome, problem, title) {
    const back = `It is next due ${schedule.when(problem.wait)}.`;
    return outcome === "right"
      ? [`Right at the first try. That was “${title}”, from chapter ${problem.chapter.label}. ${back}`]
      : [`That was “${title}”, and it counts as a miss. ${back} Reread: `, linkTo(problem)];
  }

  // `goOn` is called when the reader asks for the next problem. Two sittings may pose the same
  // problem at once, so each has its own `firstVariant`.
  function sitting(name, firstVariant, goOn) {
    const saved = () => work.get(name).sittings ?? {};
    const save = (fields) => work.update("sittings", name, fields);
    const [frame, source] = [make("div", {}), make("p", { className: "source", role: "status" })];
    const takeFocus = () => (wantsFocus = true);
    const next = button("Next", () => {
      takeFocus();
      goOn();
    });
    const element = make("div", { className: "posed" }, frame, source, next);
    let problem, variant, posed, wantsFocus;

    // A hint is a miss at once, but the reader is `told` the title only when done with the problem.
    function settle(outcome, told) {
      if (outcome && !saved().outcome) {
        save({ outcome });
        schedule.note(problem, outcome);
      }
      if (outcome && told) save({ told });
    }

    function keep({ verdict, ...fields }) {
      save("typed" in fields ? { ...fields, checked: Boolean(verdict) } : fields);
      if (fields.hints) settle("miss", false);
    }

    function pose({ title, boxes }) {
      frame.innerHTML = boxes.at(+variant.split("/")[1] % boxes.length);
      const [form, worked] = [frame.querySelector("form"), frame.querySelector(".worked")];
      const box = giventhat.activateBox(form, keep, CLOSE);
      form.addEventListener("submit", () => settle(outcomeOf(form), true));
      worked.addEventListener("toggle", () => worked.open && settle("miss", true));
      posed = { title, box };
      showWork();
      if (!wantsFocus) return;
      wantsFocus = false;
      form.querySelector("input").focus({ preventScroll: true });
      element.parentElement.scrollIntoView({ block: "nearest" });
    }

    async function load() {
      const wanted = variant;
      posed = undefined;
      frame.replaceChildren(make("p", {}, "Fetching a problem…"));
      const data = await giventhat.unpack(`_static/problems/${problem.id}.js`).catch(() => {});
      if (wanted !== variant) return;
      if (data) pose(data);
      else frame.replaceChildren(make("p", {}, "The problem could not be fetched. ", button("Try again", load)));
    }

    function showWork() {
      const state = saved();
      posed?.box.show(state, state.checked);
      next.hidden = !posed || !state.told;
      const words = next.hidden ? [] : account(state.outcome, problem, posed.title);
      // A screen reader would read the same words again at every keystroke.
      if (source.firstChild?.textContent !== words[0]) source.replaceChildren(...words);
    }

    return {
      element,
      saved,
      takeFocus,
      problemIn: (problems) => problems.find(({ id }) => id === String(saved().variant).split("/")[0]),
      // Each try brings the problem's next numbers.
      turnTo: (other, fields) =>
        save({ ...NO_WORK, ...fields, variant: other && `${other.id}/${firstVariant + other.tries}` }),
      show(current) {
        const before = variant;
        [problem, variant] = [current, current && saved().variant];
        element.hidden = !problem;
        wantsFocus &&= Boolean(problem);
        if (!problem) return frame.replaceChildren();
        if (variant !== before) load();
        showWork();
      },
    };
  }

  giventhat.review = { nameOf, linkTo, shuffled, sitting };
})();
