"""Puts each recorded exhibit into the document, where its cell showed it. A myst-nb plugin."""

import hashlib
from dataclasses import replace
from functools import partial
from typing import Any

from docutils import nodes
from myst_nb.core.render import MimeData, NbElementRenderer
from sphinx.application import Sphinx
from sphinx.util import logging

from ..interactive import (
    RECORD_MIME,
    Check,
    DrawnPicture,
    Record,
    Recorded,
    render_for_page,
    set_up_for_slide,
)
from .print import note_short_answer, render_for_print
from .site import note_question

logger = logging.getLogger(__name__)


def connect(app: Sphinx) -> None:
    app.connect("doctree-resolved", _write_site_files)


class ExhibitPlugin:
    """myst-nb finds this through the entry point in `pyproject.toml`."""

    mime_priority_overrides = [("*", RECORD_MIME, 1)]

    @staticmethod
    def handle_mime(renderer: NbElementRenderer, data: MimeData, inline: bool) -> Any:
        if data.mime_type != RECORD_MIME:
            return None
        record = Record.from_text(data.string)
        for fault in record.faults:
            logger.warning(fault, location=renderer.renderer.document.settings.env.docname)
        cell = data.cell_metadata
        shown = [_node(renderer, exhibit, cell["id"]) for exhibit in record.exhibits]
        if "slide" in cell:
            shown[0].insert(0, nodes.raw("", set_up_for_slide(cell["slide"]), format="html"))
        return shown


def _node(renderer: NbElementRenderer, exhibit: Recorded, cell: str) -> nodes.Element:
    env = renderer.renderer.document.settings.env
    book, image = env.config.giventhat_book, partial(_image, renderer)
    edition, chapter = book.edition, book.chapter(env.docname)
    if chapter and isinstance(exhibit, Check) and not exhibit.exercise:
        exhibit = replace(exhibit, number=f"{chapter.label}.{env.new_serialno('check') + 1}")
    parts: list[nodes.Node]
    if edition == "web":
        html, picture, closing, files = render_for_page(exhibit)
        parts = [nodes.raw("", html, format="html", site_files=files)]
        parts += [*([image(picture)] if picture else []), nodes.raw("", closing, format="html")]
    else:
        site = env.config.giventhat_site
        address = site and f"{site}/{env.docname}.html"
        picture, parts = render_for_print(exhibit, edition == "instructor", image, address)
    node: nodes.Element = nodes.container("", *parts)
    if picture:
        node = nodes.figure("", *parts, nodes.caption(text=picture.caption))
        node["classes"] += ["exhibit", *["photo"] * picture.photo]
        renderer.renderer.document.set_id(node)
    if edition == "web":
        node["ids"] += note_question(env, cell, exhibit)
    else:
        note_short_answer(node, exhibit)
    return node


def _image(renderer: NbElementRenderer, picture: DrawnPicture) -> nodes.image:
    stem = hashlib.sha256(picture.svg).hexdigest()[:16]
    renderer.write_file([f"{stem}.pdf"], picture.pdf, exists_ok=True)
    address = renderer.write_file([f"{stem}.svg"], picture.svg, exists_ok=True)
    return nodes.image(uri=f"{address.removesuffix('svg')}*", alt=picture.alt)


def _write_site_files(app: Sphinx, doctree: nodes.document, page: str) -> None:
    for node in doctree.findall(nodes.raw):
        for address, content in node.get("site_files", ()):
            target = app.outdir / address
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
