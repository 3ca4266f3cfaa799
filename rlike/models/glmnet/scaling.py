"""Puts some rows of a sample on the solver's scale: as columns, or as their cross-products."""

from typing import NamedTuple

import numpy as np

from rlike.errors import RlikeError
from rlike.loading import record
from rlike.models.glmnet.descent import ANY_ORDER
from rlike.models.glmnet.problem import Sample, Settings
from rlike.numerics.compiled import inner_kernel, kernel_with

_BLOCK_ROWS = 2048
_VECTOR_WIDTH = 32
_MOST_CANCELLATION = 1e-4


class Scaled(NamedTuple):
    """`columns` is as `Descent` holds it. The arrays that follow have an entry for each column."""

    columns: np.ndarray
    centres: np.ndarray
    scales: np.ndarray
    curvatures: np.ndarray
    """The weighted mean square of the scaled column; 0 if the column is constant."""
    lengths: np.ndarray


class Response(NamedTuple):
    """A gaussian response, as the first residuals of a `Descent`."""

    residuals: np.ndarray
    centre: float
    scale: float


def scale_columns(
    by_column: np.ndarray, rows: np.ndarray, weights: np.ndarray, settings: Settings
) -> Scaled:
    """`by_column` is x transposed, and `weights` are those of `rows`, with a sum of 1.

    Gaussian columns take in the roots of the weights, which the descent can then ignore.
    """
    width = len(by_column)
    scaled = Scaled(np.empty((width + 1, len(rows))), *np.zeros((4, width)))
    roots = np.sqrt(weights) if settings.family == "gaussian" else np.ones(len(rows))
    positions = rows.astype(np.uintp)
    _fill(scaled, by_column, positions, weights, roots, settings.intercept, settings.standardize)
    scaled.columns[width] = 1
    return scaled


@kernel_with(fastmath=ANY_ORDER)
def _fill(
    scaled: Scaled,
    by_column: np.ndarray,
    rows: np.ndarray,
    weights: np.ndarray,
    roots: np.ndarray,
    intercept: bool,
    standardize: bool,
) -> None:
    columns = scaled.columns
    for j in range(len(by_column)):
        for i in range(len(rows)):
            columns[j, i] = by_column[j, rows[i]]
        first, mean, variance, length = columns[j, 0], 0.0, 0.0, 0.0
        # Measured from its first value, a constant column has a variance of exactly 0.
        for i in range(len(rows)):
            mean += weights[i] * (columns[j, i] - first)
        if mean != 0 or _varies(columns, j):
            mean += first
            for i in range(len(rows)):
                variance += weights[i] * (columns[j, i] - mean) ** 2
        centre = mean if intercept else 0.0
        scale = np.sqrt(variance) if standardize and variance > 0 else 1.0
        inverse = 1 / scale
        for i in range(len(rows)):
            columns[j, i] = (columns[j, i] - centre) * inverse * roots[i]
            length += columns[j, i] ** 2
        scaled.centres[j], scaled.scales[j], scaled.lengths[j] = centre, scale, np.sqrt(length)
        if variance > 0:
            scaled.curvatures[j] = (variance + (mean - centre) ** 2) * inverse**2


@inner_kernel
def _varies(columns: np.ndarray, j: int) -> bool:
    at = 1
    while at < columns.shape[1] and columns[j, at] == columns[j, 0]:
        at += 1
    return at < columns.shape[1]


def scale_response(y: np.ndarray, weights: np.ndarray, intercept: bool) -> Response:
    _check_varies(y, intercept)
    centre = float(weights @ y) if intercept else 0.0
    residuals = np.sqrt(weights) * (y - centre)
    scale = float(np.sqrt(residuals @ residuals))
    return Response(residuals[None] / scale, centre, scale)


