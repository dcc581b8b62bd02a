// A chapter's blocks are laid out as they come into view, and all the others in short turns, so that
// a slow phone answers meanwhile. After that the page is an ordinary one, with no guessed height.
(() => {
  const TURN_MILLISECONDS = 12;
  const WAITING = ".bd-article section > :not(section, .laid-out)";
  const FONTS = ['1em "Source Sans 3"', 'italic 1em "Source Sans 3"', '600 1em "Source Sans 3"', '1em "Given That Math"'];

  // Guessed heights would lose the reader's place on a return to the page, after a link to a piece
  // of its text, and in a browser that cannot hold the view still while blocks above it grow.
  const [visit] = performance.getEntriesByType("navigation");
  const keepsPlace = visit?.type === "navigate" && !visit.name.includes(":~:") && CSS.supports("overflow-anchor: auto");
  if (!keepsPlace || !(giventhat.work.page in giventhat.chapters)) return;
  document.documentElement.classList.add("in-turns");

  const pause = () => new Promise((resume) => setTimeout(resume));
  const release = (block) => block.classList.add("laid-out");
  addEventListener("contentvisibilityautostatechange", ({ target, skipped }) => skipped || release(target), true);

  // A font that came after the turns would have all the text laid out again, in one go.
  const fonts = pause().then(() => Promise.allSettled(FONTS.map((font) => document.fonts.load(font))));

  // A link was followed by guessed heights. Its target stays in place until the reader takes over.
  let hasReaderActed = false;
  for (const type of ["wheel", "pointerdown", "keydown", "hashchange"]) {
    addEventListener(type, () => (hasReaderActed = type !== "hashchange"), { capture: true, passive: true });
  }
  const land = () => hasReaderActed || document.querySelector(":target")?.scrollIntoView();

  async function inTurns(blocks, change) {
    let end = 0;
    for (const block of blocks) {
      if (performance.now() >= end) {
        land();
        await pause();
        end = performance.now() + TURN_MILLISECONDS;
      }
      change(block);
      block.getBoundingClientRect(); // lays it out now, so that the time counts for this turn
    }
    land();
  }

  document.addEventListener("DOMContentLoaded", async () => {
    // Straight after this event, Chrome's autofill lays out every field that is displayed.
    const withFields = [...document.forms].map((form) => form.closest(WAITING)).filter(Boolean);
    for (const block of withFields) block.classList.add("away");
    await inTurns(withFields, (block) => block.classList.remove("away"));
    await fonts;
    await inTurns(document.querySelectorAll(WAITING), release);
  });
})();
