// How one body of work is added to another, so that neither loses anything that matters.
(() => {
  const TIME = "changed-at"; // no control of an explorer can have this name
  const timeOf = (item) => +item?.[TIME] || 0;
  const isList = (item) => Array.isArray(item?.all);
  const isCode = (id) => id.startsWith("code-");
  const isBlank = ({ typed }) => ![typed].flat().join("").trim();
  const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

  // Later than what it replaces, even if that came from a clock that runs ahead.
  const stamped = (item) => ({ ...item, [TIME]: Math.max(Date.now(), timeOf(item) + 1) });

  // Unlike an assignment, this is safe with any name that a file may hold.
  function put(kinds, kind, id, item) {
    Object.defineProperty(kinds, kind, { value: { ...kinds[kind], [id]: item }, enumerable: true, configurable: true });
  }

  function addTo(kinds, kind, id, ...entries) {
    const item = kinds[kind]?.[id];
    put(kinds, kind, id, { all: [...new Set([...(isList(item) ? item.all : []), ...entries])] });
  }

  // An answer changes with the next keystroke, so what it has earned is noted apart from it.
  function noteLasting(kinds) {
    for (const [id, answer] of Object.entries(kinds.answers ?? {})) {
      const { question, typed, verdict, variant, opened } = answer;
      if (opened) addTo(kinds, "opened", id, variant);
      if (verdict !== "right") continue;
      if (id.startsWith("question-")) put(kinds, "solved", id, { question, typed, [TIME]: answer[TIME] });
      if (kinds.solved?.[id]) continue;
      put(kinds, "solved", id, { question, [TIME]: answer[TIME] });
      // Version 0.4.0 did not note which code passed. It may well be this.
      if (isCode(id)) addTo(kinds, "drafts", id, typed);
    }
  }

  // Something beats nothing, then the later wins, then the right one. A tie changes nothing.
  function beats(theirs, mine) {
    const rank = (item) => [theirs.variant === mine.variant && !isBlank(item), timeOf(item), item.verdict === "right"];
    const lead = rank(theirs).map((value, place) => value - rank(mine)[place]);
    return lead.find(Boolean) > 0;
  }

  // Returns how many of the file's answers were added, replaced one or lost, of code set aside,
  // and of new tries at review.
  function merge(work, other) {
    const counts = { added: 0, replaced: 0, lost: 0, setAside: 0, tries: 0 };
    for (const [name, theirKinds] of Object.entries(other.pages)) {
      const kinds = { ...work.pages[name] };
      for (const [kind, items] of Object.entries(theirKinds)) {
        for (const [id, theirs] of Object.entries(items)) {
          const mine = kinds[kind]?.[id];
          if (isList(theirs)) {
            addTo(kinds, kind, id, ...theirs.all);
            if (kind === "reviews") counts.tries += kinds[kind][id].all.length - (mine?.all?.length ?? 0);
            continue;
          }
          // A problem or test that is under way here goes on.
          if (kind === "sittings" && mine?.variant) continue;
          const [winner, loser] = !mine || beats(theirs, mine) ? [theirs, mine] : [mine, theirs];
          put(kinds, kind, id, winner);
          if (loser && isSame(loser.typed, winner.typed)) continue;
          const losesCode = loser && isCode(id) && !isBlank(loser);
          if (losesCode) addTo(kinds, "drafts", id, loser.typed);
          if (kind !== "answers") continue;
          counts[!mine ? "added" : winner === theirs ? "replaced" : "lost"]++;
          if (losesCode) counts.setAside++;
        }
      }
      work.pages = { ...work.pages, [name]: kinds };
    }
    if (!work.last || timeOf(other.last) > timeOf(work.last)) work.last = other.last;
    return counts;
  }

  (window.giventhat ??= {}).merging = { timeOf, isList, isSame, stamped, put, addTo, noteLasting, merge };
})();
