"""A teacher's own problems, starting from the example in the docs."""

import ast
import re
from importlib import import_module

import pytest
from course import Course, read
from notebooks import ROOT

[EXAMPLE] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/problems.md").read_text(), re.S)


@pytest.fixture
def save(tmp_path):
    def write(source=EXAMPLE, name="medical_test.py"):
        (tmp_path / "bank").mkdir(exist_ok=True)
        (tmp_path / "bank" / name).write_text(source, "utf-8")

    return write


def test_the_example_imports_only_public_names():
    imports = [node for node in ast.parse(EXAMPLE).body if isinstance(node, ast.ImportFrom)]
    for node in imports:
        assert {alias.name for alias in node.names} <= set(import_module(node.module).__all__)
    assert imports


def test_one_command_tries_it_and_shows_its_sheets(save, teach, tmp_path, text_of):
    save()
    printed = teach("try", tmp_path, problems="smoke-alarm")
    assert "over 500 seeds" in printed and "No fault was found" in printed
    assert text_of(tmp_path / "trial-sheets.pdf").count("Afoundryhasafire") == 3
    assert text_of(tmp_path / "trial-key.pdf").count("Answer:") == 6
    assert {p.name for p in tmp_path.iterdir()} == {"bank", "trial-sheets.pdf", "trial-key.pdf"}


def test_it_is_found_set_and_marked_like_any_other(save, teach, tmp_path, no_typesetting):
    save()
    exam = Course(teach, tmp_path, "final")
    assert "smoke-alarm" in exam.set(None, problems="", chapters="3", versions=2)
    assert "smoke-alarm" not in Course(teach, tmp_path).set(problems="", chapters="3")
    key = {r["problem"]: r["answer"] for r in read(exam.teacher / "key.csv") if r["id"] == "A"}
    exam.mark({"id": "1", "version": "A", **key})
    assert [exam.marks()["1"][f"smoke-alarm.{part}"] for part in "ab"] == ["1", "2"]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("decimal(rng, 0.8, 0.95), decimal(rng, 0.02, 0.09)", "0.9, 0.05", "classmate's answer"),
        ("{rounded(posterior)}", "{rounded(2 * posterior)}", "does not reach the answer"),
        ("{number(rings)}$.", "{rings / 3}$.", "Write numbers with number()"),
        ("points=2", "points=2 + (hit > 0.9)", "differ in their parts or points"),
        ('"It also rings', 'f"At {hit} it also rings', "replies to its mistakes change"),
        ("decimal(rng, 0.8, 0.95)", "decimal(default_rng(), 0.8, 0.95)", "from rng"),
    ],
)
def test_trying_names_a_fault(save, teach, tmp_path, old, new, fault):
    save("from numpy.random import default_rng\n" + EXAMPLE.replace(old, new))
    with pytest.raises(SystemExit, match=re.escape(fault)):
        teach("try", tmp_path, problems="smoke-alarm")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("def smoke_alarm", "def candling_lamp", "The id candling-lamp is taken"),
        ("def smoke_alarm", "def total", "The id total is taken"),
        ("def smoke_alarm", "def SmokeAlarm", "with small letters"),
        ('"medium"', '"tough"', r"medical_test.py, line 5: .* easy, medium or hard"),
        ("return Question", "Question", "must return a Question"),
        ("Mistake(hit,", "Mistake(posterior,", "mistakes 3% apart"),
    ],
)
def test_a_problem_that_cannot_be_used_is_refused(save, teach, tmp_path, old, new, message):
    save(EXAMPLE.replace(old, new))
    with pytest.raises(SystemExit, match=message):
        teach("try", tmp_path, problems="smoke-alarm")


def test_a_file_must_be_named_after_a_chapter(save, teach, tmp_path):
    save(name="mine.py")
    with pytest.raises(SystemExit, match="mine.py after its chapter, as one of: .*medical_test"):
        teach("catalogue", tmp_path)
