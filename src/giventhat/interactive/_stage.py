"""The stage on which one setting of an explorer after another is drawn."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from ._controls import Control
from ._rendering import keep_layout, style_of

Setup = Callable[[], tuple[Figure, Any]]
Draw = Callable[..., str]

# The page lays the moving artists over the fixed ones, so Python must do the same.
_ABOVE_FIXED_ARTISTS = 100


@dataclass(frozen=True, eq=False)
class Scene:
    """What a stage needs: the fixed part, the moving part, and the controls by argument name."""

    setup: Setup
    draw: Draw
    controls: Mapping[str, Control]

    @property
    def name(self) -> str:
        """The name of the drawing function."""
        return self.draw.__name__


class Stage:
    """The fixed part of an explorer, laid out once, to which moving artists come and go."""

    def __init__(self, scene: Scene, scale: float = 1) -> None:
        """A smaller ``scale`` shrinks all but the text and the marks."""
        self.scene = scene
        self.figure, self._axes = scene.setup()
        self.figure.set_size_inches(scale * self.figure.get_size_inches())
        self.figure.set_dpi(72)  # one pixel to a point, as in SVG
        self.figure.draw_without_rendering()
        keep_layout(self.figure)
        for ax in self.figure.axes:
            ax.set_autoscale_on(False)
        self._fixed = set(self._artists())
        self._frame = self._limits_and_titles()

    def add(self, values: Mapping[str, Any]) -> tuple[str, list[Artist]]:
        """Draw one setting. Return its sentence and its artists, bottom first."""
        name, controls = self.scene.name, self.scene.controls
        if unknown := sorted(set(values) - set(controls)):
            raise ValueError(f"{name} has no control {unknown[0]!r}, only {', '.join(controls)}.")
        for ax in self.figure.axes:
            ax.set_prop_cycle(None)
        start = {key: control.values[control.start_index] for key, control in controls.items()}
        with style_of(self.figure):
            sentence = self.scene.draw(self._axes, **{**start, **values})
        if not isinstance(sentence, str):
            raise ValueError(f"{name} must return a sentence that states its numbers.")
        if self._limits_and_titles() != self._frame:
            raise self.changed_fixed_part()
        moving = [artist for artist in self._artists() if artist not in self._fixed]
        for artist in moving:
            artist.set_zorder(artist.get_zorder() + _ABOVE_FIXED_ARTISTS)
        return sentence, moving

    @contextmanager
    def showing(self, values: Mapping[str, Any]) -> Iterator[tuple[str, list[Artist]]]:
        """Like ``add``, but clear the stage afterwards."""
        try:
            yield self.add(values)
        finally:
            for artist in self._artists():
                if artist not in self._fixed:
                    artist.remove()
            for ax in self.figure.axes:
                ax.containers.clear()

    def changed_fixed_part(self) -> ValueError:
        return ValueError(
            f"The explorer {self.scene.name} may only add artists. "
            "Set limits, aspect, ticks, titles and axis labels in its setup function."
        )

    def _artists(self) -> list[Artist]:
        return [
            artist
            for parent in [*self.figure.axes, self.figure]
            for artist in sorted(parent.get_children(), key=lambda a: a.get_zorder())
        ]

    def _limits_and_titles(self) -> list[tuple[Any, ...]]:
        return [
            (
                *(ax.get_xlim(), ax.get_ylim(), ax.get_aspect(), ax.get_xlabel(), ax.get_ylabel()),
                *(ax.get_title(side) for side in ("left", "center", "right")),
            )
            for ax in self.figure.axes
        ]
