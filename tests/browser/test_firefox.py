"""The explorers and answer boxes in Firefox, which has a driver of its own."""

import base64
import io
import random

import numpy as np
import pytest
from answer_cases import CASES, QUESTIONS
from notebooks import code_cells, every_notebook, exhibits, explorers_of
from pages import LOAD_FONTS, MOVE_TO, WAITING_BLOCKS, lone_box, random_setting
from PIL import Image
from programs import require, stock_firefox

from giventhat.interactive._rendering import render

pytestmark = pytest.mark.slow
BACKSPACE, ENTER, END = "\ue003", "\ue007", "\ue010"  # as WebDriver spells these keys


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with stock_firefox(tmp_path_factory.mktemp("firefox")) as driver:
        yield driver


def run(firefox, script, *arguments):
    function = f"return (async {script})(...arguments)"
    return firefox.execute_script(function, script_args=arguments, sandbox=None)


def find(root, selector):
    return root.find_element("css selector", selector)


def open_chapter(firefox, address):
    firefox.navigate(address)
    run(firefox, LOAD_FONTS.removeprefix("async "))
    run(
        firefox,
        """blocks => {
            while (document.querySelector(blocks)) await new Promise(requestAnimationFrame);
        }""",
        WAITING_BLOCKS,
    )
    run(
        firefox,
        """() => {
            document.documentElement.style.scrollBehavior = "auto";
            for (const b of document.querySelectorAll(".toggle-hidden .toggle-button")) b.click();
        }""",
    )


def live_explorer(firefox, name):
    run(firefox, "root => root.scrollIntoView()", find(firefox, f".explorer[data-name={name}]"))
    return find(firefox, f".explorer.ready[data-name={name}]")


def sentence(explorer):
    return find(explorer, ".explorer-sentence").get_property("textContent")


def pixels(firefox, svg):
    png = run(
        firefox,
        """svg => {
            const picture = new Image(), canvas = document.createElement("canvas");
            picture.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
            await picture.decode();
            [canvas.width, canvas.height] = [600, 600];
            const pen = canvas.getContext("2d");
            pen.fillStyle = "white";
            pen.fillRect(0, 0, 600, 600);
            pen.drawImage(picture, 0, 0, 600, (600 * picture.height) / picture.width);
            return canvas.toDataURL().split(",")[1];
        }""",
        svg,
    )
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB"), dtype=int)


@every_notebook
def test_explorers_show_what_python_draws_and_boxes_know_their_answers(firefox, url_of, path):
    open_chapter(firefox, url_of(path.stem))
    rng = random.Random(1)
    for name, definition in explorers_of(path).items():
        explorer = live_explorer(firefox, name)
        indices, values = random_setting(definition, rng)
        run(firefox, MOVE_TO, explorer, indices)
        still = definition(**values)
        assert sentence(explorer) == still.sentence
        live = run(
            firefox,
            "picture => new XMLSerializer().serializeToString(picture.shadowRoot.firstChild)",
            find(explorer, ".picture"),
        )
        direct = render(still.figure, "svg").decode()
        difference = np.abs(pixels(firefox, live) - pixels(firefox, direct)).max(axis=2)
        assert (difference > 80).sum() < 10, (name, indices)
    verdicts = run(
        firefox,
        """() => [...document.querySelectorAll(".answer-box")].map(form => {
            for (const part of form.querySelectorAll(".part")) {
                const { answer, options } = JSON.parse(part.dataset.key);
                const fields = part.querySelectorAll("input");
                if (options) fields[options.findIndex(([, kind]) => kind === "right")].click();
                else fields[0].value = answer.toPrecision(10);
            }
            form.requestSubmit();
            const kinds = [...form.querySelectorAll(".reply")].map(reply => reply.dataset.kind);
            return kinds.find(kind => kind !== "right") ?? "right";
        })""",
    )
    assert verdicts == ["right"] * sum(
        len(exhibits(c, "question", "drill")) for c in code_cells(path)
    )


def test_keys_work_a_page_opened_from_a_folder_and_a_reload_keeps_the_work(firefox, url_of):
    chapter = url_of("03-medical-test", from_folder=True)
    open_chapter(firefox, chapter)
    explorer = live_explorer(firefox, "screening")
    start = sentence(explorer)
    find(explorer, "input").send_keys(END)
    moved = sentence(explorer)
    assert moved != start
    find(firefox, ".answer-box [type=text]").send_keys(f"1 out of 6{ENTER}")
    open_chapter(firefox, chapter)
    assert find(firefox, ".answer-box .reply").text.startswith("Right.")
    explorer = live_explorer(firefox, "screening")
    assert sentence(explorer) == moved
    find(explorer, "[type=reset]").send_keys(ENTER)
    run(firefox, "() => new Promise(done => setTimeout(done, 50))")
    assert sentence(explorer) == start


def test_code_is_typed_with_its_indents_and_run_with_numpy(firefox, url_of):
    require(["npm"], "npm")
    open_chapter(firefox, url_of("03-medical-test"))
    box = find(firefox, ".code-exercise")
    run(firefox, "box => box.scrollIntoView()", box)
    run(firefox, "field => field.select()", find(box, ".pce-textarea"))
    keys = f"{BACKSPACE}import numpy{ENTER}if True:{ENTER}print(numpy.eye(3).sum())"
    find(box, "textarea").send_keys(keys)
    assert len(box.find_elements("css selector", ".pce-line")) == 3
    find(box, "[name=run]").send_keys(ENTER)
    find(box, ".reply:is([data-kind=ran], [data-kind=error])")
    assert find(box, ".printed").text == "3.0"


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_page_replies_as_the_widget_does(firefox, tmp_path, question):
    (tmp_path / "box.html").write_text(lone_box(**QUESTIONS[question]), "utf-8")
    firefox.navigate((tmp_path / "box.html").as_uri())
    expected = {typed: reply for name, typed, reply in CASES if name == question}
    replies = run(
        firefox,
        """texts => texts.map(text => {
            const form = document.querySelector("form");
            form.elements.answer.value = text;
            form.requestSubmit();
            return form.querySelector(".reply").textContent;
        })""",
        list(expected),
    )
    assert dict(zip(expected, replies, strict=True)) == expected
