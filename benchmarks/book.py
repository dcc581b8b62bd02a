"""How fast the book builds and runs, and how heavy its pages are.

It works on a copy of the project, and takes about ten minutes.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbclient
import nbformat

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from notebooks import NOTEBOOKS, NUMBERED, ROOT, read
from pages import own_bytes
from programs import BUILD_SITE

MOST_DRAWING = "beta_updating.py"  # the module whose explorers take longest


def seconds_to_build(folder: Path) -> float:
    start = time.perf_counter()
    variables = {**os.environ, "PYTHONPATH": str(folder / "src")}
    command = [sys.executable, *BUILD_SITE]
    subprocess.run(command, cwd=folder, env=variables, check=True, capture_output=True)
    return time.perf_counter() - start


def seconds_after_edit(folder: Path, chapter: Path, kind: str) -> float:
    notebook = read(path := folder / "chapters" / chapter.name)
    next(cell for cell in notebook.cells if cell.cell_type == kind).source += "\n\n"
    nbformat.write(notebook, path)
    return seconds_to_build(folder)


def measure_builds(folder: Path) -> None:
    clean = seconds_to_build(folder)
    print(f"Clean build: {clean:.0f} s")
    prose = seconds_after_edit(folder, NUMBERED[0], "markdown")
    print(f"After editing a chapter's prose: {prose:.0f} s, {prose / clean:.2f} of that")
    edits = {path.stem: seconds_after_edit(folder, path, "code") for path in NUMBERED}
    median = statistics.median(edits.values())
    print(f"After editing a chapter's code: median {median:.0f} s, {median / clean:.2f} of that;")
    for name in sorted(edits, key=edits.__getitem__, reverse=True):
        print(f"  {name}: {edits[name]:.0f} s, {edits[name] / clean:.2f}")
    with (folder / "src/giventhat/figures" / MOST_DRAWING).open("a") as module:
        module.write("\n")
    redrawn = seconds_to_build(folder)
    print(f"After editing {MOST_DRAWING}, which keeps no explorer:", end=" ")
    print(f"{redrawn:.0f} s, {redrawn / clean:.2f}")


def measure_notebooks() -> None:
    seconds = {}
    for path in NOTEBOOKS:
        start = time.perf_counter()
        nbclient.execute(read(path), kernel_name="python3", extra_arguments=["--log-level=ERROR"])
        seconds[time.perf_counter() - start] = path.stem
    print(f"Slowest notebook in a kernel: {seconds[max(seconds)]}, {max(seconds):.1f} s")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "book")
        shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "_build"))
        measure_builds(folder)
        size, page = max((own_bytes(folder / "_build/html", p.stem), p.stem) for p in NOTEBOOKS)
        print(f"Heaviest page, compressed: {page}, {size / 1e6:.2f} MB")
        measure_notebooks()


if __name__ == "__main__":
    main()
