"""Least squares with R's rank rule: columns are taken from left to right, never by size."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from operator import gt

import numpy as np

from rlike.loading import record
from rlike.numerics.threads import map_blocks, one_blas_thread

RANK_TOLERANCE = 1e-7
_BLOCK_CELLS = 2**17
_FEW_CELLS = 250
_CROSS_PRODUCTS_FROM_CELLS = 8000
# Cross products lose as many digits as the largest variance inflation has.
_HARMLESS_INFLATION = 1e3
_CURABLE_INFLATION = 1e9


@record
class Solution:
    column_count: int
    kept: np.ndarray
    """The columns that are not aliased."""
    factor: np.ndarray
    """The triangle of the kept columns, with the response as one more."""

    @property
    def rank(self) -> int:
        return len(self.kept)

    @property
    def triangle(self) -> np.ndarray:
        return self.factor[: self.rank, : self.rank]

    @property
    def effects(self) -> np.ndarray:
        """Squared, each is what its column takes off the residual sum of squares."""
        return self.factor[: self.rank, -1]

    @property
    def residual_sum_of_squares(self) -> float:
        return float(self.factor[-1, -1] ** 2) if len(self.factor) > self.rank else 0.0

    @cached_property
    def coefficients(self) -> np.ndarray:
        """One for each column, with zero for an aliased one."""
        from rlike.numerics.triangles import back_solved

        return self.spread(back_solved(self.triangle, self.effects), 0.0)

    @cached_property
    def inverse_triangle(self) -> np.ndarray:
        from rlike.numerics.triangles import inverted

        return inverted(self.triangle)

    @cached_property
    @one_blas_thread
    def unscaled_covariance(self) -> np.ndarray:
        return self.inverse_triangle @ self.inverse_triangle.T

    def spread(self, values: np.ndarray, gap: float = np.nan) -> np.ndarray:
        """Rows for the kept columns, among rows of `gap` for the aliased ones."""
        if self.rank == self.column_count:
            return values
        full = np.full((self.column_count, *values.shape[1:]), gap)
        full[self.kept] = values
        return full

    @one_blas_thread
    def whitened(self, x: np.ndarray) -> np.ndarray:
        """Rows of a design in the coordinates where the estimates have unit covariance."""
        return x @ self.spread(self.inverse_triangle, 0.0)


@one_blas_thread
def solve_least_squares(
    x: np.ndarray,
    y: np.ndarray,
    root_weights: np.ndarray | None = None,
    tolerance: float = RANK_TOLERANCE,
) -> Solution:
    return solution_of(joint_triangle(x, y, root_weights), tolerance)


def solution_of(joint: np.ndarray, tolerance: float = RANK_TOLERANCE) -> Solution:
    """Solves from the triangle of the design with the response beside it."""
    count = joint.shape[1] - 1
    limits = [tolerance * length for length in _column_lengths(joint[:, :count])]
    if len(joint) >= count and all(map(gt, map(abs, joint.diagonal().tolist()), limits)):
        return Solution(count, np.arange(count), joint)
    kept = independent_columns(joint[:, :count], limits)
    return Solution(count, kept, triangle_of(joint[:, [*kept, count]]))


def _column_lengths(matrix: np.ndarray) -> list[float]:
    """As `hypot` finds them, without overflow. It is quick only on a few numbers."""
    if matrix.size < _FEW_CELLS:
        return [math.hypot(*column) for column in matrix.T.tolist()]
    scales = np.abs(matrix).max(axis=0, initial=np.finfo(float).tiny)
    scaled = matrix / scales
    return (scales * np.sqrt(np.vecdot(scaled.T, scaled.T))).tolist()


def independent_columns(matrix: np.ndarray, limits: Sequence[float]) -> np.ndarray:
    """The columns whose part orthogonal to those already kept is longer than their limit."""
    basis = np.empty((min(matrix.shape), len(matrix)))
    kept: list[int] = []
    for at, column in enumerate(matrix.T):
        if len(kept) == len(basis):
            break
        spanned = basis[: len(kept)]
        for _ in range(2):  # the second pass removes what rounding left of the first
            column = column - (spanned @ column) @ spanned
        if (length := np.hypot.reduce(column)) > limits[at]:
            basis[len(kept)] = column / length
            kept.append(at)
    return np.array(kept, np.intp)


def triangle_of(matrix: np.ndarray) -> np.ndarray:
    """The R of Householder's QR."""
    from rlike.numerics.triangles import reflected

    return upper_part(reflected(matrix)[: matrix.shape[1]])


