import numpy as np
import pytest

from rlike.base.ordering import ranks
from rlike.numerics.concordance import by_comparing, by_sorting


@pytest.mark.parametrize("rows", [2, 3, 64, 65, 300])
def test_sorting_counts_the_pairs_that_comparing_does(rows):
    values = np.random.default_rng(rows).integers([1, 2, 9, 10**9], size=(rows, 4))
    ranked = np.column_stack([ranks(column.astype(float)) for column in values.T])
    assert np.array_equal(by_sorting(ranked, ranked[::-1]), by_comparing(ranked, ranked[::-1]))
