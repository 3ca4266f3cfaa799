"""Trains a network on bare arrays, and runs it on new rows."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rlike.errors import RlikeError
from rlike.models.nnet.network import BLOCK, SEARCH, SOFTMAX, Network, Sample
from rlike.numerics.limits import check_cells


class Training(NamedTuple):
    """What to train on, and from where."""

    x: np.ndarray
    """Rows by inputs."""
    y: np.ndarray
    """Rows by outputs."""
    case_weights: np.ndarray
    start: np.ndarray
    is_free: np.ndarray
    decays: np.ndarray


class Trained(NamedTuple):
    weights: np.ndarray
    value: float
    fitted: np.ndarray
    ran_out: bool
    """Whether it stopped at the limit on iterations."""


def train(
    network: Network,
    training: Training,
    limits: tuple[int, float, float],
    report: Callable[[str, int, float], None],
) -> Trained:
    """`limits` are the most iterations, and the absolute and the relative tolerance.

    `report` is told the stage ("initial", "iter" or "final"), the iterations and the value.
    """
    from rlike.models.nnet.criterion import forward
    from rlike.models.nnet.optimiser import REPORT_EVERY, Space, advance

    x, y, case_weights, start, is_free, decays = training
    check_cells(float(is_free.sum()) ** 2, "the optimiser's matrix", "Use a smaller network.")
    targets = np.array(y.T, float, order="C")
    is_sole = (np.count_nonzero(targets, axis=0) == 1) & (network.criterion == SOFTMAX)
    sole_classes = np.where(is_sole, targets.argmax(axis=0), -1)
    units, spare = _units(network, x), np.empty(BLOCK)
    sample = Sample(units, spare, targets, sole_classes, case_weights, decays, is_free)
    weights, searches, space = start.copy(), np.zeros(1, SEARCH), Space.of(network, sample)
    search = searches[0]
    advance(network, sample, space, weights, searches, limits)
    if not math.isfinite(search["best"]):
        raise RlikeError("initial value in 'vmmin' is not finite: rescale the data")
    if limits[0]:
        report("initial", 1, search["best"])
        while not search["is_over"]:
            advance(network, sample, space, weights, searches, limits)
            if search["count"] % REPORT_EVERY == 0:
                report("iter", search["count"], search["tried"])
        report("final", search["count"], search["best"])
        forward(network, weights, sample.units, sample.spare)
    fitted = sample.units[-network.outputs :].T.copy(order="K")
    return Trained(weights, float(search["best"]), fitted, bool(0 < limits[0] <= search["count"]))


def outputs_of(network: Network, weights: np.ndarray, x: np.ndarray) -> np.ndarray:
    """Rows by outputs, with NaN for a row that lacks an input."""
    from rlike.models.nnet.criterion import forward

    units = _units(network, x)
    forward(network, weights, units, np.empty(BLOCK))
    outputs = units[-network.outputs :].T.copy(order="K")
    outputs[np.isnan(x).any(axis=1)] = np.nan
    return outputs


def _units(network: Network, x: np.ndarray) -> np.ndarray:
    count = 1 + network.inputs + network.hidden + network.outputs
    check_cells(count * len(x), "the network's units")
    units = np.empty((count, len(x)))
    units[0], units[1 : 1 + network.inputs] = 1, x.T
    return units
