"""Running notebooks, and keeping each run for as long as nothing that it depends on changes."""

import hashlib
import os
import sys
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import metadata
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from ...interactive import BUILD_VARIABLE, EARLIER_RUN_VARIABLE
from ._cells import code_cells, read

PACKAGE = Path(__file__).parents[2]
_CELL_TIMEOUT_SECONDS = 900
# What shapes the pages only after the notebooks have run.
PAGE_MAKERS = [PACKAGE / part for part in ("publishing", "contents", "interactive/_page.py")]
STATIC_FOLDERS = [
    PACKAGE / part / "static" for part in ("interactive", "publishing/site", "publishing/patches")
]
TEACHING = PACKAGE / "teaching"
_BY_CHAPTER = ("figures", "problems", "exercises")  # the packages with a module for each
_NEVER_DRAWING = [PACKAGE / "problems", PACKAGE / "exercises"]  # no figure may import them


class ChapterError(Exception):
    """A notebook failed or wrote a warning."""


def execute(notebook: NotebookNode, path: Path, variables: Mapping[str, str]) -> NotebookNode:
    """Run a notebook in place, as if it were the file at this path."""
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=_CELL_TIMEOUT_SECONDS,
        record_timing=False,
        store_widget_state=False,
        extra_arguments=["--log-level=ERROR"],
    )
    try:
        # Notebooks run side by side, so each keeps to one thread.
        client.execute(cwd=path.parent, env={**os.environ, "OMP_NUM_THREADS": "1", **variables})
    except CellExecutionError as error:
        raise ChapterError(f"{path.name} failed.\n{error}") from None
    for cell in code_cells(notebook):
        cell.outputs = _joined(cell.outputs)
        for output in cell.outputs:
            if output.get("name") == "stderr":
                raise ChapterError(f"{path.name} warns:\n{output.text}\nin:\n{cell.source}")
    return notebook


def _joined(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Join printed pieces. nbclient and myst-nb would also join those around an exhibit."""
    joined: list[NotebookNode] = []
    for output in outputs:
        if joined and "name" in output and joined[-1].get("name") == output.name:
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined


def digest(files: Iterable[Path], *texts: str) -> str:
    summary = hashlib.sha256("\0".join(texts).encode())
    for file in sorted(files):
        if file.is_file() and "__pycache__" not in file.parts:
            summary.update(file.name.encode() + file.read_bytes())
    return summary.hexdigest()[:16]


@cache
def _installed() -> str:
    found = sorted(f"{package.name} {package.version}" for package in metadata.distributions())
    return f"{sys.version} {found}"


def run_file(path: Path, root: Path) -> Path:
    """Where the run of this notebook is kept. The name changes with all that it depends on.

    Its first half changes only with what the package's explorers depend on.
    """
    code = "\0".join(cell.source for cell in code_cells(read(path)))

    def matters(file: Path) -> bool:
        if file.parent.name in _BY_CHAPTER and file.suffix == ".py" and file.name[0] != "_":
            return file.stem in code
        return not _is_among(file, [*PAGE_MAKERS, *STATIC_FOLDERS, TEACHING])

    files = [Path(__file__), *filter(matters, PACKAGE.rglob("*")), *_data_files(path.parent)]
    asking = {file for file in files if _is_among(file, _NEVER_DRAWING)}
    key = f"{digest(set(files) - asking, _installed())}-{digest(asking, code)}"
    return root / "_build" / "runs" / path.stem / f"{key}.ipynb"


def _is_among(file: Path, places: Iterable[Path]) -> bool:
    """`is_relative_to` is so slow that a rebuild would feel it."""
    return any(file.parts[: len(place.parts)] == place.parts for place in places)


def _data_files(folder: Path) -> list[Path]:
    """All that a notebook might read from beside it. Code can hide a file's name in many ways."""
    return [
        file
        for file in folder.rglob("*")
        if file.suffix not in (".ipynb", ".md")
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    ]


def run_for_book(path: Path, target: Path) -> None:
    variables = {BUILD_VARIABLE: "1"}
    if same_drawings := next(target.parent.glob(f"{target.stem.partition('-')[0]}-*.ipynb"), None):
        variables[EARLIER_RUN_VARIABLE] = str(same_drawings.resolve())
    notebook = execute(read(path), path, variables)
    target.parent.mkdir(parents=True, exist_ok=True)
    # Renamed into place, so that an interrupted build leaves no half-written run.
    partial = target.with_suffix(f".{os.getpid()}")
    nbformat.write(notebook, partial)
    for earlier in set(target.parent.glob("*.ipynb")) - {target}:  # which another build may read
        earlier.unlink(missing_ok=True)
    partial.replace(target)
