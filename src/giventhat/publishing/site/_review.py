"""What the review page needs: its scripts, and where each problem's point is taught."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

logger = logging.getLogger(__name__)
_PAGE = "chapters/review"
_SCRIPTS = ("posing", "due", "testing", "map")


def connect(app: Sphinx) -> None:
    app.connect("doctree-read", _find_sections)
    app.connect("html-page-context", _add_scripts)


def _find_sections(app: Sphinx, tree: nodes.document) -> None:
    """Give each problem its section's anchor, and the count of the questions that come before."""
    page = app.env.docname
    questions, problems = (app.env.metadata[page].get(x, {}) for x in ("questions", "problems"))
    passed, sections = 0, {}
    for node in tree.findall(nodes.Element):
        passed += sum(name in questions for name in node["ids"])
        if isinstance(node, nodes.section):
            sections[node["ids"][0]] = passed
    for name, problem in problems.items():
        anchor = nodes.make_id(problem["section"])
        if anchor not in sections:
            fault = f"{name} needs the heading of a section, and has {problem['section']!r}."
            logger.warning(fault, location=page)
        problem.update(anchor=anchor, after=sections.get(anchor, 0))


def _add_scripts(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    if page == _PAGE:
        app.add_css_file("review/review.css", priority=800)
        for name in _SCRIPTS:
            app.add_js_file(f"review/{name}.js", priority=600)
