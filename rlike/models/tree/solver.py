"""Trees on bare arrays: growing, predicting, pruning and cross-validating."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rlike.errors import RlikeError
from rlike.models.tree.records import (
    LEAF,
    MOST_DEPTH,
    NODE,
    OFFER,
    TOO_DEEP,
    Growth,
    Rules,
    Scoring,
    Task,
)
from rlike.numerics import stream
from rlike.numerics.limits import check_cells
from rlike.numerics.threads import map_in_threads

MOST_LEVELS = 32
_CELLS_WORTH_THREADS = 50_000


class Measure(NamedTuple):
    """What a node's rows cost: their deviance, or with a `loss` matrix their wrong classes."""

    loss: np.ndarray | None = None
    """True classes by predicted ones."""
    least_share: float = 1e-3
    """Stands in for the share of a class that a node never saw."""


class Sequence(NamedTuple):
    """The steps of pruning. The first collapses nothing."""

    nodes: np.ndarray
    prices: np.ndarray
    sizes: np.ndarray
    costs: np.ndarray

    def last_steps(self, prices: np.ndarray) -> np.ndarray:
        """The step that leaves the best tree at each price per leaf."""
        return np.sort(self.prices).searchsorted(prices, side="right") - 1


@dataclass(repr=False, eq=False)
class Tree:
    nodes: np.ndarray
    shares: np.ndarray
    """Nodes by classes."""
    where: np.ndarray
    """The node at which each training row stops."""
    response: np.ndarray

    @property
    def is_leaf(self) -> np.ndarray:
        return self.nodes["variable"] == LEAF

    def locate(self, values: np.ndarray, rows: np.ndarray | None = None) -> np.ndarray:
        from rlike.models.tree.walking import descend

        rows = np.arange(values.shape[1], dtype=np.uint32) if rows is None else rows
        descend(self.nodes, values, rows, where := np.empty(len(rows), np.intp))
        return where

    def classes(self, where: np.ndarray) -> np.ndarray:
        """The commonest class at these nodes. As in R, each row draws among those that tie."""
        from rlike.models.tree.walking import draw_picks

        is_top = self.shares == self.shares.max(axis=1, keepdims=True)
        tops, counts = np.argsort(~is_top, axis=1, kind="stable"), is_top.sum(axis=1)[where]
        chosen, tied = tops[where, 0], np.flatnonzero(counts > 1)
        if len(tied):
            with stream.borrowed_state() as state:
                draw_picks(state, picks := counts[tied])
            chosen[tied] = tops[where[tied], picks]
        return chosen

    def costs(self, measure: Measure, where: np.ndarray, response: np.ndarray) -> np.ndarray:
        """By node: the cost of the rows that reach it, of those that stop, and a count."""
        from rlike.models.tree.walking import add_costs

        if measure.loss is None:
            losses = -2 * np.log(np.where(self.shares > 0, self.shares, measure.least_share))
        else:
            losses = measure.loss.T[self.nodes["value"].astype(np.intp)]
        costs = np.zeros((3, len(self.nodes)))
        add_costs(self.nodes, np.ascontiguousarray(losses), where, response, costs)
        return costs

    def own_costs(self, measure: Measure) -> np.ndarray:
        costs = self.costs(measure, self.where, self.response)
        if measure.loss is None:
            costs[0] = self.nodes["deviance"]
        return costs

    def sequence(self, measure: Measure, scored: np.ndarray | None = None) -> Sequence:
        """The training costs decide the steps. The costs reported are `scored`, if given."""
        from rlike.models.tree.walking import cut_weakest_links

        if len(self.nodes) == 1:
            raise RlikeError("can not prune singlenode tree")
        own, steps = self.own_costs(measure), np.empty((4, len(self.nodes)))
        by_number = self.nodes["number"].argsort()
        count = cut_weakest_links(
            self.nodes, by_number, own, own if scored is None else scored, steps
        )
        nodes, prices, sizes, costs = steps[:, :count]
        return Sequence(nodes.astype(np.intp), prices, sizes.astype(np.int64), costs)

    def collapsed(self, chosen: Iterable[int]) -> tuple["Tree", list[int]]:
        """The tree with these nodes as leaves, and those of them that lie beneath no other."""
        chosen = list(chosen)
        cut_off, stand_ins = set(chosen), list(range(len(self.nodes)))
        for at, parent in enumerate(self.nodes["parent"].tolist()):
            if parent != LEAF and stand_ins[parent] in cut_off:
                stand_ins[at] = stand_ins[parent]
        is_kept = np.arange(len(self.nodes)) == stand_ins
        places = (is_kept.cumsum() - 1)[stand_ins]
        nodes = self.nodes[is_kept]
        nodes["variable"][places[chosen]] = LEAF
        nodes["right"], nodes["parent"][1:] = places[nodes["right"]], places[nodes["parent"][1:]]
        smaller = Tree(nodes, self.shares[is_kept], places[self.where], self.response)
        return smaller, [at for at in chosen if is_kept[at]]


