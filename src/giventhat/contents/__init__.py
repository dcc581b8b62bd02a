"""The one description of the book: its parts and chapters in order, and the edition at hand."""

import json
import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import yaml

_VARIABLES = [f"GIVENTHAT_{x}" for x in ("EDITION", "CHAPTERS", "PAPER", "COURSE", "ANSWERS")]
_NOT_IN_A_PACK = ("labs", "notation", "reference")
_NOT_IN_PRINT = ("review",)
_CHAPTER_NAME = re.compile(r"(\d\d[a-z]?)-")
_CHAPTER_RANGE = re.compile(r"(\d+[a-z]?)(?:-(\d+[a-z]?))?", re.IGNORECASE)
_KEY_RESULT = re.compile(r"^:::\{admonition\} Key result: (.+)\n:class: key\n\$\$([^$]+)\$\$", re.M)


class Chapter(NamedTuple):
    label: str  # "4", or "4A" for the file 04a-name.ipynb
    page: str  # as Sphinx knows it
    path: Path

    @property
    def topic(self) -> str:
        """The name of its modules: medical_test, for 03-medical-test.ipynb."""
        return self.path.stem.partition("-")[2].replace("-", "_")

    @property
    def title(self) -> str:
        return self._prose().partition("\n")[0].removeprefix("# ")

    @property
    def key_results(self) -> dict[str, str]:
        """The LaTeX of each one's equation, by its name."""
        return dict(_KEY_RESULT.findall(self._prose()))

    def _prose(self) -> str:
        cells = json.loads(self.path.read_text("utf-8"))["cells"]
        return "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")


class Part(NamedTuple):
    caption: str
    pages: tuple[str, ...]


@dataclass(frozen=True)
class Book:
    parts: tuple[Part, ...]
    chapters: tuple[Chapter, ...]
    edition: str = "web"  # or "student" or "instructor"
    pack: tuple[Chapter, ...] = ()  # empty for the whole book
    paper: str = "a4"
    course: str = ""  # for the cover
    short_answers: bool = True  # at the end of the student edition

    @classmethod
    def read(cls, root: Path) -> Self:
        """The whole book for the web, as `_toc.yml` lists it."""
        listed = yaml.safe_load((root / "_toc.yml").read_text("utf-8"))["parts"]
        parts = [Part(p["caption"], tuple(c["file"] for c in p["chapters"])) for p in listed]
        chapters = [
            Chapter(label, page, root / f"{page}.ipynb")
            for part in parts
            for page in part.pages
            if (label := label_of(page))
        ]
        return cls(tuple(parts), tuple(chapters))

    @classmethod
    def from_environment(cls, root: Path) -> Self:
        book = cls.read(root)
        edition, chapters, paper, course, answers = (os.environ.get(x, "") for x in _VARIABLES)
        edition, pack, paper = edition or book.edition, book.select(chapters), paper or book.paper
        return cls(book.parts, book.chapters, edition, pack, paper, course, answers != "no")

    def as_environment(self) -> dict[str, str]:
        answers = "yes" if self.short_answers else "no"
        values = (self.edition, ",".join(self.pack_labels), self.paper, self.course, answers)
        return dict(zip(_VARIABLES, values, strict=True))

    @property
    def pack_labels(self) -> list[str]:
        return [chapter.label for chapter in self.pack]

    @property
    def included(self) -> tuple[Chapter, ...]:
        return self.pack or self.chapters

    @property
    def is_printed_pack(self) -> bool:
        return bool(self.pack) and self.edition != "web"

    def chapter(self, page: str) -> Chapter | None:
        """The chapter with this page or file name, if it is one."""
        return next((c for c in self.chapters if c.path.stem == Path(page).stem), None)

    def leaves_out(self, page: str) -> bool:
        if chapter := self.chapter(page):
            return chapter not in self.included
        unprinted = _NOT_IN_PRINT + (_NOT_IN_A_PACK if self.pack else ())
        return self.edition != "web" and Path(page).stem in unprinted

    def select(self, text: str) -> tuple[Chapter, ...]:
        """The chapters in a list such as "2,3,4A" or "9-12". A range takes all that is in it."""
        chosen: set[Chapter] = set()
        plain = re.sub(r"\s*[-–]\s*", "-", unicodedata.normalize("NFKC", text))
        for item in re.findall(r"[^,;\s]+", plain):
            ends = _CHAPTER_RANGE.fullmatch(item)
            places = [self._place(end) for end in ends.groups() if end] if ends else []
            if not places or places[0] > places[-1]:
                raise ValueError(f"CHAPTERS takes numbers, as in 2,3,5 or 9-12, and not {item!r}.")
            chosen.update(self.chapters[places[0] : places[-1] + 1])
        return tuple(chapter for chapter in self.chapters if chapter in chosen)

    def _place(self, typed: str) -> int:
        labels, label = [chapter.label for chapter in self.chapters], _label(typed)
        if label not in labels:
            raise ValueError(
                f"There is no chapter {label}: the book has {labels[0]} to {labels[-1]}."
            )
        return labels.index(label)


def label_of(page: str) -> str:
    """The label "4A" for the page or file 04a-name, and "" for one that is no chapter."""
    name = _CHAPTER_NAME.match(Path(page).name)
    return _label(name[1]) if name else ""


def _label(number: str) -> str:
    return re.sub(r"^0+(?=\d)", "", number).upper()
