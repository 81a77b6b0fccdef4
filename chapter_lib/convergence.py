"""Has a fit arrived? Judged by how much cost is left to lose, never by how little the weights moved."""

import numpy as np

from .algebra import least_squares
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
    now = cost(residuals) + ridge * outer[1:] @ outer[1:] if ridge else cost(residuals)
    negligible = 1e-6**cost.power * spread + cost(1e-14 * data.y)
    if now <= negligible:
        return True
    if len(inner) and not slopes[:, count:].any():
        return False  # stranded on a plateau, where no inner weight has any effect

    rows = np.column_stack([np.full(len(data), float(bias)), slopes])
    penalty = (
        np.sqrt(len(data) * ridge * 2 / cost.power) * np.eye(count, rows.shape[1], 1)[: count * bool(ridge)]
    )
    left, best = residuals, now
    for _ in range(
        1 if cost is squared else 50
    ):  # absolute errors are squared ones, reweighted again and again
        emphasis = np.maximum(np.abs(left), 1e-9 * now) ** (cost.power / 2 - 1)
        matrix = np.vstack([rows * emphasis[:, None], penalty])
        target = np.append(-residuals * emphasis, -penalty[:, : count + 1] @ outer)
        move = least_squares(matrix, target, bias=False)[1:]
        left, weights = residuals + rows @ move, outer[1:] + move[1 : count + 1]
        best = min(best, cost(left) + (ridge * weights @ weights if ridge else 0))
    # Where the model explains little, the gain must be small beside that little too.
    return bool(now - best <= CLOSE_ENOUGH * min(best, abs(spread - best)) + negligible)
