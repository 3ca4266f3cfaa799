"""R's `t.test`."""

import math
from typing import Any

import numpy as np

from rlike.errors import RlikeError, listing
from rlike.formulas.fits import CODE_ARGUMENTS
from rlike.formulas.frame import build_frame
from rlike.formulas.rewriting import is_formula
from rlike.language.arguments import r_function
from rlike.language.calls import capture_call
from rlike.models.htest.result import (
    HypothesisTest,
    interval,
    named,
    p_value,
    reaches,
    read_alternative,
)
from rlike.numerics.sums import r_mean, r_variance
from rlike.printing.numbers import EPSILON
from rlike.values.checks import check_finite, numeric, one_flag, one_number
from rlike.values.coercion import to_factor


@r_function
def t_test(
    x: Any,
    y: Any = None,
    alternative: str = "two.sided",
    mu: float = 0,
    paired: bool = False,
    var_equal: bool = False,
    conf_level: float = 0.95,
    *,
    data: Any = None,
    subset: Any = None,
) -> HypothesisTest:
    """R's `t.test`: Student's test of one mean, or of the difference of two.

    Args:
        x, y: The samples. Or `x` is a formula, "outcome ~ group" or "outcome ~ 1".
        alternative: "two.sided", "less" or "greater".
        mu: The mean, or difference, under the null hypothesis.
        paired: Whether to test the differences of `x` and `y`.
        var_equal: Whether to pool the variances, in place of Welch's approximation.
        conf_level: The level of the interval.
        data, subset: For a formula, as in `lm`.

    >>> show(t_test("mpg ~ am", data=data("mtcars")).p_value)
    [1] 0.001373638
    """
    from rlike.numerics.laws import Student

    paired, groups = one_flag(paired, "paired"), ()
    if is_formula(x):
        if paired:
            raise RlikeError("cannot use 'paired' in formula method: pass the two samples")
        samples, data_name, groups = _samples_of(x, y if data is None else data, subset)
    elif data is not None or subset is not None:
        raise RlikeError("'data' and 'subset' need a formula, such as \"outcome ~ group\"")
    else:
        given = {"x": x} if y is None else {"x": x, "y": y}
        samples = [_numbers(value, name) for name, value in given.items()]
        data_name = " and ".join(map(capture_call(CODE_ARGUMENTS).arguments.__getitem__, given))
    samples = [each[~np.isnan(each)] for each in ([_differences(samples)] if paired else samples)]
    pooled, side = one_flag(var_equal, "var_equal"), read_alternative(alternative)
    means = [float(r_mean(each)) if len(each) else math.nan for each in samples]
    (error, df), null = _standard_error(samples, means, pooled), one_number(mu, "mu")
    if error <= 10 * EPSILON * max(map(abs, means)):
        raise RlikeError("data are essentially constant")
    statistic = (means[0] - sum(means[1:]) - null) / error
    level = one_number(conf_level, "conf_level", 0, 1)
    method, estimates, subject = _wording(len(samples), paired, pooled, groups)
    law = Student(np.array([df], float))
    below, above = law.tail(np.array([statistic, -statistic]), lower=True).tolist()
    spread = reaches(lambda p: law.quantile(np.array([p]), np.array([1 - p])).item(), level, side)
    return HypothesisTest(
        {
            "statistic": named({"t": statistic}),
            "parameter": named({"df": df}),
            "p.value": p_value(below, above, side),
            "conf.int": interval(null + (statistic + spread) * error, level),
            "estimate": named(dict(zip(estimates, means))),
            "null.value": named({subject: null}),
            "stderr": error,
            "alternative": side,
            "method": method,
            "data.name": data_name,
        }
    )


def _numbers(value: Any, what: str) -> np.ndarray:
    values = numeric(value, what).values.astype(float).ravel(order="F")
    check_finite(values, what, allow_missing=True)
    return values


def _samples_of(formula: Any, data: Any, subset: Any) -> tuple[list[np.ndarray], str, Any]:
    frame = build_frame(formula, data, subset=subset)
    values = _numbers(frame.response, frame.response_name)
    if not frame.predictors:
        return [values], frame.response_name, ()
    (name, variable), *others = frame.predictors
    groups = to_factor(variable)
    if others or len(values) != len(groups):
        raise RlikeError("'formula' missing or incorrect: write one outcome ~ one group")
    if len(groups.levels) != 2:
        raise RlikeError(
            f"grouping factor must have exactly 2 levels, but '{name}' has {listing(groups.levels)}"
        )
    samples = [values[groups.values == code] for code in (0, 1)]
    return samples, f"{frame.response_name} by {name}", groups.levels


def _differences(samples: list[np.ndarray]) -> np.ndarray:
    if len(samples) < 2:
        raise RlikeError("'y' is missing for paired test")
    if len(samples[0]) != len(samples[1]):
        raise RlikeError("not all arguments have the same length: paired samples must")
    return samples[0] - samples[1]


def _standard_error(
    samples: list[np.ndarray], means: list[float], pooled: bool
) -> tuple[float, float]:
    """With its degrees of freedom."""
    pooled = pooled and len(samples) == 2
    for name, each in zip("xy", samples):
        if len(each) < 2 - pooled:
            raise RlikeError(f"not enough '{name}' observations")
    sizes = [len(each) for each in samples]
    variances = [float(r_variance(v, m)) if len(v) > 1 else 0.0 for v, m in zip(samples, means)]
    if not (df := sum(sizes) - len(sizes)):
        raise RlikeError("not enough observations")
    if pooled:
        variances = [sum((size - 1) * each for size, each in zip(sizes, variances)) / df] * 2
    shares = [variance / size for variance, size in zip(variances, sizes)]
    total = sum(shares)
    if pooled or len(samples) == 1 or not total:
        return math.sqrt(total), df
    terms = [(share / total) ** 2 / (size - 1) for share, size in zip(shares, sizes)]
    return math.sqrt(total), 1 / sum(terms)


def _wording(count: int, paired: bool, pooled: bool, groups: Any) -> tuple[str, list[str], str]:
    """The test's title, the names of its estimates, and what the hypothesis is about."""
    if paired:
        return "Paired t-test", ["mean difference"], "mean difference"
    if count == 1:
        return "One Sample t-test", ["mean of x"], "mean"
    method = f"{'' if pooled else 'Welch'} Two Sample t-test"
    if not groups:
        return method, ["mean of x", "mean of y"], "difference in means"
    subject = "difference in means between group {} and group {}".format(*groups)
    return method, [f"mean in group {level}" for level in groups], subject
