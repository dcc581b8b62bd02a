"""A page cut into the places that a search can lead to, each with its own text."""

import re
import unicodedata
from collections.abc import Iterator
from html import unescape
from typing import TypedDict

from docutils import nodes
from sphinx import addnodes
from sphinx_exercise.nodes import exercise_enumerable_node, solution_node

from ...interactive import mathml


class Formula(TypedDict):
    mathml: str
    words: str


Passage = list[str | Formula]


class Place(TypedDict):
    kind: str
    anchor: str
    title: Passage
    passages: list[Passage]
    terms: list[str]  # the anchors of those that it defines
    results: list[str]  # the titles of its key results
    solution: str  # searched, since it may name the problem, but never shown


_PASSAGES = (nodes.paragraph, nodes.caption, nodes.literal_block, nodes.math_block, nodes.title)
# Raw HTML holds the answer boxes' keys, and a compound the table of contents.
_LEFT_OUT = (nodes.raw, nodes.comment, nodes.compound)


def places_in(page: nodes.document) -> list[Place]:
    places: list[Place] = []

    def read(node: nodes.Node, around: Place | None) -> None:
        if not isinstance(node, nodes.Element) or isinstance(node, _LEFT_OUT):
            return
        if isinstance(node, solution_node):
            prose = (x.astext() for x in node.findall(nodes.Text) if _is_prose(x))
            places[-1]["solution"] += " ".join(prose)
        elif not isinstance(node, _PASSAGES):
            if place := _place(node):
                places.append(place)
            for child in node.children:
                read(child, place or around)
        elif around:
            _add_passage(node, around)

    read(page, None)
    return places


def _is_prose(text: nodes.Text) -> bool:
    return isinstance(text.parent, nodes.paragraph | nodes.emphasis)


def _add_passage(node: nodes.Element, place: Place) -> None:
    if isinstance(node, nodes.title) and "key" in node.parent["classes"]:
        place["results"].append(node.astext().partition(":")[2])
    elif isinstance(node, nodes.literal_block):
        place["passages"] += [[line.strip()] for line in node.astext().splitlines() if line.strip()]
    elif not isinstance(node, nodes.title) and (passage := list(_pieces(node))):
        place["passages"].append(passage)
        place["terms"] += [x for bold in node.findall(nodes.strong) for x in bold["ids"]]


def formula(tex: str) -> Formula:
    """With the words that find it, among them "theta" for θ and "square root" for √."""
    markup = mathml(tex)
    shown = unescape(re.sub(r"<[^>]*>", " ", markup.replace("<msqrt>", "√")))
    found = re.findall("[a-zA-Z]+|[α-ωΑ-Ω√∑∏∫∝∞]", unicodedata.normalize("NFKC", shown))
    return {"mathml": markup, "words": " ".join(x if x.isascii() else _named(x) for x in found)}


def _named(symbol: str) -> str:
    name = re.sub(r"GREEK \w+ LETTER |N-ARY ", "", unicodedata.name(symbol))
    return f"{symbol} {name.lower().replace('lamda', 'lambda')}"


def _place(node: nodes.Element) -> Place | None:
    first = node.next_node(nodes.title) or node.next_node(addnodes.desc_signature)
    title: Passage
    match node:
        case addnodes.desc() if first and first["ids"]:
            kind, anchor, title = "object", first["ids"][0], [first["ids"][0]]
        case nodes.section() if first:
            kind, anchor, title = "section", node["ids"][0], list(_pieces(first))
        case nodes.admonition() if first and "trap" in node["classes"] and node["ids"]:
            kind, anchor, title = "trap", node["ids"][0], list(_pieces(first))
        case exercise_enumerable_node() if first:
            name = first.astext().strip(" ()")
            kind, anchor, title = "exercise", node["ids"][0], [f"Exercise: {name}"]
        case _:
            return None
    return Place(
        kind=kind, anchor=anchor, title=title, passages=[], terms=[], results=[], solution=""
    )


def _pieces(node: nodes.Node) -> Iterator[str | Formula]:
    if isinstance(node, nodes.math | nodes.math_block):
        yield formula(node.astext())
    elif isinstance(node, nodes.Text):
        yield node.astext()
    elif not isinstance(node, _LEFT_OUT):
        for child in node.children:
            yield from _pieces(child)
