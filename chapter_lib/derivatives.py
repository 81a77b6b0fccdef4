"""How features change with their inner weights, by finite differences that suit any units."""

import numpy as np

from .dataset import Array
from .model import Feature, evaluate

NUDGE = 2e-5  # a difference should change the features by about this fraction


def _calibrated(f: Feature, x: Array, inner: Array, step: Array) -> tuple[Array, Array]:
    """`step`, grown or shrunk until it changes the features by about NUDGE, and the change that it makes.

    A step in proportion to the weight would be lost in round-off for a weight near zero, and be far too
    long for one such as a timestamp. The change is zero if the features ignore this direction.
    """
    here = evaluate(f, x, inner)
    size = np.maximum(np.ptp(here, axis=0), 1e-3 * np.abs(here).max(axis=0))
    size[size == 0] = 1
    scale, growing = 1.0, False
    for _ in range(30):
        up, down = ((evaluate(f, x, inner + sign * scale * step) - here) / size for sign in (1, -1))
        change, bend = np.abs(up - down).max(initial=0) / 2, np.abs(up + down).max(initial=0)
        if growing and not bend < max(0.01 * change, 1e-6):
            break  # it bent, or ceased to be finite, before it sloped
        if NUDGE / 4 <= change <= NUDGE * 4:
            return scale * step, (up - down) / 2
        growing = change < NUDGE and bend < NUDGE
        scale *= (
            min(NUDGE / change, 100) if growing else max(NUDGE / change, 0.01) if change > NUDGE else 0.01
        )
    return step, np.zeros_like(here)


def _along_each_weight(f: Feature, x: Array, inner: Array) -> list[tuple[Array, Array]]:
    return [_calibrated(f, x, inner, step) for step in np.diag(NUDGE * np.where(inner, np.abs(inner), 1))]


def difference_steps(f: Feature, x: Array, inner: Array, sides: int) -> Array:
    """The h for each inner weight's central or one-sided difference, as floats can take it exactly."""
    steps = np.diag(np.array([step for step, _ in _along_each_weight(f, x, inner)])) / (
        1 if sides == 2 else 1000
    )
    return (inner + np.maximum(steps, 64 * np.spacing(np.abs(inner)))) - inner


def natural_axes(f: Feature, x: Array, inner: Array) -> tuple[Array, Array]:
    """Directions for the inner weights, as columns, along which a move of 1 changes the features by about
    their own size, each in a different way. Also says which of them have any effect at all.

    For tanh(a + b·x) with x far from 0, a and b do almost the same thing, and differences in each alone
    would miss what sets them apart. The natural axes there are "shift the curve" and "steepen it".
    """
    found = _along_each_weight(f, x, inner)
    for _ in range(3):
        live = [k for k, (_, change) in enumerate(found) if change.any()]
        if len(live) < 2:
            break
        mixture = np.cos(np.arange(found[0][1].shape[1]))  # any uneven blend of the features will do
        triangle = np.linalg.qr(np.column_stack([found[k][1] @ mixture for k in live]), mode="r")
        _, strengths, directions = np.linalg.svd(triangle)
        if strengths[-1] > 1e-2 * strengths[0]:
            break
        for k, step in zip(live, directions @ np.array([found[k][0] for k in live]), strict=True):
            found[k] = _calibrated(f, x, inner, step)
    return np.array([step for step, _ in found]).T / NUDGE, np.array([change.any() for _, change in found])


def jacobian(f: Feature, x: Array, inner: Array, outer: Array) -> tuple[Array, Array]:
    """How each prediction changes with each outer weight and along each natural axis, shaped (P, 1 + B + K),
    and those axes."""
    axes, live = natural_axes(f, x, inner) if len(inner) else (np.empty((0, 0)), np.empty(0))
    slopes = [
        (evaluate(f, x, inner + h) - evaluate(f, x, inner - h)) @ outer[1:] / (2 * NUDGE)
        if moves
        else np.zeros(len(x))
        for h, moves in zip(NUDGE * axes.T, live, strict=True)
    ]
    return np.column_stack([np.ones(len(x)), evaluate(f, x, inner), *slopes]), axes
