import numpy as np

from rlike.numerics.ranking import rank_variables
from rlike.numerics.sorting_kernels import shell_sort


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
