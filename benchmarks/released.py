"""Chapter 6 of the released site, built by the released code, to measure today's against."""

import io
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from notebooks import ROOT
from programs import BUILD_SITE, run
from test_released import RELEASE

# The one package of the release's lock that today's lacks.
MATHJAX = "sphinx-mathjax-offline==0.0.2"


def released_site() -> Path:
    """Built once, which needs the git history and the package index, and then kept."""
    site = ROOT / "_build" / "released" / RELEASE
    if not site.exists():
        shutil.rmtree(site.parent, ignore_errors=True)
        build(source := site.with_name("source"))
        (source / "_build/html").rename(site)
        shutil.rmtree(source)
    return site


def build(folder: Path) -> None:
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder)
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target=src", MATHJAX, cwd=folder)
    variables = {"PYTHONPATH": str(folder / "src"), "GIVENTHAT_CHAPTERS": "6"}
    run(sys.executable, *BUILD_SITE, cwd=folder, env=os.environ | variables)
