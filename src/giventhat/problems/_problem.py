"""A problem: a function from a Generator to a question with its worked solution."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

import numpy as np

from ..questions import Question

Difficulty: TypeAlias = Literal["easy", "medium", "hard"]
_Function: TypeAlias = Callable[[np.random.Generator], Question]
_MOST_DRAWS = 200


class Unsuitable(Exception):
    """These numbers make a poor problem."""


def require(condition: object) -> None:
    """Draw the problem's numbers again unless this holds."""
    if not condition:
        raise Unsuitable


@dataclass(frozen=True)
class Problem:
    name: str
    title: str
    difficulty: Difficulty
    function: _Function
    for_exams: bool = False
    section: str = ""

    def draw(self, rng: int | np.random.Generator) -> Question:
        """A variant in which the answer and each mistake can be told apart."""
        generator = np.random.default_rng(rng)
        for _ in range(_MOST_DRAWS):
            try:
                question = self.function(generator)
            except Unsuitable:
                continue
            if not isinstance(question, Question):
                raise ValueError(f"{self.name} must return a Question, and not {question!r}.")
            if all(part.is_telling() for part in question.parts):
                return question
        raise ValueError(
            f"{self.name} found no suitable numbers in {_MOST_DRAWS} draws. A draw must pass each "
            "require, keep its mistakes 3% apart from the answer and from each other, and give "
            "a choice distinct options, of which one is right."
        )


def problem(
    title: str, difficulty: Difficulty, *, for_exams: bool = False, section: str = ""
) -> Callable[[_Function], Problem]:
    """Make a function a problem, whose id is the function's name with hyphens.

    Homework passes over one that is kept ``for_exams``, unless the teacher names it. One for
    practice has the heading of the ``section`` that teaches it, where a miss in review leads.
    """
    if difficulty not in get_args(Difficulty):
        raise ValueError(f"{title!r} must be easy, medium or hard, and not {difficulty!r}.")
    return lambda draw: Problem(
        draw.__name__.replace("_", "-"), title, difficulty, draw, for_exams, section
    )
