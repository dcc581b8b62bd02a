"""What a chapter shows: figures, explorers, tables and answer boxes.

Each is defined once in Python and appears in three forms: live in a kernel, working without a
kernel on the book's web page, and as a still in the PDF.
"""

from ._asides import aside, worked_solution
from ._calls import ask, choose, show, table, try_text
from ._controls import Choice, Control, Flips, Slider
from ._display import present
from ._exhibits import (
    Check,
    CodeTask,
    DrawnDrill,
    DrawnExploration,
    DrawnPicture,
    Drill,
    Recorded,
    Remark,
    Table,
)
from ._explorer import Explorer, explorer
from ._greyscale import lightness
from ._html import wording_html
from ._mathml import mathml
from ._notebook import WIDGET_MIME
from ._page import RULES_SCRIPT, fingerprint, set_up_for_slide
from ._page import render as render_for_page
from ._recording import BUILD_VARIABLE, EARLIER_RUN_VARIABLE, RECORD_MIME, Record
from ._topics import defined_in, topics

__all__ = [
    "Choice",
    "Control",
    "Explorer",
    "Flips",
    "Slider",
    "aside",
    "ask",
    "choose",
    "explorer",
    "show",
    "table",
    "try_text",
    "worked_solution",
    # The rest are for the other subpackages, and may change.
    "BUILD_VARIABLE",
    "EARLIER_RUN_VARIABLE",
    "RECORD_MIME",
    "RULES_SCRIPT",
    "WIDGET_MIME",
    "Check",
    "CodeTask",
    "DrawnDrill",
    "DrawnExploration",
    "DrawnPicture",
    "Drill",
    "Record",
    "Recorded",
    "Remark",
    "Table",
    "defined_in",
    "fingerprint",
    "lightness",
    "mathml",
    "present",
    "render_for_page",
    "set_up_for_slide",
    "topics",
    "wording_html",
]
