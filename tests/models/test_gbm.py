import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rlike import (
    RlikeError,
    current_axes,
    data,
    gbm,
    gbm_fit,
    gbm_perf,
    plot,
    predict,
    runif,
    set_seed,
    summary,
    update,
)
from rlike.models.gbm import solver
from tests.models import naive_gbm


def awkward_frame(seed, rows, loss):
    """Ties, a mirrored column, gaps and factors: wherever rounding picks between equal splits."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=rows)
    gappy = np.where(rng.random(rows) < 0.2, np.nan, (x + rng.normal(size=rows)).round(1))
    group = pd.Categorical(np.where(rng.random(rows) < 0.1, np.nan, rng.integers(5, size=rows)))
    columns = {"x": x, "mirror": -x, "few": rng.poisson(1, rows), "gappy": gappy, "group": group}
    signal = x + np.nan_to_num(gappy, nan=2) + (group.codes == 1) + rng.normal(size=rows)
    y = [signal, signal.round(), 1e6 + signal, 1e-9 * signal**9][seed % 4]
    return pd.DataFrame(columns | {"y": y if loss == "gaussian" else 1.0 * (signal > 1)})


@pytest.fixture(scope="module")
def boston():
    return data("Boston", package="MASS")


@pytest.fixture(scope="module")
def fit(boston):
    set_seed(1)
    return gbm("medv ~ .", "gaussian", boston, cv_folds=3)


@pytest.mark.parametrize("binned_from", [0, 10**9])
@settings(max_examples=25)
@given(
    seed=st.integers(0, 10**6),
    loss=st.sampled_from(["gaussian", "bernoulli"]),
    depth=st.integers(1, 6),
    least=st.integers(1, 8),
)
def test_both_searches_give_the_naive_fit_bit_for_bit(binned_from, seed, loss, depth, least):
    frame = awkward_frame(seed, 160, loss)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(solver, "BINNED_FROM", binned_from)
        set_seed(seed)
        fit = gbm("y ~ .", loss, frame, n_trees=8, interaction_depth=depth, n_minobsinnode=least)
    after = runif(1)
    x = frame.drop(columns="y").astype(float).to_numpy().T.tolist()
    set_seed(seed)
    naive = naive_gbm.boost(x, [0, 0, 0, 0, 1], frame.y.tolist(), loss, 8, depth, least, 0.1, 0.5)
    np.testing.assert_array_equal(fit.fit, naive)
    np.testing.assert_array_equal(predict(fit, frame, 8), naive)
    assert runif(1) == after


@pytest.mark.parametrize("seed", range(8))
def test_bins_change_nothing_on_long_runs_over_many_rows(seed, monkeypatch):
    loss, fits = ["gaussian", "bernoulli"][seed > 5], []
    frame = awkward_frame(seed, 6000, loss)
    for binned_from in (0, 10**9):
        monkeypatch.setattr(solver, "BINNED_FROM", binned_from)
        set_seed(seed)
        fits.append(gbm("y ~ .", loss, frame, n_trees=80, interaction_depth=5, shrinkage=0.4).fit)
    np.testing.assert_array_equal(*fits)


def test_neither_threads_nor_batches_change_a_result(boston, fit, monkeypatch):
    monkeypatch.setenv("RLIKE_NUM_THREADS", "3")
    monkeypatch.setattr(solver, "_STEPS_A_BATCH", 50_000)
    monkeypatch.setattr(solver, "_STEPS_WORTH_THREADS", 0)
    set_seed(1)
    again = gbm("medv ~ .", "gaussian", boston, cv_folds=3)
    np.testing.assert_array_equal(again.cv_error, fit.cv_error)
    np.testing.assert_array_equal(predict(again, boston, 100), fit.fit)


def test_a_fit_pickles_updates_and_outlives_changes_to_its_data(boston):
    frame = boston.copy()
    fit = gbm("medv ~ rm + lstat", "gaussian", frame, n_trees=10)
    pd.testing.assert_frame_equal(frame, boston)
    frame.loc[:, "rm"] = 0.0
    copy = pickle.loads(pickle.dumps(fit))
    assert repr(copy) == repr(fit)
    np.testing.assert_array_equal(predict(copy, n_trees=10), predict(fit, boston, 10))
    assert list(update(fit, ". ~ . - rm", n_trees=3).var_names) == ["lstat"]


def test_multinomial_fit_is_in_the_order_of_the_rows():
    iris = data("iris")
    fit = gbm("Species ~ .", "multinomial", iris, n_trees=5)
    np.testing.assert_array_equal(fit.fit, np.asarray(predict(fit, iris, 5))[..., 0])


def test_directions_hold(boston):
    fit = gbm("medv ~ rm + crim", "gaussian", boston, var_monotone=[1, -1], n_trees=200)
    assert (np.diff(plot(fit, "rm", return_grid=True).y) >= -1e-12).all()
    assert (np.diff(plot(fit, "crim", return_grid=True).y) <= 1e-12).all()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"distribution": "gausian"}, "Did you mean 'gaussian'"),
        ({"distribution": "poisson"}, "whole.*'medv'"),
        ({"distribution": "adaboost"}, "0 and 1"),
        ({"formula": "factor(rad) ~ rm"}, "multinomial"),
        ({"formula": "medv ~ rm * age"}, "rm:age"),
        ({"formula": "medv ~ 1"}, "needs a predictor"),
        ({"n_trees": 0}, "n_trees"),
        ({"n_trees": 10**10}, "limit"),
        ({"ntrees": 5}, "n_trees"),
        ({"interaction_depth": 50}, "interaction_depth"),
        ({"bag_fraction": 1.5}, "bag_fraction"),
        ({"train_fraction": 0.05}, "too small"),
        ({"cv_folds": 600}, "cv_folds"),
        ({"var_monotone": [1]}, "var_monotone"),
        ({"weights": "-rm"}, "negative"),
    ],
)
def test_bad_arguments_are_named(boston, changes, words):
    with pytest.raises(RlikeError, match=words):
        gbm(**{"formula": "medv ~ .", "distribution": "gaussian", "data": boston} | changes)


def test_other_mistakes_are_named(boston, fit):
    for mistake, words in [
        (lambda: predict(fit, boston.drop(columns="rm"), 5), "rm"),
        (lambda: predict(fit, data=boston), "newdata"),
        (lambda: gbm("medv ~ .", boston), "data=d"),
        (lambda: predict(fit, boston, -1), "n_trees"),
        (lambda: plot(fit, "room"), "Did you mean 'rm'"),
        (lambda: plot(fit, [1, 2, 3], continuous_resolution=3), "return_grid"),
        (lambda: gbm_perf(fit, method="test"), "train.fraction"),
        (lambda: gbm_fit(boston[["rm"]], [1, 2]), "506 rows"),
        (lambda: gbm_fit(boston[["rm"]] * np.inf, boston.chas), "infinite"),
    ]:
        with pytest.raises(RlikeError, match=words):
            mistake()


def test_a_fold_without_the_rare_class_is_explained(boston):
    frame = boston.assign(rare=1.0 * (np.arange(506) == 0))
    with pytest.raises(RlikeError, match="class_stratify_cv"):
        gbm("rare ~ rm", "bernoulli", frame, cv_folds=2, n_trees=3)


def test_influence_bars_are_the_table(fit):
    table = summary(fit, cBars=3)
    axes = current_axes()
    lengths = [path.vertices[:, 0].max() for path in axes.collections[0].get_paths()]
    assert lengths == list(table["rel.inf"][:3])
    assert [label.get_text() for label in axes.get_yticklabels()] == list(table["var"][:3])
    assert list(axes.get_yticks()) == [3, 2, 1]


def test_partial_dependence_draws_its_grid(fit):
    plot(fit, i="rm")
    np.testing.assert_array_equal(
        current_axes().lines[0].get_xydata(), plot(fit, "rm", return_grid=True)
    )
    plot(fit, ["rm", "lstat"], continuous_resolution=5)
    grid = plot(fit, ["rm", "lstat"], continuous_resolution=5, return_grid=True)
    np.testing.assert_array_equal(current_axes().collections[0].get_array().ravel(), grid.y)


def test_gbm_perf_draws_the_errors_that_r_gives(fit):
    assert gbm_perf(fit) == 93
    training, held_out, best = current_axes().lines
    np.testing.assert_array_equal(training.get_ydata(), fit.train_error)
    assert held_out.get_ydata()[-1] == pytest.approx(16.11038, abs=5e-6)
    assert best.get_xdata()[0] == 93
