import numpy as np
import pandas as pd
import pytest

from rlike.values.shortcuts import column_array, numeric_series, object_index


def test_column_array_is_the_columns_own():
    frame = pd.DataFrame({"a": [1.5, 2], "b": pd.Categorical(["x", "y"]), "c": [3, 4]})
    assert [list(column_array(frame, at)) for at in range(3)] == [list(frame[c]) for c in frame]


def test_object_index_is_a_plain_index():
    texts = np.array(["b", "a"], object)
    pd.testing.assert_index_equal(object_index(texts), pd.Index(texts, dtype=object))


@pytest.mark.parametrize("dtype", [float, int, bool])
def test_numeric_series_is_a_plain_series_with_its_own_index(dtype):
    numbers, index = np.array([1, 0], dtype), pd.Index(["b", "a"])
    made = numeric_series(pd.Series, numbers, index)
    pd.testing.assert_series_equal(made, pd.Series(numbers, index))
    made.index.name = "mine"
    assert index.name is None
