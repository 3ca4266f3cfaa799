"""The walk down the lambdas: which comes next, what is kept of it, and where the path ends."""

from typing import NamedTuple

import numpy as np

from rlike.models.glmnet.descent import Descent, descend
from rlike.models.glmnet.screening import Screen, admit, loosen, measure
from rlike.numerics.compiled import inner_kernel, kernel

FIRST_LAMBDA = 9.9e35
_LEAST_ALPHA = 1e-3
_FEWEST_POINTS = 5
_MOST_EXPLAINED = 0.999


class Course(NamedTuple):
    """The plan of a path, and the arrays that receive its points."""

    lambdas: np.ndarray
    explained: np.ndarray
    intercepts: np.ndarray
    slopes: np.ndarray
    """By lambda, class and position in the active set."""
    ratio: float
    """Of each automatic lambda to the one before; 0 where the lambdas are given."""
    screens: bool
    tolerance: float
    most_nonzero: int
    least_gain: float
    gain_span: int
    """How many points back the gain in explained deviance is measured from."""
    gain_is_relative: bool


@inner_kernel
def open_point(fit: Descent, screen: Screen, course: Course, point: int) -> float:
    """Settles this point's lambda, and applies the strong rule."""
    previous = course.lambdas[point - 1] if point else 0.0
    if point == 0 or (point == 1 and course.ratio > 0):
        loosen(fit, screen)
        largest = measure(fit, screen)
        previous = largest / max(fit.alpha, _LEAST_ALPHA) if point else 0.0
    if course.ratio > 0:
        course.lambdas[point] = previous * course.ratio if point else FIRST_LAMBDA
    penalty = course.lambdas[point]
    if course.screens:
        admit(fit, screen, fit.alpha * (2 * penalty - previous))
    return penalty


@inner_kernel
def close_point(fit: Descent, course: Course, point: int, explained: float) -> bool:
    """Records the point, and says whether an automatic path ends with it."""
    course.explained[point] = explained
    nonzero = 0
    for k in range(len(fit.slopes)):
        course.intercepts[point, k] = fit.slopes[k, fit.width]
    for at in range(fit.tally[0].active):
        counts = False
        for k in range(len(fit.slopes)):
            course.slopes[point, k, at] = slope = fit.slopes[k, fit.active[at]]
            counts |= slope != 0
        nonzero += counts
    if course.ratio == 0 or point + 1 < _FEWEST_POINTS:
        return False
    gain = explained - course.explained[point - course.gain_span]
    least = course.least_gain * (explained if course.gain_is_relative else 1.0)
    return nonzero > course.most_nonzero or gain < least or explained > _MOST_EXPLAINED


@kernel
def gaussian_path(fit: Descent, screen: Screen, course: Course) -> tuple[int, bool]:
    """Each path kernel returns the number of points fitted, and whether a limit cut it short."""
    tally = fit.tally[0]
    for point in range(len(course.lambdas)):
        penalty = open_point(fit, screen, course, point)
        wide = not tally.warm
        while True:
            if not descend(fit, 0, None, penalty, course.tolerance, wide):
                return point, True
            if not course.screens:
                break
            loosen(fit, screen)
            wide = admit(fit, screen, fit.alpha * penalty)
            if not wide:
                break
        if close_point(fit, course, point, tally.explained):
            return point + 1, False
    return len(course.lambdas), False
