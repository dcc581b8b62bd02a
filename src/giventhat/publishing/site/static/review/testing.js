// Test yourself: ten mixed problems from chosen chapters, and then what to reread.
giventhat.whenParsed(() => {
  const { work, schedule, make, button, review } = giventhat;
  const LENGTH = 10;
  const FIRST_VARIANT = 6; // of twelve, and so the farthest from those that fall due
  const sitting = review.sitting("test", FIRST_VARIANT, goOn);
  let problems;

  const named = (id) => problems.find((problem) => problem.id === id);
  const listIn = (field) => [sitting.saved()[field] ?? []].flat();
  const toCome = () => listIn("to-come").filter(named);
  // Those that have been judged, each as its id and its outcome.
  function judged() {
    const [current, { outcome }] = [sitting.problemIn(problems), sitting.saved()];
    return [...listIn("judged"), ...(current && outcome ? [{ id: current.id, outcome }] : [])];
  }

  // The chapters take turns. Where they have too few problems, one comes again with other numbers.
  function deal(pages) {
    const piles = review.shuffled(pages).map((page) => review.shuffled(problems.filter((x) => x.page === page)));
    const most = Math.max(...piles.map((pile) => pile.length));
    const dealt = Array.from({ length: most }, (_, round) => piles.flatMap((pile) => pile[round] ?? [])).flat();
    return Array.from({ length: LENGTH }, (_, place) => dealt[place % dealt.length].id);
  }

  const turnTo = ([id, ...rest], judged) => sitting.turnTo(named(id), { "to-come": rest, judged });
  function goOn(remaining = toCome()) {
    turnTo(remaining, judged());
    if (!remaining.length) result.focus();
  }

  function advice() {
    const all = judged().filter((one) => named(one?.id));
    const missed = all.filter(({ outcome }) => outcome !== "right").map(({ id }) => named(id));
    if (!all.length) return [];
    const score = `In your last test, ${all.length - missed.length} of ${all.length} were right at the first try.`;
    const links = problems.filter((problem) => missed.includes(problem)).map(review.linkTo);
    const items = [...new Map(links.map((link) => [link.href, make("li", {}, link)])).values()];
    if (!items.length) return [make("p", {}, `${score} It points to nothing to reread.`)];
    return [make("p", {}, `${score} Reread:`), make("ul", {}, ...items)];
  }

  const boxes = Object.entries(giventhat.chapters)
    .filter(([, chapter]) => Object.keys(chapter.problems).length)
    .map(([value, chapter]) => make("label", {}, make("input", { type: "checkbox", value }), review.nameOf(chapter)));
  const complaint = make("span", { role: "status" });
  const chooser = make(
    "form",
    { className: "chooser" },
    make("fieldset", { ariaLabel: "Chapters for the test" }, ...boxes),
    make("p", {}, make("button", {}, "Start the test"), " ", complaint),
  );
  chooser.onsubmit = (event) => {
    event.preventDefault();
    const pages = [...chooser.querySelectorAll(":checked")].map(({ value }) => value);
    complaint.textContent = pages.length ? "" : "Choose at least one chapter.";
    if (!pages.length) return;
    sitting.takeFocus();
    turnTo(deal(pages), []);
  };
  let hasChosen = false;
  chooser.oninput = () => (hasChosen = true);

  const [count, result] = [make("span", {}), make("div", { className: "result", tabIndex: -1 })];
  const bar = make("p", { className: "count" }, count, button("End the test", () => goOn([])));
  document.getElementById("test").append(bar, sitting.element, result, chooser);

  work.follow((all) => {
    problems = schedule.problems(all);
    const current = sitting.problemIn(problems);
    const place = listIn("judged").length + 1;
    count.textContent = `Problem ${place} of ${place + toCome().length}`;
    [bar.hidden, chooser.hidden] = [!current, Boolean(current)];
    sitting.show(current);
    result.replaceChildren(...(current ? [] : advice()));
    if (hasChosen) return;
    for (const { control } of boxes) control.checked = problems.some((x) => x.page === control.value && x.state !== "new");
  });
});
