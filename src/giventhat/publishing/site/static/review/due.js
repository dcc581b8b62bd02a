// The problems that are due, in no order but that the chapter changes whenever it can.
giventhat.whenParsed(() => {
  const { work, schedule, make, review } = giventhat;
  const status = make("p", { role: "status", tabIndex: -1 });
  const sitting = review.sitting("due", 0, () => {
    goOn();
    if (sitting.element.hidden) status.focus();
  });
  let problems;

  function goOn() {
    const due = review.shuffled(problems.filter(schedule.isDue));
    const last = sitting.problemIn(problems);
    sitting.turnTo(due.find(({ page }) => page !== last?.page) ?? due[0]);
  }

  function summary(due) {
    const rule = "Your first try counts, and a hint or the solution makes it a miss.";
    if (due) return `${due} ${due === 1 ? "problem is" : "problems are"} due. ${rule}`;
    const waits = problems.filter(({ state }) => state !== "new").map(({ wait }) => wait);
    if (waits.length) return `Nothing is due now. The next problem comes back ${schedule.when(Math.min(...waits))}.`;
    return "Nothing is due yet. Answer a chapter's questions, and its problems will be here the next day.";
  }

  document.getElementById("due").append(status, sitting.element);
  work.follow((all) => {
    problems = schedule.problems(all);
    const [current, saved] = [sitting.problemIn(problems), sitting.saved()];
    const due = problems.filter(schedule.isDue).length;
    const isInHand = (saved.outcome || saved.typed) && !schedule.isOld(saved);
    const stays = current && (isInHand || (!saved.outcome && schedule.isDue(current)));
    if (!stays && due) return goOn();
    if (status.textContent !== summary(due)) status.textContent = summary(due);
    sitting.show(stays ? current : undefined);
  });
});
