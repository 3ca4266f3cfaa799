"""The arrays that the solver makes and the kernels work on."""

from typing import NamedTuple

import numpy as np

LEAF = -1
NODE = np.dtype([("variable", "i4"), ("left", "i4"), ("cut", "f8"), ("value", "f8")], align=True)
"""A tree is an array of these, breadth first. The right child follows the left.

A factor's cut is the binary number of its left levels; a classification leaf's value is its class.
"""


class Task(NamedTuple):
    values: np.ndarray
    """Predictors by rows."""
    level_counts: np.ndarray
    response: np.ndarray
    """Centred numbers, or classes from 0."""
    class_weights: np.ndarray
    """Empty for regression."""
    tries: int
    node_size: int
    most_nodes: int


class Bag(NamedTuple):
    """How each tree's sample is drawn, and the latest sample."""

    pool: np.ndarray
    """All rows, stratum by stratum."""
    bounds: np.ndarray
    sizes: np.ndarray
    replace: bool
    chances: np.ndarray
    """Each row's weight; empty if all are alike."""
    chance_sums: np.ndarray
    """A heap of sums over the chances of the rows that can still be drawn."""
    drawn: np.ndarray
    times: np.ndarray
    """How often each row was drawn."""
    rows: np.ndarray
    """The distinct rows drawn. Each node holds a stretch of them."""


class Levels(NamedTuple):
    """Work space for one factor in one node."""

    table: np.ndarray
    """The weight of each class in each level; in regression, the count of each level."""
    scores: np.ndarray
    entries: np.ndarray
    slots: np.ndarray


class Line(NamedTuple):
    """A regression node's draws in the order of R's sort, and R's score for a cut after each."""

    entries: np.ndarray
    scores: np.ndarray
    row_ranks: np.ndarray
    stack: np.ndarray


class Pools(NamedTuple):
    """A regression node's rows, pooled by their rank in a variable that has few values."""

    rank_counts: np.ndarray
    """How many values each variable has."""
    sums: np.ndarray
    """By rank, the sum of responses and the count of draws. They are zero between uses."""
    means: np.ndarray
    sizes: np.ndarray
    members: np.ndarray
    """One row of each rank."""


class Growth(NamedTuple):
    """Work space for growing one tree."""

    spans: np.ndarray
    """For each node, where its stretch of `Bag.rows` starts and stops, then that of `draws`."""
    moments: np.ndarray
    """For each regression node, its mean and the largest size of a response."""
    draws: np.ndarray
    """The sample in the order drawn, repeats included. Each regression node holds a stretch."""
    weights: np.ndarray
    """What each row of the sample counts for."""
    untried: np.ndarray
    goes_left: np.ndarray
    spare: np.ndarray
    by_class: np.ndarray
    """The class totals of a node, of its left side and of its right side."""
    levels: Levels
    line: Line
    pools: Pools
    purity: np.ndarray
    """Each variable's total gain, over all trees."""


class Tally(NamedTuple):
    """The forest's running verdict on the out-of-bag rows, or on a test set."""

    values: np.ndarray
    response: np.ndarray
    cutoffs: np.ndarray
    """Empty for regression."""
    times: np.ndarray
    votes: np.ndarray
    predicted: np.ndarray
    errors: np.ndarray
    """After each tree: the mean error over all rows, then within each class."""
    rows: np.ndarray
    leaves: np.ndarray
    moving: np.ndarray
    by_class: np.ndarray


class Shuffling(NamedTuple):
    """Permutation importance. With no repeats, none is measured."""

    repeats: int
    effects: np.ndarray
    """Variables by classes, with all rows last; summed over trees."""
    squared_effects: np.ndarray
    row_effects: np.ndarray
    """Variables by rows, or empty."""
    paths: np.ndarray
    used: np.ndarray
    kept: np.ndarray
    affected: np.ndarray
    leaves: np.ndarray
    losses: np.ndarray


class Harvest(NamedTuple):
    """Where a batch of trees is left."""

    nodes: np.ndarray
    starts: np.ndarray
    in_bag: np.ndarray
    """All trees by rows, or empty."""
