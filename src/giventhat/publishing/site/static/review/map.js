// The map: a row for each chapter, with a mark for each of its problems.
giventhat.whenParsed(() => {
  const { work, schedule, make, review } = giventhat;
  const STATES = {
    solid: ["solid", "not due, and right twice running, some days apart"],
    settling: ["settling", "not due, but new or lately missed"],
    fading: ["fading", "due now"],
    new: ["not reached", "no work from its section onwards"],
  };
  const mark = (state) => make("span", { className: `mark ${state}` });

  function row(page, problems) {
    const counted = Object.keys(STATES).map((state) => [state, problems.filter((x) => x.state === state).length]);
    const marks = counted.flatMap(([state, count]) => Array.from({ length: count }, () => mark(state)));
    const words = counted.filter(([, count]) => count).map(([state, count]) => `${count} ${STATES[state][0]}`);
    const link = make("a", { href: work.addressOf(page) }, review.nameOf(problems[0].chapter));
    return make("li", {}, link, make("span", { role: "img", ariaLabel: words.join(", "), title: words.join(", ") }, ...marks));
  }

  const key = Object.entries(STATES).map(([state, [name, meaning]]) =>
    make("li", {}, mark(state), " ", make("em", {}, name), `: ${meaning}`),
  );
  const rows = make("ul", { className: "rows" });
  document.getElementById("map").append(make("ul", { className: "key" }, ...key), rows);

  work.follow((all) => {
    const problems = schedule.problems(all);
    const pages = [...new Set(problems.map(({ page }) => page))];
    rows.replaceChildren(...pages.map((page) => row(page, problems.filter((x) => x.page === page))));
  });
});