def response_mean(y: np.ndarray, weights: np.ndarray) -> float:
    """The null model's intercept to R's last bit, for a mean such as 20.090625 prints on a tie.

    R adds in four interleaved sums, then pairs them up.
    """
    terms = y * (weights / weights.sum())
    whole = len(terms) - len(terms) % 4
    pair = terms[:whole].reshape(-1, 4).sum(axis=0).reshape(2, 2).sum(axis=0)
    if len(terms) - whole >= 2:
        pair += terms[whole : whole + 2]
    return float(pair[0] + pair[1] + terms[-1] * (len(terms) % 2))


def _check_varies(y: np.ndarray, intercept: bool) -> None:
    if (y == (y[0] if intercept else 0)).all():
        raise RlikeError("y is constant; gaussian glmnet fails at standardization step")


@record
class Products:
    """Weighted cross-products of x, y and a column of ones, taken about a point near their means.

    Those of the folds add up to the whole sample's, so cross-validation reads the data once.
    """

    sample: Sample
    y: np.ndarray
    origin: np.ndarray

    @classmethod
    def about_means(cls, sample: Sample, rows: np.ndarray | None = None) -> "Products":
        y = sample.y_less_offset
        x, at = (sample.x, slice(None)) if rows is None else (sample.x_at(rows), rows)
        shares = sample.weights[at] / sample.weights[at].sum()
        return cls(sample, y, np.append(shares @ x, shares @ y[at]))

    @np.errstate(all="ignore")
    def of(self, rows: np.ndarray) -> np.ndarray:
        width = len(self.origin) + 1
        total = np.zeros((width, width))
        for start in range(0, len(rows), _BLOCK_ROWS):
            some = rows[start : start + _BLOCK_ROWS]
            x, weights = self.sample.x_at(some), self.sample.weights[some]
            block = np.empty_like(x, shape=(len(some), width))
            np.subtract(x, self.origin[:-1], out=block[:, :-2])
            block[:, -2], block[:, -1] = self.y[some] - self.origin[-1], 1
            if (weights != 1).any():
                block *= np.sqrt(weights)[:, None]
            total += block.T @ block
        return total

    def scaled(
        self, sums: np.ndarray, whole: np.ndarray | None, rows: np.ndarray, settings: Settings
    ) -> tuple[Scaled, Response]:
        """`sums` are the products of `rows`, perhaps left over from `whole` by subtraction."""
        shifts = sums[-1, :-1] / sums[-1, -1]
        moments = sums[:-1, :-1] / sums[-1, -1] - shifts[:, None] * shifts
        variances = moments.diagonal().copy()
        before = (sums if whole is None else whole).diagonal()[:-1] / sums[-1, -1]
        # Where little is left of a variance, only the data can tell whether it is 0.
        for j in (variances <= _MOST_CANCELLATION * before).nonzero()[0]:
            values = self.y[rows] if j == len(shifts) - 1 else self.sample.x[rows, j]
            if j == len(shifts) - 1:
                _check_varies(values, settings.intercept)
            if (values == values[0]).all():
                variances[j] = 0
            elif whole is not None:
                afresh = Products.about_means(self.sample, rows)
                return afresh.scaled(afresh.of(rows), None, rows, settings)
        means = self.origin + shifts
        if not settings.intercept:
            moments += means[:, None] * means
            means = np.zeros(len(means))
        return _from_moments(moments, means, variances, settings.standardize)


def _from_moments(
    moments: np.ndarray, centres: np.ndarray, variances: np.ndarray, standardize: bool
) -> tuple[Scaled, Response]:
    width, varies = len(centres) - 1, variances > 0
    scales = np.sqrt(np.where(varies & standardize, variances, 1))
    scales[-1] = np.sqrt(moments[-1, -1])
    # Rows are padded to whole SIMD vectors. The last holds the products with y: the gradients.
    padded = np.zeros((width + 1, -(-width // _VECTOR_WIDTH) * _VECTOR_WIDTH))
    np.divide(moments[:, :-1], scales[:, None] * scales[:-1], out=padded[:, :width])
    curvatures = padded.diagonal()[:width] * varies[:-1]
    scaled = Scaled(padded, centres[:-1], scales[:-1], curvatures, curvatures)
    return scaled, Response(padded[width:].copy(), float(centres[-1]), float(scales[-1]))
