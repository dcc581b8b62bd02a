"""The build's own behaviour, tried on one tiny book with a copy of the package."""

import hashlib
import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from notebooks import BOOK, CHAPTERS, ROOT, markdown, read
from programs import BUILD_SITE, SAMPLE_REPOSITORY, commit_all, require_xelatex
from pypdf import PdfReader
from sphinx.errors import SphinxError

from giventhat.contents import Book
from giventhat.interactive import EARLIER_RUN_VARIABLE
from giventhat.publishing import pdf
from giventhat.publishing.print import Failure, typeset
from giventhat.publishing.runs import ChapterError, _execution, execute, run_file, run_for_book
from giventhat.publishing.site import _runtime

BUILD_PDF = ["-m", "giventhat.publishing.pdf"]
BUILD_OUTPUTS = ["-m", "giventhat.publishing.outputs"]
LABELS = {"01-one": "1", "01a-between": "1A", "02-two": "2"}
AWKWARD = r"<b>5% & x_1 #2 {a} \par ~ 猫"
CHINESE = "概率、先验、后验" * 20  # several lines, with no space to break at
FIGURE = """
from giventhat.figures import canvas
from giventhat.interactive import ask, show, table
figure, ax = canvas()
"""
IN_ORDER = f"""{FIGURE}
print('1' 'st')
table(['2' 'nd'], [[{AWKWARD!r}]])
print('3' 'rd')
show(figure, caption='4' 'th ' + {AWKWARD!r}, alt={AWKWARD!r})
print('5' 'th')
ask({AWKWARD!r}, answer=1 / 2)
"""
APPENDICES = {
    "glossary": """**prior** 先验. Before $x < 1$. [Chapter 1](01-one.ipynb)

**loss** (NLL) 损失. How bad. [Chapter 2](02-two.ipynb)

**code** 编码. Words of bits. [Chapter 3](03-skipped.ipynb)""",
    "traps": "<!-- gathered: traps -->",
    # A page whose only paragraph is long enough to be its whole ending.
    "credits": "Thanks to all. " * 60,
}


