// A switch that shows the Chinese name beside each bold term, and is remembered.
giventhat.whenParsed(() => {
  const KEY = "giventhat-chinese-terms";
  const row = document.querySelector(".book-links");
  if (!row || !document.querySelector(".chinese-term")) return;

  const label = row.appendChild(document.createElement("label"));
  label.className = "chinese-switch";
  label.innerHTML =
    '<input type="checkbox" role="switch"> Chinese terms <span lang="zh-Hans">中文术语</span>';
  const box = label.firstChild;
  const show = () =>
    document.querySelectorAll(".chinese-term").forEach((name) => (name.hidden = !box.checked));

  box.addEventListener("change", () => {
    show();
    try {
      localStorage.setItem(KEY, box.checked ? "on" : "off");
    } catch {
      // Storage is full, so the choice lasts for this page.
    }
  });
  box.checked = localStorage.getItem(KEY) === "on";
  show();
});
