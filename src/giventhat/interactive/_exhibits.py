"""All that a chapter shows besides printed text, as values that do not know where they appear.

Three renderers show them: `_notebook`, `_page`, and `publishing.print`. The last two run after
the kernel has ended, so they get each exhibit as `_recording` left it, with its code already run.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from matplotlib.figure import Figure

from ..questions import Question
from ._controls import Control
from ._stage import Scene

Scorer = Callable[[str], tuple[str, Sequence[Sequence[object]]]]


@dataclass(frozen=True)
class Picture:
    figure: Figure
    caption: str
    alt: str
    photo: bool = False


@dataclass(frozen=True)
class Exploration:
    scene: Scene
    caption: str
    alt: str
    photo: bool = False
    in_print: tuple[Mapping[str, float | str], ...] = ()


@dataclass(frozen=True)
class Remark:
    text: str


@dataclass(frozen=True)
class Table:
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    @classmethod
    def of(cls, header: Sequence[object], rows: Iterable[Sequence[object]]) -> Self:
        head, *body = (
            tuple(f"{x:.4g}" if isinstance(x, float) else str(x) for x in row)
            for row in [header, *rows]
        )
        if any(len(row) != len(head) for row in body):
            raise ValueError(f"Each of the rows needs {len(head)} entries, as the header has.")
        return cls(head, tuple(body))


@dataclass(frozen=True)
class TextTrial:
    score: Scorer
    header: tuple[str, ...]
    start: str

    def outcome(self, text: str) -> tuple[Remark, Table]:
        sentence, rows = self.score(text)
        return Remark(sentence), Table.of(self.header, rows)


@dataclass(frozen=True)
class Check:
    """A question with fixed numbers: a quick check, or the box under an exercise."""

    question: Question
    exercise: bool
    number: str = ""  # of a quick check, once it is in the book

    @property
    def title(self) -> str:
        return "Check your answer" if self.exercise else f"Quick check {self.number}".strip()


@dataclass(frozen=True)
class Drill:
    """A problem that gives a question for every seed."""

    name: str
    title: str
    draw: Callable[[int], Question]
    section: str  # the heading of the one that teaches it


@dataclass(frozen=True)
class DrawnDrill:
    name: str
    title: str
    questions: tuple[Question, ...]
    section: str
    for_review: tuple[Question, ...]  # with other numbers


@dataclass(frozen=True)
class CodeTask:
    name: str
    title: str
    text: tuple[str, ...]  # its paragraphs, as wording
    starter: str
    solution: str
    explanation: str
    checker: str  # the source of a module
    checks: str  # what the checker needs to know of this task, as JSON


@dataclass(frozen=True)
class DrawnPicture:
    svg: bytes
    pdf: bytes
    caption: str
    alt: str
    photo: bool


class Panel(NamedTuple):
    """An explorer at one of the settings that are printed."""

    settings: Mapping[str, str]  # each control's text, by its label
    picture: DrawnPicture
    sentence: str


@dataclass(frozen=True)
class DrawnExploration:
    name: str
    controls: Mapping[str, Control]
    still: DrawnPicture
    sentence: str
    baked: bytes
    panels: tuple[Panel, ...]

    @property
    def anchor(self) -> str:
        return f"explorer-{self.name.replace('_', '-')}"

    @property
    def settings(self) -> str:
        starts = {c.label: c.texts[c.start_index] for c in self.controls.values()}
        return "; ".join(f"{label}: {text}" for label, text in starts.items() if text)


_Plain = Remark | Table | Check | CodeTask
Exhibit = Picture | Exploration | TextTrial | Drill | _Plain
Recorded = DrawnPicture | DrawnExploration | DrawnDrill | _Plain
