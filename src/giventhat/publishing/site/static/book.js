// A box that is wider than the page marks the edges that hide more, and takes the keyboard.
window.addEventListener("load", () => {
  function mark(box) {
    const hidden = box.scrollWidth - box.clientWidth;
    box.classList.toggle("more-left", box.scrollLeft > 1);
    box.classList.toggle("more-right", hidden - box.scrollLeft >= 1);
    if (hidden > 0) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }

  const watcher = new ResizeObserver((entries) => entries.forEach(({ target }) => mark(target)));
  const boxes = document.querySelectorAll(".bd-article :is(div.math, pre, .pst-scrollable-table-container)");
  for (const box of boxes) {
    watcher.observe(box);
    box.addEventListener("scroll", () => mark(box));
  }
  // A font changes the width of what is in a box, and perhaps not the box. The watcher, unlike
  // a direct look, leaves alone the boxes that are not laid out yet.
  document.fonts.addEventListener("loadingdone", () => {
    watcher.disconnect();
    for (const box of boxes) watcher.observe(box);
  });
});
