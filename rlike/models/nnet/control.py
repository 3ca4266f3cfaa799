"""The arguments that nnet and multinom share: how a network is started, trained and traced."""

from typing import Any, NamedTuple

import numpy as np

from rlike.errors import RlikeError, warn
from rlike.models.nnet.layout import heading_line, trace_lines
from rlike.models.nnet.network import Network, weight_count
from rlike.models.nnet.solver import Trained, Training, train
from rlike.numerics.limits import check_cells
from rlike.values.atomic import Atomic
from rlike.values.checks import numeric_vector, one_flag, one_integer, one_number
from rlike.values.coercion import drop_unused_levels, to_factor


class Control(NamedTuple):
    """As the user gave them."""

    decay: Any
    maxit: Any
    trace: Any
    most_weights: Any
    abstol: Any
    reltol: Any

    def checked_count(self, inputs: int, hidden: int, outputs: int, skip: bool) -> int:
        count = weight_count(inputs, hidden, outputs, skip)
        if not hidden and not skip:
            raise RlikeError("no weights to fit: give a 'size' above 0, or skip=True")
        if count > one_integer(self.most_weights, "MaxNWts", 1):
            raise RlikeError(f"too many ({count}) weights: raise MaxNWts to allow them")
        return count

    def decays(self, count: int) -> np.ndarray:
        decays = numeric_vector(self.decay, "decay")
        if len(decays) not in (1, count) or decays.min() < 0:
            raise RlikeError(f"'decay' must be one number or {count}, and not negative")
        return np.resize(decays, count)

    def run(self, network: Network, training: Training) -> Trained:
        most, traces = one_integer(self.maxit, "maxit", 0), one_flag(self.trace, "trace")
        limits = most, one_number(self.abstol, "abstol"), one_number(self.reltol, "reltol", 0)

        def report(stage: str, count: int, value: float) -> None:
            if traces:
                print("\n".join(trace_lines(stage, count, value, most)))

        if traces:
            print(heading_line(len(training.start), int(training.is_free.sum())))
        return train(network, training, limits, report)


def occupied_classes(response: Atomic, name: str) -> Atomic:
    """The response as a factor without its empty levels, of which R warns."""
    declared = to_factor(response)
    classes = drop_unused_levels(declared)
    occupied = set(classes.levels)
    if empty := [f"'{level}'" for level in declared.levels if level not in occupied]:
        warn(f"groups {' '.join(empty)} are empty" if empty[1:] else f"group {empty[0]} is empty")
    if classes.missing().any():
        raise RlikeError(f"the response '{name}' has missing values: give na_action=na_omit")
    if len(classes.levels) < 2:
        raise RlikeError(f"need two or more classes to fit a model, but '{name}' has one")
    return classes


def indicators(classes: Atomic) -> np.ndarray:
    """Rows by levels."""
    advice = f"Are all {len(classes.levels):,} classes meant, or is this an id column?"
    check_cells(len(classes) * len(classes.levels), "the class indicators", advice)
    return 1.0 * (classes.values[:, None] == np.arange(len(classes.levels)))
