"""Has a fit arrived? Judged by how much cost is left to lose, never by how little the weights moved."""

import numpy as np

from .algebra import least_squares, penalty
from .costs import Cost, squared
from .dataset import Array, Data
from .derivatives import jacobian
from .model import Feature, weighted_sum

CLOSE_ENOUGH = 1e-3


@np.errstate(all="ignore")
def at_minimum(
    data: Data,
    f: Feature,
    inner: Array,
    outer: Array,
    cost: Cost = squared,
    ridge: float = 0,
    bias: bool = True,
) -> bool:
    """Whether the best move of the model's straight-line approximation would gain under 0.1% of the cost."""
    count = len(outer) - 1
    # With every feature's weight at zero the inner weights seem not to matter, though they soon will.
    slopes = jacobian(f, data.x, inner, outer if outer[1:].any() else np.ones_like(outer))[0][:, 1:]
    if not np.isfinite(slopes).all():
        return False
    residuals = weighted_sum(slopes[:, :count], outer) - data.y
    spread = cost(data.y - data.y.mean() * bias)
    now = cost(residuals) + penalty(outer, ridge)
    negligible = 1e-6**cost.power * spread + cost(1e-14 * data.y)
    if now <= negligible:
        return True
    if len(inner) and not slopes[:, count:].any():
        return False  # stranded on a plateau, where no inner weight has any effect

    best = min(
        now, _best_nearby(np.column_stack([np.full(len(data), bias), slopes]), residuals, outer, cost, ridge)
    )
    # Where the model explains little, the gain must be small beside that little too.
    return bool(now - best <= CLOSE_ENOUGH * min(best, abs(spread - best)) + negligible)


def _best_nearby(slopes: Array, residuals: Array, outer: Array, cost: Cost, ridge: float) -> float:
    """The least cost, if a move in the weights changed the residuals by exactly slopes @ move."""
    count = len(outer)
    shrinking = np.empty((0, slopes.shape[1]))  # ridge, as one invented point per feature
    if ridge:
        shrinking = np.sqrt(len(residuals) * ridge * 2 / cost.power) * np.eye(count - 1, slopes.shape[1], 1)
    left, costs = residuals, []
    for _ in range(1 if cost is squared else 50):  # absolute errors are squared ones, reweighted in rounds
        emphasis = np.maximum(np.abs(left), 1e-9 * cost(residuals)) ** (cost.power / 2 - 1)
        matrix = np.vstack([slopes * emphasis[:, None], shrinking])
        target = np.append(-residuals * emphasis, -shrinking[:, :count] @ outer)
        move = least_squares(matrix, target, bias=False)[1:]
        left = residuals + slopes @ move
        costs.append(cost(left) + penalty(outer + move[:count], ridge))
    return min(costs)
