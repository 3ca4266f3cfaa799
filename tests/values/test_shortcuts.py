import numpy as np
import pandas as pd
import pytest

from rlike.values.shortcuts import (
    column_array,
    columns_under,
    counted_index,
    frame_copy,
    frame_of_arrays,
    holds_only_numbers,
    index_items,
    matrix_frame,
    numeric_series,
    plain_index,
    rows_under,
    series_array,
    string_columns,
)


def test_column_array_is_the_columns_own():
    frame = pd.DataFrame({"a": [1.5, 2], "b": pd.Categorical(["x", "y"]), "c": [3, 4]})
    assert [list(column_array(frame, at)) for at in range(3)] == [list(frame[c]) for c in frame]
    assert [list(series_array(frame[c])) for c in frame] == [list(frame[c]) for c in frame]


@pytest.mark.parametrize("dtype", [float, int, bool, object, "float32", "Int64", "category"])
def test_holds_only_numbers_agrees_with_the_dtypes(dtype):
    frame = pd.DataFrame({"a": [1.5, 2], "b": pd.Series([0, 1]).astype(dtype)})
    assert holds_only_numbers(frame) == (dtype in (float, int))


@pytest.mark.parametrize("values", [np.array(["b", "a"], object), np.array([4, 2])])
def test_plain_index_is_the_public_one(values):
    public = pd.Index(values, dtype=values.dtype, name="n")
    pd.testing.assert_index_equal(plain_index(values, "n"), public)


@pytest.mark.parametrize("dtype", [object, "str", "string[pyarrow]", "string[python]", "category"])
def test_index_items_are_its_list(dtype):
    index = pd.Index(["b", "é", "a"], dtype=dtype)
    assert index_items(index) == index.tolist()
    assert index_items(index[1:].append(index)) == ["é", "a", "b", "é", "a"]


@pytest.mark.parametrize("dtype", [float, int, bool])
def test_numeric_series_is_a_plain_series_with_its_own_index(dtype):
    numbers, index = np.array([1, 0], dtype), pd.Index(["b", "a"])
    made = numeric_series(pd.Series, numbers, index)
    pd.testing.assert_series_equal(made, pd.Series(numbers, index))
    made.index.name = "mine"
    assert index.name is None


@pytest.mark.parametrize("dtype", [float, int, bool, object])
@pytest.mark.parametrize("width", [0, 1, 3])
def test_matrix_frame_is_a_plain_frame(dtype, width):
    cells, index, columns = np.ones((2, width), dtype), pd.Index(["b", "a"]), pd.RangeIndex(width)
    made = matrix_frame(pd.DataFrame, cells, index, columns)
    pd.testing.assert_frame_equal(made, pd.DataFrame(cells, index, columns, dtype))


def mixed_arrays():
    texts = np.array(["x", "y"], object)
    times = pd.to_datetime(["2020-01-01", "2021-05-06"], utc=True).array.copy()
    return [
        np.array([1.5, 2]),
        texts,
        pd.Categorical(texts),
        np.array([3, 4]),
        pd.array([1, None]),
        times,
        np.array([1, 2], "datetime64[s]"),
        np.array([0.5, 7]),
        np.array([None, None]),
    ]


def test_frame_of_arrays_is_a_plain_frame_that_owns_its_values():
    arrays, index, columns = mixed_arrays(), pd.RangeIndex(1, 3), pd.Index(list("abcdefghi"))
    made = frame_of_arrays(arrays, index, columns)
    for array in arrays:
        array[0] = array[1]
    pd.testing.assert_frame_equal(made, pd.DataFrame(dict(zip(columns, mixed_arrays())), index))


def test_counted_index_is_a_range_index():
    pd.testing.assert_index_equal(counted_index(range(1, 4)), pd.RangeIndex(1, 4), exact=True)


def test_rows_under_is_a_relabelled_copy():
    frame, index = pd.DataFrame(dict(enumerate(mixed_arrays()))), pd.Index(["p", "q", "r"])
    made = rows_under(frame, np.array([1, 0, 1]), index)
    pd.testing.assert_frame_equal(made, frame.take([1, 0, 1]).set_axis(index))
    made.iloc[1, 0] = 9
    assert frame.iloc[0, 0] == 1.5


def test_frame_copy_shares_nothing_that_can_change():
    frame = pd.DataFrame(dict(enumerate(mixed_arrays()))).assign(more=[5.5, 6])
    before, made = frame.copy(), frame_copy(frame)
    frame.iloc[0] = frame.iloc[1]
    frame.index.name = "mine"
    frame.insert(0, "first", 1)
    pd.testing.assert_frame_equal(made, before)


def test_columns_under_is_a_relabelled_choice():
    frame, names = pd.DataFrame(dict(enumerate(mixed_arrays()))), pd.Index(["p", "q", "r"])
    made = columns_under(frame, np.array([2, 0, 0]), names)
    pd.testing.assert_frame_equal(made, frame.take([2, 0, 0], axis=1).set_axis(names, axis=1))


def test_string_columns_are_those_of_a_string_dtype():
    frame = pd.DataFrame(dict(enumerate(mixed_arrays()))).assign(s=pd.array(["a", None], "string"))
    kinds = enumerate(frame.dtypes)
    expected = [at for at, kind in kinds if isinstance(kind, pd.StringDtype)]
    assert expected
    assert sorted(string_columns(frame)) == expected
