"""The compiled steps of EM. `columns` is the data transposed; `z` has a row for each component.

The rows go through in blocks that fit the processor's first cache.
"""

import numpy as np

from rlike.models.mclust.covariances import ROOT_EPSILON
from rlike.models.mclust.small_matrices import cholesky, invert_lower, set_diagonal
from rlike.numerics.compiled import INNER, inner_kernel, kernel_with
from rlike.numerics.elementary import LARGEST_EXPONENT, quick_exp, quick_log

vectorised = kernel_with(fastmath={"reassoc", "contract"})
"""For sums whose order is free: EM stops long before the last bits could show."""
vectorised_inner = kernel_with(fastmath={"reassoc", "contract"}, **INNER)

_BLOCK = 256
_LOG_TWO_PI = float(np.log(2 * np.pi))
# Below this a membership is 0, and not a subnormal number that slows every product.
_LEAST_LOGARITHM = -LARGEST_EXPONENT


@vectorised_inner
def _dot(first: np.ndarray, second: np.ndarray) -> float:
    total = 0.0
    for at in range(len(first)):
        total += first[at] * second[at]
    return total


@inner_kernel
def _centre_block(columns: np.ndarray, start: int, mean: np.ndarray, centred: np.ndarray) -> int:
    """Returns how many rows the block has."""
    length = min(_BLOCK, columns.shape[1] - start)
    for column in range(len(columns)):
        source, centre = columns[column, start:], mean[column]
        for at in range(length):
            centred[column, at] = source[at] - centre
    return length


@vectorised
def fit_moments(
    columns: np.ndarray,
    z: np.ndarray,
    is_diagonal: bool,
    sizes: np.ndarray,
    means: np.ndarray,
    scatters: np.ndarray,
) -> bool:
    """Each component's total membership, mean and scatter matrix. False if one has emptied."""
    width, rows = columns.shape
    centred, weighted = np.empty((width, _BLOCK)), np.empty(_BLOCK)
    for component in range(len(z)):
        weights, scatter, size = z[component], scatters[component], 0.0
        for at in range(rows):
            size += weights[at]
        if not size > ROOT_EPSILON:
            return False
        sizes[component] = size
        for column in range(width):
            means[component, column] = _dot(weights, columns[column]) / size
        set_diagonal(scatter, 0.0)
        for start in range(0, rows, _BLOCK):
            length, shares = (
                _centre_block(columns, start, means[component], centred),
                weights[start:],
            )
            for first in range(width):
                for at in range(length):
                    weighted[at] = shares[at] * centred[first, at]
                for second in range(first, first + 1 if is_diagonal else width):
                    total = 0.0
                    for at in range(length):
                        total += weighted[at] * centred[second, at]
                    scatter[first, second] = scatter[second, first] = scatter[first, second] + total
    return True


def fit_memberships(
    columns: np.ndarray, shares: np.ndarray, means: np.ndarray, sigmas: np.ndarray, z: np.ndarray
) -> float:
    """The E-step: fills `z` and returns the log-likelihood, or NaN for a singular covariance."""
    return _normalise(z) if _set_log_densities(columns, shares, means, sigmas, z) else np.nan


@vectorised
def _set_log_densities(
    columns: np.ndarray, shares: np.ndarray, means: np.ndarray, sigmas: np.ndarray, z: np.ndarray
) -> bool:
    width, rows = columns.shape
    lower, whitener = np.empty((width, width)), np.empty((width, width))
    centred, whitened = np.empty((width, _BLOCK)), np.empty(_BLOCK)
    for component in range(len(z)):
        log_determinant = cholesky(sigmas[component], lower)
        if log_determinant == -np.inf:
            return False
        invert_lower(lower, whitener)
        z[component].fill(np.log(shares[component]) - (log_determinant + width * _LOG_TWO_PI) / 2)
        for start in range(0, rows, _BLOCK):
            length, logs = (
                _centre_block(columns, start, means[component], centred),
                z[component, start:],
            )
            for axis in range(width):
                factor = whitener[axis, axis]
                for at in range(length):
                    whitened[at] = factor * centred[axis, at]
                for column in range(axis):
                    factor = whitener[axis, column]
                    if factor != 0:
                        for at in range(length):
                            whitened[at] += factor * centred[column, at]
                for at in range(length):
                    logs[at] -= 0.5 * whitened[at] * whitened[at]
    return True


@vectorised
def _normalise(z: np.ndarray) -> float:
    """Turns log densities into memberships, and returns the log-likelihood."""
    count, rows = z.shape
    peaks, totals, likelihood = np.empty(_BLOCK), np.empty(_BLOCK), 0.0
    for start in range(0, rows, _BLOCK):
        length = min(_BLOCK, rows - start)
        peaks.fill(-np.inf)
        totals.fill(0.0)
        for component in range(count):
            block = z[component, start:]
            for at in range(length):
                peaks[at] = block[at] if block[at] > peaks[at] else peaks[at]
        for component in range(count):
            block = z[component, start:]
            for at in range(length):
                gap = block[at] - peaks[at]
                block[at] = 0.0 if gap < _LEAST_LOGARITHM else quick_exp(gap)
                totals[at] += block[at]
        for at in range(length):
            total = totals[at]
            likelihood += peaks[at] + quick_log(total) if total >= 1 else np.nan
            totals[at] = 1 / total
        for component in range(count):
            block = z[component, start:]
            for at in range(length):
                block[at] *= totals[at]
    return likelihood
