"""The arrays that the solver hands to the kernels, and those that the kernels fill.

A tree is a list of splits of numbered leaves. The root is leaf 0. Split k keeps its leaf's number
for the left side, and makes leaf 2k + 1 for the right and leaf 2k + 2 for missing values.
"""

from typing import NamedTuple

import numpy as np

GAUSSIAN, BERNOULLI, POISSON, ADABOOST, MULTINOMIAL = range(5)
LOSSES = ("gaussian", "bernoulli", "poisson", "adaboost", "multinomial")

MAX_DEPTH = 49
OUT_OF_BAG = 128
"""Added to the leaf number of a row outside the bag. The deepest tree has 99 leaves."""

BIN_COUNT = 128
CELLS = BIN_COUNT + 2
"""A variable's tallies: an empty cell, one for each bin, and one for the missing values."""

SPLIT = np.dtype(
    [("leaf", "i4"), ("variable", "i4")]
    + [(name, "f8") for name in ("cut", "gain", "weight", "value")]
)
"""`weight` and `value` are those of the node that was split."""
END = np.dtype([("weight", "f8"), ("value", "f8")])
PULL = np.dtype([("total", "f8"), ("weight", "f8")], align=True)
"""A row's weighted gradient, and its weight."""

LEAF = np.dtype(
    [(name, "i8") for name in ("start", "count", "shelf", "is_searched", "is_split")]
    + [(name, "f8") for name in ("total", "weight", "value", "curvature", "lowest", "highest")]
    + [(name, "i8") for name in ("variable", "left_count", "missing_count")]
    + [(name, "f8") for name in ("gain", "cut", "left_total", "right_total", "missing_total")]
    + [(name, "f8") for name in ("left_weight", "right_weight", "missing_weight", "floor")]
)
"""A leaf of the growing tree: its stretch of the lists, its sums, and its best split so far.

Until the leaf is searched, `gain` is more than its best split can gain.
"""


class Trees(NamedTuple):
    """One row for each tree. With several classes, each iteration has a tree for each."""

    sizes: np.ndarray
    """How many splits the tree has."""
    splits: np.ndarray
    ends: np.ndarray
    """By leaf: its weight, and its value after shrinkage."""
    goes_right: np.ndarray
    """By split and level, for the splits on a factor."""


class Settings(NamedTuple):
    loss: int
    depth: int
    least: int
    """The fewest rows on each side of a split."""
    shrinkage: float
    train_count: int
    bag_count: int


class Data(NamedTuple):
    """The training rows come first, and the validation rows after them."""

    x: np.ndarray
    """Variables by rows."""
    level_counts: np.ndarray
    directions: np.ndarray
    """1 or -1 for a variable in which the fit must rise or fall, and otherwise 0."""
    y: np.ndarray
    """Classes by rows; one row of numbers unless the loss is multinomial."""
    offset: np.ndarray
    weights: np.ndarray

    def of_rows(self, rows: np.ndarray) -> "Data":
        """These rows, but with the weights left in their places, as in R's folds."""
        x, y = self.x.take(rows, axis=1), self.y.take(rows, axis=1)
        return self._replace(x=x, y=y, offset=self.offset[rows], weights=self.weights[: len(rows)])


class Progress(NamedTuple):
    """Where the fit stands."""

    fit: np.ndarray
    """Classes by rows, on the link scale."""
    pulls: np.ndarray
    """By class and row."""
    curvatures: np.ndarray
    losses: np.ndarray
    """Each row's, after the last even and odd iterations; then, for classes, as R judges a step."""
    earlier: np.ndarray
    """With several classes, the fit before the last iteration."""
    curves: np.ndarray
    """Training error, validation error and out-of-bag gain, from before the first iteration."""


class Workspace(NamedTuple):
    order: np.ndarray
    """For each variable, the training rows from its least value up, with the missing last."""
    leaf_of: np.ndarray
    leaves: np.ndarray
    members: np.ndarray
    """Each leaf's bagged rows, in row order. Children take the other of two shelves."""
    lists: np.ndarray
    """The same in each variable's order. With bins, there is only one list of scratch space."""
    level_sums: np.ndarray
    level_order: np.ndarray
    level_means: np.ndarray
    goes_right: np.ndarray
    """By leaf and level, where the best split so far is on a factor."""


class Bins(NamedTuple):
    """Stretches of each variable's order, which large data are tallied in."""

    codes: np.ndarray
    """Rows by variables: the cell that the row is tallied in."""
    starts: np.ndarray
    is_varied: np.ndarray
    """Whether the bin holds more than one value."""
    tallies: np.ndarray
    """By leaf and variable, running totals: of the positive gradients, then of the negative."""
    caps: np.ndarray
    """By variable and bin, more than any cut within it gains in the leaf last screened."""
    gains: np.ndarray
    """By leaf and variable: the best gain, approximately, if that is in the running."""
    count_bits: int
