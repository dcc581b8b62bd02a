"""Finding and showing a chapter's problems for practice."""

from ..interactive import Drill, defined_in, present
from ._problem import Problem


def practice_problems(topic: str) -> list[Problem]:
    return [x for x in defined_in(__package__, topic) if isinstance(x, Problem)]


def practice(topic: str) -> None:
    """Show a chapter's problems for practice, each with new numbers on request.

    ``topic`` is the name of the chapter's file without its number, such as ``"medical_test"``.
    """
    for problem in practice_problems(topic):
        title = f"{problem.title} ({problem.difficulty})"
        present(Drill(problem.name, title, problem.draw, problem.section))
