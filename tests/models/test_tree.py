import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rlike as r
from rlike import RlikeError
from rlike.printing.abbreviation import abbreviate
from tests.models.naive_trees import awkward_data, single_tree, three_classes

IRIS, CARS = r.data("iris"), r.data("mtcars")


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.booleans(), st.sampled_from([1, 2, 5]), st.sampled_from([0, 0.01]))
def test_the_tree_is_that_of_the_literal_rules(seed, is_classes, mincut, mindev):
    x, y = awkward_data(seed, 60)
    y = three_classes(y) if is_classes else y
    frame = pd.DataFrame(x, columns=list("abcd")).assign(y=pd.Categorical(y) if is_classes else y)
    fit = r.tree("y ~ .", frame, mincut=mincut, minsize=2 * mincut, mindev=mindev)
    expected = single_tree(x.T.tolist(), y.tolist(), is_classes, mincut, mindev)
    assert fit.grown.nodes[["number", "variable", "count"]].tolist() == expected


def test_each_pruned_tree_has_the_size_and_deviance_of_its_step():
    fit = r.tree("medv ~ .", r.data("Boston", package="MASS"), mindev=0.002)
    steps = r.prune_tree(fit)
    for size, deviance, price in zip(steps.size, steps.dev, steps.k):
        pruned = r.prune_tree(fit, k=price)
        assert r.summary(pruned).size == size
        assert r.deviance(pruned) == pytest.approx(deviance)
        assert float((r.residuals(pruned) ** 2).sum()) == pytest.approx(deviance)


def test_a_fit_pickles_and_outlives_changes_to_its_data():
    frame = IRIS.copy()
    fit = r.prune_tree(r.tree("Species ~ .", frame), best=3)
    folds = r.rep(r.seq(1, 3), 50)
    before = repr(fit), repr(r.summary(fit)), repr(r.cv_tree(fit, folds))
    frame.iloc[:, :4] = 0.0
    fit = pickle.loads(pickle.dumps(fit))
    assert (repr(fit), repr(r.summary(fit)), repr(r.cv_tree(fit, folds))) == before


def test_text_is_a_factor():
    as_text = IRIS.astype({"Species": str})
    for formula in ("Species ~ .", "Sepal.Length ~ Species"):
        assert repr(r.tree(formula, as_text)) == repr(r.tree(formula, IRIS))


def test_threads_change_nothing(monkeypatch):
    x, y = awkward_data(1, 13_000)
    frame, results = pd.DataFrame(x, columns=list("abcd")).assign(y=y), []
    for threads in "13":
        monkeypatch.setenv("RLIKE_NUM_THREADS", threads)
        r.set_seed(1)
        results.append(r.cv_tree(r.tree("y ~ .", frame)).dev.tolist())
    assert results[0] == results[1]


def test_neighbouring_doubles_are_parted():
    frame = pd.DataFrame({"x": [1.0] * 6 + [np.nextafter(1, 2)] * 6, "y": [0.0] * 6 + [1.0] * 6})
    assert r.tree("y ~ x", frame).frame["n"].tolist() == [12, 6, 6]


def test_no_new_rows_give_no_predictions():
    assert len(r.predict(r.tree("Species ~ .", IRIS), IRIS.iloc[:0], type="class")) == 0


def test_levels_are_abbreviated_as_in_r():
    levels = ["1. < HS Grad", "Some College", "Medium", "aeiou AEIOU", "abc", "abd"]
    assert abbreviate(levels, 3) == ["1<HG", "SmC", "Mdm", "aAE", "abc", "abd"]
    assert abbreviate(levels, 1) == ["1<HG", "SC", "M", "aA", "abc", "abd"]


def regression():
    return r.tree("mpg ~ wt + hp", CARS)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: r.tree("mpg ~ wt * hp", CARS), "interaction"),
        (lambda: r.tree("mpg ~ 1", CARS), "needs a predictor"),
        (lambda: r.tree("mpg ~ wt", CARS, weights="hp"), "weights"),
        (lambda: r.tree("mpg ~ wt", CARS, split="gini"), "classification"),
        (lambda: r.tree("am ~ wt", CARS, method="class"), r"factor\("),
        (lambda: r.tree("mpg ~ wt", CARS, maxdepth=3), "maxdepth"),
        (lambda: r.tree("mpg ~ wt", CARS, mincut=8, minsize=10), "minsize/2"),
        (lambda: r.tree("mpg ~ wt", CARS, control=3), "tree_control"),
        (lambda: r.tree("mpg ~ wt", CARS, control=r.tree_control(5)), "nobs"),
        (lambda: r.tree("I(mpg * 1e200) ~ wt", CARS), "too large"),
        (lambda: r.tree("Ozone ~ Wind", r.data("airquality"), na_action=r.na_pass), "Ozone"),
        (lambda: r.tree("Type ~ Manufacturer", r.data("Cars93")), "at most 26"),
        (lambda: r.predict(regression(), data=CARS), "newdata"),
        (lambda: r.predict(regression(), CARS[["wt"]]), "hp"),
        (lambda: r.predict(regression(), type="class"), "classification"),
        (lambda: r.prune_misclass(regression()), "classification"),
        (lambda: r.prune_tree(regression(), k=1, best=2), "not both"),
        (lambda: r.prune_tree(r.tree("mpg ~ wt", CARS, mindev=1)), "singlenode"),
        (lambda: r.prune_tree(CARS), "tree()"),
        (lambda: r.cv_tree(regression(), K=1), "'K'"),
        (lambda: r.cv_tree(regression(), rand=[1, 2]), "32 rows"),
        (lambda: r.cv_tree(regression(), FUN=r.mean), "FUN"),
    ],
)
def test_a_mistake_is_named(mistake, words):
    with pytest.raises(RlikeError, match=words):
        mistake()