class TinyBook:
    def __init__(self, folder):
        self.folder = folder

    def write(self, name, prose, code="", tags=()):
        cells = [new_markdown_cell(f"# {name}\n\n{prose}")]
        cells += [new_code_cell(code, metadata={"tags": list(tags)})]
        notebook = new_notebook(cells=cells, metadata=read(CHAPTERS / "index.ipynb").metadata)
        nbformat.write(notebook, self.folder / "chapters" / f"{name}.ipynb")

    def set_word(self, word):
        (self.folder / "src/giventhat/figures/sample.py").write_text(f"WORD = 'the-{word}'")

    def set_npm(self, script):
        (npm := self.folder / ".tools" / "npm").write_text(f"#!/bin/sh\n{script}")
        npm.chmod(0o755)

    def run(self, arguments, **variables):
        variables.setdefault("PATH", f"{self.folder / '.tools'}{os.pathsep}{os.environ['PATH']}")
        ours = ("BOOK_", "GIVENTHAT", "CI")
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
        return subprocess.run(
            [sys.executable, *arguments],
            cwd=self.folder,
            env={**inherited, "PYTHONPATH": str(self.folder / "src"), **variables},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def build(self, arguments, **variables):
        run = self.run(arguments, **variables)
        assert run.returncode == 0, run.stdout
        return run.stdout

    def copy(self, folder):
        return TinyBook(shutil.copytree(self.folder, folder / "book"))

    def page(self, name):
        return (self.folder / f"_build/html/chapters/{name}.html").read_text("utf-8")

    def words(self, name):
        return re.sub(r"<[^>]*>|\s", "", self.page(name))

    def printed(self, name="student"):
        pages = PdfReader(self.folder / f"_build/pdf/given-that-{name}.pdf").pages
        return "".join("".join(page.extract_text() for page in pages).split())

    def first_cell(self):
        return read(self.folder / "_build/html/_sources/chapters/01-one.ipynb").cells[0].source


@pytest.fixture(scope="module")
def unbuilt(tmp_path_factory):
    """Chapter 3 has been taken out of the contents."""
    book = TinyBook(folder := tmp_path_factory.mktemp("tiny"))
    shutil.copytree(ROOT / "src" / "giventhat", folder / "src" / "giventhat")
    for name in ("_config.yml", "pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    files = ", ".join(f"file: chapters/{name}" for name in [*LABELS, *APPENDICES])
    part = f"{{caption: I. Part, numbered: true, chapters: [{files}]}}"
    (folder / "_toc.yml").write_text(f"format: jb-book\nroot: chapters/index\nparts: [{part}]")
    (folder / "chapters").mkdir()
    for name, text in {"index": "See [codes](03-skipped.ipynb).", **APPENDICES}.items():
        (folder / f"chapters/{name}.md").write_text(f"# {name.title()}\n\n{text}\n", "utf-8")

    def chapter(name, prose, code, tags=()):
        exercise = f"## Section\n\n:::{{exercise}} Task\n:label: task-{name}\nDo it.\n:::"
        book.write(name, f"{prose}\n\n{exercise}", code, tags)

    (how_to_install,) = re.findall("```bash.*?```", markdown(CHAPTERS / "index.ipynb"), re.DOTALL)
    figure = f"{FIGURE}show(figure, caption='Axes', alt='')\n"
    trap = ':::{admonition} Trap: "It is 0"\n:class: trap\nNo.\n:::'
    loss = (
        "A **loss**, after [chapter 1](01-one.ipynb) and [chapter 3](03-skipped.ipynb#term-code)."
    )
    word = "from giventhat.figures.sample import WORD\nprint(WORD)"
    chapter("01-one", f"A **prior**.\n\n{how_to_install}", figure + word)
    chapter("01a-between", f'{CHINESE} <span class="screen-only">Drag it.</span>', figure)
    chapter("02-two", f"{loss}\n\n{trap}", IN_ORDER, ["out-of-sight"])
    chapter("03-skipped", f"A **code**.\n\n{trap.replace('0', 'skipped')}", "1 / 0")
    book.set_word("before")
    (folder / ".tools").mkdir()
    book.set_npm("exit 1")  # or this book would fetch Python for its pages
    return book


@pytest.fixture(scope="module")
def original(unbuilt, tmp_path_factory):
    """Built where it stands, for the one test that builds there again."""
    require_xelatex()
    book = unbuilt.copy(tmp_path_factory.mktemp("original"))
    book.build(BUILD_PDF)
    book.log = book.build(BUILD_SITE, PATH="")
    book.as_built = book.copy(tmp_path_factory.mktemp("built"))
    return book


@pytest.fixture(scope="module")
def built(original):
    return original.as_built


@pytest.fixture
def book(built, tmp_path):
    """A copy to spoil, whose notebooks have been run."""
    return built.copy(tmp_path)


@pytest.mark.slow
def test_a_lettered_chapter_moves_no_other_number(built):
    printed = built.printed()
    for name, label in LABELS.items():
        page = built.words(name)
        assert f"Chapter{label}{name[:2]}" in printed and f"{label}.{name}" in page
        for numbered in (f"Figure{label}.1", f"Exercise{label}.1"):
            assert numbered in page and numbered in printed
        assert f"{label}.1.Section" in page and f"{label}.1Section" in printed


@pytest.mark.slow
def test_a_cells_outputs_keep_their_order(built):
    assert re.findall(r">(\d)(?:st|nd|rd|th)\b", built.page("02-two")) == list("12345")


@pytest.mark.slow
def test_text_stays_text(built):
    printed = built.printed()
    assert printed.count("".join(AWKWARD.split())) == 3
    assert CHINESE in printed and "Dragit" not in printed
    assert f"{CHINESE} Drag it." in built.page("01a-between")
    assert "<b>5%" not in built.page("02-two") and "&lt;b&gt;5%" in built.page("02-two")


@pytest.mark.slow
def test_the_site_links_to_built_pdfs(built):
    assert 'href="../given-that-student.pdf"' in built.page("02-two")
    assert (built.folder / "_build/html/given-that-instructor.pdf").exists()


@pytest.mark.slow
def test_links_to_a_chapter_that_was_taken_out_become_words(built):
    expected = {
        "index": "Seecodes(chapter3,notinthisedition).",
        "02-two": "afterchapter1andchapter3(notinthisedition).",
        "glossary": "Wordsofbits.Chapter3(notinthisedition)",
    }
    for name, words in expected.items():
        assert words in built.words(name) and words in built.printed()
    assert "Itis0" in built.words("traps") and "skipped" not in built.page("traps")


@pytest.mark.slow
def test_with_no_repository_the_site_offers_the_package(original, book):
    page, archive = book.page("01-one"), book.folder / "_build/html/giventhat.zip"
    assert "mybinder" not in page and "set BOOK_REPO_URL" in original.log
    assert "pipinstallgiventhat.zip" in book.words("01-one")
    assert 'href="../giventhat.zip"' in page and "git+" not in page
    assert book.first_cell().endswith(f'("{hashlib.sha256(archive.read_bytes()).hexdigest()}")')
    book.build(["-m", "pip", "install", "--no-deps", "--no-compile", "--target=there", archive])
    assert (book.folder / "there/giventhat/datasets/old_faithful.csv").exists()


@pytest.mark.slow
def test_a_second_build_runs_only_what_changed_and_downloads_follow_the_commit(original):
    book = original
    assert "the-before" in book.page("01-one")
    book.set_word("afterwards")
    log = book.build(BUILD_SITE)
    assert "the-afterwards" in book.page("01-one")
    assert re.findall(r"\] ran (\S+)", log) == ["01-one"]
    assert "without a network: npm pack" in log

    for style in (book.folder / "src").rglob("*.css"):
        style.write_text("/* restyled */")
    commit = commit_all(book.folder)
    assert "] ran " not in book.build(BUILD_SITE, BOOK_REPO_URL=SAMPLE_REPOSITORY)
    assert "restyled" in (book.folder / "_build/html/_static/interactive.css").read_text()
    assert book.first_cell().endswith(f'("{commit}", "{SAMPLE_REPOSITORY}")')
    assert "giventhat.zip" not in book.page("01-one")


@pytest.mark.slow
def test_a_build_that_failed_fails_again(book):
    too_small = f"{FIGURE}ax.text(0, 0, 'a', size=2)\nshow(figure, caption='', alt='')"
    book.write("01a-between", "[Gone](04-gone.ipynb)", too_small)
    for _ in range(2):
        run = book.run([*BUILD_SITE, "--keep-going"])
        assert run.returncode and "small" in run.stdout and "04-gone" in run.stdout


@pytest.mark.slow
def test_an_error_in_a_cell_fails_the_build(book):
    book.write("02-two", "Text.", "1 / 0")
    run = book.run(BUILD_SITE)
    assert run.returncode and "02-two.ipynb" in run.stdout and "division by zero" in run.stdout


@pytest.mark.slow
def test_a_bad_formula_fails_the_site_and_names_its_page(book):
    book.write("02-two", r"A **loss** of $\nosuchmacro$.", IN_ORDER, ["out-of-sight"])
    run = book.run([argument for argument in BUILD_SITE if argument != "-W"])
    assert run.returncode and r"02-two.ipynb: The formula $\nosuchmacro$" in run.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "cause"), [(r"\nosuchmacro", "nosuchmacro"), ("\U00013000", "Missing character")]
)
def test_a_latex_fault_fails_the_pdf_and_shows_its_cause(book, fault, cause):
    source = next(book.folder.glob("_build/pdf/latex/*student*/**/given-that.tex"))
    source.write_text(source.read_text("utf-8").replace(", after", fault), "utf-8")
    with pytest.raises(Failure, match=f"(?s)In chapter 2: .*{cause}"):
        typeset(source)


