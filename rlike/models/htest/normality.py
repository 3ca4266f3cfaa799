"""The Shapiro-Wilk test."""

from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.language.calls import capture_call
from rlike.models.htest.result import HypothesisTest
from rlike.values.checks import numeric
from rlike.values.wrapping import make_number


@r_function
def shapiro_test(x: Any) -> HypothesisTest:
    """R's `shapiro.test`: tests whether `x`, 3 to 5000 numbers but for NA, is a normal sample.

    >>> show(shapiro_test(data("cars").dist).p_value, digits=4)
    [1] 0.0391
    """
    from scipy.stats import shapiro

    name = capture_call(()).arguments["x"]
    values = numeric(x, "x").values.astype(float).ravel()
    values = values[~np.isnan(values)]
    if not 3 <= len(values) <= 5000:
        raise RlikeError(f"sample size must be between 3 and 5000, not {len(values)}")
    if np.isinf(values).any():
        raise RlikeError("'x' holds Inf")
    if (spread := np.ptp(values)) == 0:
        raise RlikeError("all 'x' values are identical")
    statistic, chance = shapiro(values / spread)
    return HypothesisTest(
        {
            "statistic": make_number(float(statistic), "W"),
            "p.value": float(chance),
            "method": "Shapiro-Wilk normality test",
            "data.name": name,
        }
    )
