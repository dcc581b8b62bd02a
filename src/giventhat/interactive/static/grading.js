// Replies, in HTML, to a typed number. It follows _grading.py; one table tests both.
(() => {
  const { shares, replies } = giventhat.rules;
  const { exact: EXACT, good_enough: GOOD_ENOUGH, close: CLOSE } = shares;
  const stock = (kind) => [kind, replies[kind]];
  const { abs, min, max } = Math;
  const OPEN = ["wrong", "close", "round_up", "unequal", "unreadable", "incalculable", "zero", "brackets"];

  const within = (value, target, share) => abs(value - target) <= share * abs(target) + 1e-15;
  const isNear = (value, target, step) => abs(value - target) <= (step / 2) * (1 + EXACT);

  function couldBe({ value, step, goesOn }, target) {
    if (value === 0 || value === 1) step = min(step, 0.04);
    const begins = goesOn && isNear(value + (value < 0 ? -step : step) / 2, target, step);
    return begins || isNear(value, target, step) || within(value, target, GOOD_ENOUGH);
  }

  const agree = (a, b) =>
    within(a.value, b.value, CLOSE) || couldBe(a, b.value) || couldBe(b, a.value);

  function isRough({ value, step }, answer, whole) {
    if (whole && step >= 10 && isNear(value, answer, step)) return true;
    if (abs(answer) < (whole ? 1000 : 10)) return false;
    const first = 10 ** Math.floor(Math.log10(abs(answer)));
    return value % first === 0 && isNear(value, answer, first);
  }

  function judgeSide(typed, key) {
    const { whole, mistakes, explanation, close = CLOSE } = key;
    const { value } = typed;
    const accepted = [key.answer, ...key.also_right];
    const answer = min(max(value, min(...accepted)), max(...accepted));
    const right = ["right", `${replies.right} ${explanation}`.trim()];
    if (within(value, answer, EXACT)) return right;
    const precise = typed.digits >= 2 && (value !== 1 || answer > 1);
    const made = mistakes.find(([wrong]) => within(value, wrong, EXACT));
    const resembled = mistakes.find(([wrong]) => couldBe(typed, wrong));
    const halfway = !isNear(value, answer, typed.step * (1 - GOOD_ENOUGH));
    if (!whole && couldBe(typed, answer) && !(made && halfway)) {
      return precise && !resembled ? right : stock("digits");
    }
    if (made) return ["mistake", made[1]];
    if (whole && answer - value > 0 && answer - value < 1 - GOOD_ENOUGH) return stock("round_up");
    if (isRough(typed, answer, whole)) return stock("digits");
    if (precise && resembled) return ["mistake", resembled[1]];
    const asPercent = { ...typed, value: value / 100, step: typed.step / 100 };
    const isProbability = key.answer > 0 && key.answer <= 1;
    if (isProbability && value > 0 && couldBe(asPercent, key.answer)) return stock("percent");
    return stock(within(value, answer, close) ? "close" : "wrong");
  }

  function mayFollow(words, phrases) {
    while (words) {
      const fitting = phrases.filter((phrase) => `${words} `.startsWith(`${phrase} `));
      if (!fitting.length) return false;
      words = words.slice(max(...fitting.map((phrase) => phrase.length)) + 1);
    }
    return true;
  }

  function unlessUnreadable(verdict) {
    try {
      return verdict();
    } catch (problem) {
      if (problem.kind) return stock(problem.kind);
      throw problem;
    }
  }

  function judge(text, key) {
    const sides = giventhat.reading.read(text, key.whole || abs(key.answer) >= 1000);
    if (!sides.every(({ unit }) => mayFollow(unit, key.phrases))) return stock(key.unit ? "unit" : "no_unit");
    if (!sides.every((a) => sides.every((b) => agree(a, b)))) return stock("unequal");
    const verdicts = sides.map((side) => judgeSide(side, key));
    const last = verdicts[verdicts.length - 1];
    return (last[0] === "digits" && verdicts.find(([kind]) => kind !== "digits")) || last;
  }

  function grade(typed, key) {
    const { tidy, otherReadings } = giventhat.reading;
    const verdictOn = (text) => unlessUnreadable(() => judge(text, key));
    const text = tidy(typed);
    const verdict = verdictOn(text);
    const other = OPEN.includes(verdict[0]) && otherReadings(text).find(([, x]) => verdictOn(x)[0] === "right");
    return other ? stock(other[0]) : verdict;
  }

  giventhat.grade = (typed, key) => unlessUnreadable(() => grade(typed, key));
})();
