"""Components and their regressions, on bare arrays. A stack of problems is solved at once.

Both methods see the data only through its cross-products, so a triangle can stand in for the rows.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rlike.loading import record
from rlike.numerics.least_squares import joint_triangle
from rlike.numerics.threads import one_blas_thread

_EPSILON = float(np.finfo(float).eps)
_TINY = float(np.finfo(float).tiny)
_LEAST_SHARE = 1e-4
_FLAT = 1e-13


class Components(NamedTuple):
    """Each array is by problem, component and variable."""

    projection: np.ndarray
    loadings: np.ndarray
    weights: np.ndarray
    y_loadings: np.ndarray
    score_squares: np.ndarray
    """By problem and component: the scores' sum of squares."""

    @property
    def increments(self) -> np.ndarray:
        """What each component adds to the coefficients: by problem, component, column, response."""
        return self.projection[..., None] * self.y_loadings[:, :, None]


@record
class Reduced:
    """A stack of samples of `[x y]`, each as its means and the triangle of its centred rows.

    Wide samples keep those rows themselves, since their triangles would be no smaller.
    """

    triangles: np.ndarray
    means: np.ndarray
    counts: np.ndarray
    width: int
    """The number of columns of x."""

    @classmethod
    def of(cls, joint: np.ndarray, width: int, left_out: Sequence[np.ndarray]) -> "Reduced":
        """One sample for each set of rows to leave out."""
        triangles = np.zeros((len(left_out), min(joint.shape), joint.shape[1]))
        means, counts = np.empty((len(left_out), joint.shape[1])), np.empty(len(left_out))
        for at, rows in enumerate(left_out):
            kept = np.ones(len(joint), bool)
            kept[rows] = False
            sample = joint.T.compress(kept, axis=1).T
            means[at], counts[at] = sample.sum(axis=0) / len(sample), len(sample)
            sample -= means[at]
            is_tall = len(joint) > joint.shape[1]
            triangle = joint_triangle(sample[:, :-1], sample[:, -1]) if is_tall else sample
            triangles[at, : len(triangle)] = triangle
        return cls(triangles, means, counts, width)

    @property
    def deviations(self) -> np.ndarray:
        """The standard deviations; exactly 0 where rounding alone is left."""
        squares = np.einsum("kij,kij->kj", self.triangles, self.triangles)
        spread = np.sqrt(squares / (self.counts[:, None] - 1))
        return np.where(spread > _FLAT * np.abs(self.means), spread, 0)

    def stand_ins(self, centre: bool, scales: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Few rows with the cross-products of the scaled x, and of y."""
        rows = self.triangles
        if not centre:
            means = self.means * np.sqrt(self.counts)[:, None]
            rows = np.concatenate([rows, means[:, None]], axis=1)
        return rows[..., : self.width] / scales[:, None], rows[..., self.width :]

    def squared_errors(self, intercepts: np.ndarray, slopes: np.ndarray) -> np.ndarray:
        """Over the first sample's rows, for models whose slopes end in column and response."""
        triangle, means, width = self.triangles[0], self.means[0], self.width
        about_mean = ((triangle[:, width:] - triangle[:, :width] @ slopes) ** 2).sum(axis=-2)
        biases = means[width:] - intercepts - means[:width] @ slopes
        return about_mean + self.counts[0] * biases**2


@one_blas_thread
def principal_components(
    x: np.ndarray, y: np.ndarray, count: int, svd: list[np.ndarray] | None = None
) -> Components:
    left, lengths, axes = svd or _leading_svd(x, count)
    lengths, axes = lengths[:, :count], axes[:, :count]
    real = lengths > lengths[:, :1] * _EPSILON * max(x.shape[1:])
    y_loadings = left[:, :, :count].mT @ y / np.where(real, lengths, np.inf)[..., None]
    return Components(axes, axes, axes, y_loadings, lengths**2)


def _leading_svd(x: np.ndarray, count: int) -> Sequence[np.ndarray]:
    """With any signs. Wide rows go by their products, if that costs no printed digit."""
    if x.shape[1] < x.shape[2]:
        squares, left = (part[..., ::-1][..., :count] for part in np.linalg.eigh(x @ x.mT))
        if (squares[:, -1] > _LEAST_SHARE * squares[:, 0]).all():
            lengths = np.sqrt(squares)
            return left, lengths, np.ascontiguousarray(left.mT / lengths[..., None]) @ x
    return np.linalg.svd(x, full_matrices=False)


def partial_least_squares(x: np.ndarray, y: np.ndarray, count: int) -> Components:
    """The kernel algorithm of Dayal and MacGregor (1997), which deflates only x'y."""
    projection, loadings, weights = np.zeros((3, len(x), count, x.shape[2]))
    y_loadings, squares = np.zeros((len(x), count, y.shape[2])), np.zeros((len(x), count, 1))
    shared, by_column, loading_columns = y.mT @ x, x.mT, loadings.mT
    noise = np.einsum("kij,kij->k", x, x)[:, None, None] * (_EPSILON * max(x.shape[1:])) ** 2
    # Each step writes into its own row of every result.
    results = weights, projection, loadings, y_loadings, squares
    rows = zip(*(each[:, :, None].swapaxes(0, 1) for each in results))
    for weight, direction, loading, y_loading, square in rows:
        leading = shared if y.shape[2] == 1 else np.array([_leading(each) for each in shared])
        np.divide(leading, np.sqrt(leading @ leading.mT) + _TINY, out=weight)
        score = (
            np.subtract(weight, weight @ loading_columns @ projection, out=direction) @ by_column
        )
        # Past the rank of x, a component is rounding error and must change nothing.
        divisor = np.where(np.matmul(score, score.mT, out=square) > noise, square, np.inf)
        np.divide(score @ x, divisor, out=loading)
        explained = shared @ direction.mT
        np.divide(explained.mT, divisor, out=y_loading)
        shared -= explained * loading
    return Components(projection, loadings, weights, y_loadings, squares[..., 0])


def _leading(shared: np.ndarray) -> np.ndarray:
    """The direction in x that shares most with several responses, with the sign that R gives it."""
    from scipy.linalg import eigh

    if len(shared) < shared.shape[1]:
        return eigh(shared @ shared.T, driver="evr")[1][:, -1:].T @ shared
    return eigh(shared.T @ shared, driver="evr")[1][:, -1:].T


SOLVERS = {"svdpc": principal_components, "kernelpls": partial_least_squares}


@record
class Method:
    name: str
    count: int
    centre: bool
    scale: bool | np.ndarray
    """Whether each sample's own standard deviations divide its columns, or what does."""

    def scales(self, samples: Reduced) -> np.ndarray:
        if self.scale is True:
            return samples.deviations[:, : samples.width]
        given = 1.0 if self.scale is False else self.scale
        return np.broadcast_to(given, (len(samples.counts), samples.width))

    def origins(self, samples: Reduced) -> np.ndarray:
        return samples.means * self.centre


class Regressions(NamedTuple):
    """By sample and number of components; the coefficients are on the data's own scale."""

    components: Components
    intercepts: np.ndarray
    slopes: np.ndarray


def regress(samples: Reduced, method: Method) -> Regressions:
    scales, origins, width = method.scales(samples), method.origins(samples), samples.width
    components = SOLVERS[method.name](*samples.stand_ins(method.centre, scales), method.count)
    slopes = components.increments.cumsum(axis=1) / scales[:, None, :, None]
    intercepts = origins[:, None, width:] - (origins[:, None, None, :width] @ slopes)[:, :, 0]
    return Regressions(components, intercepts, slopes)


@one_blas_thread
def predictions(x: np.ndarray, intercepts: np.ndarray, slopes: np.ndarray) -> np.ndarray:
    """By row, response and model, from coefficients by model, column and response."""
    models, width, responses = slopes.shape
    with np.errstate(all="ignore"):
        products = x @ slopes.transpose(1, 2, 0).reshape(width, -1)
    return products.reshape(len(x), responses, models) + intercepts.T
