"""`knn_reg`, and its result."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.language.arguments import choose, r_function
from rlike.language.calls import Call, capture_call
from rlike.models.knn.inputs import query_rows, training_rows
from rlike.numerics.limits import check_cells
from rlike.numerics.sums import r_mean, r_sum
from rlike.printing.numbers import format_number
from rlike.values.atomic import Atomic
from rlike.values.checks import check_finite, numeric, one_integer, only_column
from rlike.values.display import printed
from rlike.values.results import Result
from rlike.values.wrapping import make_number, make_vector, wrap

_ROUNDING = 1e-12
_PROBES = 16


@dataclass(repr=False, eq=False)
class KnnReg(Result):
    r_class = ("knnReg",)
    component_names = ("call", "k", "n", "pred", "residuals", "PRESS", "R2Pred")

    call: Call
    k: float
    n: int
    pred: Any
    residuals: Any = None
    PRESS: Any = None
    R2Pred: Any = None

    def printed(self, digits: int | None = None) -> list[str]:
        return ["Prediction:", *printed(self.pred, digits)]


class KnnRegCv(KnnReg):
    r_class = ("knnRegCV",)

    def printed(self, digits: int | None = None) -> list[str]:
        return [
            f"PRESS =  {format_number(self.PRESS)}",
            f"R2-Predict =  {format_number(self.R2Pred)}",
        ]


@r_function
def knn_reg(
    train: Any, test: Any = None, y: Any = None, k: int = 3, algorithm: str = "kd_tree"
) -> KnnReg:
    """R's `FNN::knn.reg`: `pred` holds the mean response of the `k` nearest training rows.

    Args:
        train, test: Numeric matrices or frames. Without `test`, each training row is predicted
            from the others, which also gives `residuals`, `PRESS` and `R2Pred`.
        y: The response of each row of `train`.
        k: How many neighbours count.
        algorithm: "kd_tree" or "brute". It decides only which of equally near rows count.

    >>> cars = data("cars")
    >>> knn_reg(cars.speed, rbind(4, 25), cars.dist, k=2)
    Prediction:
    [1]   6.0 102.5
    """
    call = capture_call(())
    known, names = training_rows(train)
    queries = known if test is None else query_rows(test, names, known.shape[1])
    response, skipped = _response(y, len(known)), int(test is None)
    count = one_integer(k, "k", 1, len(known) - skipped)
    by_tree = choose(algorithm, ("kd_tree", "brute"), "algorithm") == "kd_tree"
    values = response.values.astype(float, copy=False)
    means = _local_means(known, values, queries, skipped, count, by_tree)
    shared = call, float(count), make_number(len(queries)), make_vector(means)
    if test is not None:
        return KnnReg(*shared)
    with np.errstate(all="ignore"):
        errors = values - means
        press = r_sum(errors**2)
        explained = 1 - press / r_sum((values - r_mean(values)) ** 2)
    residuals = wrap(Atomic(errors, "double", response.names, rows=response.rows))
    return KnnRegCv(*shared, residuals, float(press), float(explained))


def _response(y: Any, count: int) -> Atomic:
    if y is None:
        raise RlikeError('argument "y" is missing, with no default')
    response = numeric(only_column(y, "y"), "y")
    if len(response) != count:
        raise RlikeError(f"'y' has length {len(response)}, but 'train' has {count} rows")
    check_finite(response.values, "y", allow_missing=True)
    return response


def _local_means(
    train: np.ndarray, y: np.ndarray, queries: np.ndarray, skipped: int, count: int, by_tree: bool
) -> np.ndarray:
    """R leaves a row out by skipping the nearest that it finds, which may be the row's twin.

    R's own tree is slow, so it serves only the queries with a tie; or all, if most have one.
    """
    from rlike.models.knn import search
    from rlike.models.knn.shortlist import filled, no_owns

    end = skipped + count
    check_cells(2 * len(queries) * end, "the lists of neighbours", "Lower 'k', or split 'test'.")

    def nearest(way: Any, asked: np.ndarray, slack: float) -> tuple[np.ndarray, np.ndarray]:
        """The means, and whether a tie had a say in them."""
        owns, rows = no_owns(len(asked)), np.empty((len(asked), count), np.intp)
        is_tied = np.empty(len(asked), bool)

        def fill(block: slice) -> None:
            lists = filled(way, asked[block], owns[block], end, end + 1, slack)
            rows[block], is_tied[block] = lists.rows[:, skipped:end], lists.is_tied()
            if skipped:
                is_tied[block] |= lists.distances[:, 1] <= lists.distances[:, 0] * slack

        search.map_queries(fill, len(train), len(asked))
        return r_mean(y[rows.T]), is_tied

    def as_in_r(asked: np.ndarray) -> np.ndarray:
        distinct, places = search.distinct_rows(asked)
        return nearest(search.by_tree(train, leaf_rows=1), distinct, 1.0)[0][places]

    if not by_tree:
        return nearest(search.in_row_order(train, queries), queries, 1.0)[0]
    if len(queries) > 40 * _PROBES:
        _, is_tied = nearest(search.by_scanning(train), queries[:_PROBES], 1 + _ROUNDING)
        if is_tied.mean() > 0.5:
            return as_in_r(queries)
    is_large = search.suits_tree(train, queries, end)
    quickest = search.by_tree(train) if is_large else search.in_row_order(train, queries)
    means, is_tied = nearest(quickest, queries, 1 + _ROUNDING)
    if np.count_nonzero(is_tied):
        means[is_tied] = as_in_r(queries[is_tied])
    return means
