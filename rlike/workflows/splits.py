"""Training and test sets: rsample's `initial_split`, and caret's partitions and folds."""

import math
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.averages import quantile
from rlike.base.intervals import cut
from rlike.errors import RlikeError, listing, warn
from rlike.language.arguments import r_function
from rlike.numerics.sampling import draw_with_replacement, draw_without_replacement
from rlike.values.atomic import Atomic
from rlike.values.checks import one_flag, one_integer, one_number
from rlike.values.coercion import to_factor, to_text
from rlike.values.frames import column_named, read_frame, snapshot
from rlike.values.reading import read
from rlike.values.results import Result, RList
from rlike.values.wrapping import automatic_rows, make_matrix, make_vector

_FEW_VALUES = 5
_LEAST_STRATUM = 20


class Split(Result):
    r_class = ("initial_split", "mc_split", "rsplit")
    component_names = ("data", "in_id")

    def __init__(self, data: pd.DataFrame, chosen: np.ndarray) -> None:
        self.data, self.chosen = snapshot(data), chosen

    @property
    def in_id(self) -> Any:
        return make_vector(self.chosen + 1, positions=True)

    def part(self, is_training: bool) -> pd.DataFrame:
        rows = self.chosen if is_training else np.delete(np.arange(len(self.data)), self.chosen)
        part = self.data.take(rows)
        if part.index.dtype.kind in "iu":
            part.index = automatic_rows(len(part))
        return part

    def printed(self, digits: int | None = None) -> list[str]:
        inside, total = len(self.chosen), len(self.data)
        return ["<Training/Testing/Total>", f"<{inside}/{total - inside}/{total}>"]


def _picked(rows: np.ndarray, count: int) -> np.ndarray:
    return rows[draw_without_replacement(len(rows), count)]


def _members(groups: Atomic) -> list[np.ndarray]:
    return [np.flatnonzero(groups.values == code) for code in range(len(groups.levels))]


def _cut_at_quantiles(numbers: Atomic, shares: np.ndarray) -> Atomic:
    points = np.unique(np.asarray(quantile(numbers, shares, na_rm=True)))
    return (
        read(cut(numbers, points, include_lowest=True)) if len(points) > 1 else to_factor(numbers)
    )


def _by_label(groups: Atomic) -> Atomic:
    """The levels in use, in the order of their text."""
    return to_factor(Atomic(to_text(groups), "character"))


@r_function
def initial_split(
    data: Any, prop: float = 0.75, strata: str | None = None, breaks: int = 4, pool: float = 0.1
) -> Split:
    """rsample's `initial_split`: a random split of the rows, for `training` and `testing`.

    Args:
        data: A data frame.
        prop: The share of rows to train on, rounded down.
        strata: The name of a column to split within. Numbers are cut at their quantiles.
        breaks: Into how many strata to cut numbers.
        pool: The rows of a rarer class than this are dealt to the other strata at random.

    >>> initial_split(data("mtcars"), prop=0.8)
    <Training/Testing/Total>
    <25/7/32>
    """
    frame, share = read_frame(data), one_number(prop, "prop")
    if not 0 < share < 1:
        raise RlikeError(
            f"`prop` must be less than 1. It must also be above 0, but it is {share:g}"
        )
    if strata is None:
        return Split(frame, draw_without_replacement(len(frame), math.floor(len(frame) * share)))
    if not isinstance(strata, str):
        raise RlikeError("'strata' must be the name of a column, as a string")
    groups = _strata(
        column_named(frame, strata),
        one_integer(breaks, "breaks", 2),
        one_number(pool, "pool", 0, 1),
    )
    picks = [np.sort(_picked(rows, math.floor(len(rows) * share))) for rows in groups]
    return Split(frame, np.concatenate(picks))


def _strata(column: Atomic, breaks: int, pool: float) -> list[np.ndarray]:
    if pool < 0.1:
        warn(
            f"Stratifying groups that make up {round(100 * pool)}% of the data may be "
            "statistically risky. • Consider increasing `pool` to at least 0.1."
        )
    is_coded = (
        not column.is_numeric or len(pd.unique(column.values[~column.missing()])) <= _FEW_VALUES
    )
    groups = _common_classes(column, pool) if is_coded else _quantile_classes(column, breaks)
    if groups is None:
        warn("Too little data to stratify. • Resampling will be unstratified.")
        return [np.arange(len(column))]
    codes, absent = groups.values.copy(), groups.missing()
    codes[absent] = draw_with_replacement(len(groups.levels), int(absent.sum()))
    return _members(groups.but(values=codes))


def _common_classes(column: Atomic, pool: float) -> Atomic | None:
    classes = to_factor(column)
    is_common = np.bincount(classes.values + 1)[classes.values + 1] / len(classes) >= pool
    groups = _by_label(classes.but(values=np.where(is_common, classes.values, -1)))
    return groups if groups.levels else None


