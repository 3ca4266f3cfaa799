"""Bootstrap confidence limits on bare arrays (Davison and Hinkley, 1997, chapter 5).

Each kind gives a row for each level. It ends in the two limits, and where those are order
statistics, their ranks come first.
"""

import numpy as np

from rlike.errors import RlikeError, warn
from rlike.numerics.least_squares import solve_least_squares


def _tails(levels: np.ndarray) -> np.ndarray:
    return (1 + np.column_stack([-levels, levels])) / 2


def _order_statistics(values: np.ndarray, tails: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Ranks and values. Between two ranks, the interpolation is on the normal scale."""
    from scipy.special import ndtri

    ordered = np.sort(values[np.isfinite(values)])
    count = len(ordered)
    if not count:
        raise RlikeError("no replicate is finite: is a variance in 'index' zero or negative?")
    ranks = (count + 1) * tails
    if not ((ranks > 1) & (ranks < count)).all():
        warn("extreme order statistics used as endpoints")
    whole = ranks.astype(int)
    below, above = (ordered[(whole + step).clip(0, count - 1)] for step in (-1, 0))
    start, end = ndtri(whole / (count + 1)), ndtri((whole + 1) / (count + 1))
    between = below + (ndtri(tails) - start) / (end - start) * (above - below)
    return ranks.round(2), np.where(
        (whole == ranks) | (whole < 1) | (whole >= count), below, between
    )


def normal_limits(
    original: float, values: np.ndarray, variance: float, levels: np.ndarray
) -> np.ndarray:
    from scipy.special import ndtri

    return 2 * original - values.mean() + np.sqrt(variance) * ndtri(_tails(levels))


def basic_limits(original: float, values: np.ndarray, levels: np.ndarray) -> np.ndarray:
    ranks, ends = _order_statistics(values, _tails(levels)[:, ::-1])
    return np.hstack([ranks, 2 * original - ends])


def student_limits(
    original: float, values: np.ndarray, variance: float, variances: np.ndarray, levels: np.ndarray
) -> np.ndarray:
    pivots = (values - original) / np.sqrt(variances)
    ranks, ends = _order_statistics(pivots, _tails(levels)[:, ::-1])
    return np.hstack([ranks, original - np.sqrt(variance) * ends])


def percentile_limits(values: np.ndarray, levels: np.ndarray) -> np.ndarray:
    return np.hstack(_order_statistics(values, _tails(levels)))


def bca_limits(
    original: float, values: np.ndarray, influence: np.ndarray, levels: np.ndarray
) -> np.ndarray:
    from scipy.special import ndtr, ndtri

    bias = ndtri(np.mean(values < original))
    acceleration = (influence**3).sum() / (6 * (influence**2).sum() ** 1.5)
    for name, value in (("w", bias), ("a", acceleration)):
        if not np.isfinite(value):
            raise RlikeError(
                f"estimated adjustment '{name}' is {'NA' if np.isnan(value) else 'infinite'}: "
                'raise R, or ask for type="perc"'
            )
    shifted = bias + ndtri(_tails(levels))
    return np.hstack(_order_statistics(values, ndtr(bias + shifted / (1 - acceleration * shifted))))


def regression_influence(
    shares: np.ndarray, values: np.ndarray, strata: list[np.ndarray]
) -> np.ndarray:
    """Each row's influence, from regressing the replicates on its share of each resample."""
    free = np.sort(np.concatenate([members[1:] for members in strata]))
    solution = solve_least_squares(np.column_stack([np.ones(len(values)), shares[:, free]]), values)
    influence = np.zeros(shares.shape[1])
    influence[free] = solution.coefficients[1:] if solution.rank > len(free) else np.nan
    for members in strata:
        influence[members] -= influence[members].mean()
    return influence
