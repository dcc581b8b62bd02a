"""All that leans on the insides of Sphinx or the theme. Look here first after an upgrade."""

from sphinx.application import Sphinx

from . import _icons, _numbering, _rereading, _scripts


def connect(app: Sphinx) -> None:
    for part in (_numbering, _rereading, _icons, _scripts):
        part.connect(app)
