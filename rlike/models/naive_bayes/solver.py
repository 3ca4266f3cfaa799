"""One variable's distribution in each class, and the log likelihoods that it gives new values."""

import numpy as np

from rlike.loading import record
from rlike.numerics.limits import check_cells
from rlike.numerics.sums import EXTENDED, extended_sum, r_mean, r_variance

# Past this many rows, moments may differ from R's in their last bits.
_MOST_EXTENDED_ROWS = 2000
_NEAR_UNDERFLOW = -700.0
_ROOT_TWO_PI = np.sqrt(2 * np.pi)


@record
class Normal:
    means: np.ndarray
    deviations: np.ndarray

    def log_likelihoods(self, values: np.ndarray, threshold: float, eps: float) -> np.ndarray:
        """Classes by values. A spread or density of at most `eps` becomes `threshold`."""
        spreads = np.where(self.deviations <= eps, threshold, self.deviations)[:, None]
        logs = values - self.means[:, None]
        logs *= np.sqrt(0.5) / spreads
        np.subtract(-np.log(spreads * _ROOT_TWO_PI), np.square(logs, out=logs), out=logs)
        # A density that underflows to 0 is replaced too, so far values say nothing in R.
        if (is_low := logs <= max(np.log(eps), _NEAR_UNDERFLOW)).any():
            scales = np.broadcast_to(spreads, logs.shape)[is_low]
            densities = np.exp(logs[is_low] + np.log(scales)) / scales
            logs[is_low] = np.log(np.where(densities <= eps, threshold, densities))
        logs[:, np.isnan(values)] = 0
        return logs


@record
class Discrete:
    levels: tuple[str, ...]
    shares: np.ndarray
    """Classes by levels."""

    def log_likelihoods(self, codes: np.ndarray, threshold: float, eps: float) -> np.ndarray:
        logs = np.log(np.where(self.shares <= eps, threshold, self.shares))
        # The code -1 of a missing value reaches the zeros.
        return np.column_stack([logs, np.zeros(len(logs))]).take(codes, axis=1)


def normals(columns: np.ndarray, homes: np.ndarray, class_count: int) -> list[Normal]:
    """One for each row of `columns`. Missing values do not count."""
    moments = np.full((2, len(columns), class_count), np.nan)
    for home in range(class_count):
        members = columns.compress(homes == home, axis=1)
        moments[:, :, home] = _moments(members)
        if len(gapped := np.isnan(moments[0, :, home]).nonzero()[0]):
            moments[:, gapped, home] = _known_moments(members[gapped])
    return [Normal(*each) for each in zip(*moments)]


def _moments(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The mean and the standard deviation along the last axis."""
    if values.shape[-1] <= _MOST_EXTENDED_ROWS:
        means = r_mean(values.T)
        return means, np.sqrt(r_variance(values.T, means))
    # Measured from its first value, a constant variable has no spread at all.
    gaps = values - values[..., :1]
    shift = gaps.mean(axis=-1, keepdims=True)
    gaps -= shift
    squares = np.einsum("...i,...i->...", gaps, gaps)
    return values[..., 0] + shift[..., 0], np.sqrt(squares / (values.shape[-1] - 1))


def _known_moments(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`_moments` of the values that are not missing. A zero in their place changes no sum."""
    is_known = ~np.isnan(values)
    counts = is_known.sum(axis=1, keepdims=True)

    def total(terms: np.ndarray) -> np.ndarray:
        return extended_sum(np.where(is_known, terms, 0), axis=1)[:, None]

    first = total(values) / counts
    means = (first + total(values - first) / counts).astype(float)
    squares = total(np.subtract(values, means, dtype=EXTENDED) ** 2)
    return means[:, 0], np.sqrt((squares / (counts - 1).clip(0)).astype(float))[:, 0]


def cross_counts(homes: np.ndarray, codes: np.ndarray, shape: tuple[int, int]) -> np.ndarray:
    """Classes by levels, without the rows in which either is missing."""
    check_cells(shape[0] * shape[1], "a table of classes by levels", "Leave out id columns.")
    height, width = shape[0] + 1, shape[1] + 1
    cells = np.bincount((homes + 1) * width + codes + 1, minlength=height * width)
    return cells.reshape(height, width)[1:, 1:]


def smoothed(counts: np.ndarray, laplace: float, level_count: int) -> np.ndarray:
    return (counts + laplace) / (counts.sum(axis=1, keepdims=True) + laplace * level_count)


def posteriors(log_joint: np.ndarray) -> np.ndarray:
    """Rows by classes. R takes reciprocals, so a share under that of the largest double is 0."""
    weights = np.exp(log_joint - log_joint.max(axis=0))
    weights[weights < 1 / np.finfo(float).max] = 0
    return (weights / weights.sum(axis=0)).T
