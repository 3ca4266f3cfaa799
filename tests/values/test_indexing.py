import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlike import NA, RlikeError, c, data_frame, ix, list_, matrix, rownames, seq, setNames, which

vectors = st.lists(st.floats(-100, 100), min_size=1, max_size=12)


@st.composite
def subscripts(draw, size):
    """A subscript of any kind, and the positions from 0 that it means."""
    places = draw(st.lists(st.integers(1, size), min_size=1, max_size=8))
    first, last = places[0], places[-1]
    step = 1 if last >= first else -1
    forms = [
        (places, [at - 1 for at in places]),
        ([-at for at in places], [at for at in range(size) if at + 1 not in places]),
        ([at + 1 in places for at in range(size)], sorted({at - 1 for at in places})),
        (slice(first, last), list(range(first - 1, last - 1 + step, step))),
        (slice(None), list(range(size))),
    ]
    return draw(st.sampled_from(forms))


@given(vectors, st.data())
def test_reading_agrees_with_a_python_list(values, data):
    key, meant = data.draw(subscripts(len(values)))
    for container in (values, c(values), np.array(values), pd.Series(values)):
        assert list(ix(container)[key]) == [values[at] for at in meant]


@given(vectors, st.data())
def test_names_follow_their_values(values, data):
    key, meant = data.draw(subscripts(len(values)))
    named = setNames(values, [f"n{at}" for at in range(len(values))])
    wanted = [f"n{at}" for at in meant]
    assert list(ix(named)[key].index) == wanted
    assert list(ix(named)[wanted]) == list(ix(named)[key])


@given(vectors, st.data())
def test_assigning_changes_just_the_chosen_places(values, data):
    key, meant = data.draw(subscripts(len(values)))
    vector = c(values)
    ix(vector)[key] = 1000
    assert list(vector) == [1000 if at in meant else value for at, value in enumerate(values)]


@given(st.integers(1, 6), st.integers(1, 6), st.data())
def test_matrices_and_frames_agree_with_numpy(height, width, data):
    (rows, meant_rows), (columns, meant) = (data.draw(subscripts(n)) for n in (height, width))
    cells = matrix(seq(1, height * width), height)
    wanted = np.asarray(cells)[np.ix_(meant_rows, meant)]
    assert np.array_equal(ix(cells, drop=False)[rows, columns], wanted)
    chosen = ix(data_frame(cells), drop=False)[rows, columns]
    assert np.array_equal(chosen, wanted)
    assert chosen.index.is_unique
    assert np.ndim(ix(cells)[rows, columns]) == sum(size != 1 for size in wanted.shape)


@given(vectors, st.data())
def test_a_result_never_shares_memory_with_its_source(values, data):
    key, _ = data.draw(subscripts(len(values)))
    vector = c(values)
    assert not np.shares_memory(ix(vector)[key], vector)


@given(vectors)
def test_a_mask_picks_what_which_does(values):
    vector = c(values)
    assert list(ix(vector)[vector > 0]) == list(ix(vector)[which(vector > 0)])


def test_a_missing_subscript_gives_a_missing_row():
    assert list(rownames(ix(data_frame(a=c(1, 2), b=3))[c(2, NA), :])) == ["2", "NA"]


def test_a_list_is_assigned_one_component_at_a_time():
    fits = list_(None, a=1)
    ix(fits)[1], ix(fits)[3], ix(fits)["a"] = "first", "third", "second"
    assert list(fits) == ["first", "second", "third"]
    with pytest.raises(RlikeError, match="out of bounds"):
        ix(fits)[5] = 0


@pytest.mark.parametrize(
    ("key", "words"),
    [
        (0, "counts from 1"),
        (4, "out of bounds"),
        ([True, False], "only length 1 recycles"),
        ([-1, 2], "mix positive and negative"),
        ("z", "'z'"),
    ],
)
def test_a_subscript_that_r_would_misread_is_refused(key, words):
    with pytest.raises(RlikeError, match=words):
        ix(c(a=1, b=2, c=3))[key]


@given(st.lists(st.floats(), min_size=6, max_size=6), st.integers(1, 2), st.integers(1, 3))
def test_one_cell_by_integers_is_the_cell_by_doubles(values, row, column):
    for x, key in ((c(values), (row * column,)), (matrix(c(values), 2), (row, column))):
        as_doubles, twin = tuple(map(float, key)), x.copy()
        quick, general = ix(x)[key], ix(x)[as_doubles]
        assert (type(quick), repr(quick)) == (type(general), repr(general))
        ix(x)[key] = ix(twin)[as_doubles] = 2.5
        np.testing.assert_array_equal(np.asarray(x), np.asarray(twin))


@pytest.mark.parametrize("value", ["z", 2.5, None])
@pytest.mark.parametrize("at", [1, 2])
def test_one_string_by_an_integer_is_the_string_by_a_double(at, value):
    x, twin = c("a", NA), c("a", NA)
    assert repr(ix(x)[at]) == repr(ix(x)[float(at)])
    ix(x)[at] = ix(twin)[float(at)] = NA if value is None else value
    assert x.tolist() == twin.tolist()


@pytest.mark.parametrize("index", [None, ["p", "q", "r"]])
@pytest.mark.parametrize("at", [1, 2, 3])
def test_one_text_by_an_integer_is_the_text_by_a_double(index, at):
    frame = pd.DataFrame({"s": pd.array(["a", None, "c"], "string"), "x": 1.0}, index)
    assert repr(ix(frame)[at, "s"]) == repr(ix(frame)[float(at), "s"])
    assert repr(ix(frame.s)[at]) == repr(ix(frame.s)[float(at)])


def test_chosen_and_assigned_columns_share_nothing_with_their_source():
    frame, new = data_frame(a=c(1, 2), b=c(3, 4), e=c(5, 6)), c(7, 8)
    chosen = ix(frame)[:, -1]
    ix(frame)["new"] = new
    ix(frame)["a"] = new
    chosen.iloc[0, 0] = new[0] = 0
    assert frame.iloc[0].tolist() == [7, 3, 5, 7]
