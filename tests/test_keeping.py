"""A notebook's next run keeps an explorer only if it would draw the same."""

import warnings

import matplotlib as mpl
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from giventhat import Beta
from giventhat.figures import _style, front_matter
from giventhat.figures.front_matter import bent_coin
from giventhat.interactive import EARLIER_RUN_VARIABLE, RECORD_MIME, Slider, _recording, explorer
from giventhat.interactive._baking import Baked
from giventhat.interactive._exhibits import Exploration
from giventhat.interactive._keeping import key_of
from giventhat.publishing.runs import run_for_book


def in_a_cell(expression):
    return eval(expression, {"__name__": "__main__"})


CHANGES = {
    "constant": lambda patch: patch.setattr(front_matter, "_BIASES", front_matter._BIASES**2),
    "shared constant": lambda patch: patch.setattr(_style, "SMALL", 12),
    "function": lambda patch: patch.setattr(front_matter, "tint", in_a_cell("lambda c: c")),
    "method": lambda patch: patch.setattr(Beta, "pdf", in_a_cell("lambda self, x: x")),
    "matplotlib": lambda patch: patch.setitem(mpl.rcParams, "lines.linewidth", 9),
    "silence": lambda _: warnings.filterwarnings("ignore", "overflow"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_what_a_cell_changes_is_noticed(monkeypatch, change):
    before = key_of(bent_coin, b"still")
    assert before and before == key_of(bent_coin, b"still") != key_of(bent_coin, b"other")
    CHANGES[change](monkeypatch)
    assert key_of(bent_coin, b"still") != before


def test_an_explorer_that_a_notebook_makes_or_alters_is_never_kept():
    own = explorer(bent_coin.setup, **bent_coin.controls)(in_a_cell("lambda ax, **_: ''"))
    altered = explorer(bent_coin.setup, **bent_coin.controls | {"heads": Slider("Heads", [3, 4])})
    assert key_of(own, b"") is key_of(altered(bent_coin.draw), b"") is None


def test_a_kept_explorer_keeps_its_faults_and_follows_its_cell(monkeypatch, tmp_path):
    drawings = [Baked(b"second", []), Baked(b"first", ["text overlaps"])]
    monkeypatch.setattr(_recording, "bake", lambda _: drawings.pop())
    monkeypatch.setattr(_recording, "_kept", _recording._kept.__wrapped__)
    monkeypatch.setenv(EARLIER_RUN_VARIABLE, str(run := tmp_path / "run.ipynb"))
    for caption, heads in [("Old", 3), ("New", 3), ("New", 5)]:
        shown = Exploration(bent_coin, caption=caption, alt="", in_print=({"heads": heads},))
        record = _recording.record(shown)
        output = nbformat.v4.new_output("display_data", {RECORD_MIME: record.as_text()})
        nbformat.write(new_notebook(cells=[new_code_cell(outputs=[output])]), run)
        (drawn,) = record.exhibits
        assert (drawn.baked, record.faults) == (b"first", ("explorer bent_coin: text overlaps",))
        assert drawn.still.caption == drawn.panels[0].picture.caption == caption
        assert drawn.panels[0].settings["Heads"] == str(heads)


@pytest.mark.slow
def test_another_kernel_keeps_the_explorer_and_draws_it_no_more(tmp_path):
    shown = "from giventhat.figures.front_matter import bent_coin\nbent_coin"
    unable = "from giventhat.interactive import _recording as r\nr.bake = r._panels = None\n"
    path, records = tmp_path / "a.ipynb", []
    for name, code in {"same-before": shown, "same-after": unable + shown}.items():
        nbformat.write(new_notebook(cells=[new_code_cell(code)]), path)
        run_for_book(path, run := tmp_path / "runs" / f"{name}.ipynb")
        text = nbformat.read(run, 4).cells[0].outputs[0].data[RECORD_MIME]
        records.append(_recording.Record.from_text(text))
    assert records[0].kept and records[0].kept == records[1].kept
