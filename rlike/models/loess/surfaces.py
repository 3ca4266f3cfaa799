"""A loess surface is linear in y. It is fitted at every point, or at vertices and interpolated."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from rlike.errors import RlikeError, warn
from rlike.models.loess.cells import Cells
from rlike.numerics.limits import check_cells

_BLOCK_CELLS = 500_000


@dataclass(repr=False, eq=False)
class Neighbourhoods:
    """How each local polynomial is fitted. `x` has a row for each predictor."""

    x: np.ndarray
    span: float
    degree: int
    parametric: np.ndarray
    drop_square: np.ndarray

    @property
    def size(self) -> int:
        count = self.x.shape[1]
        return int(min(count, count * self.span + 1e-5))

    def factors(self) -> np.ndarray:
        axes = range(len(self.x))
        products = combinations_with_replacement(axes, 2) if self.degree == 2 else ()
        kept = [(i, j) for i, j in products if i != j or not self.drop_square[i]]
        return np.array([(-1, -1), *((axis, -1) for axis in axes if self.degree), *kept])

    def operator(
        self, centres: np.ndarray, weights: np.ndarray, parts: int, warns: bool = False
    ) -> np.ndarray:
        """For each centre, the weights on y of its value and then, up to `parts`, its slopes."""
        from rlike.models.loess.kernels import local_fits, squared_distances

        count = self.x.shape[1]
        check_cells(len(centres) * parts * count, "loess's smoother", "Use a larger span.")
        operator, factors = np.zeros((len(centres), parts, count)), self.factors()
        conditions, radii = np.empty((2, len(centres)))
        for block in blocks(len(centres), count):
            near = centres[block]
            distances = squared_distances(self.x, near, self.parametric)
            radii[block] = np.partition(distances, self.size - 1)[:, self.size - 1]
            radii[block] *= max(1, self.span)
            conditions[block] = local_fits(
                self.x, weights, near, distances, radii[block], factors, operator[block]
            )
        _report(centres, radii, conditions, warns)
        return operator


def blocks(count: int, width: int) -> Iterator[slice]:
    step = 1 + _BLOCK_CELLS // width
    return (slice(first, first + step) for first in range(0, count, step))


def _report(centres: np.ndarray, radii: np.ndarray, conditions: np.ndarray, warns: bool) -> None:
    from rlike.models.loess.kernels import SINGULAR

    if np.count_nonzero(radii) < len(radii):
        raise RlikeError("zero-width neighborhood. make span bigger")
    if np.count_nonzero(np.isnan(conditions)):
        raise RlikeError("all data on boundary of neighborhood. make span bigger")
    singular = (conditions <= SINGULAR).nonzero()[0]
    if warns and len(singular):
        first = singular[0]
        warn(f"pseudoinverse used at {' '.join(f'{value:.5g}' for value in centres[first])}")
        warn(f"neighborhood radius {np.sqrt(radii[first]):.5g}")
        warn(f"reciprocal condition number  {conditions[first]:.5g}")
        if len(singular) > 1:
            warn(f"There are other near singularities as well. {radii[singular[1]]:.5g}")


class Direct:
    """A local fit at each point asked for. Points are rows, here and in `Interpolated`."""

    def __init__(self, local: Neighbourhoods, weights: np.ndarray, y: np.ndarray) -> None:
        self.local, self.weights, self.y = local, weights, y

    def matrix(self, points: np.ndarray, warns: bool = False) -> np.ndarray:
        """The smoother: a row of weights on y for each point."""
        return self.local.operator(points, self.weights, 1, warns)[:, 0]

    def _by_blocks(self, points: np.ndarray) -> Iterator[tuple[slice, np.ndarray]]:
        return ((block, self.matrix(points[block])) for block in blocks(len(points), len(self.y)))

    def values(self, points: np.ndarray) -> np.ndarray:
        return np.concatenate([rows @ self.y for _, rows in self._by_blocks(points)])

    def own_values(self, points: np.ndarray) -> tuple[np.ndarray, float]:
        """The values at the fit's own points, and the trace of the smoother."""
        values, trace = np.empty(len(points)), 0.0
        for block in blocks(len(points), len(self.y)):
            rows = self.matrix(points[block], warns=not block.start)
            values[block], trace = rows @ self.y, trace + np.trace(rows, block.start)
        return values, trace

    def variances(self, points: np.ndarray, own_variances: np.ndarray) -> np.ndarray:
        return np.concatenate([rows**2 @ own_variances for _, rows in self._by_blocks(points)])


class Interpolated:
    """Local fits at the vertices of `cells`, blended between them."""

    def __init__(
        self, local: Neighbourhoods, weights: np.ndarray, y: np.ndarray, cells: Cells
    ) -> None:
        self.local, self.weights, self.y, self.cells = local, weights, y, cells
        self.at_vertices = np.empty((0, 0))

    def _operator(self, warns: bool = False) -> np.ndarray:
        """Made anew when needed: it is many times the size of the data."""
        operator = self.local.operator(
            self.cells.vertices, self.weights, len(self.local.x) + 1, warns
        )
        self.at_vertices = np.einsum("ijk,k", operator, self.y)
        return operator

    def _blending(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        from rlike.models.loess.kernels import blending

        return blending(*self.cells, points)

    def _dense_blending(self, points: np.ndarray) -> np.ndarray:
        used, weights = self._blending(points)
        count, parts = self.at_vertices.shape
        places = (used + count * np.arange(len(points))[:, None])[:, :, None] * parts
        flat = (places + np.arange(parts)).ravel()
        return np.bincount(flat, weights.ravel(), len(points) * count * parts).reshape(
            len(points), -1
        )

    def matrix(self, points: np.ndarray) -> np.ndarray:
        operator = self._operator().reshape(-1, len(self.y))
        return self._dense_blending(points) @ operator

    def values(self, points: np.ndarray) -> np.ndarray:
        if not self.at_vertices.size:
            self._operator()
        used, weights = self._blending(points)
        return np.einsum("ijk,ijk->i", weights, self.at_vertices.take(used, axis=0))

    def own_values(self, points: np.ndarray) -> tuple[np.ndarray, float]:
        operator, (used, weights) = self._operator(warns=True), self._blending(points)
        own = operator[used, :, np.arange(len(points))[:, None]]
        values = np.einsum("ijk,ijk->i", weights, self.at_vertices.take(used, axis=0))
        return values, float(np.einsum("ijk,ijk", weights, own))

    def variances(self, points: np.ndarray, own_variances: np.ndarray) -> np.ndarray:
        scaled = self._operator().reshape(-1, len(self.y)) * np.sqrt(own_variances)
        covariance = scaled @ scaled.T
        rows = (self._dense_blending(points[block]) for block in blocks(len(points), len(scaled)))
        return np.concatenate([((each @ covariance) * each).sum(axis=1) for each in rows])
