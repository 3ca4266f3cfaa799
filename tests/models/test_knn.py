import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rlike as r
from rlike.models.knn import search
from rlike.models.knn.shortlist import filled, no_owns

IRIS = r.data("iris")
X, Y = IRIS.iloc[:, :4], IRIS.Species


def squared_distances(train, queries):
    return sum((asked[:, None] - known) ** 2 for known, asked in zip(train.T, queries.T))


SEARCHES = {
    "scan": lambda train, queries: search.by_scanning(train),
    "screen": search.by_screening,
    "tree": lambda train, queries: search.by_tree(train),
    "fine tree": lambda train, queries: search.by_tree(train, leaf_rows=1),
}


def nearest(way, train, queries, k):
    lists = filled(SEARCHES[way](train, queries), queries, no_owns(len(queries)), k, k + 1, 1.0)
    return lists.distances[:, :k], lists.rows[:, :k]


@pytest.mark.parametrize("way", SEARCHES)
@given(
    seed=st.integers(0, 1000),
    shape=st.tuples(st.sampled_from([9, 70, 1300]), st.integers(1, 7)),
    decimals=st.sampled_from([0, 1, 9]),
    scale=st.sampled_from([1e-90, 1, 1e100]),
    outlier=st.sampled_from([0, 1e6, 1e30]),
)
def test_each_search_finds_the_nearest_rows(way, seed, shape, decimals, scale, outlier):
    rng = np.random.default_rng(seed)
    train, queries = (
        (rng.normal(size=(n, shape[1])).round(decimals) + 50) * scale for n in (shape[0], 9)
    )
    train[0] += outlier * scale
    everything = squared_distances(train, queries)
    distances, rows = nearest(way, train, queries, 6)
    np.testing.assert_allclose(distances, np.sort(everything)[:, :6], rtol=1e-13)
    assert (np.take_along_axis(everything, rows, 1) == distances).all()


def test_the_tree_bears_rows_that_halve_and_rows_that_repeat():
    for train in (0.5 ** np.arange(400.0)[:, None], np.zeros((5000, 2))):
        assert not nearest("fine tree", train, train[:50], 1)[0].any()


@pytest.mark.parametrize(("columns", "decimals"), [(1, 0), (1, 2), (2, 1), (8, 1), (9, 0)])
@pytest.mark.parametrize(
    "options", [{"k": 1}, {"k": 4, "l": 3}, {"k": 6, "use_all": False}, {"k": 40}]
)
def test_neither_the_search_nor_threads_change_a_vote(monkeypatch, columns, decimals, options):
    rng = np.random.default_rng(columns)
    x, y = rng.normal(size=(1600, columns)).round(decimals), rng.integers(3, size=1600)

    def outcome():
        r.set_seed(1)
        found = r.knn_cv(x, y, prob=True, **options), r.knn(x, x[:300], y, prob=True, **options)
        return [[*each.codes, *r.attr(each, "prob")] for each in found], r.runif(1)

    monkeypatch.setenv("RLIKE_NUM_THREADS", "3")
    searched = outcome()
    monkeypatch.setenv("RLIKE_NUM_THREADS", "1")
    monkeypatch.setattr(search, "suits_tree", lambda train, queries, k: False)
    monkeypatch.setattr(search, "in_row_order", SEARCHES["scan"])
    assert outcome() == searched


@pytest.mark.parametrize("columns", [1, 8])
def test_regression_averages_the_nearest_other_rows(columns):
    rng = np.random.default_rng(columns)
    x, y = rng.normal(size=(200, columns)), pd.Series(rng.normal(size=200), range(500, 700))
    fit = pickle.loads(pickle.dumps(r.knn_reg(x, y=y, k=4)))
    expected = y.to_numpy()[squared_distances(x, x).argsort()[:, 1:5]].mean(axis=1)
    np.testing.assert_allclose(fit.pred, expected)
    np.testing.assert_allclose(fit.residuals, y - expected)


def test_columns_go_by_name_unless_no_name_is_shared():
    expected = list(r.knn(X, X, Y))
    assert list(r.knn(X, X.iloc[:, ::-1], Y)) == expected
    assert list(r.knn(X, X.set_axis(list("abcd"), axis=1), Y)) == expected


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: r.knn(IRIS, IRIS, Y), "'Species' must be numeric"),
        (lambda: r.knn(X, X.iloc[:, :2], Y), "dims of 'test' and 'train' differ"),
        (lambda: r.knn(X, X.rename(columns={"Petal.Width": "w"}), Y), "Petal.Width"),
        (lambda: r.knn(X, X, Y[1:]), "different lengths"),
        (lambda: r.knn(X, X * np.nan, Y), "no missing values are allowed in 'test'"),
        (lambda: r.knn(X, X, Y.where(Y != "setosa")), "'cl'"),
        (lambda: r.knn(X * np.inf, X, Y), "Inf"),
        (lambda: r.knn(X * 1e200, X, Y), "too large"),
        (lambda: r.knn(X, X, Y, k=0), "at least 1"),
        (lambda: r.knn(X, X, Y, k=[1, 3]), "'k'"),
        (lambda: r.knn(range(2000), [0], [1] * 2000, k=1500), "too many ties"),
        (lambda: r.knn_reg(X, X), '"y" is missing'),
        (lambda: r.knn_reg(X, X, Y), "'y' must be numeric"),
        (lambda: r.knn_reg(X, X, [1, 2]), "length 2"),
        (lambda: r.knn_reg(X, y=range(150), k=150), "at most 149"),
        (lambda: r.knn_reg(X, y=range(150), algorithm="cover_tree"), "'algorithm'"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(r.RlikeError, match=words):
        call()


@pytest.mark.parametrize("decimals", [0, 2])
def test_regression_settles_a_querys_ties_whatever_the_other_queries(decimals):
    rng = np.random.default_rng(decimals)
    x, y = rng.normal(size=(1000, 2)).round(decimals), rng.normal(size=1000)
    in_parts = [r.knn_reg(x, part, y, k=4).pred for part in np.split(x, 20)]
    np.testing.assert_allclose(r.knn_reg(x, x, y, k=4).pred, np.concatenate(in_parts), atol=1e-14)


@pytest.mark.parametrize("way", SEARCHES)
def test_each_search_bears_rows_that_are_all_alike(way):
    train = np.full((600, 8), 0.1)
    distances, rows = nearest(way, train, train[:100], 3)
    assert not distances.any()
    assert ((rows >= 0) & (rows < len(train))).all()
