"""Runs of a chapter and visits to a page take most of the time, so a new test should share one.

The build runs each chapter for the site, the PDFs and the checks of figures and questions. The
prose and the reference numbers are held against stored outputs, which nbval verifies. The slow
tests run a chapter backwards, under each edit, as downloaded and as released. In `browser/`, the
tests that take `page` share one visit, and `visit` opens a fresh one.

`make check` runs without the development tools, so the fixtures import their own.
"""

import os
import shutil
import sys

import pytest
from notebooks import BOOK, ROOT
from programs import BUILD_SITE, SAMPLE_REPOSITORY, launch_chromium, run


def pytest_addoption(parser):
    parser.addoption("--chapters", help="build and test only these chapters, such as 3 or 9-12")


def pytest_configure(config):
    # The workers fill the cores, and the programs that they start should compile a module once.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    try:
        chosen_paths(config)
    except ValueError as error:
        raise pytest.UsageError(str(error)) from None


def chosen_paths(config):
    return [chapter.path for chapter in BOOK.select(config.getoption("chapters") or "")]


def subject(item):
    """The notebook or page that a test is about, if it is about one."""
    if item.path.suffix == ".ipynb":
        return item.path
    return item.callspec.params.get("path") if hasattr(item, "callspec") else None


def uses(item, fixture):
    return fixture in getattr(item, "fixturenames", ())


def pytest_collection_modifyitems(config, items):
    if config.getoption("chapters") is not None:
        keep_chosen(config, items)
    share_out(items)


def keep_chosen(config, items):
    paths = chosen_paths(config)

    def is_wanted(item):
        if path := subject(item):
            return not paths or path in paths
        return uses(item, "url_of")  # which skips the test if its page was not built

    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


def share_out(items):
    """A worker takes a whole module, or all the tests that share a visit to a page or a run.

    The second kind are small and many. They come last, so that the workers finish together.
    """
    modules, chapters = [], []
    for item in items:
        shares = subject(item) and (uses(item, "page") or item.get_closest_marker("by_chapter"))
        (chapters if shares else modules).append(item)
        item.add_marker(pytest.mark.xdist_group(subject(item).stem if shares else item.path.name))
    items[:] = modules + sorted(chapters, key=subject)


def build(output, **variables):
    """Bring a site up to date, once for all workers. Every site draws on the same kept runs."""
    from filelock import FileLock

    (build_folder := output / "_build").mkdir(parents=True, exist_ok=True)
    note, test_run = build_folder / "built-for", os.environ.get("PYTEST_XDIST_TESTRUNUID")
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("GIVENTHAT")}
    with FileLock(build_folder / "lock"):
        if not note.exists() or note.read_text() != test_run:
            command = [sys.executable, *BUILD_SITE, "--path-output", output]
            run(*command, cwd=ROOT, env=inherited | variables)
            note.write_text(test_run or "")
    return build_folder / "html"


@pytest.fixture(scope="session")
def site(pytestconfig):
    """The very site that `make book` builds, or a small one of the chosen chapters."""
    if chapters := pytestconfig.getoption("chapters"):
        return build(ROOT / "_build" / "tests" / "chosen", GIVENTHAT_CHAPTERS=chapters)
    return build(ROOT)


@pytest.fixture(scope="session")
def hosted_site(pytestconfig):
    """A site as if from a public repository. With one chapter, it has every link and download."""
    return build(
        ROOT / "_build" / "tests" / "hosted",
        GIVENTHAT_CHAPTERS=pytestconfig.getoption("chapters") or "3",
        BOOK_REPO_URL=SAMPLE_REPOSITORY,
        BOOK_BRANCH="spring",
    )


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # The same engine without the browser's windows, which double the cost of opening a page.
        yield launch_chromium(playwright, preferred="chromium-headless-shell")


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """The project's files, without anything that was built."""
    folder = tmp_path_factory.mktemp("copy") / "book"
    # Of the hidden files, .binder would change what Binder does.
    unwanted = shutil.ignore_patterns(".[!b]*", "_build", "build", "__pycache__", "*.egg-info")
    shutil.copytree(ROOT, folder, ignore=unwanted)
    return folder
