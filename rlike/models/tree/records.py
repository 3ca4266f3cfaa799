"""The arrays that the solver makes and the kernels work on."""

from typing import NamedTuple

import numpy as np

LEAF = -1
MOST_DEPTH = 30
TOO_DEEP, TOO_BIG = -1, -2
NODE = np.dtype(
    [(name, "i8") for name in ("number", "parent", "right", "variable", "count")]
    + [(name, "f8") for name in ("deviance", "value", "cut")]
    + [(name, "i8") for name in ("left_levels", "right_levels")]
)
"""A tree is an array of these, depth first, so a left child follows its parent.

`number` is R's: the children of k are 2k and 2k + 1. A set of levels is a binary number.
"""


class Task(NamedTuple):
    values: np.ndarray
    """Predictors by rows."""
    level_counts: np.ndarray
    in_level_order: np.ndarray
    """Whether a factor is cut only between neighbouring levels."""
    has_missing: np.ndarray
    response: np.ndarray
    """Numbers, or classes from 0."""
    class_count: int


class Rules(NamedTuple):
    least_child: int = 5
    least_size: int = 10
    least_gain: float = 0.01
    """As a share of the root's deviance."""
    by_gini: bool = False


class Scoring(NamedTuple):
    """What scoring a split needs to know, and its work space."""

    least_child: int
    class_count: int
    by_gini: bool
    entropy: np.ndarray
    """t log t, for every count t."""
    totals: np.ndarray
    """Over the rows that have the variable: the count of each class, or the sum of the response."""
    left: np.ndarray
    by_level: np.ndarray
    level_sizes: np.ndarray
    level_scores: np.ndarray


class Growth(NamedTuple):
    """Work space for growing a tree."""

    rows: np.ndarray
    """Each node holds a stretch of these, in row order."""
    known: np.ndarray
    spare: np.ndarray
    goes_left: np.ndarray
    keys: np.ndarray
    waiting: np.ndarray
    """The nodes still to be made: their stretch of rows, parent and number."""
    offers: np.ndarray
    """For each variable, its best split in the node at hand."""


OFFER = np.dtype(
    [(name, "f8") for name in ("score", "runner_up", "cut")]
    + [(name, "i8") for name in ("left_levels", "right_levels")]
)
