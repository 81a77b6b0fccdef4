"""Runs of one step: the best weights found directly, or weights set by hand."""

import itertools
from collections.abc import Callable, Sequence

import numpy as np

from . import limits
from .algebra import least_squares
from .convergence import at_minimum
from .costs import squared
from .dataset import Array, Data
from .model import Feature, checked, difference_steps, evaluate, outer_values, starting_values, weighted_sum
from .run import Run

Residuals = Callable[[Array], Array]
NUDGE = 1e-5  # the step for central differences, in the search's own coordinates


def _one_step(
    data: Data, f: Feature, inner: Array, outer: Array, ridge: float, bias: bool, solved: bool
) -> Run:
    cost = squared(weighted_sum(evaluate(f, data.x, inner), outer) - data.y)
    cost += ridge * outer[1:] @ outer[1:] if ridge else 0
    arrived = (solved and not len(inner)) or at_minimum(data, f, inner, outer, squared, ridge, bias)
    return Run(
        data,
        f,
        inner[None],
        outer[None],
        np.array([cost]),
        "converged" if arrived else "unfinished",
        ridge=ridge,
        bias=bias,
        hand_set=not solved,
    )


@np.errstate(all="ignore")
def by_hand(data: Data, f: Feature, outer: Sequence[float] | None = None, inner: Sequence[float] = ()) -> Run:
    """The model with exactly these weights, bias first. Without `outer`, the best ones for this `inner`."""
    theta = starting_values(inner, "inner")
    features = checked(f, data, theta)
    weights = least_squares(features, data.y) if outer is None else outer_values(outer, features.shape[1])
    return _one_step(data, f, theta, weights, ridge=0, bias=True, solved=False)


def _search(residuals: Residuals, inner: Array, axes: Array) -> tuple[Array, Array]:
    """SciPy's trust-region search over inner + axes·u. Returns where it ends, and the slopes there along u."""
    from scipy import optimize  # slow to import, and most fits never need it

    def slopes(u: Array) -> Array:
        here = inner + axes @ u
        columns = [(residuals(here + h) - residuals(here - h)) / (2 * NUDGE) for h in NUDGE * axes.T]
        return np.nan_to_num(np.column_stack(columns), posinf=0, neginf=0)

    found = optimize.least_squares(
        lambda u: residuals(inner + axes @ u),
        np.zeros(axes.shape[1]),
        slopes,
        ftol=1e-13,
        xtol=1e-11,
        gtol=1e-15,
        max_nfev=50,
    )
    return inner + axes @ found.x, found.jac


def _best_inner(residuals: Residuals, f: Feature, x: Array, inner: Array) -> Array:
    """Search until the cost stops falling, in coordinates that the features set, so that units cancel."""
    cost = np.inf
    for _ in range(20):
        axes = np.diag(difference_steps(f, x, inner) / NUDGE)
        inner, slopes = _search(residuals, inner, axes)
        # A long, thin valley hides its floor from differences taken across it: search again along it.
        _, strengths, directions = np.linalg.svd(slopes, full_matrices=False)
        if strengths[-1] < 1e-3 * strengths[0]:
            stretch = strengths[0] / np.maximum(strengths, 1e-7 * strengths[0])
            inner, _ = _search(residuals, inner, axes @ directions.T * stretch / 100)
        cost, before = squared(residuals(inner)), cost
        if cost >= before * (1 - 1e-9):
            break
    return inner


@np.errstate(all="ignore")
def solve(data: Data, f: Feature, start: Sequence[float] = (), ridge: float = 0, bias: bool = True) -> Run:
    """The weights that minimize mean squared error + ridge·(w₁² + ... + w_B²).

    Outer weights come from linear algebra. Inner weights are searched for from `start`, with the outer
    ones solved exactly at every trial (variable projection).
    """
    ridge, first = limits.positive(ridge, "ridge", or_zero=True), starting_values(start)
    if bias not in (True, False):
        raise TypeError(f"bias must be True or False, not {bias!r}.")
    features = checked(f, data, first)
    if not len(first):
        return _one_step(
            data, f, first, least_squares(features, data.y, ridge, bias), ridge, bias, solved=True
        )
    y = data.y - data.y.mean() * bias
    y, trials = y / (np.linalg.norm(y) or 1), itertools.count(1)

    def residuals(inner: Array) -> Array:
        report(next(trials))
        trial = evaluate(f, data.x, inner)
        if not np.isfinite(trial.sum()):
            return np.full(len(y) + trial.shape[1] * bool(ridge), np.nan)  # SciPy then takes a shorter stride
        outer = least_squares(trial, y, ridge, bias)
        errors = weighted_sum(trial, outer) - y
        return np.append(errors, np.sqrt(len(y) * ridge) * outer[1:]) if ridge else errors

    runs = []
    with limits.progress("Solving: trial {:,}") as report:
        for scale in (1, 0.1, 10, 0.01, 100):
            if np.isfinite(residuals(first * scale)).all():
                inner = _best_inner(residuals, f, data.x, first * scale)
                outer = least_squares(checked(f, data, inner), data.y, ridge, bias)
                runs.append(_one_step(data, f, inner, outer, ridge, bias, solved=True))
                if runs[-1].status == "converged":
                    break
    return min(runs, key=lambda run: run.costs[0])
