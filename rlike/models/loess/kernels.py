"""The loops of loess. Both give weights on their input, since every figure is linear in it."""

import math
import sys
from typing import Any

import numpy as np

from rlike.numerics.compiled import kernel, kernel_with

EPSILON = sys.float_info.epsilon
SINGULAR = 100 * EPSILON
_WELL_CONDITIONED = 1e-10
_summing = kernel_with(fastmath={"reassoc", "contract"})


@_summing
def _dot(left: np.ndarray, right: np.ndarray, count: int) -> float:
    total = 0.0
    for at in range(count):
        total += left[at] * right[at]
    return total


@kernel
def _add_multiple(target: np.ndarray, source: np.ndarray, factor: float, count: int) -> None:
    for at in range(count):
        target[at] += factor * source[at]


@kernel
def _orthogonalise(columns: np.ndarray, count: int, scales: np.ndarray) -> np.ndarray:
    """Gram-Schmidt, twice over, in place. Gives R's columns as rows, for columns of length one."""
    terms = len(columns)
    triangle = np.zeros((terms, terms))
    for term in range(terms):
        column = columns[term]
        scales[term] = math.sqrt(_dot(column, column, count)) or 1.0
        for _ in range(2):
            for earlier in range(term):
                shared = _dot(columns[earlier], column, count)
                _add_multiple(column, columns[earlier], -shared, count)
                triangle[term, earlier] += shared / scales[term]
        length = math.sqrt(_dot(column, column, count))
        factor = 1 / length if length > EPSILON * scales[term] else 0.0
        triangle[term, term] = length / scales[term] if factor else 0.0
        for at in range(count):
            column[at] *= factor
    return triangle


@kernel
def _rotate_apart(rows: np.ndarray) -> np.ndarray:
    """Jacobi's singular value decomposition: makes `rows` orthogonal, and gives the rotation."""
    size = len(rows)
    rotation = np.zeros((size, size))
    for at in range(size):
        rotation[at, at] = 1
    for _ in range(60):
        settled = True
        for i in range(size):
            for j in range(i):
                first, second = _dot(rows[i], rows[i], size), _dot(rows[j], rows[j], size)
                shared = _dot(rows[i], rows[j], size)
                if abs(shared) <= EPSILON * math.sqrt(first * second) + EPSILON**3:
                    continue
                settled, ratio = False, (second - first) / (2 * shared)
                tangent = math.copysign(1, ratio) / (abs(ratio) + math.hypot(1, ratio))
                cosine = 1 / math.hypot(1, tangent)
                for matrix in (rows, rotation):
                    for k in range(size):
                        a, b = matrix[i, k], matrix[j, k]
                        matrix[i, k] = cosine * (a - tangent * b)
                        matrix[j, k] = cosine * (b + tangent * a)
        if settled:
            break
    return rotation


@kernel
def _inverse(triangle: np.ndarray, inverse: np.ndarray) -> float:
    """By back substitution. Gives a lower bound on the reciprocal of the condition number."""
    size, squares = len(triangle), 0.0
    inverse.fill(0.0)
    for term in range(size):
        for k in range(term, size):
            left = (k == term) - _dot(inverse[term], triangle[k], k)
            inverse[term, k] = left / triangle[k, k]
            squares += inverse[term, k] ** 2
    return 1 / math.sqrt(squares * size)


@kernel
def _pseudoinverse(triangle: np.ndarray, inverse: np.ndarray) -> float:
    """Fills `inverse`, and gives the reciprocal of the condition number, or a safe bound on it."""
    bound = _inverse(triangle, inverse)
    if bound > _WELL_CONDITIONED:
        return bound
    size, rotation = len(triangle), _rotate_apart(triangle)
    largest, least = 0.0, math.inf
    for k in range(size):
        square = _dot(triangle[k], triangle[k], size)
        largest, least = max(largest, square), min(least, square)
    inverse.fill(0.0)
    for k in range(size):
        square = _dot(triangle[k], triangle[k], size)
        if square > SINGULAR**2 * largest:
            for term in range(size):
                _add_multiple(inverse[term], triangle[k], rotation[k, term] / square, size)
    return math.sqrt(least / largest)


@kernel
def squared_distances(x: np.ndarray, centres: np.ndarray, parametric: np.ndarray) -> np.ndarray:
    """Centres by rows, over the predictors that are not parametric."""
    squares = np.zeros((len(centres), x.shape[1]))
    for centre in range(len(centres)):
        for axis in range(len(x)):
            middle = centres[centre, axis]
            for row in range(0 if parametric[axis] else x.shape[1]):
                squares[centre, row] += (x[axis, row] - middle) ** 2
    return squares


