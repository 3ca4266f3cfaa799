"""Boosting on bare arrays: sets up the kernels' space, runs them in batches, and predicts."""

import math
from collections.abc import Sequence

import numpy as np

from rlike.loading import record
from rlike.models.gbm import records
from rlike.models.gbm.records import (
    BIN_COUNT,
    CELLS,
    Bins,
    Data,
    Progress,
    Settings,
    Trees,
    Workspace,
)
from rlike.numerics.limits import check_cells
from rlike.numerics.ranking import rank_variables
from rlike.numerics.threads import map_in_threads, thread_count
from rlike.printing.progress import with_progress

BINNED_FROM = 2_500
"""From this many training rows, screening by bins is faster than keeping every list sorted."""
_STEPS_A_BATCH = 50_000_000
_STEPS_WORTH_THREADS = 4_000_000


@record
class Ensemble:
    """All that prediction needs."""

    start: float
    trees: Trees
    level_counts: np.ndarray
    class_count: int

    def links(self, x: np.ndarray, counts: Sequence[int], alone: bool = False) -> np.ndarray:
        """The fit after each of `counts` iterations, or of that one `alone`, by class and row."""
        check_cells(len(counts) * self.class_count * x.shape[1], "the predictions")
        links = np.zeros((len(counts), self.class_count, x.shape[1]))
        fit, done = np.full(links.shape[1:], self.start), 0
        for at in np.argsort(counts).tolist():
            if alone:
                self._add(max(counts[at] - 1, 0), counts[at], x, links[at])
            else:
                self._add(done, counts[at], x, fit)
                links[at], done = fit, counts[at]
        return links

    def _add(self, first: int, last: int, x: np.ndarray, fit: np.ndarray) -> None:
        from rlike.models.gbm.routing import add_trees

        first, last, rows = first * self.class_count, last * self.class_count, x.shape[1]
        steps = (last - first) * rows * self.trees.splits.shape[1]
        parts = 1 if steps < _STEPS_WORTH_THREADS else thread_count() + steps // _STEPS_A_BATCH // 8
        map_in_threads(
            lambda span: add_trees(self.trees, first, last, x, self.level_counts, *span, fit),
            [(rows * part // parts, rows * (part + 1) // parts) for part in range(parts)],
        )

    def dependence(self, variables: Sequence[int], grid: np.ndarray, count: int) -> np.ndarray:
        """The partial dependence on `variables`, whose values are the rows of `grid`."""
        from rlike.models.gbm.routing import add_dependence

        grid_row_of = np.full(len(self.level_counts), -1)
        grid_row_of[list(variables)] = np.arange(len(variables))
        pieces = np.array_split(grid, grid.shape[1] // 1024 + 1, axis=1)
        fits = [np.full((self.class_count, piece.shape[1]), self.start) for piece in pieces]
        for piece, fit in zip(pieces, fits):
            last = count * self.class_count
            add_dependence(self.trees, last, piece.copy(), grid_row_of, self.level_counts, fit)
        return np.hstack(fits)

    def influence(self, count: int) -> np.ndarray:
        """Each variable's total gain over the first `count` iterations."""
        splits = self.trees.splits[: count * self.class_count].ravel()
        return np.bincount(splits["variable"], splits["gain"], len(self.level_counts))


class Booster:
    """One fit under way, on a random stream of its own: `state`, which it advances."""

    def __init__(self, data: Data, settings: Settings, iterations: int, state: np.ndarray) -> None:
        depth = min(settings.depth, max(settings.bag_count // max(settings.least, 1), 1))
        self.settings = settings._replace(depth=depth)
        self.rows = _leading_each_class(data.y) if settings.loss == records.MULTINOMIAL else None
        if self.rows is not None:
            data = data.of_rows(self.rows)._replace(weights=data.weights[self.rows])
        start = _starting_link(data, settings)
        if settings.loss == records.GAUSSIAN:  # R takes the offset from y before the fit
            data = data._replace(y=data.y - data.offset, offset=np.zeros_like(data.offset))
        self.data, self.state, self.iterations = data, state, iterations
        trees = _empty_trees(iterations * len(data.y), depth, int(data.level_counts.max()))
        self.ensemble = Ensemble(start, trees, data.level_counts, len(data.y))
        self.progress = _starting_progress(data, start, iterations)
        self.work, self.bins = _workspace(data, self.settings)
        self._largest_pull = 0.0

    def advance(self, span: range) -> None:
        from rlike.models.gbm.growing import boost

        space = self.data, self.settings, self.progress, self.work, self.bins, self.ensemble.trees
        self._largest_pull = boost(*space, self.state, span.start, span.stop, self._largest_pull)

    def fit(self) -> np.ndarray:
        """Classes by rows, in the order in which the rows were given."""
        fit = self.progress.fit
        return fit if self.rows is None else fit[:, self.rows.argsort()]

    def curves(self) -> np.ndarray:
        """Training error, validation error and out-of-bag gain, for each iteration."""
        curves = self.progress.curves
        # R's multinomial errors are those from before the iteration's trees.
        errors = curves[:2, :-1] if self.settings.loss == records.MULTINOMIAL else curves[:2, 1:]
        return np.vstack([errors, curves[2, 1:]])


def run(boosters: Sequence[Booster], label: str) -> None:
    """Runs the fits side by side, in batches short enough for Ctrl-C and the progress bar."""
    lead = boosters[0]
    batch = max(1, _STEPS_A_BATCH // (lead.data.x.size * lead.settings.depth * len(lead.data.y)))
    steps = range(-1, lead.iterations)
    for first in with_progress(range(0, len(steps), batch), label):
        span = steps[first : first + batch]
        map_in_threads(lambda booster: booster.advance(span), boosters)  # noqa: B023


def _leading_each_class(y: np.ndarray) -> np.ndarray:
    """R moves the first row of each class to the top, so that every class trains."""
    leaders = y.argmax(axis=1)[y.any(axis=1)]
    return np.concatenate([leaders, np.delete(np.arange(y.shape[1]), leaders)])


def _total(values: np.ndarray) -> np.float64:
    """The plain sum from left to right; NumPy's own adds in pairs."""
    return values.cumsum()[-1]


def _starting_link(data: Data, settings: Settings) -> float:
    """The best constant fit."""
    y, offset, weights = (v[: settings.train_count] for v in (data.y[0], data.offset, data.weights))
    if settings.loss == records.MULTINOMIAL:
        return 0.0
    with np.errstate(all="ignore"):
        if settings.loss == records.GAUSSIAN:
            return float(_total(weights * (y - offset)) / _total(weights))
        if settings.loss == records.POISSON:
            return _log(_total(weights * y) / _total(weights * _exp(offset)))
        if settings.loss == records.ADABOOST:
            pulls = weights * _exp(np.where(y == 1, -offset, offset))
            return 0.5 * _log(_total(pulls * y) / _total(pulls * (1 - y)))
        if offset.any():
            return _logit_under_offset(y, offset, weights)
        return _log(_total(weights * y) / (_total(weights) - _total(weights * y)))


def _logit_under_offset(y: np.ndarray, offset: np.ndarray, weights: np.ndarray) -> float:
    link = 0.0
    for _ in range(100):
        chances = 1 / (1 + _exp(-(offset + link)))
        step = _total(weights * (y - chances)) / _total(weights * chances * (1 - chances))
        link += float(step)
        if not abs(step) > 1e-4:
            break
    return link


def _log(ratio: float) -> float:
    return math.log(ratio) if ratio else -math.inf


def _exp(values: np.ndarray) -> np.ndarray:
    """The C library's, as in R: NumPy's own can differ in the last bit."""
    if not values.any():
        return np.ones_like(values)
    return np.array([math.exp(value) for value in np.minimum(values, 709).tolist()])


def _empty_trees(count: int, depth: int, most_levels: int) -> Trees:
    check_cells(count * depth * (9 + most_levels / 8), "the trees", "Ask for fewer n_trees.")
    return Trees(
        np.zeros(count, np.int64),
        np.zeros((count, depth), records.SPLIT),
        np.zeros((count, 2 * depth + 1), records.END),
        np.zeros((count, depth, most_levels), np.uint8),
    )


def _starting_progress(data: Data, start: float, iterations: int) -> Progress:
    pulls = np.empty(data.y.shape, records.PULL)
    pulls["weight"] = data.weights
    fit, curves = np.full(data.y.shape, start), np.full((3, iterations + 1), np.nan)
    losses = np.zeros((3, len(data.weights)))
    return Progress(fit, pulls, np.empty(fit.shape), losses, fit.copy(), curves)


def _workspace(data: Data, settings: Settings) -> tuple[Workspace, Bins | None]:
    training, bag = data.x[:, : settings.train_count], settings.bag_count
    leaf_count, most_levels = 2 * settings.depth + 1, int(data.level_counts.max())
    order, ranks = rank_variables(training)
    # Bins count rows and try every cut, so they know neither weights nor directions.
    is_plain = (data.weights == 1).all() and not data.directions.any()
    binned = is_plain and settings.train_count >= BINNED_FROM
    work = Workspace(
        order.view(np.uint32),
        np.full(len(data.weights), records.OUT_OF_BAG, np.uint8),
        np.zeros(leaf_count, records.LEAF),
        np.empty((2, bag), np.uint32),
        np.empty((1, 1, bag) if binned else (len(training), 2, bag), np.uint32),
        np.empty((most_levels, 3)),
        np.empty(most_levels, np.int64),
        np.empty(most_levels),
        np.zeros((leaf_count, most_levels), np.uint8),
    )
    return work, _bins(training, order, ranks, leaf_count, bag) if binned else None


def _bins(x: np.ndarray, order: np.ndarray, ranks: np.ndarray, leaf_count: int, bag: int) -> Bins:
    """Bins never part equal values. They narrow toward the ends, where a few rows gain much."""
    shares = np.sin(np.linspace(0, np.pi / 2, BIN_COUNT + 1)[:-1]) ** 2
    codes, starts = np.empty(x.shape, np.uint8), np.empty((len(x), BIN_COUNT + 1), np.int64)
    is_varied, cells = np.empty((len(x), BIN_COUNT), bool), np.arange(1, CELLS)
    for at, (rows, rank) in enumerate(zip(order, ranks)):
        present = len(rows) - np.count_nonzero(np.isnan(x[at]))
        starts[at] = [*rank.searchsorted(rank[(shares * present).astype(int)]), present]
        is_varied[at] = rank[starts[at, :-1]] != rank[starts[at, 1:] - 1]
        codes[at, rows] = cells.repeat(np.diff(starts[at], append=len(rows)))
    tallies = np.empty((leaf_count, len(x), 2 * CELLS), np.int64)
    caps, gains = np.empty(is_varied.shape), np.empty((leaf_count, len(x)))
    return Bins(codes.T.copy(), starts, is_varied, tallies, caps, gains, bag.bit_length())
