import itertools
import math
import operator
import pickle

import pytest

from rlike import NA, Inf, RlikeError, c, factor, ix
from rlike.values.operators import apply_operator

COMPARISONS = {"<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne}
COMPARISONS |= {">": operator.gt, ">=": operator.ge}


@pytest.mark.parametrize("symbol", COMPARISONS)
def test_plain_numbers_compare_as_all_values_do(symbol):
    for left, right in itertools.product([0, -1, 2.5, Inf, math.nan, NA], repeat=2):
        assert COMPARISONS[symbol](ix(left), right) is apply_operator(symbol, left, right)


def test_na_is_still_a_nan_to_python():
    twin = pickle.loads(pickle.dumps(NA))
    assert math.isnan(twin) and twin != twin and NA in {NA}
    with pytest.raises(RlikeError, match="missing value"):
        bool(twin > 1)


@pytest.mark.parametrize(("value", "words"), [(c(1, 2), "length > 1"), (ix(None) > 1, "zero")])
def test_a_condition_is_one_value(value, words):
    with pytest.raises(RlikeError, match=words):
        bool(value)


@pytest.mark.parametrize("exclude", [None, 1])
def test_na_cannot_become_a_level(exclude):
    with pytest.raises(RlikeError, match="NA a level"):
        factor(c(1, 2, NA), exclude=exclude)
