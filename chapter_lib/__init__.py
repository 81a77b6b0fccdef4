"""Bending the Line: a feature is a function, fitting returns a Run, and a picture shows a Run at a step."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .costs import absolute, squared
from .dataset import Data, load
from .descent import descend, largest_step
from .exercises import check, source
from .features import combined, dummies, gaussians, interactions, polynomial, sigmoids, standardized
from .run import Run
from .solver import by_hand, solve
from .validation import cross_validate, folds, hold_out

if TYPE_CHECKING:
    from . import panels
    from .choices import Choice
    from .explorer import explore
    from .stills import animate, plot
    from .tables import read_table
    from .uploads import upload

__all__ = [
    "Choice",
    "Data",
    "Run",
    "absolute",
    "animate",
    "by_hand",
    "check",
    "combined",
    "cross_validate",
    "descend",
    "dummies",
    "explore",
    "folds",
    "gaussians",
    "hold_out",
    "interactions",
    "largest_step",
    "load",
    "panels",
    "plot",
    "polynomial",
    "read_table",
    "sigmoids",
    "solve",
    "source",
    "squared",
    "standardized",
    "upload",
]

# These need matplotlib, ipywidgets or pandas, which are imported when first used.
_HOMES = {
    "Choice": "choices",
    "animate": "stills",
    "explore": "explorer",
    "plot": "stills",
    "read_table": "tables",
    "upload": "uploads",
}


def __getattr__(name: str) -> Any:
    if name == "panels":
        return import_module(".panels", __name__)
    if name in _HOMES:
        return getattr(import_module(f".{_HOMES[name]}", __name__), name)
    raise AttributeError(f"chapter_lib has no {name!r}. It has: {', '.join(__all__)}.")


def __dir__() -> list[str]:
    return __all__
