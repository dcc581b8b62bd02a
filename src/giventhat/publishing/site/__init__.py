"""What only the web site has."""

from sphinx.application import Sphinx

from . import (
    _download,
    _formulas,
    _labs,
    _lazy_pictures,
    _links,
    _progress,
    _review,
    _runtime,
    _search,
    _static,
)
from ._progress import note_question

__all__ = ["connect", "note_question"]


def connect(app: Sphinx) -> None:
    for part in (
        _formulas,
        _search,
        _static,
        _links,
        _lazy_pictures,
        _progress,
        _review,
        _runtime,
        _download,
        _labs,
    ):
        part.connect(app)
