// Fetches the JSON that `_page.py` made into a script, given its address within the site.
// A script tag, unlike fetch, also works when the book is opened from a folder.
(window.giventhat ??= {}).unpack = async (address) => {
  const script = document.createElement("script");
  script.src = document.documentElement.dataset.content_root + address;
  await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
  script.remove();
  const bytes = Uint8Array.from(atob(script.baked), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
};
