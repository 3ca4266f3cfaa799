"""The shape of a network, and the arrays that its kernels work on."""

from typing import NamedTuple

import numpy as np

SQUARES, ENTROPY, SOFTMAX = range(3)
BLOCK = 256
"""Rows pass through the network this many at a time."""


class Network(NamedTuple):
    """Units are numbered from the bias, 0, through the inputs and hidden units to the outputs."""

    inputs: int
    hidden: int
    outputs: int
    criterion: int
    is_linear: bool
    """Whether the outputs skip the logistic function."""
    starts: np.ndarray
    """Where each unit's incoming weights begin, and at last how many weights there are."""
    sources: np.ndarray
    """The unit that each weight comes from."""


class Sample(NamedTuple):
    units: np.ndarray
    """Units by rows: the values of the last forward pass."""
    spare: np.ndarray
    targets: np.ndarray
    sole_classes: np.ndarray
    """Under softmax, the only output with a target in each row; otherwise -1."""
    case_weights: np.ndarray
    decays: np.ndarray
    is_free: np.ndarray


SEARCH = np.dtype(
    [("best", "f8"), ("tried", "f8")] + [(name, "i8") for name in ("count", "reset_at", "is_over")]
)
"""The optimiser's best and last values, its iterations, and the one at which it last reset."""


def weight_count(inputs: int, hidden: int, outputs: int, skip: bool) -> int:
    return hidden * (1 + inputs) + outputs * (1 + hidden + inputs * skip)


def connect(
    inputs: int, hidden: int, outputs: int, skip: bool, criterion: int, is_linear: bool
) -> Network:
    given, middle = [*range(1, inputs + 1)], [*range(inputs + 1, inputs + 1 + hidden)]
    incoming = [[0, *given]] * hidden + [[0, *middle, *given * skip]] * outputs
    starts = np.cumsum([0] * (inputs + 2) + [len(each) for each in incoming])
    return Network(inputs, hidden, outputs, criterion, is_linear, starts, np.concatenate(incoming))
