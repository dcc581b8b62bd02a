import random

import pytest
from matplotlib.patches import Circle
from notebooks import CHAPTERS, NOTEBOOKS, code_cells, exhibits, explorers_of
from pages import live_explorers, move_to, random_setting, state_of
from playwright.sync_api import expect

from giventhat.interactive._rendering import render

WITH_EXPLORERS = [p for p in NOTEBOOKS if any(exhibits(c, "explorer") for c in code_cells(p))]
with_explorers = pytest.mark.parametrize("path", WITH_EXPLORERS, ids=lambda path: path.stem)
PIXELS_UNLIKE = """async (picture, direct) => {
    const paint = async (svg) => {
        const image = new Image();
        image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
        await image.decode();
        const box = [0, 0, 600, Math.round((600 * picture.offsetHeight) / picture.offsetWidth)];
        const canvas = new OffscreenCanvas(box[2], box[3]).getContext("2d");
        canvas.fillStyle = "white";
        canvas.fillRect(...box);
        canvas.drawImage(image, ...box);
        return canvas.getImageData(...box).data;
    };
    const live = new XMLSerializer().serializeToString(picture.shadowRoot.firstChild);
    const [ours, theirs] = [await paint(live), await paint(direct)];
    const unlike = new Set();
    ours.forEach((level, i) => Math.abs(level - theirs[i]) > 80 && unlike.add(i >> 2));
    return unlike.size;
}"""


def pixels_unlike(explorer, still):
    direct = render(still.figure, "svg").decode()
    return explorer.locator(".picture").evaluate(PIXELS_UNLIKE, direct)


@with_explorers
@pytest.mark.parametrize("visit_kind", ["served", pytest.param("file", marks=pytest.mark.slow)])
def test_keys_change_figure_and_sentence_and_reset_restores_them(page, path, visit_kind):
    assert page.url.startswith("file:") == (visit_kind == "file")
    names = []
    for explorer in live_explorers(page):
        names.append(explorer.get_attribute("data-name"))
        start, states = state_of(explorer), []
        for field in explorer.locator("[type=range], select").all():
            for key in ("End", "Home"):
                field.press(key)
                states.append(state_of(explorer))
            explorer.get_by_role("button", name="Reset").press("Enter")
            expect(explorer.locator(".explorer-sentence")).to_have_text(start[1])
            page.evaluate("new Promise(done => setTimeout(done))")
            assert state_of(explorer) == start
        assert any(picture != start[0] and words != start[1] for picture, words in states), names[
            -1
        ]
    assert names == list(explorers_of(path))


@with_explorers
def test_the_page_shows_what_python_draws(page, path):
    rng = random.Random(0)
    for explorer in live_explorers(page):
        definition = explorers_of(path)[explorer.get_attribute("data-name")]
        for _ in range(3):
            indices, values = random_setting(definition, rng)
            move_to(explorer, indices)
            still = definition(**values)
            assert state_of(explorer)[1] == still.sentence
            # Rounded coordinates shade an edge differently; a missing dot is 40 whole pixels.
            assert pixels_unlike(explorer, still) < 10, (definition.name, indices)


def test_the_comparison_of_pictures_sees_one_stray_dot(visit):
    explorer = next(live_explorers(visit("03-medical-test")))
    still = explorers_of(CHAPTERS / "03-medical-test.ipynb")["screening"]()
    assert pixels_unlike(explorer, still) < 10
    still.figure.add_artist(Circle((0.015, 0.02), 0.007, color="black", linewidth=0))
    # Its half-axes are 0.007 of 600 and of 456 pixels, and part of its rim counts too.
    assert pixels_unlike(explorer, still) == pytest.approx(3.14 * 4.2 * 3.2, abs=8)


def test_play_runs_to_the_last_step_and_stops(visit):
    *_, explorer = live_explorers(visit("03-medical-test"))
    explorer.get_by_role("button", name="Play").press("Enter")
    expect(explorer).to_contain_text("After 5 positive", timeout=30_000)
    expect(explorer.get_by_role("button", name="Play")).to_be_visible()


def test_a_shorter_sentence_does_not_pull_the_page_up(visit):
    page = visit("08-mixtures-and-em", viewport={"width": 375, "height": 700})
    explorer = next(e for e in live_explorers(page) if e.get_attribute("data-name") == "stepping")
    heights = []
    for step in (0, 1, 0):
        move_to(explorer, [0, step])
        heights.append(explorer.evaluate("root => root.offsetHeight"))
    assert heights[0] < heights[1] == heights[2]


def test_an_explorer_is_unpacked_only_when_it_comes_into_view(visit):
    page = visit("03-medical-test")
    fetched = "performance.getEntries().filter(x => x.name.includes('_static/explorers/')).length"
    assert page.evaluate(fetched) == 0
    next(live_explorers(page))
    assert page.evaluate(fetched) == 1
