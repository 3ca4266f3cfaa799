"""Grows a forest from bare arrays, a batch of trees at a time, and predicts from it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from rlike.errors import RlikeError
from rlike.models.forest.ensemble import Trees
from rlike.models.forest.records import (
    NODE,
    Bag,
    Growth,
    Harvest,
    Levels,
    Line,
    Pools,
    Shuffling,
    Tally,
    Task,
)
from rlike.numerics import stream
from rlike.numerics.limits import check_cells
from rlike.printing.progress import with_progress

_WORK_PER_BATCH = 500_000
"""Rows times variables tried: a few hundredths of a second, after which Ctrl-C is heard."""


class Sampling(NamedTuple):
    sizes: np.ndarray
    """One for each stratum."""
    replace: bool = True
    strata: np.ndarray | None = None
    chances: np.ndarray | None = None


class Extras(NamedTuple):
    """What is measured or kept beside the out-of-bag errors."""

    shuffles: int = 0
    row_effects: bool = False
    in_bag: bool = False
    trees: bool = True
    test_values: np.ndarray | None = None
    test_response: np.ndarray | None = None


class Verdict(NamedTuple):
    """The lasting part of a `Tally`."""

    times: np.ndarray
    votes: np.ndarray
    predicted: np.ndarray
    errors: np.ndarray


@dataclass(repr=False, eq=False)
class Grown:
    trees: Trees | None
    out_of_bag: Verdict
    test: Verdict | None
    purity: np.ndarray
    effects: np.ndarray
    squared_effects: np.ndarray
    row_effects: np.ndarray
    in_bag: np.ndarray


def grow_forest(
    task: Task,
    sampling: Sampling,
    cutoffs: np.ndarray,
    tree_count: int,
    extras: Extras,
    report: Callable[[range, np.ndarray, np.ndarray], None] | None = None,
) -> Grown:
    """`report` is given the trees of each batch, and the out-of-bag and test errors so far."""
    from rlike.models.forest import classification, regression

    grow_trees = (classification if len(cutoffs) else regression).grow_trees
    row_count = task.values.shape[1]
    check_cells(row_count * len(cutoffs), "the votes", "Is the response a factor by mistake?")
    kept = task.most_nodes // task.node_size * extras.trees + row_count * extras.in_bag
    check_cells(tree_count * (kept + 2 * len(cutoffs) + 2), "the forest", "Lower 'ntree'.")
    bag, sorter = _bag(sampling, row_count), _sorter(task)
    growth, shuffling = _growth(task, sorter.codes, len(bag.drawn)), _shuffling(task, extras)
    out_of_bag = _tally(task.values, task.response, cutoffs, tree_count)
    test_values = np.empty((0, 0)) if extras.test_values is None else extras.test_values
    test = _tally(test_values, extras.test_response, cutoffs, tree_count)
    batch = min(max(_WORK_PER_BATCH // (row_count * task.tries), 1), tree_count)
    harvest = Harvest(
        np.empty(batch * task.most_nodes, NODE),
        np.zeros(batch + 1, np.int64),
        np.zeros((tree_count * extras.in_bag, row_count), np.int32),
    )
    work = task, bag, sorter, growth, out_of_bag, test, shuffling, harvest
    nodes, sizes = [], [np.zeros(1, np.int64)]
    for first in with_progress(range(0, tree_count, batch), "randomForest"):
        count = min(batch, tree_count - first)
        with stream.borrowed_state() as state:
            if not grow_trees(state, *work, first, count):
                raise RlikeError(
                    "no tree could be grown: sample after sample held fewer than two classes, or "
                    "no predictor that varies. Raise 'sampsize' or 'mtry', or give 'strata'"
                )
        if extras.trees:
            nodes.append(harvest.nodes[: harvest.starts[count]].view(np.uint8).copy())
            sizes.append(np.diff(harvest.starts[: count + 1]))
        if report is not None:
            report(range(first, first + count), out_of_bag.errors, test.errors)
    trees = None
    if extras.trees:
        starts = np.concatenate(sizes).cumsum()
        trees = Trees(np.concatenate(nodes).view(NODE), starts, task.level_counts, len(cutoffs))
    return Grown(
        trees,
        _verdict(out_of_bag),
        None if extras.test_values is None else _verdict(test),
        growth.purity,
        shuffling.effects,
        shuffling.squared_effects,
        shuffling.row_effects,
        harvest.in_bag,
    )


def _sorter(task: Task) -> Any:
    from rlike.models.forest.quicksort import STACK_SIZE, reorder_ties
    from rlike.numerics.node_kernels import order_codes, sorter_of

    sorter = sorter_of(order_codes(task.values))
    # Sums of whole weights are exact, so then the order of ties cannot matter.
    if (task.class_weights != 1).any():
        for codes in sorter.codes:
            reorder_ties(codes, sorter.entries, np.empty(STACK_SIZE, np.int64))
    return sorter


def _bag(sampling: Sampling, row_count: int) -> Bag:
    strata = np.zeros(row_count, np.intp) if sampling.strata is None else sampling.strata
    chances = np.empty(0) if sampling.chances is None else sampling.chances
    return Bag(
        pool=strata.argsort(kind="stable").astype(np.uint32),
        bounds=np.append(0, np.bincount(strata, minlength=len(sampling.sizes)).cumsum()),
        sizes=sampling.sizes,
        replace=sampling.replace,
        chances=chances,
        chance_sums=np.zeros(2 << len(chances).bit_length()),
        drawn=np.empty(sampling.sizes.sum(), np.uint32),
        times=np.empty(row_count, np.int32),
        rows=np.empty(row_count, np.uint32),
    )


def _growth(task: Task, codes: np.ndarray, sample_size: int) -> Growth:
    from rlike.models.forest.quicksort import STACK_SIZE

    (variables, rows), levels = task.values.shape, task.level_counts.max()
    classes, stack = len(task.class_weights) or 1, np.empty(STACK_SIZE, np.int64)
    return Growth(
        spans=np.empty((task.most_nodes, 4), np.int64),
        moments=np.empty((task.most_nodes, 2)),
        draws=np.empty(sample_size, np.uint32),
        weights=np.empty(rows),
        untried=np.empty(variables, np.int64),
        goes_left=np.empty(rows, np.bool_),
        spare=np.empty(sample_size, np.uint32),
        by_class=np.empty((3, classes)),
        levels=Levels(
            np.empty((levels, classes)), np.empty(levels), np.empty(levels, np.int64), stack
        ),
        line=Line(
            np.empty(sample_size, np.int64), np.empty(sample_size), np.empty(rows, np.int64), stack
        ),
        pools=Pools(
            (codes.max(axis=1) >> 32) + 1,
            np.zeros((2, rows)),
            np.empty(rows),
            np.empty(rows),
            np.empty(rows, np.int64),
        ),
        purity=np.zeros(variables),
    )


def _tally(
    values: np.ndarray, response: np.ndarray | None, cutoffs: np.ndarray, tree_count: int
) -> Tally:
    rows, classes = values.shape[1], len(cutoffs)
    return Tally(
        values=values,
        response=np.zeros(rows) if response is None else response,
        cutoffs=cutoffs,
        times=np.zeros(rows, np.int64),
        votes=np.zeros((rows, classes)),
        predicted=np.zeros(rows),
        errors=np.zeros((tree_count, classes + 1)),
        rows=np.arange(rows, dtype=np.uint32),
        leaves=np.empty(rows, np.uint32),
        moving=np.empty(rows, np.int64),
        by_class=np.empty((2, classes)),
    )


def _verdict(tally: Tally) -> Verdict:
    predicted = np.where(tally.times > 0, tally.predicted, np.nan)
    return Verdict(tally.times, tally.votes, predicted, tally.errors)


def _shuffling(task: Task, extras: Extras) -> Shuffling:
    (variables, rows), groups = (
        task.values.shape,
        (len(task.class_weights) + 1) * (extras.shuffles > 0),
    )
    return Shuffling(
        repeats=extras.shuffles,
        effects=np.zeros((variables, groups)),
        squared_effects=np.zeros((variables, groups)),
        row_effects=np.zeros((variables * extras.row_effects, rows)),
        paths=np.empty(task.most_nodes, np.int64),
        used=np.zeros(variables, np.bool_),
        kept=np.empty(rows),
        affected=np.empty(rows, np.uint32),
        leaves=np.empty(rows, np.uint32),
        losses=np.empty((3, groups)),
    )
