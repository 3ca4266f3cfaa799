"""`knn` and `knn_cv`."""

from typing import Any

import numpy as np

from rlike.errors import RlikeError, warn
from rlike.language.arguments import r_function
from rlike.models.knn.inputs import query_rows, training_rows
from rlike.values.atomic import Atomic, has_gaps
from rlike.values.checks import class_labels, one_flag, one_integer, one_number
from rlike.values.wrapping import make_vector, wrap


@r_function
def knn(
    train: Any,
    test: Any,
    cl: Any,
    k: int = 1,
    l: int = 0,  # noqa: E741
    prob: bool = False,
    use_all: bool = True,
) -> Any:
    """R's `class::knn`: the class that most of the nearest training rows have.

    A split vote is settled by a draw, so call `set_seed` first.

    Args:
        train, test: Numeric matrices or frames. Distances are Euclidean, so `scale` them first.
        cl: The class of each row of `train`.
        k: How many neighbours vote.
        l: The fewest votes that decide; with fewer, the class is NA.
        prob: Whether `attr(result, "prob")` holds each winner's share of the votes.
        use_all: Whether all rows as near as the kth vote, or exactly `k` of them.

    >>> iris = data("iris")
    >>> knn(ix(iris)[:, 3:4], rbind(c(1.5, 0.3), c(5.5, 2)), iris.Species, k=5)
    [1] setosa    virginica
    Levels: setosa versicolor virginica
    """
    known, names = training_rows(train)
    return _classify(known, query_rows(test, names, known.shape[1]), cl, k, l, prob, use_all)


@r_function
def knn_cv(
    train: Any,
    cl: Any,
    k: int = 1,
    l: int = 0,  # noqa: E741
    prob: bool = False,
    use_all: bool = True,
) -> Any:
    """R's `class::knn.cv`: `knn` for each row of `train` from the others.

    The arguments are those of `knn`.

    >>> iris = data("iris")
    >>> show(mean(knn_cv(ix(iris)[:, 1:4], iris.Species) == iris.Species))
    [1] 0.96
    """
    return _classify(training_rows(train)[0], None, cl, k, l, prob, use_all)


def _classify(
    train: np.ndarray, test: np.ndarray | None, cl: Any, k: Any, least: Any, prob: Any, use_all: Any
) -> Any:
    from rlike.models.knn.voting import Rules, elect

    classes, wants_shares = class_labels(cl, "cl"), one_flag(prob, "prob")
    if len(classes) != len(train):
        raise RlikeError(
            f"'train' and 'class' have different lengths: {len(train)} rows, "
            f"but {len(classes)} values in 'cl'"
        )
    if has_gaps(classes.values):
        raise RlikeError("no missing values are allowed, but 'cl' has some")
    count = _voter_count(k, len(train) - (test is None))
    rules = Rules(count, one_integer(least, "l", 0), one_flag(use_all, "use_all"), test is None)
    winners, shares = elect(train, train if test is None else test, np.array(classes.values), rules)
    attributes = {"prob": make_vector(shares)} if wants_shares else None
    return wrap(Atomic(winners, "factor", levels=classes.levels, attributes=attributes))


def _voter_count(k: Any, available: int) -> int:
    asked = one_number(k, "k")
    if asked > available:
        warn(f"k = {asked:g} exceeds number {available} of patterns")
        asked = available
    if asked < 1:
        raise RlikeError(f"k = {asked:g} must be at least 1")
    return int(asked)
