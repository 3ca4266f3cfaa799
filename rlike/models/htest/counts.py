"""R's `chisq.test`."""

from typing import Any

import numpy as np

from rlike.base.distributions import pchisq
from rlike.base.tables import counted
from rlike.errors import RlikeError, warn
from rlike.language.arguments import r_function
from rlike.language.calls import capture_call
from rlike.models.htest.result import HypothesisTest, named
from rlike.printing.numbers import EPSILON
from rlike.printing.undefined import marked_number, marked_undefined
from rlike.values.atomic import Atomic
from rlike.values.checks import numeric, numeric_vector, one_flag
from rlike.values.coercion import drop_unused_levels, to_factor
from rlike.values.frames import is_frame, read_matrix
from rlike.values.reading import read
from rlike.values.wrapping import wrap, wrap_copy

_LONGEST_HEADING = 30


@r_function
def chisq_test(
    x: Any, y: Any = None, correct: bool = True, p: Any = None, rescale_p: bool = False
) -> HypothesisTest:
    """R's `chisq.test`: Pearson's test of independence, or of goodness of fit.

    Args:
        x: A two-way table; a vector of counts; or with `y`, each case's class.
        y: Each case's other class.
        correct: Whether a 2 x 2 table gets Yates' continuity correction.
        p: For a vector of counts, their probabilities; by default equal.
        rescale_p: Whether to scale `p` to a sum of 1.

    >>> show(chisq_test(c(30, 20)).p_value)
    [1] 0.1572992
    """
    codes = capture_call(()).arguments
    observed, data_name = read_matrix(x) if is_frame(x) else read(x), codes["x"]
    if observed.values.ndim == 2 and 1 in observed.values.shape:
        observed = observed.bare()
    if observed.values.ndim == 1 and y is not None:
        observed = _crossed(observed, read(y, "y").bare(), (codes["x"], codes["y"]))
        data_name += f" and {codes['y']}"
    counts = _counts(observed)
    if counts.ndim == 1:
        shares = _probabilities(p, len(counts), one_flag(rescale_p, "rescale_p"))
        expected, df, method = (
            counts.sum() * shares,
            len(counts) - 1,
            "Chi-squared test for given probabilities",
        )
        variances = expected * (1 - shares)
    else:
        rows, columns, total = counts.sum(axis=1), counts.sum(axis=0), counts.sum()
        expected, method = np.outer(rows, columns) / total, "Pearson's Chi-squared test"
        variances = expected * np.outer(1 - rows / total, 1 - columns / total)
        df = (len(rows) - 1) * (len(columns) - 1)
    gaps = counts - expected
    yates = (
        min(0.5, np.abs(gaps).min())
        if one_flag(correct, "correct") and counts.shape == (2, 2)
        else 0
    )
    if (expected < 5).any():
        warn("Chi-squared approximation may be incorrect")
    statistic = marked_number(((np.abs(gaps) - yates) ** 2 / expected).sum())
    residuals, standardised = marked_undefined(gaps / np.sqrt([expected, variances]))
    plain = observed.but(table=False, titles=observed.titles if counts.ndim == 2 else None)
    return HypothesisTest(
        {
            "statistic": named({"X-squared": statistic}),
            "parameter": named({"df": df}),
            "p.value": pchisq(statistic, df, lower_tail=False),
            "method": method + " with Yates' continuity correction" * bool(yates),
            "data.name": data_name,
            "observed": wrap_copy(observed),
            "expected": wrap(plain.holding(expected, "double")),
            "residuals": wrap(observed.holding(residuals, "double")),
            "stdres": wrap(observed.holding(standardised, "double")),
        }
    )


def _crossed(first: Atomic, second: Atomic, codes: tuple[str, str]) -> Atomic:
    if len(first) != len(second):
        raise RlikeError(
            f"'x' and 'y' must have the same length, not {len(first)} and {len(second)}"
        )
    pair = [first, second]
    if np.count_nonzero(absent := first.missing() | second.missing()):
        pair = [each.take(np.flatnonzero(~absent)) for each in pair]
    factors = [drop_unused_levels(v) if v.kind == "factor" else to_factor(v) for v in pair]
    if min(len(each.levels) for each in factors) < 2:
        raise RlikeError("'x' and 'y' must have at least 2 levels")
    return counted(factors, tuple(code if len(code) <= _LONGEST_HEADING else "" for code in codes))


def _counts(observed: Atomic) -> np.ndarray:
    counts = numeric(observed, "x").values.astype(float)
    if counts.ndim > 2:
        raise RlikeError("invalid 'x': the table must have one or two dimensions")
    if not (np.isfinite(counts) & (counts >= 0)).all():
        raise RlikeError("all entries of 'x' must be nonnegative and finite")
    if not counts.any():
        raise RlikeError("at least one entry of 'x' must be positive")
    if counts.size == 1:
        raise RlikeError("'x' must at least have 2 elements")
    return counts


def _probabilities(p: Any, count: int, rescales: bool) -> np.ndarray:
    shares = np.full(count, 1 / count) if p is None else numeric_vector(p, "p", count)
    if (shares < 0).any() or not shares.any():
        raise RlikeError("probabilities must be non-negative, and some positive")
    if not rescales and abs(shares.sum() - 1) > EPSILON**0.5:
        raise RlikeError("probabilities must sum to 1. Pass rescale_p=True to scale them")
    return shares / shares.sum() if rescales else shares
