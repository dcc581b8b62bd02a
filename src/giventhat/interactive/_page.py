"""Exhibits as the web page's HTML, which the scripts in `static/` bring to life."""

import base64
import gzip
import hashlib
import json
from dataclasses import asdict
from importlib.resources import files
from typing import Any, NamedTuple, assert_never

from ..questions import RULES, Essay, MultipleChoice, Number, Part, Question
from ._exhibits import (
    Check,
    CodeTask,
    DrawnDrill,
    DrawnExploration,
    DrawnPicture,
    Recorded,
    Remark,
    Table,
)
from ._html import filled, with_mathml

RULES_SCRIPT = f"(window.giventhat ??= {{}}).rules = {json.dumps(RULES, ensure_ascii=False)};"
# Version 1 of readers' progress knew a drill's variant by its words, which have changed since.
_IN_PROGRESS_1 = json.loads(files(__package__).joinpath("progress-1-variants.json").read_text())


class Fragment(NamedTuple):
    """HTML, which may go on after a picture that the site numbers and gives its caption."""

    html: str
    picture: DrawnPicture | None = None
    after_picture: str = ""
    files: tuple[tuple[str, bytes], ...] = ()  # by their address in the site


def render(exhibit: Recorded) -> Fragment:
    match exhibit:
        case DrawnPicture():
            return Fragment("", exhibit)
        case DrawnExploration():
            script = _packed(exhibit.baked)
            address = f"_static/explorers/{_hash(script, 16)}.js"
            html = filled("page/explorer.html", explorer=exhibit, address=address, picture="\0")
            before, after = html.split("\0")
            return Fragment(before, exhibit.still, after, ((address, script),))
        case Remark(text):
            return Fragment(filled("page/remark.html", text=text))
        case Table(header, rows):
            return Fragment(filled("page/table.html", rows=[header, *rows]))
        case Check(question):
            return Fragment(_box(exhibit.title, question))
        case DrawnDrill(title=title, questions=questions):
            html = "".join(_variant(title, place, q) for place, q in enumerate(questions))
            later = {"title": title, "boxes": [_box("Problem", q) for q in exhibit.for_review]}
            script = _packed(gzip.compress(json.dumps(later).encode(), mtime=0))
            return Fragment(html, files=((f"_static/problems/practice-{exhibit.name}.js", script),))
        case CodeTask():
            checker = exhibit.checker.encode()
            address = f"_static/python/checker-{_hash(checker, 16)}.txt"
            html = filled("page/code_task.html", task=exhibit, checker=address)
            return Fragment(html, files=((address, checker),))
        case _:
            assert_never(exhibit)


def set_up_for_slide(wording: str) -> str:
    """A line that only Present shows."""
    return f'<template class="set-up"><p>{with_mathml(wording)}</p></template>'


def fingerprint(question: Question) -> str:
    """Changes when the question or its key does, and not with the machine or a mended hint."""
    return _hash("\0".join([question.wording, *(part.key for part in question.parts)]).encode(), 8)


def variant_names(place: int, question: Question) -> list[str]:
    """What a reader's progress may call these numbers. A mended sentence changes none of them."""
    name = _hash("\0".join([str(place), *(part.key for part in question.parts)]).encode(), 8)
    return [name, *_IN_PROGRESS_1.get(name, [])]


def key_for_scripts(part: Part) -> dict[str, Any]:
    """What `grading.js` needs in order to judge a part. The replies are HTML."""
    match part:
        case Number():
            return asdict(part) | {
                "whole": part.whole,
                "phrases": part.phrases,
                "mistakes": [(value, with_mathml(reply)) for value, reply in part.mistakes],
                "explanation": with_mathml(part.explanation),
            }
        case MultipleChoice():
            verdicts = {o.label: part.judge(letter) for letter, o in part.lettered.items()}
            replies = [(label, kind, with_mathml(x)) for label, (kind, x) in verdicts.items()]
            return {"kind": part.kind, "options": replies}
        case Essay():
            return {"kind": part.kind}
        case _:
            assert_never(part)


def _box(title: str, question: Question, variant: list[str] | None = None) -> str:
    keys = [key_for_scripts(part) for part in question.parts]
    return filled("page/question.html", title=title, question=question, keys=keys, variant=variant)


def _variant(title: str, place: int, question: Question) -> str:
    """All but the first wait as text. As elements they would be half of a page's."""
    box = _box(title, question, names := variant_names(place, question))
    waiting = f'<script type="text/html" data-variant="{" ".join(names)}">{box}</script>'
    return waiting if place else box


def _packed(gzipped: bytes) -> bytes:
    """The script from which `packed.js` takes this JSON."""
    return b'document.currentScript.baked = "%s";' % base64.b64encode(gzipped)


def _hash(content: bytes, length: int) -> str:
    return hashlib.sha256(content).hexdigest()[:length]