def most_nodes(row_count: float, least_size: float) -> int:
    return math.ceil(4 * row_count / (least_size - 1))


def grow_tree(task: Task, rules: Rules, capacity: int) -> Tree:
    from rlike.numerics.node_kernels import order_codes

    rows = np.arange(len(task.response), dtype=np.uint32)
    capacity = _checked_capacity(task, capacity, len(rows))
    return _grow(task, rules, capacity, order_codes(task.values), rows)


def cross_validate(
    task: Task, folds: np.ndarray, measure: Measure, prices: np.ndarray
) -> np.ndarray:
    """The held-out cost at each price. As in R, every refit takes the default rules."""
    from rlike.numerics.node_kernels import order_codes

    codes, rules = order_codes(task.values), Rules()

    def held_out_costs(fold: int) -> np.ndarray:
        is_held = folds == fold
        rows, held = (np.flatnonzero(each).astype(np.uint32) for each in (~is_held, is_held))
        capacity = _checked_capacity(task, most_nodes(len(rows), rules.least_size), len(rows))
        tree = _grow(task, rules, capacity, codes, rows)
        scored = tree.costs(measure, tree.locate(task.values, held), task.response[held])
        steps = tree.sequence(measure, scored)
        return steps.costs[steps.last_steps(prices)]

    in_turn = list(dict.fromkeys(folds.tolist()))
    if task.values.size < _CELLS_WORTH_THREADS:
        return sum(map(held_out_costs, in_turn), np.zeros(len(prices)))
    return sum(map_in_threads(held_out_costs, in_turn), np.zeros(len(prices)))


def _checked_capacity(task: Task, capacity: int, row_count: int) -> int:
    capacity = max(min(capacity, 2 * row_count), 1)
    check_cells(
        capacity * task.class_count, "the class shares", "Is the response a factor by mistake?"
    )
    return capacity


def _grow(task: Task, rules: Rules, capacity: int, codes: np.ndarray, rows: np.ndarray) -> Tree:
    from rlike.models.tree.growing import grow_nodes
    from rlike.numerics.node_kernels import sorter_of

    nodes, shares = np.zeros(capacity, NODE), np.zeros((capacity, task.class_count))
    where, work = np.empty(len(task.response), np.intp), _growth(task, rows)
    scoring = _scoring(task, rules, len(rows))
    size = grow_nodes(task, rules, rows, sorter_of(codes), scoring, work, nodes, shares, where)
    if size == TOO_DEEP:
        raise RlikeError(f"maximum depth reached ({MOST_DEPTH}): raise 'mincut' or 'mindev'")
    if size < 0:
        raise RlikeError("tree is too big: raise 'mincut', or 'nobs' in tree_control()")
    nodes = nodes[:size].copy()
    # R keeps a cut only as text of six digits, and new rows are divided by that.
    nodes["cut"] = [float(f"{cut:g}") for cut in nodes["cut"].tolist()]
    return Tree(nodes, shares[:size].copy(), where[rows], task.response[rows])


def _scoring(task: Task, rules: Rules, row_count: int) -> Scoring:
    from rlike.models.tree.growing import fill_entropy

    width, entropy = task.class_count or 1, np.zeros(row_count + 1 if task.class_count else 0)
    if task.class_count:
        fill_entropy(entropy)
    return Scoring(
        least_child=rules.least_child,
        class_count=task.class_count,
        by_gini=rules.by_gini,
        entropy=entropy,
        totals=np.empty(width),
        left=np.empty(width),
        by_level=np.empty((MOST_LEVELS, width)),
        level_sizes=np.empty(MOST_LEVELS, np.int64),
        level_scores=np.empty(MOST_LEVELS),
    )


def _growth(task: Task, rows: np.ndarray) -> Growth:
    return Growth(
        rows=rows.copy(),
        known=np.empty_like(rows),
        spare=np.empty_like(rows),
        goes_left=np.empty(len(task.response), np.bool_),
        keys=np.empty(len(rows), np.int64),
        waiting=np.empty((MOST_DEPTH + 2, 4), np.int64),
        offers=np.empty(len(task.values), OFFER),
    )
