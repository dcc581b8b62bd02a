"""Gives the search page the book's text and its glossary, for the scripts in `static/search/`."""

import json
import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from ..document import glossary
from ._places import formula, places_in

# These only repeat what the chapters have, so they are found by their openings alone.
_REPEATING = (glossary.PAGE, "chapters/traps", "chapters/bibliography", "chapters/review")
_LISTS = ("chapters/credits", "chapters/reference")
_SCRIPTS = ("language_data.js", "search/words.js", "search/ranking.js", "search/results.js")


def connect(app: Sphinx) -> None:
    app.connect("doctree-read", _spare_sphinx_its_index)
    app.connect("html-page-context", _add_to_search)


def _spare_sphinx_its_index(app: Sphinx, doctree: nodes.document) -> None:
    """Its index of whole pages would go unread."""
    app.env.metadata[app.env.docname]["no-search"] = True


def _add_to_search(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if doctree:
        _write(app, "pages", page, [_text_of(app, page, doctree)])
    elif page == "search":
        _write(app, "terms", "glossary", _terms(app))
        data = ["glossary", *sorted(app.env.found_docs)]
        for script in [*map(_script, data), *_SCRIPTS]:
            app.add_js_file(script, loading_method="defer")


def _script(name: str) -> str:
    return f"search/text/{name}.js"


def _write(app: Sphinx, to: str, name: str, entries: list[dict[str, Any]]) -> None:
    """A file for each page, so an edit rewrites one. From a folder, only a script can be loaded."""
    file = app.outdir / "_static" / _script(name)
    file.parent.mkdir(parents=True, exist_ok=True)
    data = json.dumps(entries, ensure_ascii=False, separators=(",", ":"))
    file.write_text(f"((window.giventhat ??= {{}}).{to} ??= []).push(...{data});\n", "utf-8")


def _text_of(app: Sphinx, page: str, doctree: nodes.document) -> dict[str, Any]:
    places = places_in(doctree)
    if page in _REPEATING:
        places = [{**place, "passages": place["passages"][:1]} for place in places[:1]]
    chapter, title = app.config.giventhat_book.chapter(page), app.env.titles[page].astext()
    return {
        "address": f"{page}.html",
        "label": chapter.label if chapter else "",
        "title": title,
        "isList": page in _LISTS,
        "places": places,
    }


def _terms(app: Sphinx) -> list[dict[str, Any]]:
    return [
        {
            "english": [term.name, *term.other_names],
            "chinese": term.chinese,
            "meaning": [
                formula(piece) if place % 2 else piece
                for place, piece in enumerate(re.split(r"\$(.+?)\$", term.meaning))
            ],
            "anchor": term.anchor,
        }
        for term in glossary.read(app.srcdir)
    ]
