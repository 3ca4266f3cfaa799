"""The M-step for covariances: from each component's scatter matrix, under a model.

`spreads` holds a component's scatter along each of its axes, and `shapes` its variances scaled to a
product of 1. Five models iterate; `shapes` and `axes` carry over from one M-step to the next.
"""

import numpy as np

from rlike.models.mclust.models import EQUAL, IDENTITY, VARIABLE
from rlike.models.mclust.small_matrices import (
    add_multiple,
    cholesky,
    invert_lower,
    set_diagonal,
    singular_vectors,
    sort_falling,
    sum_outer_products,
    times_transposed,
    transposed_polar_factor,
)
from rlike.numerics.compiled import inner_kernel, kernel

EPSILON = 2.0**-52
ROOT_EPSILON = 2.0**-26
_MOST_PASSES = 100_000


@inner_kernel
def is_settled(new: float, old: float, tolerance: float) -> bool:
    """mclust's test of convergence. NaN also ends a loop."""
    return not abs(new - old) > tolerance * (1 + abs(new))


@inner_kernel
def _set_shape(spreads: np.ndarray, shape: np.ndarray) -> None:
    logarithm = 0.0
    for spread in spreads:
        logarithm += np.log(spread)
    mean = np.exp(logarithm / len(spreads))
    for axis in range(len(spreads)):
        shape[axis] = spreads[axis] / mean


@kernel
def _set_volumes(
    spreads: np.ndarray, shapes: np.ndarray, sizes: np.ndarray, volume: int, volumes: np.ndarray
) -> float:
    """The best volumes for these shapes. Returns the sum of the spreads over the shapes."""
    count, width = spreads.shape
    total = rows = 0.0
    for component in range(count):
        own = 0.0
        for axis in range(width):
            own += spreads[component, axis] / shapes[component, axis]
        volumes[component] = own / (width * sizes[component])
        total, rows = total + own, rows + sizes[component]
    if volume == EQUAL:
        volumes.fill(total / (width * rows))
    return total


@kernel
def _set_common_shape(spreads: np.ndarray, volumes: np.ndarray, shapes: np.ndarray) -> None:
    count, width = spreads.shape
    pooled = shapes[0]
    for axis in range(width):
        pooled[axis] = 0.0
        for component in range(count):
            pooled[axis] += spreads[component, axis] / volumes[component]
    _set_shape(pooled, pooled)
    for component in range(1, count):
        for axis in range(width):
            shapes[component, axis] = pooled[axis]


@kernel
def _alternate(
    spreads: np.ndarray, sizes: np.ndarray, volume: int, volumes: np.ndarray, shapes: np.ndarray
) -> None:
    """VEI and VEV: the volumes and the common shape in turn, until neither changes."""
    before = np.empty((2, max(len(volumes), shapes.shape[1])))
    before.fill(0.0)
    for _ in range(_MOST_PASSES):
        _set_volumes(spreads, shapes, sizes, volume, volumes)
        _set_common_shape(spreads, volumes, shapes)
        settled = True
        for side in range(2):
            values = shapes[0] if side else volumes
            for at in range(len(values)):
                settled &= is_settled(values[at], before[side, at], ROOT_EPSILON)
                before[side, at] = values[at]
                if not values[at] > EPSILON:
                    return
        if settled:
            return


