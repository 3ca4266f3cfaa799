"""How well each group explains each row: log densities up to a constant, groups by rows.

The leave-one-out forms are rank-one downdates of the covariance, so nothing is fitted again.
"""

import numpy as np

from rlike.errors import warn
from rlike.models.discriminant.solver import Sample
from rlike.numerics.threads import map_row_blocks

_MOST_CENTRED_CELLS = 100_000
_HARMLESS_SHIFT = 1e3
_LEAST_VOLUME = 1e-10


def normalised(log_densities: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """The posterior probabilities, rows by groups. It overwrites `log_densities`."""
    log_densities += np.log(prior)[:, None]
    log_densities -= np.maximum.reduce(log_densities)
    weights = np.exp(log_densities, out=log_densities)
    weights /= np.add.reduce(weights)
    return weights.T


def projected(x: np.ndarray, centre: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """`(x - centre) @ axes`, transposed."""
    scores = np.empty((axes.shape[1], len(x)))
    if x.size < _MOST_CENTRED_CELLS or (np.abs(centre) @ np.abs(axes)).max() > _HARMLESS_SHIFT:
        map_row_blocks(lambda rows: np.matmul(axes.T, (x[rows] - centre).T, out=scores[:, rows]), x)
        return scores
    # Centring the scores instead spares a pass, and so small a shift costs no printed digit.
    map_row_blocks(lambda rows: np.matmul(axes.T, x[rows].T, out=scores[:, rows]), x)
    return np.subtract(scores, (centre @ axes)[:, None], out=scores)


def _squared_lengths(columns: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->j", columns, columns)


def linear(scores: np.ndarray, centres: np.ndarray, counts: np.ndarray, method: str) -> np.ndarray:
    """From the rows' scores and the groups' centres on the discriminants, both as columns."""
    plug_in = centres.T @ scores
    plug_in -= _squared_lengths(centres)[:, None] / 2
    if method == "plug-in":
        return plug_in
    freedom, width = counts.sum() - len(counts), len(centres)
    return (freedom - width - 1) / freedom * plug_in - width / counts[:, None]


def linear_predictive(
    scores: np.ndarray, centres: np.ndarray, counts: np.ndarray, width: int
) -> np.ndarray:
    """Student's t densities."""
    total, shrinkage = counts.sum(), (counts / (counts + 1))[:, None]
    freedom = total - len(counts)
    # R moves the scores to the maximum-likelihood scale, but not the centres.
    scores = scores * np.sqrt(total / freedom)
    distances = np.array([_squared_lengths(scores - centre[:, None]) for centre in centres.T])
    return (width * np.log(shrinkage) - (freedom + 1) * np.log1p(distances * shrinkage / total)) / 2


def linear_left_out(
    sample: Sample, residuals: np.ndarray, means: np.ndarray, whitener: np.ndarray, freedom: int
) -> np.ndarray:
    """A row's gap from a centre is its residual, plus the step from there to its own centre."""
    homes, rows = sample.homes, np.arange(len(sample.homes))
    scores, centres = whitener.T @ residuals.T, (means - means[0]) @ whitener
    gram = centres @ centres.T
    apart = gram.diagonal() - gram + (gram.diagonal()[:, None] - gram)
    own, stretch = _squared_lengths(scores), (sample.counts / (sample.counts - 1))[homes]
    gain = stretch / (freedom - stretch * own)
    products = centres @ scores
    along = np.subtract(products[homes, rows] + own, products, out=products)
    distances = (gain * along + 2) * along + apart.take(homes, axis=1) - own
    distances[homes, rows] = freedom * stretch * gain * own
    distances *= (1 - freedom) / freedom / 2
    return distances


def group_distances(x: np.ndarray, means: np.ndarray, whiteners: np.ndarray) -> np.ndarray:
    """Squared Mahalanobis distances, each in its group's own covariance."""
    distances = np.empty((len(means), len(x)))

    def measure(rows: slice) -> None:
        scores = whiteners.mT @ (np.ascontiguousarray(x[rows].T) - means[:, :, None])
        np.einsum("gij,gij->gj", scores, scores, out=distances[:, rows])

    map_row_blocks(measure, x, copies=len(means))
    return distances


def quadratic(
    distances: np.ndarray, log_volumes: np.ndarray, counts: np.ndarray, width: int, method: str
) -> np.ndarray:
    """`log_volumes` are the logarithms of the covariances' determinants."""
    sizes, log_volumes = counts[:, None], log_volumes[:, None]
    if method == "predictive":
        distances = width * np.log1p(sizes) + sizes * np.log1p(distances / (sizes + 1))
    elif method == "debiased":
        from scipy.special import digamma

        # The theory has a term for each variable, but R takes one for each group.
        halves = (sizes - np.arange(1, len(counts) + 1)) / 2
        bias = width * np.log((sizes - 1) / 2) - digamma(halves).sum(axis=1, keepdims=True)
        if (halves <= 0).any():  # A pole of digamma, where SciPy may give -Inf.
            warn('NaNs produced: "debiased" needs more rows in each group than there are groups')
            bias[:] = np.nan
        distances = (sizes - width) / (sizes - 1) * distances + bias - width / sizes
    return (distances + log_volumes) / -2


def quadratic_left_out(
    distances: np.ndarray, log_volumes: np.ndarray, sample: Sample, freedoms: np.ndarray
) -> np.ndarray:
    homes, rows = sample.homes, np.arange(len(sample.homes))
    own, sizes, freedom = distances[homes, rows], sample.counts[homes], freedoms[homes]
    stretch, shrinkage = sizes / (sizes - 1), (freedom - 1) / freedom
    volume = np.maximum(1 - stretch * own / freedom, _LEAST_VOLUME)
    distances[homes, rows] = (
        stretch**2 * shrinkage * own / volume
        + np.log(volume)
        - sample.x.shape[1] * np.log(shrinkage)
    )
    return (distances + log_volumes[:, None]) / -2