def upper_part(matrix: np.ndarray) -> np.ndarray:
    return matrix * _upper_mask(*matrix.shape) if matrix.size < 10_000 else np.triu(matrix)


@lru_cache(maxsize=64)
def _upper_mask(rows: int, columns: int) -> np.ndarray:
    return np.triu(np.ones((rows, columns)))


def joint_triangle(
    x: np.ndarray, y: np.ndarray, root_weights: np.ndarray | None = None
) -> np.ndarray:
    """The R of the QR of `[x y]`, weighted by row, from blocks of rows that fit the cache."""
    rows, width = len(x), x.shape[1] + 1
    height = _block_height(width)
    # Beside an intercept, the other columns can be centred at no cost, which gains digits.
    is_centred = root_weights is None and x.size > 0 and not np.count_nonzero(x[:, 0] != 1)
    centres = np.zeros(width)
    if is_centred:
        centres[1:-1], centres[-1] = x[:height, 1:].sum(axis=0), y[:height].sum()
        centres /= min(rows, height)

    def block(start: int) -> np.ndarray:
        span = slice(start, start + height)
        joint = np.empty((min(height, rows - start), width), order="F")
        if root_weights is None:
            np.subtract(x[span], centres[:-1], out=joint[:, :-1])
            np.subtract(y[span], centres[-1], out=joint[:, -1])
        else:
            np.multiply(x[span], root_weights[span, None], out=joint[:, :-1])
            np.multiply(y[span], root_weights[span], out=joint[:, -1])
        return joint

    is_tall = rows * width >= _CROSS_PRODUCTS_FROM_CELLS and rows >= 20 * width
    triangle = _blocks_triangle(block, range(0, rows, height), is_tall)
    if is_centred:
        triangle[0] += triangle[0, 0] * centres
    return triangle


def tall_triangle(
    matrix: np.ndarray, prepared: Callable[[np.ndarray], np.ndarray] = np.asarray
) -> np.ndarray:
    """The R of the QR of many rows, each block of them `prepared`, up to its own rows' signs."""
    height = _block_height(matrix.shape[1])
    starts = range(0, len(matrix), height)
    return _blocks_triangle(lambda start: prepared(matrix[start : start + height]), starts, True)


def _blocks_triangle(
    block: Callable[[int], np.ndarray], starts: range, is_tall: bool
) -> np.ndarray:
    """Tall problems go by cross products, where that costs no digit."""
    if is_tall:
        first, inflation = _cholesky_factor(block, starts)
        if inflation < _HARMLESS_INFLATION:
            return first
        if inflation < _CURABLE_INFLATION:
            # The first factor makes the columns nearly orthogonal, so a second loses nothing.
            whitener = np.linalg.inv(first)
            return _cholesky_factor(lambda start: block(start) @ whitener, starts)[0] @ first
    if len(starts) == 1:
        return triangle_of(block(0))
    return triangle_of(np.vstack(map_blocks(lambda start: triangle_of(block(start)), starts)))


def _block_height(width: int) -> int:
    return max(_BLOCK_CELLS // width, 4 * width)


def _cholesky_factor(block: Callable[[int], np.ndarray], starts: range) -> tuple[np.ndarray, float]:
    """The factor of the blocks' cross products, and the largest uncentred variance inflation."""

    def cross_products(start: int) -> np.ndarray:
        joint = block(start)
        with np.errstate(all="ignore"):
            return joint.T @ joint

    with np.errstate(all="ignore"):
        products = np.sum(map_blocks(cross_products, starts), axis=0)
        try:
            factor = np.linalg.cholesky(products).T
            inflations = (np.linalg.inv(factor) ** 2).sum(axis=1) * products.diagonal()
        except np.linalg.LinAlgError:
            return products, np.inf
    return factor, float(inflations.max())
