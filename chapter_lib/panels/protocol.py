"""What a panel is, and the two things beyond `panel(ax, run)` that one may ask of its scene."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from ..run import Run

Motion = tuple[Sequence[Artist], Callable[[int], None]]
Panel = Callable[..., Motion | None]
Runs = dict[str, Run]
TURNS, FIRST_TURN = 36, 3  # the viewpoints on a 3-D panel, evenly spaced round it, and the opening one


@dataclass(frozen=True)
class Special:
    """A panel that `compares` a dict of runs in one picture, or that takes a viewpoint when it `turns`."""

    draw: Panel
    compares: bool = False
    turns: Callable[[Run], bool] = lambda run: False

    def __call__(self, ax: Axes, subject: Any, *turn: int) -> Motion | None:
        return self.draw(ax, {"": subject} if self.compares and isinstance(subject, Run) else subject, *turn)


def special(panel: Panel) -> Special:
    """Any panel, with its abilities spelled out."""
    if not callable(panel):
        raise TypeError(f"A panel is a function, such as cl.panels.fit, not {panel!r}.")
    return panel if isinstance(panel, Special) else Special(panel)


def comparing(draw: Panel) -> Special:
    """Mark a panel as `panel(ax, runs)`, for a dict of named runs."""
    return Special(draw, compares=True)


def adjusted(panel: Panel, **settings: Any) -> Special:
    """The panel, followed by `ax.set(**settings)`: for instance title=, xlabel= or ylim=."""
    base = special(panel)

    def draw(ax: Axes, *arguments: Any) -> Motion | None:
        motion = base.draw(ax, *arguments)
        ax.set(**settings)
        return motion

    return replace(base, draw=draw)