@kernel
def local_fits(
    x: np.ndarray,
    weights: np.ndarray,
    centres: np.ndarray,
    distances: np.ndarray,
    radii: np.ndarray,
    factors: np.ndarray,
    operator: np.ndarray,
) -> np.ndarray:
    """Adds to `operator[c, t]` the weights on y that give coefficient t of the fit at centre c.

    Distances and radii are squared. A term is the product of its two `factors`: predictors, or -1
    for none. Gives each fit's reciprocal condition number, which is NaN if no row had weight.
    """
    terms, total = len(factors), x.shape[1]
    columns, rows = np.empty((terms, total)), np.empty(total, np.intp)
    roots, combined = np.empty(total), np.empty(total)
    scales, inverse, conditions = np.empty(terms), np.empty((terms, terms)), np.empty(len(centres))
    for centre in range(len(centres)):
        count = 0
        for row in range(total):
            rows[count], roots[count] = row, distances[centre, row]
            count += distances[centre, row] < radii[centre]
        for at in range(count):
            share = roots[at] / radii[centre]
            tricube = 1 - share * math.sqrt(share)
            roots[at] = tricube * math.sqrt(tricube * weights[rows[at]])
        for term in range(terms):
            for at in range(count):
                columns[term, at] = roots[at]
            for axis in factors[term]:
                for at in range(count if axis >= 0 else 0):
                    columns[term, at] *= x[axis, rows[at]] - centres[centre, axis]
        conditions[centre] = _pseudoinverse(_orthogonalise(columns, count, scales), inverse)
        for term in range(min(operator.shape[1], terms)):
            combined.fill(0.0)
            for k in range(terms):
                _add_multiple(combined, columns[k], inverse[term, k] / scales[term], count)
            for at in range(count):
                operator[centre, term, rows[at]] += combined[at] * roots[at]
    return conditions


@kernel
def _hermite(z: float, low: float, high: float, side: int) -> tuple[float, float]:
    """The cubic's weights at `z` on the value and the slope at the low (0) or high (1) end."""
    u = (z - low) / (high - low)
    if side:
        return u * u * (3 - 2 * u), u * u * (u - 1) * (high - low)
    return (1 - u) * (1 - u) * (1 + 2 * u), u * (1 - u) * (1 - u) * (high - low)


@kernel
def _leaf(
    axes: np.ndarray, cuts: np.ndarray, children: np.ndarray, point: np.ndarray, above: Any
) -> int:
    """A point on a cut goes to the lower cell, except along the axis `above`."""
    cell = 0
    while axes[cell] >= 0:
        axis = axes[cell]
        is_above = point[axis] >= cuts[cell] if axis == above else point[axis] > cuts[cell]
        cell = children[cell] + (1 if is_above else 0)
    return cell


@kernel
def blending(
    axes: np.ndarray,
    cuts: np.ndarray,
    children: np.ndarray,
    corners: np.ndarray,
    vertices: np.ndarray,
    points: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """For each point, some vertices, and the weights on their values and slopes that interpolate.

    That is a product of cubics. In two dimensions it is then bent to meet the neighbouring cells
    along each edge, where these are finer.
    """
    count, size = points.shape
    width = corners.shape[1] + 8 * (size == 2)
    used, weights = np.empty((count, width), np.intp), np.empty((count, width, size + 1))
    probe = np.empty(size)
    for at in range(count):
        z = points[at]
        own = corners[_leaf(axes, cuts, children, z, np.int64(-1))]
        low, high = vertices[own[0]], vertices[own[-1]]
        for corner in range(len(own)):
            used[at, corner] = own[corner]
            for part in range(size + 1):
                weights[at, corner, part] = -1.0 if size == 2 else 1.0
            for axis in range(size):
                value, slope = _hermite(z[axis], low[axis], high[axis], corner >> axis & 1)
                for part in range(size + 1):
                    weights[at, corner, part] *= slope if part == axis + 1 else value
        for edge in range(4 if size == 2 else 0):
            across, side = edge >> 1, edge & 1
            along = 1 - across
            probe[along], probe[across] = z[along], high[across] if side else low[across]
            beyond = corners[_leaf(axes, cuts, children, probe, across if side else -1)]
            start, stop = own[side << across], own[side << across | 1 << along]
            facing = (1 - side) << across
            if vertices[beyond[facing], along] > low[along]:
                start = beyond[facing]
            if vertices[beyond[facing | 1 << along], along] < high[along]:
                stop = beyond[facing | 1 << along]
            level, tilt = _hermite(z[across], low[across], high[across], side)
            for end in range(2):
                value, slope = _hermite(
                    z[along], vertices[start, along], vertices[stop, along], end
                )
                slot = 4 + 2 * edge + end
                used[at, slot] = stop if end else start
                weights[at, slot, 0] = level * value
                weights[at, slot, 1 + along] = level * slope
                weights[at, slot, 1 + across] = tilt * value
    return used, weights