def _quantile_classes(column: Atomic, breaks: int) -> Atomic | None:
    if len(column) // breaks < _LEAST_STRATUM:
        breaks = len(column) // _LEAST_STRATUM
        warn(
            "The number of observations in each quantile is below the recommended threshold of "
            f"{_LEAST_STRATUM}. • Stratification will use {breaks} breaks instead."
        )
    return _cut_at_quantiles(column, np.arange(breaks + 1) / breaks) if breaks > 1 else None


def _checked_split(x: Any) -> Split:
    if not isinstance(x, Split):
        raise RlikeError("'x' must be what initial_split() returns")
    return x


@r_function
def training(x: Split) -> pd.DataFrame:
    """rsample's `training`: the training rows of the split `x`. Numbered rows start again at 1.

    >>> training(initial_split(data("cars"))).shape
    (37, 2)
    """
    return _checked_split(x).part(True)


@r_function
def testing(x: Split) -> pd.DataFrame:
    """rsample's `testing`: the rows of the split `x` that `training` leaves.

    >>> testing(initial_split(data("cars"))).shape
    (13, 2)
    """
    return _checked_split(x).part(False)


testing.__test__ = False  # type: ignore[attr-defined]  # or pytest collects it after a star import


def _outcome(y: Any) -> Atomic:
    outcome = read(y, "y").bare()
    if len(outcome) < 2:
        raise RlikeError("y must have at least 2 data points")
    if outcome.missing().any():
        raise RlikeError("'y' has missing values: drop those rows with na_omit()")
    return to_factor(outcome) if outcome.kind in ("character", "logical") else outcome


def _numbered(stem: str, count: int) -> list[str]:
    return [f"{stem}{at + 1:0{len(str(count))}}" for at in range(count)]


@r_function
def createDataPartition(
    y: Any, times: int = 1, p: float = 0.5, list: bool = True, groups: int | None = None
) -> Any:
    """caret's `createDataPartition`: the positions of training rows, drawn within classes of `y`.

    Args:
        y: The outcome. Numbers are cut at their quantiles.
        times: How many partitions.
        p: The share of each class to take, rounded up.
        list: Whether to give a list, or else a matrix with a column for each partition.
        groups: How many quantiles to cut at, the extremes included; by default 5.

    >>> set_seed(1)
    >>> createDataPartition(c("a", "a", "b", "b")).Resample1
    [1] 1 4
    """
    outcome, share = _outcome(y), one_number(p, "p", 0, 1)
    if outcome.is_numeric:
        count = (
            min(5, len(outcome))
            if groups is None
            else max(2, one_integer(groups, "groups", 1, 1e6))
        )
        classes = _members(_cut_at_quantiles(outcome, np.linspace(0, 1, count)))
    else:
        classes = _members(outcome)
        for size, kind, fate in (
            (0, "no records", "ignored"),
            (1, "a single record", "selected for the sample"),
        ):
            if found := [name for name, rows in zip(outcome.levels, classes) if len(rows) == size]:
                warn(f"Some classes have {kind} ( {listing(found, 100)} ) and these will be {fate}")
    names = _numbered("Resample", one_integer(times, "times", 1, 1e6))
    partitions = [_partition(classes, share) + 1 for _ in names]
    if one_flag(list, "list"):
        return RList(
            (name, make_vector(rows, positions=True)) for name, rows in zip(names, partitions)
        )
    if len(names) == 1:
        return make_vector(partitions[0], positions=True, column=names[0])
    return make_matrix(np.column_stack(partitions), None, names)


def _partition(classes: list[np.ndarray], share: float) -> np.ndarray:
    picks = [
        _picked(rows, math.ceil(len(rows) * share)) if len(rows) > 1 else rows for rows in classes
    ]
    return np.sort(np.concatenate(picks))


@r_function
def createFolds(y: Any, k: int = 10, list: bool = True, returnTrain: bool = False) -> Any:
    """caret's `createFolds`: `k` folds that are balanced within the classes or quantiles of `y`.

    Args:
        y: The outcome.
        k: How many folds.
        list: Whether to give each fold's positions, or else each row's fold.
        returnTrain: Whether the list holds the positions outside each fold.

    >>> set_seed(1)
    >>> createFolds(c("a", "a", "b", "b"), k=2, list=False)
    [1] 1 2 1 2
    """
    outcome, count = _outcome(y), one_integer(k, "k", 1)
    if outcome.is_numeric:
        points = min(max(len(outcome) // count, 2), 5)
        outcome = _cut_at_quantiles(outcome, np.linspace(0, 1, points))
    folds = np.arange(len(outcome))
    for rows in _members(_by_label(outcome)) if count < len(outcome) else ():
        rounds, spare = divmod(len(rows), count)
        dealt = np.concatenate(
            [np.tile(np.arange(count), rounds), draw_without_replacement(count, spare)]
        )
        folds[rows] = _picked(dealt, len(dealt)) if rounds else dealt
    if not one_flag(list, "list"):
        return make_vector(folds + 1)
    used, outside = np.unique(folds), one_flag(returnTrain, "returnTrain")
    return RList(
        (name, make_vector(np.flatnonzero((folds == fold) != outside) + 1, positions=True))
        for name, fold in zip(_numbered("Fold", len(used)), used)
    )
