"""When a run of a notebook may keep an explorer that the run before it drew.

The build offers only a run with the same drawing code, data and installed versions. So all that
is left to tell apart is what a notebook can do to an explorer.
"""

import hashlib
import inspect
import io
import pickle
import sys
import warnings
from types import MappingProxyType, ModuleType

import matplotlib as mpl
import numpy as np

from ._stage import Scene


def key_of(scene: Scene, still: bytes) -> str | None:
    """Equal for equal drawings. An explorer in which the notebook has a hand gets none."""
    modules = {name: vars(sys.modules[name]) for name in sorted(sys.modules) if _draws(name)}
    home = scene.draw.__module__
    if modules.get(home, {}).get(scene.name) is not scene:
        return None
    # A cell can still set the package's constants or matplotlib's, or silence a warning.
    drawing = {name: mpl.rcParams[name] for name in mpl.rcParams if "backend" not in name}
    settings = repr((drawing, warnings.filters, np.geterr(), np.get_printoptions()))
    contents = [_contents(names) for names in modules.values()]
    try:
        _Describer(described := io.BytesIO()).dump((home, scene.name, contents, settings, still))
    except (pickle.PicklingError, TypeError):
        return None
    return hashlib.sha256(described.getvalue()).hexdigest()


def _draws(module: str) -> bool:
    """Whether it belongs to the figures, the data sets or the mathematics."""
    if module.startswith(("giventhat.figures", "giventhat.datasets")):
        return True
    return module.rpartition(".")[0] == "giventhat" and not hasattr(sys.modules[module], "__path__")


def _contents(names: dict[str, object]) -> object:
    values = {name: value for name, value in names.items() if not name.startswith("__")}
    classes = (value for value in values.values() if isinstance(value, type))
    return values, [list(filter(inspect.isfunction, vars(each).values())) for each in classes]


class _Describer(pickle.Pickler):
    """Writes values in full, and code by its name, which is enough unless the notebook wrote it."""

    def persistent_id(self, value: object) -> object:
        home = getattr(value, "__module__", None)
        if home == "__main__":
            raise pickle.PicklingError
        if isinstance(value, ModuleType):
            return value.__name__
        if isinstance(value, MappingProxyType):  # which pickle refuses
            return dict(value)
        if isinstance(value, set | frozenset):  # whose order differs from run to run
            return sorted(value, key=repr)
        return f"{home}.{value.__qualname__}" if hasattr(value, "__qualname__") else None
