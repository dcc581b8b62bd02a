// Shows what the query in the page's address finds.
(() => {
  const { make } = giventhat;
  const { textOf, wordsOf } = giventhat.words;
  const LONGEST_QUERY = 200;
  const EXCERPT_LENGTH = 260;
  const PIECES_BEFORE = 24;

  const field = document.querySelector(".bd-search-container input");
  const [summary, list] = document.getElementById("search-results").children;

  const nodeOf = (piece) => (piece.mathml ? make("span", { innerHTML: piece.mathml }) : piece);

  // The words and whole formulas around the first match, in the passage that has most of the query.
  function excerpt(passages, match) {
    const scores = passages.map(match);
    const best = passages[scores.indexOf(Math.max(...scores))] ?? [];
    const pieces = best.flatMap((piece) => (piece.mathml ? piece : piece.split(/(\s+)/).filter(Boolean)));
    const start = Math.max(pieces.findIndex((piece) => match([piece])) - PIECES_BEFORE, 0);
    const shown = start ? ["… "] : [];
    let length = 0;
    for (const piece of pieces.slice(start)) {
      if (length > EXCERPT_LENGTH && piece.trim?.() === "") return [...shown, " …"];
      shown.push(!piece.mathml && match([piece]) ? make("mark", {}, piece) : nodeOf(piece));
      length += textOf([piece]).length;
    }
    return shown;
  }

  function item({ place, term }, match) {
    const { address, label, title } = place.page;
    const link = make("a", { href: `${address}#${(term ?? place).anchor}` });
    const source = make("p", { className: "source" }, label ? `${label}. ${title}` : title);
    const context = make("p", { className: "context" });
    if (!term) {
      link.append(...place.title.map(nodeOf));
      context.append(...excerpt(place.passages, match));
      return make("li", {}, link, source, context);
    }
    const [name, ...others] = term.english;
    link.append(name);
    context.append(...term.meaning.map(nodeOf));
    const chinese = make("span", { lang: "zh-Hans" }, term.chinese.join("、"));
    return make("li", {}, link, others.length ? ` (${others.join(", ")}) ` : " ", chinese, source, context);
  }

  function show(query) {
    field.value = query;
    list.replaceChildren();
    if (!query.trim()) return summary.replaceChildren("Type a word or a question, or a term in Chinese.");
    if (query.length > LONGEST_QUERY)
      return summary.replaceChildren(`That is too long to search for. Keep to ${LONGEST_QUERY} characters.`);
    const { words, match, results } = giventhat.search(query);
    const changes = wordsOf(query).flatMap((typed, i) => (typed === words[i] ? [] : `“${typed}” as “${words[i]}”`));
    const found = results.length ? "The best matches come first." : "Your search did not match anything. Try other words.";
    summary.textContent = changes.length ? `Reading ${changes.join(", ")}. ${found}` : found;
    list.append(...results.map((result) => item(result, match)));
  }

  const showAsked = () => show(new URLSearchParams(location.search).get("q") ?? "");
  // Another search then needs no second reading of the book.
  field.form.addEventListener("submit", (event) => {
    event.preventDefault();
    show(field.value);
    history.pushState(null, "", `?${new URLSearchParams({ q: field.value.slice(0, LONGEST_QUERY + 1) })}`);
  });
  window.addEventListener("popstate", showAsked);
  showAsked();
  if (!list.children.length) field.focus();
})();