@pytest.mark.slow
def test_a_course_pack_has_only_its_own_terms(book):
    book.build([*BUILD_PDF, "--chapters", "2"])
    printed = book.printed("student-chapters-2")
    assert "Aloss,afterchapter1(notinthispack)and" in printed
    assert "Howbad" in printed and "Before" not in printed
    assert re.search(r"NLL,\d", printed)
    logs = [log.read_text("utf-8") for log in book.folder.glob("_build/pdf/**/given-that.log")]
    assert logs and not any("Hyper reference" in log for log in logs)


@pytest.mark.slow
def test_python_for_the_page_may_be_missing_but_not_from_a_published_site(original, built):
    assert "npm is not installed" in original.log and "runtime = null" in built.page("02-two")
    run = built.run(BUILD_SITE, CI="true")
    assert run.returncode and "Python for the pages is missing" in run.stdout


@pytest.mark.slow
def test_storing_outputs_keeps_what_it_does_not_know_and_accepts_magics(book):
    book.write("02-two", "Text.", "%timeit -n 1 -r 1 pass\nprint(2)")
    notebook = read(path := book.folder / "chapters/02-two.ipynb")
    notebook.metadata.rise = {"scroll": True}
    for cell in notebook.cells:
        cell.metadata.update(tags=["week-3"], slideshow={"slide_type": "slide"})
    nbformat.write(notebook, path)
    assert book.run([*BUILD_OUTPUTS, path]).returncode == 0
    stored = read(path)
    assert stored.metadata.rise == {"scroll": True}
    assert [cell.id for cell in stored.cells] == [cell.id for cell in notebook.cells]
    assert all("week-3" in c.metadata.tags and c.metadata.slideshow for c in stored.cells)
    assert stored.cells[1].outputs[0].text.endswith("\n2\n")
    assert book.run(["-m", "pytest", "--nbval", "-c", os.devnull, path]).returncode == 0


