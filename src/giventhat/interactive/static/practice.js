// Problems for practice: an answer box that goes through the numbers drawn when the book was built.
(() => {
  const DOES_NOT_COUNT = " For it to count, solve one whose solution you have not opened.";
  const NONE_CAN_COUNT = " It does not count, as you have opened all its solutions. The chapter's notebook has more numbers.";

  function activate(form) {
    const { work, chapters } = giventhat;
    const frame = form.parentElement;
    const variants = [form.cloneNode(true), ...frame.querySelectorAll(":scope > script")];
    const parsed = ({ textContent }) => document.createRange().createContextualFragment(textContent).firstElementChild;
    const namesOf = (variant) => variant.dataset.variant.split(" ");
    const { id } = frame;
    const question = chapters[work.page].questions[id];
    const placeOf = (saved) => variants.findIndex((variant) => namesOf(variant).includes(saved?.variant));
    const wasOpened = (variant, { opened = [] }) => namesOf(variant).some((name) => opened.includes?.(name));
    let place, box;

    // What was typed for other numbers goes.
    function save(at, fields) {
      const isNew = placeOf(work.get(id).answers) !== at;
      const blank = isNew && { typed: undefined, hints: undefined, checked: undefined, opened: undefined };
      work.update("answers", id, { ...blank, ...fields, question, variant: namesOf(variants[at])[0] });
    }
    function answered({ verdict, ...fields }) {
      if ("typed" in fields) fields.checked = Boolean(verdict);
      if (verdict === "right" && !wasOpened(form, work.get(id))) fields.verdict = "right";
      save(place, fields);
    }
    function moveOn() {
      save((place + 1) % variants.length, {});
      form.scrollIntoView({ block: "nearest" });
      form.querySelector("input, button").focus({ preventScroll: true });
    }
    function pose(at) {
      place = at;
      form.replaceWith((form = place ? parsed(variants[place]) : variants[0].cloneNode(true)));
      const [worked, [name]] = [form.querySelector(":scope > .worked"), namesOf(form)];
      worked?.addEventListener("toggle", () => worked.open && work.add("opened", id, name));
      form.querySelector(".again button").addEventListener("click", moveOn);
      box = giventhat.activateBox(form, answered);
    }

    work.watch(id, (saved) => {
      const found = placeOf(saved.answers);
      const state = found < 0 ? {} : saved.answers;
      if (place !== Math.max(found, 0)) pose(Math.max(found, 0));
      box.show(state, state.checked);
      form.querySelector(".again span").textContent = `${place + 1} of ${variants.length}${saved.solved ? " · solved ✓" : ""}`;
      const replies = [...form.querySelectorAll(".reply")];
      const isPraised = replies.every((reply) => reply.textContent && reply.dataset.kind === "right");
      form.querySelector(".uncounted")?.remove();
      if (!isPraised || saved.solved) return;
      const textContent = variants.every((variant) => wasOpened(variant, saved)) ? NONE_CAN_COUNT : DOES_NOT_COUNT;
      replies.at(-1).append(Object.assign(document.createElement("span"), { className: "uncounted", textContent }));
    });
  }

  giventhat.whenParsed(() => document.querySelectorAll(".drill").forEach(activate));
})();
