"""Keeps the scripts of the theme and the extensions from holding up a slow phone."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

# Each would wait for the page to be parsed, and then all would start in one long task.
_DEFERRED = ("clipboard.min.js", "copybutton.js", "togglebutton.js", "sphinx-book-theme.js")
_THEME_SCRIPT = "_static/scripts/pydata-sphinx-theme.js"
_START_OF_TAB_STOPS = re.compile(
    r'"complete"===document\.readyState\?(\w+)\(\):window\.addEventListener\("load",\1\)'
)


def connect(app: Sphinx) -> None:
    app.connect("html-page-context", _defer)
    app.connect("build-finished", _drop_tab_stops)


def _defer(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    for script in context["script_files"]:
        if str(script.filename).endswith(_DEFERRED):
            script.attributes["defer"] = "defer"


def _drop_tab_stops(app: Sphinx, error: Exception | None) -> None:
    """The theme lays out every listing at once, to see which scroll. `book.js` waits for each."""
    if not error and app.builder.format == "html":
        script = app.outdir / _THEME_SCRIPT
        script.write_text(_START_OF_TAB_STOPS.sub("0", script.read_text("utf-8")), "utf-8")
