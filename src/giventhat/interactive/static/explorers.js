// Swaps an explorer's pre-drawn SVG fragments as its controls move. It computes nothing.
(() => {
  const SAVE_AFTER_MILLISECONDS = 200;

  // Puts a live picture in place of the still, and returns the function that draws a setting.
  function mount(root, { base, definitions, pool, settings }) {
    const still = root.querySelector("img");
    const picture = document.createElement("div");
    picture.className = "picture";
    picture.setAttribute("role", "img");
    picture.setAttribute("aria-label", still.alt);
    // The shadow root keeps matplotlib's ids and style rules out of the page.
    const shadow = picture.attachShadow({ mode: "open" });
    shadow.innerHTML = `${base}<style>svg { display: block; width: 100%; height: 100% }</style>`;
    const svg = shadow.querySelector("svg");
    const [shared, moving] = ["defs", "g"].map((tag) =>
      svg.appendChild(document.createElementNS(svg.namespaceURI, tag)),
    );
    still.replaceWith(picture);
    const sentence = root.querySelector(".explorer-sentence");
    addEventListener("resize", () => (sentence.style.minHeight = ""));
    return (setting) => {
      const [text, ...fragments] = settings[setting].map((part) => pool[part]);
      const markup = fragments.join("");
      for (const [, id] of markup.matchAll(/(?:href="|url\()#([^")]+)/g)) {
        if (id in definitions) shared.insertAdjacentHTML("beforeend", definitions[id]);
        delete definitions[id];
      }
      moving.innerHTML = markup;
      sentence.textContent = text;
      // It keeps the room it once needed, or the page below would bounce and be laid out again.
      sentence.style.minHeight = `${sentence.getBoundingClientRect().height}px`;
    };
  }

  // A link names each control as in ?screening.prevalence=2%25, and leads to the explorer.
  function linkTo(root, texts) {
    const named = Object.entries(texts).map(([key, text]) => [`${root.dataset.name}.${key}`, text]);
    return `?${new URLSearchParams(named)}#${root.id}`;
  }

  // Returns the means to read and set its controls. `moved` hears of each move that the reader makes.
  function activate(root, moved = () => {}) {
    const [form, link] = [root.querySelector("form"), root.querySelector(".share")];
    const linkWords = link.textContent;
    let baked, draw, loading;

    const update = () => {
      if (baked) controls.endSliders((setting) => setting in baked.settings);
      controls.showValues();
      draw?.(controls.setting());
      link.href = linkTo(root, controls.texts());
      if (link.textContent !== linkWords) link.textContent = linkWords;
    };
    const controls = giventhat.controlsOf(form, () => {
      update();
      moved();
    });

    const load = () =>
      (loading ??= giventhat
        .unpack(root.dataset.baked)
        .then((unpacked) => {
          draw = mount(root, (baked = unpacked));
          update();
          root.classList.add("ready");
        })
        .catch(() => {
          root.classList.remove("live");
          root.querySelector(".explorer-settings").append(" (The controls could not be loaded.)");
        }));

    root.classList.add("live");
    form.addEventListener("focusin", load);
    const watcher = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && load(),
      { rootMargin: "200px" },
    );
    watcher.observe(root);
    update();
    return {
      texts: controls.texts,
      restore(textOf) {
        controls.restore(textOf);
        update();
      },
    };
  }

  // On the page, an explorer stands where the address or the reader's last visit put it.
  function remember(root) {
    const { name } = root.dataset;
    const link = root.querySelector(".share");
    const isLinked = () => location.search.includes(`${name}.`);
    let saving;

    const save = () => {
      saving = null;
      giventhat.work.update("explorers", name, explorer.texts());
      if (isLinked()) history.replaceState(null, "", link.href);
    };
    // A drag sends many moves, and none should wait for the disk.
    const explorer = activate(root, () => {
      clearTimeout(saving);
      saving = setTimeout(save, SAVE_AFTER_MILLISECONDS);
    });
    addEventListener("pagehide", () => saving && save());

    const query = new URLSearchParams(location.search);
    if (isLinked()) explorer.restore((key) => query.get(`${name}.${key}`));
    giventhat.work.watch(name, ({ explorers: saved }) => saved && !isLinked() && explorer.restore((key) => saved[key]));
    link.addEventListener("click", async (event) => {
      event.preventDefault();
      history.replaceState(null, "", link.href);
      try {
        await navigator.clipboard.writeText(link.href);
        link.textContent = "Link copied";
      } catch {
        link.textContent = "The link is in the address bar";
      }
    });
  }

  const untouched = new Map();
  // A copy at its starting setting, which the reader's work neither moves nor remembers.
  (window.giventhat ??= {}).freshExplorer = (root) => {
    const copy = untouched.get(root).cloneNode(true);
    activate(copy);
    copy.removeAttribute("id");
    return copy;
  };

  giventhat.whenParsed(() => {
    for (const root of document.querySelectorAll(".explorer")) {
      untouched.set(root, root.cloneNode(true));
      remember(root);
    }
  });
})();
