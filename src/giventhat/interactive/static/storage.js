// The reader's work, kept in this browser alone. docs/progress.md describes the format.
(() => {
  const [FORMAT, VERSION] = ["given-that-progress", 1];
  const MOST_BYTES = 2_000_000;
  const { isList, isSame, stamped, put, addTo, noteLasting, merge } = giventhat.merging;
  // Two books on one host share its storage, so the key names this one's folder.
  const root = new URL("..", document.currentScript.src || "file:///");
  const key = `given-that:${root.pathname}`;
  const pageAt = (address) => address.pathname.slice(root.pathname.length).replace(/\.html$/, "");
  const page = pageAt(location);

  const empty = () => ({ format: FORMAT, version: VERSION, pages: {} });
  const isMap = (value) => value?.constructor === Object;
  const isMapOf = (value, test) => isMap(value) && Object.values(value).every(test);

  class TooNew extends Error {}

  function parse(text) {
    let work;
    try {
      work = JSON.parse(text);
    } catch {
      throw new Error("It is not JSON, or it has been cut short.");
    }
    if (work?.format !== FORMAT) throw new Error("It is not a progress file of this book.");
    if (work.version > VERSION) throw new TooNew("It comes from a newer edition of the book.");
    const sound = isMapOf(work.pages, (kinds) => isMapOf(kinds, (items) => isMapOf(items, isMap)));
    if (work.version !== VERSION || !sound) throw new Error("Its contents are damaged.");
    Object.values(work.pages).forEach(noteLasting);
    return work;
  }

  let unsaved = null; // stands in for the browser's storage while that fails
  let lastRead = empty();
  let trouble = "";

  function load() {
    if (unsaved) return unsaved;
    try {
      const text = localStorage.getItem(key);
      try {
        return (lastRead = text ? parse(text) : empty());
      } catch (problem) {
        if (problem instanceof TooNew) throw problem;
        localStorage.setItem(`${key}:damaged`, text);
        localStorage.removeItem(key);
        trouble = "Your saved work was damaged, so it has been set aside.";
        return empty();
      }
    } catch {
      return (unsaved = { ...lastRead, unreadable: true });
    }
  }

  // Reads before it writes, so that another tab's work is kept.
  function change(edit) {
    const work = load();
    const result = edit(work);
    try {
      if (work.unreadable) throw new Error("What could not be read must not be overwritten.");
      const text = JSON.stringify(work);
      localStorage.setItem(key, text);
      if (localStorage.getItem(key) !== text) throw new Error("The storage keeps nothing.");
      unsaved = null;
    } catch {
      unsaved = work;
      trouble = "This browser cannot save your work. To keep it, export it under “Your progress”.";
    }
    announce();
    return result;
  }

  const changePage = (name, edit) =>
    change((work) => {
      edit((work.pages[name] ??= {}));
      noteLasting(work.pages[name]);
    });

  const followers = [];
  let announcements = 0;
  function announce() {
    const [work, mine] = [load(), ++announcements];
    // If a follower saves something, the rest have heard of that, and this is old news.
    for (const follower of followers) if (mine === announcements) follower(work);
  }
  function follow(follower) {
    followers.push(follower);
    follower(load());
  }

  addEventListener("storage", (event) => {
    // When this tab can save again, it must not undo what the others have saved meanwhile.
    if (unsaved && event.key === key) {
      try {
        merge(unsaved, parse(event.newValue));
      } catch {
        unsaved.unreadable ||= Boolean(event.newValue);
      }
    }
    announce();
  });
  // A page that the Back button brings back has heard nothing while it was away.
  addEventListener("pageshow", ({ persisted }) => persisted && announce());
  // What is due depends on the date, and a tab may stay open overnight.
  document.addEventListener("visibilitychange", () => document.hidden || announce());

  // Browsers clear storage that nobody has asked them to keep. Firefox puts the question to the reader.
  let request;
  const askToKeep = () => (request ??= navigator.storage?.persist?.().catch(() => {}));

  // All that is saved under an id on this page, by kind.
  function itemsOf(work, id) {
    const kinds = Object.entries(work.pages[page] ?? {}).filter(([, items]) => items[id]);
    return Object.fromEntries(kinds.map(([kind, items]) => [kind, isList(items[id]) ? items[id].all : items[id]]));
  }

  giventhat.work = {
    root,
    page,
    pageAt,
    addressOf: (name) => new URL(`${name}.html`, root).href,
    trouble: () => trouble,
    get: (id) => itemsOf(load(), id),
    // These two call back at once, and after a change by this tab, another tab or an import.
    follow,
    watch(id, show) {
      let shown;
      follow((work) => {
        const items = itemsOf(work, id);
        if (!isSame(items, shown)) show((shown = structuredClone(items)));
      });
    },
    // Only the given fields change, so a tab cannot write back what it has merely read.
    update(kind, id, fields) {
      changePage(page, (kinds) => put(kinds, kind, id, stamped({ ...kinds[kind]?.[id], ...fields })));
      if (kind === "answers" || "typed" in fields) askToKeep();
    },
    add: (kind, id, entry, onPage = page) => changePage(onPage, (kinds) => addTo(kinds, kind, id, entry)),
    markPlace: (anchor) => change((work) => (work.last = stamped({ page, anchor }))),
    export: () => JSON.stringify({ ...load(), unreadable: undefined }, null, 1),
    async import(file) {
      if (file.size > MOST_BYTES) throw new Error("It is over 2 MB, too large for a progress file.");
      const other = parse(await file.text());
      askToKeep();
      return change((work) => merge(work, other));
    },
    clear() {
      unsaved = empty();
      change(() => {});
      if (!unsaved) localStorage.removeItem(`${key}:damaged`);
    },
  };
})();
