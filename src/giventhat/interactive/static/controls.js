// An explorer's form: where its controls stand, in words and as indices, and its buttons.
(() => {
  const STEP_MILLISECONDS = 550;
  const LONGEST_PLAY_MILLISECONDS = 20000;

  // Only the counts and the last of a coin's flips were drawn ahead, as in _controls.py.
  const asStored = (flips) => [...flips.slice(0, -1)].sort().join("") + flips.slice(-1);

  function control(field) {
    const texts = JSON.parse(field.dataset.texts);
    const isFlips = field.type === "text";
    const indexOf = (text) => texts.indexOf(isFlips ? asStored(text) : text);
    return {
      field,
      texts,
      text: () => (isFlips ? field.value : texts[field.value]),
      index: () => (isFlips ? indexOf(field.value) : +field.value),
      // A text that the control does not have, as from an old link, leaves it where it is.
      set(text) {
        if (typeof text !== "string" || indexOf(text) < 0) return;
        field.value = isFlips ? text : indexOf(text);
      },
    };
  }

  function addFlips(buttons, flips, moved) {
    buttons.addEventListener("click", ({ target }) => {
      if (!target.matches("button")) return;
      const key = target.textContent;
      flips.set(key === "Undo" ? flips.text().slice(0, -1) : flips.text() + key[0]);
      moved();
    });
  }

  function addPlayer(form, slider, moved) {
    const button = form.querySelector(".play");
    let timer = null;
    const stop = () => {
      clearInterval(timer);
      timer = null;
      button.textContent = "Play";
    };
    const moveTo = (step) => {
      slider.value = step;
      moved();
      if (slider.value === slider.max) stop();
    };
    button.addEventListener("click", () => {
      if (timer) return stop();
      button.textContent = "Pause";
      const pause = Math.min(STEP_MILLISECONDS, LONGEST_PLAY_MILLISECONDS / slider.max);
      timer = setInterval(() => (form.isConnected ? moveTo(+slider.value + 1) : stop()), pause);
      moveTo(slider.value === slider.max ? 0 : +slider.value + 1);
    });
    slider.addEventListener("input", stop);
    form.addEventListener("reset", stop);
  }

  // Calls `moved` whenever the reader changes a control, by any means.
  (window.giventhat ??= {}).controlsOf = (form, moved) => {
    const controls = [...form.querySelectorAll("[data-texts]")].map(control);
    const sliders = controls.filter(({ field }) => field.type === "range");
    for (const one of controls) {
      const after = one.field.parentElement.nextElementSibling;
      if (after?.matches(".flips")) addFlips(after, one, moved);
      if ("play" in one.field.dataset) addPlayer(form, one.field, moved);
    }
    const unendSliders = () => sliders.forEach(({ field, texts }) => (field.max = texts.length - 1));
    form.addEventListener("input", moved);
    form.addEventListener("submit", (event) => event.preventDefault());
    // The event comes before the fields change back.
    form.addEventListener("reset", () => {
      unendSliders();
      setTimeout(moved);
    });
    const setting = (slider, at) => controls.map((c) => (c === slider ? at : c.index())).join();
    return {
      setting,
      texts: () => Object.fromEntries(controls.map((c) => [c.field.name, c.text()])),
      restore(textOf) {
        unendSliders();
        controls.forEach((c) => c.set(textOf(c.field.name)));
      },
      // A slider may end early while the other controls stand where they do.
      endSliders(exists) {
        for (const slider of sliders) {
          const last = slider.texts.findLastIndex((_, at) => exists(setting(slider, at)));
          if (last >= 0 && last !== +slider.field.max) slider.field.max = last;
          slider.field.disabled = last === 0;
        }
      },
      showValues() {
        for (const { field, text } of sliders) {
          field.nextElementSibling.textContent = text();
          field.setAttribute("aria-valuetext", text());
        }
      },
    };
  };
})();
