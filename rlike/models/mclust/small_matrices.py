"""Compiled algebra for matrices so small that a call to LAPACK would cost more than the work."""

import numpy as np

from rlike.numerics.compiled import inner_kernel

_MOST_SWEEPS = 60
_ORTHOGONAL = 1e-15
_NEARLY_ORTHOGONAL = 1e-9
_NEGLIGIBLE = 1e-36
# A pivot this small beside its diagonal entry is what rounding leaves of zero.
_LOST_PIVOT = 1e-14


@inner_kernel
def set_diagonal(matrix: np.ndarray, value: float) -> None:
    """Makes `matrix` this multiple of the identity."""
    for row in range(len(matrix)):
        for column in range(matrix.shape[1]):
            matrix[row, column] = 0.0
        matrix[row, row] = value


@inner_kernel
def add_multiple(matrix: np.ndarray, factor: float, total: np.ndarray) -> None:
    for row in range(len(matrix)):
        for column in range(matrix.shape[1]):
            total[row, column] += factor * matrix[row, column]


@inner_kernel
def times_transposed(left: np.ndarray, right: np.ndarray, product: np.ndarray) -> None:
    for row in range(len(left)):
        for column in range(len(right)):
            total = 0.0
            for at in range(left.shape[1]):
                total += left[row, at] * right[column, at]
            product[row, column] = total


@inner_kernel
def sum_outer_products(
    left: np.ndarray, weights: np.ndarray, right: np.ndarray, total: np.ndarray
) -> None:
    """Sets `total` to the weighted sum of the outer products of the rows of both matrices."""
    size = len(total)
    set_diagonal(total, 0.0)
    for at in range(size):
        for row in range(size):
            factor = weights[at] * left[at, row]
            if factor != 0:
                for column in range(size):
                    total[row, column] += factor * right[at, column]


@inner_kernel
def _leading_zeros(matrix: np.ndarray, row: int) -> int:
    """The row's place if all before its diagonal is zero, or else 0. Wide models are diagonal."""
    others = 0
    for column in range(row):
        others += matrix[row, column] != 0
    return 0 if others else row


@inner_kernel
def cholesky(matrix: np.ndarray, lower: np.ndarray) -> float:
    """Fills the triangle of `lower`, and returns the log determinant; -inf if it is singular."""
    logarithm, product = 0.0, 1.0
    for row in range(len(matrix)):
        first = _leading_zeros(matrix, row)
        for column in range(first):
            lower[row, column] = 0.0
        for column in range(first, row + 1):
            left = matrix[row, column]
            for at in range(first, column):
                left -= lower[row, at] * lower[column, at]
            if column < row:
                lower[row, column] = left / lower[column, column]
            elif left > _LOST_PIVOT * matrix[row, row]:
                lower[row, row] = np.sqrt(left)
                product *= left
            else:
                return -np.inf
        if not 1e-100 < product < 1e100:
            logarithm, product = logarithm + np.log(product), 1.0
    return logarithm + np.log(product)


@inner_kernel
def invert_lower(lower: np.ndarray, inverse: np.ndarray) -> None:
    set_diagonal(inverse, 1.0)
    for row in range(len(lower)):
        for column in range(_leading_zeros(lower, row), row + 1):
            left = inverse[row, column]
            for at in range(column, row):
                left -= lower[row, at] * inverse[at, column]
            inverse[row, column] = left / lower[row, row]


@inner_kernel
def singular_vectors(
    matrix: np.ndarray, right: np.ndarray, left: np.ndarray, lengths: np.ndarray
) -> None:
    """The SVD by one-sided Jacobi rotations, in no order. Vectors are rows.

    `right` comes in as an orthogonal guess; a good one, such as the last answer, leaves one or two
    sweeps. `left` is not normalised: its rows have the singular values as their `lengths`.
    """
    size = len(matrix)
    times_transposed(right, matrix, left)
    negligible = _NEGLIGIBLE * _measure_rows(left, lengths)
    for _ in range(_MOST_SWEEPS):
        is_settled = True
        for first in range(size - 1):
            for second in range(first + 1, size):
                own = other = shared = 0.0
                for at in range(size):
                    own += left[first, at] * left[first, at]
                    other += left[second, at] * left[second, at]
                    shared += left[first, at] * left[second, at]
                scale = np.sqrt(own) * np.sqrt(other)
                if not abs(shared) > _ORTHOGONAL * scale or min(own, other) <= negligible:
                    continue
                is_settled &= abs(shared) < _NEARLY_ORTHOGONAL * scale
                ratio = (other - own) / (2 * shared)
                tangent = np.copysign(1.0, ratio) / (abs(ratio) + np.sqrt(1 + ratio * ratio))
                cosine = 1 / np.sqrt(1 + tangent * tangent)
                sine = cosine * tangent
                for at in range(size):
                    a, b = left[first, at], left[second, at]
                    left[first, at], left[second, at] = cosine * a - sine * b, sine * a + cosine * b
                    a, b = right[first, at], right[second, at]
                    right[first, at] = cosine * a - sine * b
                    right[second, at] = sine * a + cosine * b
        if is_settled:
            break
    _measure_rows(left, lengths)
    for row in range(size):
        lengths[row] = np.sqrt(lengths[row]) if lengths[row] > negligible else 0.0


@inner_kernel
def _measure_rows(matrix: np.ndarray, squares: np.ndarray) -> float:
    """Each row's squared length. Returns the largest."""
    largest = 0.0
    for row in range(len(matrix)):
        total = 0.0
        for at in range(matrix.shape[1]):
            total += matrix[row, at] * matrix[row, at]
        squares[row], largest = total, max(largest, total)
    return largest


@inner_kernel
def transposed_polar_factor(
    right: np.ndarray, left: np.ndarray, lengths: np.ndarray, factor: np.ndarray
) -> None:
    """The transpose of the orthogonal matrix nearest to one with these `singular_vectors`."""
    size = len(factor)
    for row in range(size):
        lengths[row] = 1 / lengths[row] if lengths[row] else 0.0
    for row in range(size):
        # A singular matrix leaves directions open: take what the others leave of a unit vector.
        for unit in range(size if lengths[row] == 0 else 0):
            for at in range(size):
                part = 1.0 if at == unit else 0.0
                for other in range(size):
                    part -= left[other, unit] * lengths[other] * left[other, at] * lengths[other]
                left[row, at] = part
            if left[row, unit] > 0.5 / size:
                lengths[row] = 1 / np.sqrt(left[row, unit])
                break
    sum_outer_products(right, lengths, left, factor)


@inner_kernel
def sort_falling(values: np.ndarray, vectors: np.ndarray) -> None:
    """Each row of `vectors` moves with its value."""
    for first in range(len(values)):
        for second in range(first + 1, len(values)):
            if values[second] > values[first]:
                values[first], values[second] = values[second], values[first]
                for at in range(len(values)):
                    vectors[first, at], vectors[second, at] = (
                        vectors[second, at],
                        vectors[first, at],
                    )
