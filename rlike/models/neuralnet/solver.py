"""Trains a layered network on bare arrays, and runs it on new rows."""

from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

from rlike.errors import RlikeError
from rlike.loading import record
from rlike.models.neuralnet.records import ACTIVATIONS, BLOCK, Rule, Space
from rlike.numerics.limits import check_cells
from rlike.printing.progress import with_progress

_PRODUCTS_A_BATCH = 100_000_000
_DIFFERENCE = 2.0**-10


@record
class Layers:
    sizes: tuple[int, ...]
    """From the inputs to the outputs."""
    activation: Any
    """Its name, or a function of an array."""
    is_linear: bool

    @property
    def weight_counts(self) -> list[int]:
        return [(below + 1) * size for below, size in zip(self.sizes, self.sizes[1:])]

    def matrices(self, weights: np.ndarray) -> list[np.ndarray]:
        """For each layer, the bias and the sources by the units."""
        spans = zip(pairwise(accumulate(self.weight_counts, initial=0)), self.sizes[1:])
        return [weights[start:stop].reshape(size, -1).T for (start, stop), size in spans]

    @np.errstate(all="ignore")
    def activate(self, sums: np.ndarray) -> np.ndarray:
        if isinstance(self.activation, str):
            return np.tanh(sums) if self.activation == "tanh" else 1 / (1 + np.exp(-sums))
        try:
            values = np.asarray(self.activation(sums.flatten()), float)
        except (TypeError, ValueError) as error:
            raise RlikeError(f"'act_fct' must work on a whole array of numbers: {error}") from error
        if values.size != sums.size:
            raise RlikeError("'act_fct' must give one number for each that it is given")
        return values.reshape(sums.shape)

    @np.errstate(all="ignore")
    def with_slopes(self, sums: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The activation and its slope, which for a user's function is a five-point difference."""
        if isinstance(self.activation, str):
            values = self.activate(sums)
            return values, 1 - values**2 if self.activation == "tanh" else values * (1 - values)
        values = self.activate(np.add.outer(_DIFFERENCE * np.arange(-2, 3), sums))
        rise = 8 * (values[3] - values[1]) - (values[4] - values[0])
        return values[2], rise / (12 * _DIFFERENCE)

    @np.errstate(all="ignore")
    def run(self, weights: np.ndarray, x: np.ndarray) -> list[np.ndarray]:
        """Rows by units, for every layer from the inputs on."""
        values, matrices = [x], self.matrices(weights)
        for matrix in matrices:
            sums = values[-1] @ matrix[1:] + matrix[0]
            values.append(
                sums if self.is_linear and matrix is matrices[-1] else self.activate(sums)
            )
        return values

    @np.errstate(all="ignore")
    def generalized_weights(self, weights: np.ndarray, x: np.ndarray) -> np.ndarray:
        """The slope of each output's log odds in each input, with the inputs changing fastest."""
        values, matrices = self.run(weights, x), self.matrices(weights)
        outputs = values[-1]
        slopes = np.eye(outputs.shape[1]) / (outputs * (1 - outputs))[:, None]
        for below, matrix in zip(values[-2::-1], matrices[::-1]):
            if not self.is_linear or matrix is not matrices[-1]:
                slopes = slopes * self.with_slopes(below @ matrix[1:] + matrix[0])[1][:, None]
            slopes = slopes @ matrix[1:].T
        return slopes.reshape(len(x), -1)


class Repetition(NamedTuple):
    start: np.ndarray
    weights: np.ndarray
    steps: int
    steepest: float
    """The largest slope at the end."""
    least_steepest: float
    error: float


def train(
    layers: Layers,
    rule: Rule,
    sample: tuple[np.ndarray, np.ndarray],
    start: np.ndarray,
    free: np.ndarray,
    most_steps: int,
    report: tuple[int, Callable[[int, float], None]] | None = None,
) -> Repetition:
    """`sample` is the inputs and targets. `report` is how often to tell whom of the progress."""
    from rlike.models.neuralnet.descent import compiled_descend, descend

    space = _space(layers, rule, *sample, start, free)
    is_built_in = isinstance(layers.activation, str)
    run = compiled_descend if is_built_in else descend
    activation = ACTIVATIONS.index(layers.activation) if is_built_in else layers.with_slopes
    batch = report[0] if report else max(1, _PRODUCTS_A_BATCH // (len(start) * len(sample[0])))
    steps, steepest, least = run(space, rule, activation, 0)
    for stop in with_progress(range(batch, most_steps + batch, batch), "neuralnet"):
        if steepest > rule.threshold and steps < (stop := min(stop, most_steps)):
            taken, steepest, lowest = run(space, rule, activation, stop - steps)
            steps, least = steps + taken, min(least, lowest)
        if not steepest > rule.threshold:
            break
        if report and steps < most_steps:
            report[1](steps, least)
    error = _error(space.units[space.firsts[-2] :], space.targets, rule.is_entropy)
    return Repetition(start, space.weights, steps, steepest, least, error)


def _space(
    layers: Layers, rule: Rule, x: np.ndarray, y: np.ndarray, start: np.ndarray, free: np.ndarray
) -> Space:
    firsts, count = np.cumsum([0, *layers.sizes]), len(start)
    check_cells(int(firsts[-1]) * (len(x) + 2 * BLOCK), "the network's units")
    units = np.empty((firsts[-1], len(x)))
    units[: x.shape[1]] = x.T
    return Space(
        firsts,
        np.cumsum([0, 0, *layers.weight_counts]),
        free,
        start.copy(),
        np.zeros(count),
        np.full(count, rule.first_rate),
        np.zeros(count),
        np.array(y.T, order="C"),
        units,
        np.empty((len(units), BLOCK)),
        np.empty((len(units), BLOCK)),
    )


@np.errstate(all="ignore")
def _error(fitted: np.ndarray, targets: np.ndarray, is_entropy: bool) -> float:
    if not is_entropy:
        return float(((targets - fitted) ** 2).sum() / 2)
    losses = -(targets * np.log(fitted) + (1 - targets) * np.log(1 - fitted))
    # A perfect 0 or 1 gives NaN here, and counts as no loss.
    return float(np.nansum(losses) if fitted.min() >= 0 and fitted.max() <= 1 else losses.sum())
