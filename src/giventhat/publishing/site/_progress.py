"""What the pages need in order to judge answers and count progress."""

import json

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from ...interactive import RULES_SCRIPT, Check, CodeTask, DrawnDrill, Recorded, fingerprint

_SCRIPT = "contents.js"


def connect(app: Sphinx) -> None:
    app.add_js_file(_SCRIPT)
    app.add_js_file(None, body=RULES_SCRIPT, priority=400)  # before the scripts that read answers
    app.connect("env-updated", _write_contents)


def note_question(env: BuildEnvironment, cell: str, exhibit: Recorded) -> list[str]:
    """Count the exhibit if it can be solved, and give it an anchor that edits leave alone."""
    match exhibit:
        case Check(question):
            anchor, version = f"question-{cell}", fingerprint(question)
        # These two stay solved when their numbers or checks change.
        case DrawnDrill(name, section=section):
            anchor, version = f"practice-{name}", name
            env.metadata[env.docname].setdefault("problems", {})[anchor] = {"section": section}
        case CodeTask(name):
            anchor, version = f"code-{name.partition('.')[2].replace('_', '-')}", name
        case _:
            return []
    questions = env.metadata[env.docname].setdefault("questions", {})
    while anchor in questions:
        anchor += "-next"
    questions[anchor] = version
    return [anchor]


def _write_contents(app: Sphinx, env: BuildEnvironment) -> None:
    if app.builder.format != "html":
        return
    chapters = {
        page: {
            "label": label,
            "title": env.titles[page].astext(),
            "questions": env.metadata[page].get("questions", {}),
            "problems": env.metadata[page].get("problems", {}),
        }
        for label, page, _ in app.config.giventhat_book.chapters
    }
    script = app.outdir / "_static" / _SCRIPT
    script.parent.mkdir(parents=True, exist_ok=True)
    script.write_text(f"(window.giventhat ??= {{}}).chapters = {json.dumps(chapters)};\n", "utf-8")
