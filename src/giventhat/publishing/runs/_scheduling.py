"""Runs the notebooks that a build needs, side by side, before Sphinx reads them."""

import os
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError
from sphinx.util import logging

from ._cells import read
from ._execution import PACKAGE, PAGE_MAKERS, ChapterError, digest, run_file, run_for_book

logger = logging.getLogger(__name__)


def connect(app: Sphinx) -> None:
    app.connect("env-get-outdated", _run_notebooks)


def run_of(env: BuildEnvironment, page: str) -> NotebookNode:
    run, _ = vars(env)["giventhat_versions"][page]
    return read(run)


def _run_notebooks(app: Sphinx, env: BuildEnvironment, *_changes: set[str]) -> list[str]:
    """Run the notebooks that need it, and name the pages that are out of date because of code."""
    book = app.config.giventhat_book
    paths = {page: Path(env.doc2path(page)) for page in sorted(env.found_docs)}
    runs = {
        page: run_file(path, Path(app.srcdir))
        for page, path in paths.items()
        if path.suffix == ".ipynb" and not book.leaves_out(page)
    }
    _run_side_by_side({paths[page]: run for page, run in runs.items() if not run.exists()})
    extension = digest(f for f in PACKAGE.rglob("*.py") if any(map(f.is_relative_to, PAGE_MAKERS)))
    versions = {page: (runs.get(page), extension) for page in paths}
    before = vars(env).get("giventhat_versions", {})
    vars(env)["giventhat_versions"] = versions
    return [page for page in paths if before.get(page) != versions[page]]


def _run_side_by_side(runs: dict[Path, Path]) -> None:
    def timed(path: Path) -> str:
        start = time.perf_counter()
        run_for_book(path, runs[path])
        return f"{path.stem} in {time.perf_counter() - start:.0f} s"

    if runs:
        logger.info(f"running {len(runs)} notebook(s) and drawing their explorers...")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            # The late chapters take longest, and one that started last would finish alone.
            jobs = [pool.submit(timed, path) for path in sorted(runs, reverse=True)]
            for done, job in enumerate(as_completed(jobs), 1):
                logger.info(f"[{done}/{len(runs)}] ran {job.result()}")
        except ChapterError as error:
            pool.shutdown(cancel_futures=True)
            raise SphinxError(str(error)) from None
