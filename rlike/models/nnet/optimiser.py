"""Kernels for Nash's variable metric method (Compact Numerical Methods for Computers, no. 21).

This is the BFGS of R's `optim`. Vectors and the inverse Hessian cover the free weights only.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from rlike.models.nnet.criterion import gradient_at, value_at
from rlike.models.nnet.network import BLOCK, Network, Sample
from rlike.numerics.compiled import inner_kernel, kernel

_STEP_CUT = 0.2
_SUFFICIENT_FALL = 1e-4
_RESOLUTION = 10.0
REPORT_EVERY = 10


class Space(NamedTuple):
    free: np.ndarray
    """The positions of the free weights."""
    inverse: np.ndarray
    vectors: np.ndarray
    """The gradient, the direction, the weights before a search, and two of scratch."""
    slopes: np.ndarray
    errors: np.ndarray

    @classmethod
    def of(cls, network: Network, sample: Sample) -> "Space":
        free = np.flatnonzero(sample.is_free)
        inverse, vectors = np.empty((len(free), len(free))), np.zeros((5, len(free)))
        errors = np.empty((network.hidden + network.outputs + 1, BLOCK))
        return cls(free, inverse, vectors, np.empty(len(sample.is_free)), errors)


@kernel
def advance(
    network: Network,
    sample: Sample,
    space: Space,
    weights: np.ndarray,
    searches: np.ndarray,
    limits: tuple[int, float, float],
) -> None:
    """Runs until there is something to report: the first value, a tenth iteration, or the end."""
    search, (most, floor, tolerance) = searches[0], limits
    if not search.count:
        search.best = search.tried = value_at(network, sample, weights)
        search.count = search.reset_at = 1
        _take_gradient(network, sample, space, weights)
        return
    while not search.is_over:
        is_fresh = search.reset_at == search.count
        slope = _set_direction(space, is_fresh)
        step = _line_search(network, sample, space, weights, search, slope) if slope < 0 else 0.0
        change = abs(search.tried - search.best)
        has_settled = search.tried <= floor or not change > tolerance * (
            abs(search.best) + tolerance
        )
        if slope < 0 and (step or has_settled):
            search.best = search.tried
        if step and not has_settled:
            search.count += 1
            _take_gradient(network, sample, space, weights)
            if not _update_inverse(space, step):
                search.reset_at = search.count
        else:
            search.reset_at, search.is_over = search.count, is_fresh
        search.is_over |= search.count >= most
        if search.count - search.reset_at > 2 * len(space.free):
            search.reset_at = search.count
        if search.count % REPORT_EVERY == 0:
            return


@inner_kernel
def _take_gradient(network: Network, sample: Sample, space: Space, weights: np.ndarray) -> None:
    gradient_at(network, sample, weights, space.errors, space.slopes)
    gradient, change = space.vectors[0], space.vectors[3]
    for at in range(len(space.free)):
        slope = space.slopes[space.free[at]]
        gradient[at], change[at] = slope, slope - gradient[at]


@inner_kernel
def _multiply(symmetric: np.ndarray, vector: np.ndarray, product: np.ndarray) -> float:
    """Fills in the product, and returns its inner product with `vector`."""
    for at in range(len(vector)):
        product[at] = 0.0
    for column in range(len(vector)):
        entries, factor = symmetric[column], vector[column]
        for at in range(len(vector)):
            product[at] += entries[at] * factor
    total = 0.0
    for at in range(len(vector)):
        total += product[at] * vector[at]
    return total


@inner_kernel
def _set_direction(space: Space, resets: bool) -> float:
    """Returns the slope along the new direction."""
    direction = space.vectors[1]
    for row in range(len(direction) if resets else 0):
        for column in range(len(direction)):
            space.inverse[row, column] = row == column
    slope = -_multiply(space.inverse, space.vectors[0], direction)
    for at in range(len(direction)):
        direction[at] = -direction[at]
    return slope


@inner_kernel
def _line_search(
    network: Network, sample: Sample, space: Space, weights: np.ndarray, search: Any, slope: float
) -> float:
    """The step that was accepted, or 0 if it shrank until it moved no weight."""
    direction, origin, step = space.vectors[1], space.vectors[2], 1.0
    for at in range(len(origin)):
        origin[at] = weights[space.free[at]]
    while step:
        moves = False
        for at in range(len(origin)):
            weights[space.free[at]] = weight = origin[at] + step * direction[at]
            moves |= _RESOLUTION + weight != _RESOLUTION + origin[at]
        if not moves:
            break
        search.tried = value_at(network, sample, weights)
        bound = search.best + slope * step * _SUFFICIENT_FALL
        if math.isfinite(search.tried) and search.tried <= bound:
            return step
        step *= _STEP_CUT
    return 0.0


@inner_kernel
def _update_inverse(space: Space, step: float) -> bool:
    """The BFGS update, unless the curvature along the step is not positive."""
    moved, change, image, curvature = space.vectors[1], space.vectors[3], space.vectors[4], 0.0
    for at in range(len(moved)):
        moved[at] *= step
        curvature += moved[at] * change[at]
    if not curvature > 0:
        return False
    scale = 1 + _multiply(space.inverse, change, image) / curvature
    for row in range(len(moved)):
        entries, own, own_image = space.inverse[row], moved[row], image[row]
        # Above the diagonal, each entry is worked as its mirror image is, to the last bit.
        for at in range(len(moved)):
            below = scale * own * moved[at] - own_image * moved[at] - own * image[at]
            above = scale * moved[at] * own - image[at] * own - moved[at] * own_image
            entries[at] += (below if at <= row else above) / curvature
    return True
