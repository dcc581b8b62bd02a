"""Small moves on a built page, shared by the browser tests and the benchmark."""

import gzip
import json
import re
from unittest.mock import patch

from notebooks import ROOT

from giventhat.interactive import _calls, _page, ask

KEY = "given-that:/html/"
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Blocked", "SecurityError"); },
})"""
MOVE_TO = """(root, indices) => {
    root.querySelectorAll("input, select").forEach((field, i) => {
        const texts = JSON.parse(field.dataset.texts);
        if (field.type === "range") field.max = texts.length - 1;
        field.value = field.type === "text" ? texts[indices[i]] : indices[i];
    });
    root.querySelector("form").dispatchEvent(new Event("input"));
}"""
LOAD_FONTS = """async () => {
    document.body.getBoundingClientRect(); // laying out the page asks for its fonts
    await document.fonts.ready;
}"""
# A message posted from an animation frame arrives once that frame is painted.
AFTER_PAINT = """const afterPaint = () => new Promise(done => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = done;
    channel.port2.postMessage(0);
}));"""
# The page's greatest width in any frame. A phone zooms out to show a page that is too wide.
WATCH_WIDTH = """window.widest = 0;
(function look() {
    if (document.body) widest = Math.max(widest, innerWidth, document.documentElement.scrollWidth);
    requestAnimationFrame(look);
})()"""
WAITING_BLOCKS = ".in-turns .bd-article section > :not(section, .laid-out)"
DESKTOP = {"width": 1280, "height": 900}
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}


def wait_for_fonts(page):
    page.evaluate(LOAD_FONTS)


def wait_for_turns(page):
    page.wait_for_function("blocks => !document.querySelector(blocks)", arg=WAITING_BLOCKS)


def wait_for_quiet(page):
    """Until no file has come for a second. On a busy machine, "networkidle" may never fire."""
    page.evaluate(
        """async () => {
            const files = () => performance.getEntriesByType("resource").length;
            for (let before; before !== (before = files()); )
                await new Promise(done => setTimeout(done, 1000));
        }"""
    )


def bytes_loaded(page):
    """All that a page has fetched, uncompressed, once its fonts have come and it asks no more."""
    wait_for_fonts(page)
    wait_for_quiet(page)
    return sum(page.evaluate("performance.getEntries().map(file => file.decodedBodySize ?? 0)"))


def resize(page, width, height=DESKTOP["height"]):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def set_theme(page, theme):
    page.emulate_media(color_scheme=theme)
    page.locator(f"html[data-theme={theme}]").wait_for(state="attached")


def open_solutions(page):
    page.locator(".solution.toggle-hidden .toggle-button").evaluate_all(
        "all => all.forEach(button => button.click())"
    )
    page.evaluate("document.querySelectorAll('details.worked').forEach(d => d.open = true)")


def live_explorers(page):
    for explorer in page.locator(".explorer").all():
        explorer.scroll_into_view_if_needed()
        explorer.locator(".picture").wait_for()
        yield explorer


def state_of(explorer):
    picture = explorer.locator(".picture").evaluate(
        "p => p.shadowRoot.firstChild.lastChild.innerHTML"
    )
    return picture, explorer.locator(".explorer-sentence").text_content()


def move_to(explorer, indices):
    explorer.evaluate(MOVE_TO, list(indices))


def random_setting(explorer, rng):
    """The indices and values of a setting that the controls can reach."""
    controls = explorer.controls
    while True:
        indices = {key: rng.randrange(len(control.values)) for key, control in controls.items()}
        values = {key: controls[key].values[index] for key, index in indices.items()}
        if all(index < controls[key].reach(values) for key, index in indices.items()):
            return list(indices.values()), values


def answer(box, text):
    box.get_by_label("Your answer").fill(text)
    box.get_by_label("Your answer").press("Enter")


def answer_to_the_dog(box):
    rate, hit, false = map(int, re.findall(r"(\d+)%", box.locator("legend").text_content()))
    return f"{rate * hit}/{rate * hit + (100 - rate) * false}"


def storing(text, key=KEY):
    """A script that fills the storage before the first page only."""
    fill = f"localStorage.setItem({json.dumps(key)}, {json.dumps(text)})"
    return f"if (!sessionStorage.filled) {{ sessionStorage.filled = 1; {fill} }}"


def score(page):
    return page.locator(".bd-docs-nav a", has_text="The medical test").locator(".score")


def tool(page, name):
    page.locator(".progress-tools").evaluate("tools => tools.open = true")
    return page.locator(".progress-tools").get_by_role("button", name=name)


def import_file(page, content):
    with page.expect_file_chooser() as chooser:
        tool(page, "Import").click()
    chooser.value.set_files(
        {"name": "mine.json", "mimeType": "application/json", "buffer": content}
    )
    return page.locator(".progress-tools").get_by_role("status")


def export(page):
    with page.expect_download() as download:
        tool(page, "Export").click()
    return download.value.path().read_bytes()


def second_tab(page):
    with page.expect_popup() as opened:
        page.evaluate("void open(location.href)")
    opened.value.wait_for_load_state()
    return opened.value


def anchor_of(exercise):
    return f"code-{exercise.function.__name__.replace('_', '-')}"


def exercise_on(page, exercise):
    return page.locator(f"#{anchor_of(exercise)}")


def editor_in(exercise):
    """The field of the editor, once that has replaced the plain text area."""
    exercise.scroll_into_view_if_needed()
    (field := exercise.locator(".pce-textarea")).wait_for()
    return field


def press(exercise, button, source=None):
    """Press a code exercise's button, and return what is printed and reported in the end."""
    if source is not None:
        exercise.get_by_role("textbox").fill(source)
    exercise.get_by_role("button", name=button, exact=True).click()
    exercise.locator("[name=stop]:disabled").wait_for(state="attached")
    return exercise.get_by_role("log", include_hidden=True).text_content(), exercise.get_by_role(
        "status", include_hidden=True
    ).text_content()


def check_of(**arguments):
    with patch.object(_calls, "present") as present:
        ask(**{"question": "?"} | arguments)
    return present.call_args.args[0]


def lone_box(**arguments):
    """A page with one answer box and its scripts."""
    files = sorted((ROOT / "src/giventhat/interactive/static").glob("*.js"))
    script = _page.RULES_SCRIPT + "".join(file.read_text("utf-8") for file in files)
    box = _page.render(check_of(**arguments)).html
    return f'<meta charset="utf-8"><script>{script}</script>{box}'


def own_bytes(site, name):
    """A page with its figures and explorers, compressed as a web server would send them."""
    page = site / "chapters" / f"{name}.html"
    own = set(re.findall(r"(?:_images|_static/explorers)/\w+\.\w+", page.read_text("utf-8")))
    return sum(len(gzip.compress(file.read_bytes())) for file in [page, *(site / f for f in own)])
