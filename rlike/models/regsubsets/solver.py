"""The searches, on bare arrays. They see the data only as the triangle of its QR."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from rlike.loading import record
from rlike.numerics.least_squares import RANK_TOLERANCE, Solution, solution_of, triangle_of
from rlike.numerics.threads import one_blas_thread

_RIDGE = 1e-7


@record
class Request:
    method: str
    per_size: int
    largest: int
    """R's `nvmax`: it counts the columns forced in, but not the intercept."""
    forced_in: np.ndarray
    forced_out: np.ndarray
    intercept: bool
    really_big: bool

    @cached_property
    def order(self) -> np.ndarray:
        """As in R, the columns forced in come first, and those forced out last."""
        return np.argsort(self.forced_out.astype(int) - self.forced_in, kind="stable")

    @cached_property
    def forced(self) -> int:
        return int(np.count_nonzero(self.forced_in)) + self.intercept

    @cached_property
    def free(self) -> int:
        return len(self.forced_in) - int(np.count_nonzero(self.forced_in | self.forced_out))

    @property
    def largest_free(self) -> int:
        return min(self.largest + self.intercept - self.forced, self.free)


class Subset(NamedTuple):
    rss: float
    columns: tuple[int, ...]


@record
class Search:
    """A choice among the free columns, after the forced ones have been taken out of them."""

    columns: np.ndarray
    """Each divided by the length it had before that."""
    y: np.ndarray
    largest: int
    per_size: int
    nested: bool
    """Whether a stepwise search reports only the models on its own path."""
    patient: bool

    def solution(self, chosen: np.ndarray | list[int]) -> Solution:
        return solution_of(triangle_of(np.column_stack([self.columns[:, chosen], self.y])))


def best_of(found: list[Subset], search: Search) -> list[Subset]:
    """The best few of each size, without repeats: by size, then by residual sum of squares."""
    distinct = {tuple(sorted(columns)): rss for rss, columns in found}
    kept: list[Subset] = []
    for columns in sorted(distinct, key=lambda columns: (len(columns), distinct[columns])):
        full = len(kept) >= search.per_size and len(kept[-search.per_size].columns) == len(columns)
        if len(columns) <= search.largest and not full:
            kept.append(Subset(distinct[columns], columns))
    return kept


def forward(search: Search, independent: list[int]) -> list[Subset]:
    columns, y = search.columns.T.copy(), search.y.copy()
    chosen: tuple[int, ...] = ()
    found = [] if search.nested else _leading_subsets(search, independent)
    for _ in range(search.largest):
        squares = np.vecdot(columns, columns)
        squares[squares <= RANK_TOLERANCE**2] = np.nan
        products = columns @ y
        best = (products * products / -squares).argsort(kind="stable")[: search.per_size]
        ranked = [j for j in best.tolist() if squares[j] > 0]
        if not ranked:
            break
        rests = [y - columns[j] * (products[j] / squares[j]) for j in ranked]
        found += [Subset(float(rest @ rest), (*chosen, j)) for j, rest in zip(ranked, rests)]
        chosen, y = (*chosen, ranked[0]), rests[0]
        _project_out(columns, ranked[0])
    return best_of(found, search)


def backward(search: Search, independent: list[int]) -> list[Subset]:
    """The rows of the inverse triangle play the part that the columns play going forward."""
    solution, left = search.solution(independent), list(independent)
    duals, rss = solution.inverse_triangle.copy(), solution.residual_sum_of_squares
    effects, found = solution.effects, []
    while left:
        if not search.nested:
            found += _leading_subsets(search, left)
        elif len(left) <= search.largest:
            found.append(Subset(rss, tuple(left)))
        costs = (duals @ effects) ** 2 / np.vecdot(duals, duals)
        cheapest = int(costs.argmin())
        rss += float(costs[cheapest])
        _project_out(duals, cheapest)
        del left[cheapest]
        duals[cheapest:-1] = duals[cheapest + 1 :]
        duals = duals[:-1]
    return best_of(found, search)


def _project_out(rows: np.ndarray, at: int) -> None:
    shares = rows @ rows[at]
    rows -= (shares / shares[at])[:, None] * rows[at]


def _leading_subsets(search: Search, order: list[int]) -> list[Subset]:
    """The models of the first column, the first two and so on, which R meets on its way."""
    order = order[: search.largest]
    solution = search.solution(order)
    tails = np.append(solution.effects[1:] ** 2, solution.residual_sum_of_squares)[::-1].cumsum()
    return [Subset(rss, tuple(order[: at + 1])) for at, rss in enumerate(tails[::-1].tolist())]


def exhaustive(search: Search, independent: list[int]) -> list[Subset]:
    from rlike.models.regsubsets.branching import best_subsets

    joint, width = np.column_stack([search.columns, search.y]), search.columns.shape[1]
    dependent = len(independent) < width
    # A slight ridge makes dependent columns safe to invert, and useless beside one another.
    factor = triangle_of(
        np.vstack([joint, np.eye(width, width + 1) * _RIDGE]) if dependent else joint
    )
    triangle = np.zeros((width + 1, width + 1))
    triangle[: len(factor)] = factor
    found = [
        Subset(*each)
        for each in best_subsets(triangle, search.largest, search.per_size, search.patient)
    ]
    if dependent:
        refits = [(search.solution(list(columns)), columns) for _, columns in found]
        found = [Subset(fit.residual_sum_of_squares, c) for fit, c in refits if fit.rank == len(c)]
    return best_of(found, search)


SEARCHES = {"exhaustive": exhaustive, "backward": backward, "forward": forward}


@one_blas_thread
def select(
    joint: np.ndarray, request: Request, independent: np.ndarray, nested: bool
) -> list[Subset]:
    """The best subsets of the triangle's columns, each listed with those forced in."""
    forced, free = request.forced, request.free
    span = slice(forced, forced + free)
    lengths = np.hypot.reduce(joint[:, span], axis=0)
    columns = joint[forced:, span] / np.where(lengths > 0, lengths, 1)
    search = Search(
        columns,
        joint[forced:, -1],
        request.largest_free,
        request.per_size,
        nested,
        request.really_big,
    )
    usable = [j - forced for j in independent.tolist() if forced <= j < forced + free]
    return [
        Subset(rss, (*range(forced), *(forced + j for j in chosen)))
        for rss, chosen in SEARCHES[request.method](search, usable)
    ]
