"""What the solver hands to the kernels."""

from typing import NamedTuple

import numpy as np

ALGORITHMS = ("backprop", "rprop+", "rprop-", "sag", "slr")
BACKPROP, RPROP_PLUS, RPROP_MINUS, SMALLEST_SLOPE, SMALLEST_RATE = range(5)
ACTIVATIONS = ("logistic", "tanh")
LOGISTIC, TANH = range(2)
BLOCK = 256
"""Rows pass through the network this many at a time."""


class Rule(NamedTuple):
    """What is minimised, and how."""

    is_entropy: bool
    is_logistic: bool
    is_linear: bool
    """Whether the outputs skip the activation."""
    threshold: float
    algorithm: int
    first_rate: float
    decline: float
    growth: float
    lowest_rate: float
    highest_rate: float


class Space(NamedTuple):
    """Units are numbered through the layers. A unit's weights are its bias, then one a source."""

    firsts: np.ndarray
    """Each layer's first unit, and at last how many units there are."""
    weight_starts: np.ndarray
    free: np.ndarray
    """The positions of the weights that train."""
    weights: np.ndarray
    gradient: np.ndarray
    rates: np.ndarray
    signs: np.ndarray
    """Of the last step."""
    targets: np.ndarray
    units: np.ndarray
    """Units by rows."""
    slopes: np.ndarray
    """Units by the rows of one block, as are the errors."""
    errors: np.ndarray
