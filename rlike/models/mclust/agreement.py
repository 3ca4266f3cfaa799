"""`adjustedRandIndex`."""

from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.values.coercion import to_factor
from rlike.values.reading import read


@r_function
def adjustedRandIndex(x: Any, y: Any) -> float:
    """mclust's `adjustedRandIndex`: how well labels `x` and `y` agree on which rows go together.

    It is 1 for the same partition, and 0 on average for random ones. Rows with NA are left out.

    >>> adjustedRandIndex(c(1, 1, 2, 2), c("b", "b", "a", "a"))
    1.0
    """
    first, second = to_factor(read(x, "x")), to_factor(read(y, "y"))
    if len(first) != len(second):
        raise RlikeError(
            f"arguments must be vectors of the same length, not {len(first)} and {len(second)}"
        )
    if len(first.levels) == len(second.levels) == 1:
        return 1.0
    known = (first.values >= 0) & (second.values >= 0)
    rows, columns = first.values[known], second.values[known]
    in_both = _pairs_together(rows * len(second.levels) + columns)
    in_first, in_second = _pairs_together(rows), _pairs_together(columns)
    with np.errstate(all="ignore"):
        expected = in_first * in_second / (len(rows) * (len(rows) - 1) / 2)
        return float((in_both - expected) / ((in_first + in_second) / 2 - expected))


def _pairs_together(labels: np.ndarray) -> np.float64:
    is_dense = labels.max(initial=0) <= len(labels)
    counts = np.bincount(labels) if is_dense else np.unique(labels, return_counts=True)[1]
    return np.float64(counts @ (counts - 1) / 2)