def test_python_for_the_page_is_kept_and_never_wrong(tmp_path):
    def fetch(command):
        checksum = hashlib.sha256(b"right").hexdigest()
        download = _runtime._Download("file", checksum, (sys.executable, "-c", command))
        return _runtime._fetch(download, tmp_path).read_text()

    with pytest.raises(SphinxError, match="wrong checksum"):
        fetch("open('file', 'w').write('wrong')")
    assert fetch("open('file', 'w').write('right')") == fetch("exit(1)") == "right"


def test_a_run_is_stale_once_a_file_beside_its_notebook_changes(unbuilt, tmp_path):
    path, runs = shutil.copy(unbuilt.folder / "chapters/02-two.ipynb", tmp_path / "a.ipynb"), []
    for row in ("first", "other", "first"):
        (tmp_path / "mine.csv").write_text(row)
        runs.append(run_file(path, tmp_path))
    assert runs[0] == runs[2] != runs[1]


def test_a_run_offers_its_explorers_until_the_package_or_its_data_change(
    unbuilt, tmp_path, monkeypatch
):
    book = unbuilt.copy(tmp_path)
    package, path = book.folder / "src/giventhat", book.folder / "chapters/01-one.ipynb"
    monkeypatch.setattr(_execution, "PACKAGE", package)
    offers = []

    def note_offer(notebook, path, variables):
        offers.append(EARLIER_RUN_VARIABLE in variables)
        return notebook

    def is_offered():
        run_for_book(path, run_file(path, book.folder))
        return offers[-1]

    monkeypatch.setattr(_execution, "execute", note_offer)
    assert not is_offered()
    book.write("01-one", "Text.", "import giventhat.figures.sample")
    assert is_offered()
    drawing = ["figures/sample.py", "figures/book.mplstyle", "pmf.py", "interactive/_baking.py"]
    for file in [*drawing, "datasets/new.csv", "../../chapters/mine.csv"]:
        (package / file).write_text("# changed")
        assert not is_offered(), file
    monkeypatch.setattr(_execution, "_installed", lambda: "matplotlib 99")
    assert not is_offered()


def test_a_warning_in_a_cell_is_an_error(tmp_path):
    notebook = new_notebook(cells=[new_code_cell("import warnings; warnings.warn('take care')")])
    with pytest.raises(ChapterError, match="(?s)02-two.ipynb warns.*take care"):
        execute(notebook, tmp_path / "02-two.ipynb", {})


def refusal(book, monkeypatch, *options):
    monkeypatch.chdir(book.folder)
    monkeypatch.setattr(sys, "argv", ["pdf", *options])
    with pytest.raises(SystemExit) as stop:
        pdf._main()
    return stop.value.code


def test_without_xelatex_the_pdf_stops_at_once(unbuilt, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert re.search("(?s)Debian.*macOS.*Windows", refusal(unbuilt, monkeypatch))
    assert not (unbuilt.folder / "_build").exists()


def test_a_chapter_that_does_not_exist_is_named(unbuilt, monkeypatch):
    message = refusal(unbuilt, monkeypatch, "--chapters=2,15")
    assert message == "There is no chapter 15: the book has 1 to 2."


def test_a_range_takes_the_lettered_chapters_in_it(unbuilt):
    select = Book.read(unbuilt.folder).select
    chosen = [[chapter.label for chapter in select(typed)] for typed in ("1-2", "01a", "2,1")]
    assert chosen == [["1", "1A", "2"], ["1A"], ["1", "2"]]


@pytest.mark.parametrize(
    "text", ["2,3,5", "5, 3, 2,", "02 03 05", "2-3,5", "2 – 3; 5", "2，3，5，5"]
)
def test_chapter_lists_as_people_type_them(text):
    assert [chapter.label for chapter in BOOK.select(text)] == ["2", "3", "5"]


@pytest.mark.parametrize("text", ["two", "2.3", "5-2", "0", "-1"])
def test_bad_chapter_lists(text):
    with pytest.raises(ValueError, match="CHAPTERS takes numbers|no chapter 0"):
        BOOK.select(text)
