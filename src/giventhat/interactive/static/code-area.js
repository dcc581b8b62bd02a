// Where code is typed: a plain text area, until the reader nears it and prism-code-editor arrives.
// That keeps a real text area over the coloured code, so phones and screen readers see any field.
(() => {
  let library;
  function loadLibrary({ folder, modules, style }) {
    const address = (name) => new URL(`${folder}/${name}`, giventhat.work.root).href;
    const styled = new Promise((onload, onerror) => {
      const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: address(style), onload, onerror });
      document.head.prepend(link); // first, so that the book's styles win
    });
    const imports = modules.map((name) => import(address(name)));
    return Promise.all([styled, ...imports]).then(([, ...parts]) => Object.assign({}, ...parts));
  }

  function editorFor(plain, changed, { createEditor, editorCommands, editHistory, defaultKeymap, insertText }) {
    const editor = createEditor(null, { language: "python", value: plain.value, tabSize: 4, wordWrap: true });
    const { textarea } = editor;
    // The library's own Enter rounds an indent to its one unit, which breaks pasted code. And
    // phones' keyboards report what they are about to do, but seldom which key it was.
    textarea.addEventListener("beforeinput", (event) => {
      if (event.inputType !== "insertLineBreak") return;
      event.preventDefault();
      event.stopImmediatePropagation();
      const line = editor.value.slice(0, textarea.selectionStart).split("\n").at(-1);
      const [indent] = line.match(/^[ \t]*/);
      const step = indent.includes("\t") || (!indent && hasTabs()) ? "\t" : "    ";
      insertText(editor, `\n${indent}${/^[^#]*:\s*(#.*)?$/.test(line) ? step : ""}`);
    });
    const hasTabs = () => /^\t/m.test(editor.value);
    const inKind = (key) => () => {
      editor.options.insertSpaces = !hasTabs();
      return defaultKeymap[key](editor);
    };
    // Tab is left alone, so that it moves on as anywhere, and no bracket closes itself.
    const keys = Object.fromEntries(["Mod+]", "Mod+[", "Mod+/"].map((key) => [key, inKind(key)]));
    editor.addExtensions(editorCommands(keys, []), editHistory());
    delete editor.inputCommandMap["<"];
    editor.on("update", changed);
    for (const name of ["name", "aria-label", "autocorrect"]) textarea.setAttribute(name, plain.getAttribute(name));

    const hadFocus = document.activeElement === plain;
    textarea.setSelectionRange(plain.selectionStart, plain.selectionEnd);
    plain.replaceWith(editor.container);
    if (hadFocus) textarea.focus({ preventScroll: true });
    return editor;
  }

  // Calls `changed` after each of the reader's edits.
  (window.giventhat ??= {}).codeArea = (plain, changed) => {
    let editor, isSetting;
    const fit = () => (plain.rows = plain.value.split("\n").length);
    plain.addEventListener("input", () => {
      fit();
      changed();
    });
    const watcher = new IntersectionObserver(
      async (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        watcher.disconnect();
        // If it cannot be had, the text area stays.
        const parts = await (library ??= loadLibrary(giventhat.runtime.editor).catch(() => null));
        if (parts) editor = editorFor(plain, () => isSetting || changed(), parts);
      },
      { rootMargin: "600px" },
    );
    // A browser loads no module into a page that was opened from a folder.
    if (location.protocol !== "file:") watcher.observe(plain);
    fit();
    return {
      get: () => (editor ?? plain).value,
      set(value) {
        isSetting = true;
        if (editor) editor.setOptions({ value });
        else plain.value = value;
        isSetting = false;
        fit();
      },
    };
  };
})();