@kernel
def _turn_common_axes(
    scatters: np.ndarray,
    sizes: np.ndarray,
    volume: int,
    spreads: np.ndarray,
    volumes: np.ndarray,
    shapes: np.ndarray,
    axes: np.ndarray,
) -> None:
    """EVE and VVE: Browne and McNicholas's (2014) two majorisation steps, as mclust takes them.

    On entry `spreads` holds the eigenvalues of the scatter matrices.
    """
    count, width = spreads.shape
    largest, lengths = np.empty(count), np.empty(width)
    for component in range(count):
        largest[component] = spreads[component, 0]
    target, left, turned = (
        np.empty((width, width)),
        np.empty((width, width)),
        np.empty(scatters.shape),
    )
    guesses, product = np.empty((2, width, width)), np.empty((width, width))
    for step in range(2):
        set_diagonal(guesses[step], 1.0)
    for component in range(count):
        times_transposed(axes, scatters[component], turned[component])
    before = np.inf
    for _ in range(_MOST_PASSES):
        for step in range(2):
            set_diagonal(target, 0.0)
            for component in range(count):
                shape = shapes[component]
                if step == 0:
                    _add_first_term(turned[component], largest[component], shape, axes, target)
                else:
                    _add_second_term(scatters[component], shape, axes, product, target)
            singular_vectors(target, guesses[step], left, lengths)
            transposed_polar_factor(guesses[step], left, lengths, axes)
        for component in range(count):
            times_transposed(axes, scatters[component], turned[component])
            for axis in range(width):
                spread = 0.0
                for at in range(width):
                    spread += turned[component, axis, at] * axes[axis, at]
                spreads[component, axis] = spread
            _set_shape(spreads[component], shapes[component])
        total = _set_volumes(spreads, shapes, sizes, volume, volumes)
        if is_settled(total, before, ROOT_EPSILON):
            return
        before = total


@inner_kernel
def _add_first_term(
    turned: np.ndarray, largest: float, shape: np.ndarray, axes: np.ndarray, target: np.ndarray
) -> None:
    for row in range(len(shape)):
        inverse = 1 / shape[row]
        for column in range(len(shape)):
            target[row, column] += inverse * (turned[row, column] - largest * axes[row, column])


@inner_kernel
def _add_second_term(
    scatter: np.ndarray,
    shape: np.ndarray,
    axes: np.ndarray,
    weighted: np.ndarray,
    target: np.ndarray,
) -> None:
    width, least = len(shape), np.inf
    for value in shape:
        least = min(least, value)
    for column in range(width):
        weight = 1 / shape[column] - 1 / least
        for row in range(width):
            weighted[row, column] = axes[row, column] * weight
    for at in range(width):
        for row in range(width):
            for column in range(width):
                target[row, column] += scatter[at, row] * weighted[at, column]


@kernel
def _proportional(scatters: np.ndarray, sizes: np.ndarray, sigmas: np.ndarray) -> bool:
    """VEE: one matrix of determinant 1 and the volumes in turn, always from unit volumes."""
    count, width, _ = scatters.shape
    volumes, ones = np.empty(count), np.empty(width)
    volumes.fill(1.0)
    ones.fill(1.0)
    common, lower, whitener = (
        np.empty((width, width)),
        np.empty((width, width)),
        np.empty((width, width)),
    )
    before, scale = np.inf, 1.0
    for _ in range(_MOST_PASSES):
        set_diagonal(common, 0.0)
        for component in range(count):
            add_multiple(scatters[component], 1 / volumes[component], common)
        scale = np.exp(cholesky(common, lower) / width)
        if scale == 0:
            return False
        invert_lower(lower, whitener)
        sum_outer_products(whitener, ones, whitener, lower)
        watched = 0.0
        for component in range(count):
            trace = 0.0
            for row in range(width):
                for column in range(width):
                    trace += scatters[component, row, column] * lower[row, column]
            volumes[component] = scale * trace / (width * sizes[component])
            if not volumes[component] > ROOT_EPSILON:
                return False
            watched += width * sizes[component] * (1 + np.log(volumes[component]))
        if is_settled(watched, before, ROOT_EPSILON):
            break
        before = watched
    for component in range(count):
        set_diagonal(sigmas[component], 0.0)
        add_multiple(common, volumes[component] / scale, sigmas[component])
    return True


