"""An exhibit on its way out of the kernel in a book build: its code is run, and it is checked."""

import base64
import json
import os
import pickle
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Self, TypeVar

from matplotlib.figure import Figure

from ._baking import bake
from ._controls import Control
from ._exhibits import (
    DrawnDrill,
    DrawnExploration,
    DrawnPicture,
    Drill,
    Exhibit,
    Exploration,
    Panel,
    Picture,
    Recorded,
    TextTrial,
)
from ._greyscale import faults_in_grey
from ._keeping import key_of
from ._legibility import faults, labels_of
from ._rendering import keep_layout, render
from ._stage import Stage

BUILD_VARIABLE = "GIVENTHAT_BUILD"
EARLIER_RUN_VARIABLE = "GIVENTHAT_EARLIER_RUN"
RECORD_MIME = "application/vnd.giventhat.record"
_VARIANTS_ON_A_PAGE = 12
_MOST_PANELS = 4
# A panel is printed small, so it is laid out as small as its text allows.
_PANEL_SCALES = (0.8, 0.9, 1)

_Setting = Mapping[str, float | str]
_Drawing = TypeVar("_Drawing")


@dataclass(frozen=True)
class Record:
    exhibits: tuple[Recorded, ...]
    faults: tuple[str, ...] = ()
    kept: Mapping[str, Any] = field(default_factory=dict)  # for the notebook's next run

    def as_text(self) -> str:
        return base64.b64encode(pickle.dumps(self)).decode()

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Only for the outputs of the build's own runs, never for those stored in a notebook."""
        return pickle.loads(base64.b64decode(text))


def record(exhibit: Exhibit) -> Record:
    match exhibit:
        case Picture(figure, caption):
            found = [*faults(figure, labels_of(figure)), *faults_in_grey(figure)]
            named = tuple(f"figure {caption[:40]!r}: {fault}" for fault in found)
            return Record((_drawn(figure, exhibit),), named)
        case Exploration():
            return _exploration(exhibit)
        case TextTrial():
            return Record(exhibit.outcome(exhibit.start))
        case Drill(name, title, draw, section):
            # Two seeds may give the same numbers.
            different = tuple(dict.fromkeys(map(draw, range(3 * _VARIANTS_ON_A_PAGE))))
            first, last = different[:_VARIANTS_ON_A_PAGE], different[-_VARIANTS_ON_A_PAGE:]
            return Record((DrawnDrill(name, title, first, section, last),))
        case _:
            return Record((exhibit,))


def _exploration(exploration: Exploration) -> Record:
    scene, printed = exploration.scene, exploration.in_print or ({},)
    if len(printed) > _MOST_PANELS:
        raise ValueError(f"The explorer {scene.name} may print at most {_MOST_PANELS} settings.")
    stage = Stage(scene)
    sentence, _ = stage.add({})
    still = _drawn(stage.figure, exploration)
    identity = key_of(scene, sentence.encode() + still.svg)
    kept: dict[str, Any] = {}

    def keeping(draw: Callable[[], _Drawing], *details: object) -> _Drawing:
        if not identity:
            return draw()
        key = repr((identity, *details))
        kept[key] = _kept().get(key) or draw()
        return kept[key]

    baked = keeping(lambda: bake(scene))
    about = (printed, exploration.caption, exploration.alt, exploration.photo)
    panels, in_grey = keeping(lambda: _panels(exploration, printed), *about)
    controls = {key: _without_values(control) for key, control in scene.controls.items()}
    drawn = DrawnExploration(scene.name, controls, still, sentence, baked.gzipped, panels)
    found = dict.fromkeys([*baked.faults, *in_grey])
    return Record((drawn,), tuple(f"explorer {scene.name}: {fault}" for fault in found), kept)


@cache
def _kept() -> dict[str, Any]:
    """What the notebook's earlier run drew of its explorers, with the faults that it found."""
    try:
        cells = json.loads(Path(os.environ[EARLIER_RUN_VARIABLE]).read_bytes())["cells"]
    except (KeyError, FileNotFoundError):  # there was none, or another build has replaced it
        return {}
    shown = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    records = [Record.from_text(data[RECORD_MIME]) for data in shown if RECORD_MIME in data]
    return dict(pair for earlier in records for pair in earlier.kept.items())


def _panels(
    about: Exploration, settings: Sequence[_Setting]
) -> tuple[tuple[Panel, ...], list[str]]:
    """The explorer on paper, and its faults in grey."""
    for scale in _PANEL_SCALES if len(settings) > 1 else [1]:
        panels, figures = zip(*(_panel(about, at, scale) for at in settings), strict=True)
        if not any(fault for figure in figures for fault in faults(figure, labels_of(figure))):
            break
    return panels, [fault for figure in figures for fault in faults_in_grey(figure)]


def _panel(about: Exploration, at: _Setting, scale: float) -> tuple[Panel, Figure]:
    controls = about.scene.controls
    places = {key: control.start_index for key, control in controls.items()}
    places |= {key: controls[key]._index_of(wanted) for key, wanted in at.items()}
    stage = Stage(about.scene, scale)
    sentence, _ = stage.add({key: controls[key].values[place] for key, place in places.items()})
    texts = {controls[key].label: controls[key].texts[place] for key, place in places.items()}
    return Panel(texts, _drawn(stage.figure, about), sentence), stage.figure


def _without_values(c: Control) -> Control:
    """A value may be a function, which cannot be stored. The page needs only the texts."""
    return Control(c.label, c.texts, c.texts, c.start_index, c.kind, c.play)


def _drawn(figure: Figure, about: Picture | Exploration) -> DrawnPicture:
    svg = render(figure, "svg")
    keep_layout(figure)
    return DrawnPicture(svg, render(figure, "pdf"), about.caption, about.alt, about.photo)
