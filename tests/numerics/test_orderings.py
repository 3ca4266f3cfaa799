import numpy as np
import pytest

from rlike.numerics.orders import ordering
from rlike.numerics.ranking import rank_variables
from rlike.numerics.sorting_kernels import shell_sort


@pytest.mark.parametrize("seed", range(60))
def test_the_order_by_packed_bits_is_that_of_numpys_stable_sorts(seed):
    rng = np.random.default_rng(seed)
    pools = [
        [-0.0, 0.0, 1, 2.5, np.inf, -np.inf, np.nan],
        [-(2**63), -1, 0, 2**63 - 1],
        [0, 2 ** (seed % 10 + 46) - 1],
        [True, False],
        [3.0, -7.0, np.nan],
        [5],
        rng.normal(size=2000),
        np.append(1 + np.arange(900) * 2.0**-52, -1e300),
    ]
    chosen = rng.integers(len(pools), size=seed % 4 + 1)
    keys = [rng.choice(pools[at], 3000) for at in chosen]
    expected = np.lexsort(keys[::-1])
    assert ordering(keys).tolist() == expected.tolist()
    complete = ~np.isnan(np.array(keys, float)).any(axis=0)
    assert ordering(keys, None).tolist() == expected[complete[expected]].tolist()


def test_ranking_is_stable_with_nan_last():
    values = np.random.default_rng(1).integers(0, 9, (3, 200)).astype(float)
    values[0, ::7] = np.nan
    values[2] = np.random.default_rng(2).random(200)
    order, ranks = rank_variables(values)
    np.testing.assert_array_equal(order, values.argsort(kind="stable"))
    for variable, rows, found in zip(values, order, ranks):
        np.testing.assert_array_equal(found, np.unique(variable, return_inverse=True)[1][rows])


def test_shell_sort_carries_the_items():
    given = np.random.default_rng(1).integers(0, 9, 200).astype(float)
    keys, items = given.copy(), np.arange(200)
    shell_sort(keys, items, 200)
    assert keys.tolist() == sorted(given) == given[items].tolist()
