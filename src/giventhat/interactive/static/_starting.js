// Starts a part of the page. The name puts this file before those that use it.
(window.giventhat ??= {}).whenParsed = (start) =>
  document.addEventListener("DOMContentLoaded", () => {
    // On a page that comes in turns, each part takes one of its own.
    if (document.documentElement.matches(".in-turns")) setTimeout(start);
    else start();
  });
