// Ranks the book's places for a query: by BM25 on their text, by how fully the query names their
// title or a term that they define, and by how much of the query one passage holds.
(() => {
  const { isChinese, keysOf, respell, stem, textOf, wordsOf } = giventhat.words;
  const [SATURATION, LENGTH_PENALTY] = [1.2, 0.5]; // BM25's k1 and b
  const [TITLE, TERM, CHAPTER, TOGETHER] = [1.5, 1.5, 0.3, 1];
  const [PAIR, OTHER_NAME] = [0.5, 0.4]; // against a word that was typed
  // A place that teaches a thing comes before one that repeats or uses it.
  const WORTH = { section: 1, trap: 0.9, exercise: 0.75, routine: 0.6 };
  const MOST_RESULTS = 30;
  const LEAST_SHARE_OF_BEST = 0.2;

  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  const bestFirst = (found) => found.sort((a, b) => b.score - a.score);
  const keysIn = (text) => [...new Set(keysOf(wordsOf(text)))];
  function tally(items, counts = new Map()) {
    for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
    return counts;
  }

  const glossary = new Map(giventhat.terms.map((term) => [term.anchor, term]));
  for (const term of glossary.values())
    term.names = [...term.english, ...term.chinese].map((name) => ({ words: wordsOf(name), keys: keysIn(name) }));
  const titles = tally(giventhat.pages.flatMap((page) => page.places.map((place) => textOf(place.title))));
  const spellings = new Map();
  const placesWith = new Map();

  function indexed(place, page) {
    const title = textOf(place.title);
    const terms = place.terms.flatMap((anchor) => glossary.get(anchor) ?? []);
    const termNames = terms.flatMap((term) => term.names);
    const headings = [title.replace(/^(giventhat\.|Optional:|Trap:|Exercise:)/, ""), ...place.results];
    const isOpening = place === page.places[0];
    if (page.label && isOpening) headings.push(`Chapter ${page.label}`);
    const passages = [...place.passages, ...terms.map((term) => term.meaning)];
    const texts = [...headings, ...passages.map(textOf)].map(wordsOf);
    const passageKeys = [...texts.map(keysOf), ...termNames.map((name) => name.keys)];
    const counts = tally([...passageKeys.flat(), ...keysIn(place.solution)]);
    tally([...texts, ...termNames.map((name) => name.words), wordsOf(place.solution)].flat(), spellings);
    tally(counts.keys(), placesWith);
    const isRoutine = titles.get(title) > 2; // such as "Summary"
    // A data set's credit or its loader has the name of a story that a chapter tells.
    const isEntry = page.isList && !isOpening;
    const titleNames = isEntry ? [] : headings.map((name) => [TITLE, keysIn(name)]);
    return {
      ...place,
      page,
      terms,
      counts,
      length: sum([...counts.values()]),
      worth: isRoutine || isEntry ? WORTH.routine : WORTH[place.kind],
      names: [...titleNames, ...termNames.map((name) => [TERM, name.keys])],
      chapterKeys: keysIn(page.title),
      passageKeys: passageKeys.map((keys) => new Set(keys)),
    };
  }

  const places = giventhat.pages.flatMap((page) => page.places.map((place) => indexed(place, page)));
  const definitions = places.flatMap((place) => place.terms.map((term) => ({ place, term })));
  // The length of the place that a word stands in, on average. Most places are far shorter.
  const usualLength = sum(places.map((place) => place.length ** 2)) / sum(places.map((place) => place.length));
  const commonestFirst = [...spellings.keys()].sort((a, b) => spellings.get(b) - spellings.get(a));

  const isPair = (key) => key.includes(" ");
  const rarity = (key) => Math.log(1 + places.length / (placesWith.get(key) ?? 1)) * (isPair(key) ? PAIR : 1);
  const shareIn = (set, keys) => sum(keys.filter((key) => set.has(key)).map(rarity)) / sum(keys.map(rarity)) || 0;

  const hasName = (set, { term }) => term.names.some((name) => shareIn(set, name.keys) === 1);

  // Each key that was typed, and at less weight the other names of the terms among them.
  function weighted(typed, named) {
    const others = named.flatMap(({ term }) => term.english.flatMap(keysIn));
    return new Map([...others.map((key) => [key, OTHER_NAME]), ...[...typed].map((key) => [key, 1])]);
  }

  function score(place, typed, asked) {
    const damping = SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * place.length) / usualLength);
    const names = place.names.map(([worth, keys]) => [worth * shareIn(typed, keys) ** 2, keys]);
    const credit = (key) => {
      const count = place.counts.get(key) ?? 0;
      const naming = Math.max(0, ...names.map(([worth, keys]) => worth * keys.includes(key)));
      return count / (count + damping) + naming + CHAPTER * place.chapterKeys.includes(key);
    };
    const words = [...typed].filter((key) => !isPair(key));
    const together = Math.max(...place.passageKeys.map((keys) => shareIn(keys, words)));
    const total = sum([...asked].map(([key, weight]) => weight * rarity(key) * credit(key)));
    return place.worth * total * (1 + TOGETHER * together ** 2);
  }

  // The terms that the whole query names: to the letter, and then as singular or plural.
  function termsNamed(words) {
    const joined = (some) => some.join("");
    const singular = (some) => joined(some).replace(/s+$/, "");
    return [joined, singular].flatMap((form) =>
      definitions.filter(({ term }) => term.names.some((name) => form(name.words) === form(words))),
    );
  }

  // The functions and classes that the query names as code would, such as "Beta.update".
  function objectsNamed(query) {
    const name = query.trim().replace(/\(.*/, "");
    const isNamed = ({ kind, anchor }) => kind === "object" && `.${anchor}`.endsWith(`.${name}`);
    return /[._]/.test(name) ? places.filter(isNamed).map((place) => ({ place })) : [];
  }

  // A place is shown by its nearest term if a name of that holds the whole query, or its Chinese.
  function asResult(place, typed, needed) {
    const holds = ({ keys }) =>
      [...typed].every((key) => keys.includes(key)) || needed.some((key) => isChinese(key) && keys.includes(key));
    const fits = place.terms.flatMap((term) =>
      term.names.filter(holds).map(({ keys }) => ({ term, score: shareIn(typed, keys) })),
    );
    return { place, term: bestFirst(fits)[0]?.term };
  }

  // Gives the words that were looked for, a measure of how well a passage matches them, and the
  // results: each a place, or a term in it.
  giventhat.search = (query) => {
    const isKnown = (word) => placesWith.has(stem(word)) || spellings.has(word);
    const words = wordsOf(query).map((word) => (isKnown(word) ? word : respell(word, commonestFirst)));
    const typed = new Set(keysOf(words));
    const named = definitions.filter((one) => hasName(typed, one));
    const asked = weighted(typed, named);
    // One letter or character of several, such as the "e" of "E step", is not enough to go on.
    const isTerm = (key) => definitions.some(({ term }) => term.chinese.includes(key));
    const needed = [...asked.keys()].filter((key) => key.length > 1 || typed.size === 1 || isTerm(key));
    const found = places.filter((place) => needed.some((key) => place.counts.has(key)));
    const ranked = bestFirst(found.map((place) => ({ place, score: score(place, typed, asked) })));
    // A definition scores so far above a use of its term that no use would be left.
    const uses = (place) => named.some((one) => hasName(place.counts, one));
    const near = ranked
      .filter(({ place, score }) => score >= LEAST_SHARE_OF_BEST * ranked[0].score || uses(place))
      .map(({ place }) => asResult(place, typed, needed));
    const all = [...objectsNamed(query), ...termsNamed(words), ...near];
    const once = new Map(all.map((result) => [result.term ?? result.place, result]));
    const weightOf = (key) => (asked.get(key) ?? 0) * rarity(key);
    const match = (passage) => sum(keysIn(textOf(passage)).map(weightOf));
    return { words, match, results: [...once.values()].slice(0, MOST_RESULTS) };
  };
})();
