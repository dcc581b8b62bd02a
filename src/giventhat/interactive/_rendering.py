"""A figure as bytes, the same on every run."""

import io
from contextlib import AbstractContextManager, nullcontext

import matplotlib as mpl
from matplotlib.figure import Figure

NO_SVG_METADATA = dict.fromkeys(["Date", "Creator", "Format", "Type"])
_METADATA = {"svg": NO_SVG_METADATA, "pdf": {"CreationDate": None}, "png": {}}
SHARP_DPI = 200


def repeatable_svg() -> AbstractContextManager[None]:
    """Equal drawings get equal ids, and text needs no font on the reader's machine."""
    return mpl.rc_context({"svg.hashsalt": "giventhat", "svg.fonttype": "path"})


def style_of(figure: Figure) -> AbstractContextManager[None]:
    """The settings under which a figure wants to be drawn on, if it has a ``style`` method."""
    return getattr(figure, "style", nullcontext)()


def keep_layout(figure: Figure) -> None:
    """Leave the panels where they are. The engine "none" would cost each save a second draw."""
    with mpl.rc_context({"figure.autolayout": False, "figure.constrained_layout.use": False}):
        figure.set_layout_engine(None)


def render(figure: Figure, format: str) -> bytes:
    out = io.BytesIO()
    with repeatable_svg():
        figure.savefig(out, format=format, dpi=SHARP_DPI, metadata=_METADATA[format])
    return out.getvalue()