@kernel
def _unconstrained(
    scatters: np.ndarray, sizes: np.ndarray, is_pooled: bool, sigmas: np.ndarray
) -> bool:
    """EEE and VVV."""
    count, width, _ = scatters.shape
    lower, rows = np.empty((width, width)), 0.0
    for size in sizes:
        rows += size
    for component in range(count):
        set_diagonal(sigmas[component], 0.0)
        for part in range(count):
            if is_pooled or part == component:
                add_multiple(
                    scatters[part], 1 / (rows if is_pooled else sizes[part]), sigmas[component]
                )
        if cholesky(sigmas[component], lower) == -np.inf:
            return False
        least, greatest = np.inf, 0.0
        for axis in range(width):
            least, greatest = min(least, lower[axis, axis]), max(greatest, lower[axis, axis])
        if least <= ROOT_EPSILON * (1 + greatest):
            return False
    return True


@kernel
def _set_spreads(
    scatters: np.ndarray,
    shape: int,
    orientation: int,
    axes: np.ndarray,
    spreads: np.ndarray,
    shapes: np.ndarray,
) -> bool:
    """Along each component's own axes, and its shape if that is free. False if one is singular."""
    count, width = spreads.shape
    scratch = np.empty((0 if orientation == IDENTITY else width, width))
    for component in range(count):
        own = spreads[component]
        for axis in range(width):
            own[axis] = scatters[component, axis, axis]
        if orientation != IDENTITY:
            singular_vectors(scatters[component], axes[component], scratch, own)
            sort_falling(own, axes[component])
        least = EPSILON * own[0] if shape == EQUAL else ROOT_EPSILON
        if orientation == EQUAL and not own[width - 1] > least:
            return False
        if shape == VARIABLE and orientation != EQUAL:
            _set_shape(own, shapes[component])
    return True


def fit_covariances(
    scatters: np.ndarray,
    sizes: np.ndarray,
    model: tuple[int, int, int],
    is_first: bool,
    spreads: np.ndarray,
    volumes: np.ndarray,
    shapes: np.ndarray,
    axes: np.ndarray,
    sigmas: np.ndarray,
) -> bool:
    """Fills `sigmas`. False if one is singular by mclust's limits.

    `axes` has a matrix for each component, and a last one for a common orientation. This is
    left to Python, since a kernel would compile all of its steps over again.
    """
    volume, shape, orientation = model
    if volume == shape == orientation:
        return _unconstrained(scatters, sizes, volume == EQUAL, sigmas)
    volumes.fill(1.0)
    if not _set_spreads(scatters, shape, orientation, axes, spreads, shapes):
        return False
    if shape == orientation == EQUAL:
        return _proportional(scatters, sizes, sigmas)
    if shape == EQUAL and (volume == EQUAL or (is_first and orientation == VARIABLE)):
        _set_common_shape(spreads, volumes, shapes)
    if orientation == EQUAL:
        _turn_common_axes(scatters, sizes, volume, spreads, volumes, shapes, axes[-1])
    elif shape == EQUAL and volume == VARIABLE:
        _alternate(spreads, sizes, volume, volumes, shapes)
    else:
        _set_volumes(spreads, shapes, sizes, volume, volumes)
    return _compose(model, volumes, shapes, axes, spreads, sigmas)


@kernel
def _compose(
    model: tuple[int, int, int],
    volumes: np.ndarray,
    shapes: np.ndarray,
    axes: np.ndarray,
    spreads: np.ndarray,
    sigmas: np.ndarray,
) -> bool:
    """Each covariance from its volume, shape and axes. False if one is singular."""
    (volume, shape, orientation), (count, width) = model, shapes.shape
    least_shape = EPSILON if orientation == IDENTITY else ROOT_EPSILON
    has_own_shape = shape == VARIABLE and (volume == VARIABLE or orientation == VARIABLE)
    least_volume = least_shape if has_own_shape else EPSILON
    for component in range(count):
        for axis in range(width):
            spreads[component, axis] = variance = volumes[component] * shapes[component, axis]
            if not (shapes[component, axis] > least_shape and volumes[component] > least_volume):
                return False
            if volume == shape == VARIABLE and not variance > EPSILON:
                return False
        own = axes[count if orientation == EQUAL else component]
        sum_outer_products(own, spreads[component], own, sigmas[component])
    return True
