// Text as the words that search compares. Each Chinese character counts as a word.
(() => {
  // Sphinx's list lacks the words that questions are made of.
  const ASKING = `what why how when where which who whose do does did can could should would i me my we you
    am were has have had its from about between vs versus than so work works explain`;
  const IDLE = new Set([...stopwords, ...ASKING.split(/\s+/)]);
  const stemmer = new Stemmer();
  const stems = new Map();

  const isChinese = (word) => /\p{Script=Han}/u.test(word);
  const wordsOf = (text) =>
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/\p{M}|['’]s\b|['’]/gu, "")
      .match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? [];

  function stem(word) {
    if (!stems.has(word)) stems.set(word, stemmer.stemWord(word.replace(/(?<=...)is(?=e[ds]?$|ing$|ation)/, "iz")));
    return stems.get(word);
  }

  // The stems, and each pair of neighbours, so that a phrase counts for more than its words apart.
  function keysOf(words) {
    const telling = words.filter((word) => !IDLE.has(word)).map(stem);
    return [...telling, ...telling.slice(1).map((word, i) => `${telling[i]} ${word}`)];
  }

  // How many letters must be added, dropped, changed or swapped.
  function slips(a, b) {
    const rows = [[...Array(b.length + 1).keys()]];
    for (let i = 1; i <= a.length; i++) {
      const row = (rows[i] = [i]);
      for (let j = 1; j <= b.length; j++) {
        row[j] = Math.min(row[j - 1] + 1, rows[i - 1][j] + 1, rows[i - 1][j - 1] + (a[i - 1] !== b[j - 1]));
        if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
          row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
    }
    return rows[a.length][b.length];
  }

  // What a word that the book lacks may stand for: a slip of the hand, or the start of a word.
  function respell(word, commonestFirst) {
    if (!/^[a-z]{4,}$/.test(word)) return word;
    const within = (most) =>
      commonestFirst.find((known) => Math.abs(known.length - word.length) <= most && slips(word, known) <= most);
    const completed = () => commonestFirst.find((known) => known.startsWith(word));
    return (word.length > 4 && within(1)) || completed() || (word.length > 7 && within(2)) || word;
  }

  const textOf = (passage) => passage.map((piece) => (piece.mathml ? ` ${piece.words} ` : piece)).join("");

  giventhat.words = { isChinese, keysOf, respell, stem, textOf, wordsOf };
})();
