"""Iteratively reweighted least squares, step for step as R takes it: the path sets the digits."""

import math
from typing import NamedTuple

import numpy as np

from rlike.errors import RlikeError, warn
from rlike.loading import record
from rlike.models.glm.outcome import Outcome
from rlike.numerics.extremes import extremes
from rlike.numerics.least_squares import Solution, solve_least_squares
from rlike.numerics.threads import one_blas_thread
from rlike.printing.numbers import EPSILON, format_number

_EDGE = 10 * EPSILON
_sum = np.add.reduce


class Control(NamedTuple):
    epsilon: float = 1e-8
    maxit: int = 25
    trace: bool = False

    @property
    def rank_tolerance(self) -> float:
        return min(1e-7, self.epsilon / 1000)


class Point(NamedTuple):
    """Where the iteration stands."""

    link_values: np.ndarray
    means: np.ndarray
    slopes: np.ndarray
    deviance: float
    is_allowed: bool


@record
class Iterate:
    """Where it stopped. The solution and its weights are those that the last solve began with."""

    estimates: np.ndarray
    point: Point
    solution: Solution
    root_weights: np.ndarray
    target: np.ndarray
    iterations: int
    converged: bool
    at_boundary: bool


class _Problem:
    def __init__(self, x: np.ndarray, outcome: Outcome) -> None:
        self.x, self.outcome = x, outcome
        self.link, self.variance = outcome.family.link_rule, outcome.family.variance_rule
        self.unit_deviances = self.variance.unit_deviances(outcome.y)
        self.weights = outcome.weights if np.count_nonzero(outcome.weights != 1) else None

    def at(self, estimates: np.ndarray) -> Point:
        eta, offset = self.x @ estimates, self.outcome.offset
        return self.at_link_values(eta if offset is None else eta + offset)

    def at_link_values(self, eta: np.ndarray) -> Point:
        means, slopes = self.link.inverse(eta)
        deviances = self.unit_deviances(means)
        deviance = float(_sum(deviances if self.weights is None else deviances * self.weights))
        return Point(
            eta, means, slopes, deviance, self.link.allows(eta) and self.variance.allows(means)
        )

    def solve(self, point: Point, tolerance: float) -> tuple[Solution, np.ndarray, np.ndarray]:
        target = self.outcome.y - point.means
        target /= point.slopes
        target += point.link_values
        if self.outcome.offset is not None:
            target -= self.outcome.offset
        roots = np.square(point.slopes)
        if self.weights is not None:
            roots *= self.weights
        roots /= self.variance.function(point.means)
        np.sqrt(roots, out=roots)
        if not math.isfinite(_sum(roots + target)):
            raise RlikeError("NA/NaN/Inf in the working weights: try another link, or give start=")
        return solve_least_squares(self.x, target, roots, tolerance), roots, target


@one_blas_thread
@np.errstate(all="ignore")
def fit_glm(
    x: np.ndarray,
    outcome: Outcome,
    control: Control,
    start: np.ndarray | None = None,
    link_start: np.ndarray | None = None,
) -> Iterate:
    """Starts from `link_start`, from the coefficients `start`, or else from the family's means."""
    problem = _Problem(x, outcome)
    estimates = np.zeros(0) if not x.shape[1] else start
    if estimates is not None and (link_start is None or not len(estimates)):
        point = problem.at(estimates)
    else:
        eta = problem.link.forward(outcome.starting_means()) if link_start is None else link_start
        point = problem.at_link_values(eta)
    if not point.is_allowed or not np.isfinite(point.link_values).all():
        raise RlikeError("cannot find valid starting values: please specify some, with start=")
    at_boundary = converged = False
    for iteration in range(1, control.maxit + 1):
        solution, roots, target = problem.solve(point, control.rank_tolerance)
        previous, proposed = point.deviance, problem.at(solution.coefficients)
        if control.trace:
            print(f"Deviance = {format_number(proposed.deviance)} Iterations - {iteration}")
        estimates, point = _kept_in_range(
            problem, solution.coefficients, proposed, estimates, control
        )
        at_boundary |= point is not proposed
        if (
            converged := abs(point.deviance - previous) / (0.1 + abs(point.deviance))
            < control.epsilon
        ):
            break
    assert estimates is not None
    count = iteration if x.shape[1] else 0
    result = Iterate(estimates, point, solution, roots, target, count, converged, at_boundary)
    _warn_of_trouble(result, outcome)
    return result


def _kept_in_range(
    problem: _Problem,
    estimates: np.ndarray,
    point: Point,
    last: np.ndarray | None,
    control: Control,
) -> tuple[np.ndarray, Point]:
    """Halves a step that diverges or leaves the family's range, but not a merely worse one."""
    if point.is_allowed and math.isfinite(point.deviance):
        return estimates, point
    for is_sound, reason in (
        (lambda point: math.isfinite(point.deviance), " due to divergence"),
        (lambda point: point.is_allowed, ": out of bounds"),
    ):
        if is_sound(point):
            continue
        if last is None:
            raise RlikeError(
                "no valid set of coefficients has been found: please supply starting values"
            )
        warn(f"step size truncated{reason}")
        for _ in range(control.maxit):
            estimates = (estimates + last) / 2
            if is_sound(point := problem.at(estimates)):
                break
        else:
            raise RlikeError("cannot correct step size: try another link, or give start=")
    return estimates, point


def _warn_of_trouble(result: Iterate, outcome: Outcome) -> None:
    family, (least, most) = outcome.family.family, extremes(result.point.means)
    if not result.converged:
        warn("glm.fit: algorithm did not converge")
    if result.at_boundary:
        warn("glm.fit: algorithm stopped at boundary value")
    if family == "binomial" and (least < _EDGE or most > 1 - _EDGE):
        warn("glm.fit: fitted probabilities numerically 0 or 1 occurred")
    if family == "poisson" and least < _EDGE:
        warn("glm.fit: fitted rates numerically 0 occurred")


@np.errstate(all="ignore")
def null_deviance(
    outcome: Outcome, has_intercept: bool, control: Control, means: np.ndarray
) -> float:
    count, family = len(outcome.y), outcome.family
    if has_intercept and outcome.offset is not None:
        eta = family.link_rule.forward(means)
        return fit_glm(np.ones((count, 1)), outcome, control, link_start=eta).point.deviance
    if has_intercept:
        null = np.full(count, _sum(outcome.weights * outcome.y) / _sum(outcome.weights))
    else:
        null = family.link_rule.inverse(
            np.zeros(count) if outcome.offset is None else outcome.offset
        )[0]
    return float(_sum(family.variance_rule.unit_deviances(outcome.y)(null) * outcome.weights))
