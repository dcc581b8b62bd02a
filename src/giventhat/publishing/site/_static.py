"""The templates, styles, scripts and fonts of every page."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from ..runs import PACKAGE, STATIC_FOLDERS, digest

_JOINED = "giventhat"


def connect(app: Sphinx) -> None:
    # Each page names its styles and scripts with their checksums, so it must be written again.
    static = digest(file for folder in STATIC_FOLDERS for file in folder.rglob("*"))
    app.add_config_value("giventhat_static", static, "html")
    app.connect("config-inited", _add_static_files)
    app.connect("builder-inited", _join_files)


def _add_static_files(app: Sphinx, config: Config) -> None:
    templates = sorted(PACKAGE.glob("publishing/*/templates"))
    config.templates_path = [*config.templates_path, *map(str, templates)]
    config.html_favicon = str(Path(__file__).with_name("static") / "favicon.svg")
    config.html_static_path = [
        *config.html_static_path,
        *map(str, STATIC_FOLDERS),
        str(PACKAGE / "figures" / "fonts" / "NotoSansCJKsc-Subset.otf"),
        str(PACKAGE / "figures" / "fonts" / "OFL.txt"),
    ]
    app.add_css_file(f"{_JOINED}.css", priority=800)
    app.add_js_file(f"{_JOINED}.js")


def _join_files(app: Sphinx) -> None:
    """Each request costs a slow phone some milliseconds, and those of a page's head add up."""
    if app.builder.format != "html":
        return
    (target := app.outdir / "_static").mkdir(parents=True, exist_ok=True)
    for kind in ("css", "js"):
        files = (file for folder in STATIC_FOLDERS for file in sorted(folder.glob(f"*.{kind}")))
        (target / f"{_JOINED}.{kind}").write_bytes(b"\n".join(map(Path.read_bytes, files)))
