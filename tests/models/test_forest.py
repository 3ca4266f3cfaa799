import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rlike as r
from rlike import RlikeError
from rlike.numerics.extended import extended_mean
from rlike.numerics.sums import r_mean
from tests.models import naive_trees as naive

IRIS, CARS = r.data("iris"), r.data("mtcars")
SEEDS = st.integers(0, 10**6)


def nodes_of(fit, at):
    return fit.trees.tree(at)[["variable", "cut", "value"]].tolist()


def test_the_oracle_sorts_as_r_does():
    assert naive.singleton_order([0] * 6) == [0, 4, 3, 2, 1, 5]
    assert naive.singleton_order([7 * i % 3 for i in range(1, 41)])[:5] == [32, 11, 29, 26, 14]


@pytest.mark.filterwarnings("ignore:The response has five or fewer")
@settings(max_examples=40)
@given(SEEDS, st.integers(1, 4), st.sampled_from([1, 5]))
def test_regression_trees_are_those_of_the_literal_rules(seed, tries, node_size):
    x, y = naive.awkward_data(seed, 90)
    r.set_seed(seed)
    fit, following = r.randomForest(x, y, ntree=3, mtry=tries, nodesize=node_size), r.runif(1)
    r.set_seed(seed)
    for at in range(3):
        tree = naive.regression_forest_tree(
            x.T.tolist(), (y - fit.centre).tolist(), tries, node_size
        )
        assert nodes_of(fit, at) == [(v, cut, mean + fit.centre) for v, cut, mean in tree]
    assert r.runif(1) == following


@settings(max_examples=25)
@given(SEEDS, st.integers(1, 4))
def test_a_classification_tree_is_that_of_the_literal_rules(seed, tries):
    x, y = naive.awkward_data(seed, 60)
    y = naive.three_classes(y)
    r.set_seed(seed)
    fit = r.randomForest(x, pd.Categorical(y), ntree=1, mtry=tries)
    r.set_seed(seed)
    assert nodes_of(fit, 0) == naive.classification_forest_tree(x.T.tolist(), y.tolist(), tries)


@pytest.mark.skipif(np.finfo(np.longdouble).nmant != 63, reason="needs the 80-bit long double")
@given(SEEDS)
def test_the_portable_mean_is_that_of_the_hardware(seed):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=200).round(2) * 10.0 ** rng.integers(-3, 4, 200)
    for each in (values, values - values.mean(), values * 1e40, values.astype(np.int64)):
        assert extended_mean(each) == r_mean(each)


def test_out_of_bag_predictions_average_the_trees_that_missed_the_row():
    fit = r.randomForest("mpg ~ .", CARS, ntree=60, keep_inbag=True)
    each = r.predict(fit, CARS, predict_all=True).individual.to_numpy()
    expected = np.average(each, axis=1, weights=fit.inbag.to_numpy() == 0)
    np.testing.assert_allclose(fit.predicted, expected)


def test_a_fit_pickles_and_shares_nothing_with_its_data():
    x, y = IRIS.iloc[:, :4].to_numpy(copy=True), IRIS["Species"].copy()
    kept = x.copy()
    fit = r.randomForest(x, y, ntree=20, importance=True, norm_votes=False)
    np.testing.assert_array_equal(x, kept)
    before = repr(fit), repr(fit.votes), repr(r.predict(fit, kept, type="prob"))
    x[:], y[:] = 0, "setosa"
    fit = pickle.loads(pickle.dumps(fit))
    assert (repr(fit), repr(fit.votes), repr(r.predict(fit, kept, type="prob"))) == before


def test_new_columns_and_text_are_matched_by_name_and_label():
    frame = IRIS.astype({"Species": str})
    fit = r.randomForest(frame.iloc[:, 1:], frame["Sepal.Length"], ntree=20)
    last = frame.iloc[100:, ::-1]
    assert r.predict(fit, last).tolist() == r.predict(fit, frame).tolist()[100:]


def test_threads_and_batches_change_nothing(monkeypatch):
    x, y = naive.awkward_data(1, 12_000)
    results = []
    for threads, work in (("1", 1), ("3", 10**6)):
        monkeypatch.setenv("RLIKE_NUM_THREADS", threads)
        monkeypatch.setattr("rlike.models.forest.solver._WORK_PER_BATCH", work)
        r.set_seed(1)
        results.append(r.predict(r.randomForest(x, y, ntree=5), x).tolist())
    assert results[0] == results[1]


def test_no_new_rows_give_no_predictions():
    assert len(r.predict(r.randomForest("Species ~ .", IRIS, ntree=3), IRIS.iloc[:0])) == 0


def classes(**options):
    return r.randomForest("Species ~ .", IRIS, **{"ntree": 3} | options)


def numbers(**options):
    return r.randomForest("mpg ~ .", CARS, ntree=3, **options)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: r.randomForest(CARS), "unsupervised"),
        (lambda: r.randomForest(CARS, [1, 2]), "32 rows"),
        (lambda: r.randomForest(CARS, CARS.mpg, subset=[1, 2]), "formula"),
        (lambda: r.randomForest(r.data("airquality"), r.seq(1, 153)), "Ozone"),
        (lambda: r.randomForest(CARS, CARS.mpg * np.inf), "infinite"),
        (lambda: r.randomForest("Species ~ .", IRIS.iloc[:100]), "virginica"),
        (lambda: r.randomForest("Species ~ .", IRIS.astype({"Species": str})), r"factor\("),
        (lambda: r.randomForest("mpg ~ name", r.data("Auto")), "53"),
        (lambda: r.randomForest(np.ones((150, 2)), IRIS.Species), "varies"),
        (lambda: classes(sampsize=1), "two classes"),
        (lambda: classes(ntree=0), "ntree"),
        (lambda: classes(ntree=1e9), "limit"),
        (lambda: classes(maxnodes=1), "maxnodes"),
        (lambda: classes(nodesize=0), "nodesize"),
        (lambda: classes(sampsize=[5, 5]), "each of setosa"),
        (lambda: classes(sampsize=[60, 5, 5]), "class frequency"),
        (lambda: classes(classwt=[1, 0, 1]), "classwt"),
        (lambda: classes(cutoff=[0.5, 0.5, 0.5]), "cutoff"),
        (lambda: classes(ytest=IRIS.Species), "xtest"),
        (lambda: classes(corr_bias=True), "corr_bias"),
        (lambda: numbers(sampsize=33), "too large"),
        (lambda: numbers(classwt=[1, 2]), "classification"),
        (lambda: numbers(weights=[1] + [0] * 31, replace=False), "too few"),
        (lambda: r.predict(numbers(), CARS, type="prob"), "regression"),
        (lambda: r.predict(numbers(xtest=CARS), CARS), "keep_forest"),
        (lambda: r.importance(numbers(), type=1), "importance=True"),
        (lambda: r.getTree(numbers(), 4), "at most 3"),
        (lambda: r.partialPlot(numbers(), CARS, "wtt"), "'wt'"),
        (lambda: r.treesize(CARS), "randomForest"),
    ],
)
def test_a_mistake_is_named(mistake, words):
    with pytest.raises(RlikeError, match=words):
        mistake()
