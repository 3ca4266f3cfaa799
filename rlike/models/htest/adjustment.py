"""`p_adjust`: p-values corrected for multiple testing."""

from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.language.arguments import choose, r_function
from rlike.numerics.sums import r_sum
from rlike.values.atomic import Atomic
from rlike.values.checks import numeric, one_integer
from rlike.values.coercion import to_double
from rlike.values.wrapping import wrap

_METHODS = ("holm", "hochberg", "hommel", "bonferroni", "BH", "BY", "fdr", "none")
_MOST_TESTS = 10**8


@r_function
def p_adjust(p: Any, method: str = "holm", n: int | None = None) -> Any:
    """R's `p.adjust`: the p-values `p`, corrected for the number of tests.

    Args:
        p: The p-values. Missing ones stay so, and do not count.
        method: "holm", "hochberg" or "bonferroni" for the family-wise error rate; "BH" (or "fdr")
            or "BY" for the false discovery rate; or "none".
        n: The number of tests, if there were more than `p` holds.

    >>> p_adjust(c(0.01, 0.02, 0.04), "BH")
    [1] 0.03 0.03 0.04
    """
    if (method := choose(method, _METHODS, "method")) == "hommel":
        raise RlikeError('method "hommel" is not implemented: use "hochberg" or "holm"')
    given = numeric(p, "p")
    values = to_double(given).flatten(order="F")
    rising = np.argsort(values, kind="stable")[: np.count_nonzero(values == values)]
    count = len(rising) if n is None else one_integer(n, "n", len(rising), _MOST_TESTS)
    if count > 1 and method != "none":
        values[rising] = np.minimum(_adjusted(values[rising], method, count), 1)
    names = given.names if given.values.ndim == 1 else ()
    return wrap(Atomic(values, "double", names, rows=given.rows if names else None))


def _adjusted(rising: np.ndarray, method: str, count: int) -> np.ndarray:
    """Holm's method steps down from the least p-value, and the others up from the greatest."""
    ranks = np.arange(1, len(rising) + 1)
    if method == "bonferroni":
        return count * rising
    if method == "holm":
        return np.maximum.accumulate((count + 1 - ranks) * rising)
    dependence = r_sum(1 / np.arange(1, count + 1)) if method == "BY" else 1
    factors = count + 1 - ranks if method == "hochberg" else dependence * count / ranks
    return np.minimum.accumulate((factors * rising)[::-1])[::-1]
