// When each problem for practice is next due. Only the tries are stored, so any two records can be joined.
(() => {
  const WAITS = [1, 3, 7, 16, 35, 75, 150]; // in days; chapters/review.md tells the reader
  const SOLID_FROM = WAITS.indexOf(7);
  const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
  const TRY = /^(\d{4}-\d\d-\d\d) (\d+) (right|miss)$/;

  // The reader's day begins at four, or a late evening's work would fall due at midnight.
  const dayOf = (time) => Math.floor((time - new Date(time).getTimezoneOffset() * MINUTE - 4 * HOUR) / DAY);
  const today = () => dayOf(Date.now());
  // To believe a clock that ran ahead could put a problem off for years.
  const isPast = (time) => time < Date.now() + DAY;

  // A try keeps the date that it had where it was made, so a journey does not rewrite the past.
  function note({ page, id }, outcome) {
    const date = new Date(today() * DAY).toISOString().slice(0, 10);
    giventhat.work.add("reviews", id, `${date} ${Date.now()} ${outcome}`, page);
  }

  function replay(entries) {
    const tries = entries
      .map((entry) => TRY.exec(entry) ?? [])
      .map(([, date, time, outcome]) => ({ day: Date.parse(date) / DAY, time: +time, outcome }))
      .filter(({ day, time }) => day && isPast(time))
      .sort((a, b) => a.time - b.time);
    let [step, due] = [0, undefined];
    for (const { day, outcome } of tries) {
      if (outcome === "right" && day < due) continue;
      step = outcome === "right" ? Math.min(step + 1, WAITS.length - 1) : 0;
      due = day + WAITS[step];
    }
    return { step, due };
  }

  // The day after the reader worked on the problem itself, or else first got as far as its section.
  function firstDue(kinds, id, laterQuestions) {
    const timesOf = (question) =>
      [kinds.answers?.[question] ?? kinds.solved?.[question] ?? []].flat().map(giventhat.merging.timeOf);
    const times = timesOf(id).length ? timesOf(id) : laterQuestions.flatMap(timesOf);
    if (!times.length) return undefined;
    return dayOf(Math.min(...times.map((time) => (isPast(time) ? time : 0)))) + WAITS[0];
  }

  function stateOf(step, wait) {
    if (Number.isNaN(wait)) return "new";
    if (wait <= 0) return "fading";
    return step < SOLID_FROM ? "settling" : "solid";
  }

  // Every problem of the book, with its state and the days until it is due.
  const problems = (work) =>
    Object.entries(giventhat.chapters).flatMap(([page, chapter]) =>
      Object.entries(chapter.problems).map(([id, { section, anchor, after }]) => {
        const kinds = work.pages[page] ?? {};
        const entries = giventhat.merging.isList(kinds.reviews?.[id]) ? kinds.reviews[id].all : [];
        const { step, due = firstDue(kinds, id, Object.keys(chapter.questions).slice(after)) } = replay(entries);
        const wait = due - today();
        return { id, page, chapter, section, anchor, tries: entries.length, wait, state: stateOf(step, wait) };
      }),
    );

  (window.giventhat ??= {}).schedule = {
    problems,
    note,
    isDue: ({ state }) => state === "fading",
    isOld: (item) => dayOf(giventhat.merging.timeOf(item)) < today(),
    when: (wait) => (wait <= 0 ? "today" : wait === 1 ? "tomorrow" : `in ${wait} days`),
  };
})();
