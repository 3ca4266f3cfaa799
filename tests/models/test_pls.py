import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rlike import (
    MSEP,
    RlikeError,
    coef,
    current_axes,
    data,
    explvar,
    fitted,
    lm,
    loadings,
    pcr,
    plot,
    plsr,
    predict,
    scores,
    set_seed,
    summary,
    update,
    validationplot,
)
from rlike.models.pls import validation

BOTH = pytest.mark.parametrize("function", [pcr, plsr])


def frame_of(rows, columns, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, columns)) * rng.uniform(0.5, 9, columns) + rng.normal(size=(rows, 1))
    frame = pd.DataFrame(x).add_prefix("x")
    return frame.assign(y=x[:, 0] + rng.normal(size=rows))


@settings(max_examples=20)
@given(st.sampled_from([pcr, plsr]), st.integers(1, 6), st.booleans(), st.integers(0, 99))
def test_all_components_give_least_squares(function, columns, scale, seed):
    frame = frame_of(25, columns, seed)
    predicted = predict(function("y ~ .", data=frame, scale=scale), frame, ncomp=columns)
    assert np.asarray(predicted) == pytest.approx(np.asarray(fitted(lm("y ~ .", frame))))


@BOTH
@pytest.mark.parametrize("stack_cells", [1, 10**6])
def test_validation_refits_without_each_segment(function, stack_cells, monkeypatch):
    monkeypatch.setattr(validation, "_STACK_CELLS", stack_cells)
    frame, segments = frame_of(12, 15), [[1, 5, 6], [2, 3, 4, 12], [7, 8, 9, 10, 11]]
    fit = function("y ~ .", 4, data=frame, scale=True, validation="CV", segments=segments)
    for rows in (np.array(segment) - 1 for segment in segments):
        rest = function("y ~ .", 4, data=frame.drop(index=rows), scale=True)
        expected = np.asarray(predict(rest, frame.iloc[rows]))
        assert np.asarray(fit.validation.pred)[rows] == pytest.approx(expected)


@BOTH
def test_scores_and_loadings_rebuild_the_predictors(function):
    frame = frame_of(2000, 4)
    fit, x = function("y ~ .", data=frame), frame.to_numpy()[:, :4]
    rebuilt = np.asarray(scores(fit)) @ np.asarray(loadings(fit)).T
    assert rebuilt == pytest.approx(x - x.mean(axis=0))
    assert np.asarray(explvar(fit)).sum() == pytest.approx(100)


@BOTH
def test_components_past_the_rank_change_nothing(function):
    frame = frame_of(30, 3).assign(both=lambda d: d.x0 + d.x1, flat=1.0)
    slopes = np.asarray(coef(function("y ~ .", data=frame), ncomp=[3, 4, 5]))[:, 0]
    assert slopes[:, 1:] == pytest.approx(slopes[:, [0, 0]], abs=1e-9)


@BOTH
def test_a_fit_keeps_its_own_data_and_pickles(function):
    frame = frame_of(30, 3)
    fit = function("y ~ .", data=frame, validation="LOO")
    expected = repr(loadings(function("y ~ .", data=frame))), repr(summary(fit))
    frame.iloc[:, :] = 0
    assert (repr(loadings(fit)), repr(summary(fit))) == expected
    twin = pickle.loads(pickle.dumps(fit))
    assert (repr(loadings(twin)), repr(summary(twin))) == expected


def test_update_refits_with_the_same_arguments():
    frame = frame_of(20, 3)
    options = {"data": frame, "scale": True, "validation": "CV", "segment_type": "consecutive"}
    updated = update(plsr("y ~ x0 + x1", **options), ". ~ . + x2")
    assert repr(summary(updated)) == repr(summary(plsr("y ~ .", **options)))


def test_one_prediction_behaves_as_a_column():
    frame = frame_of(20, 3).set_axis(np.arange(20)[::-1])
    predicted = predict(pcr("y ~ .", data=frame), frame, ncomp=2)
    assert frame.assign(p=predicted).p.tolist() == list(predicted)
    assert np.shape(predicted - frame.y) == (20,)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"ncomp": 9}, "ncomp.*4 at most"),
        ({"ncomp": data("cars")}, "data="),
        ({"formula": "Species ~ ."}, "'Species' must be numeric"),
        ({"formula": "Petal.Width ~ 1"}, "no predictors"),
        ({"subset": "Species != 'virginica'", "scale": True, "formula": "Petal.Width ~ ."}, "virg"),
        ({"scale": [1, 2]}, "scale"),
        ({"method": "simpls"}, "method"),
        ({"validation": "CV", "segments": 500}, "More segments"),
        ({"validation": "CV", "segments": [[1, 2], [2, 3]]}, "exactly once"),
        ({"weights": 1}, "weights"),
    ],
)
def test_bad_input_is_named(changes, words):
    with pytest.raises(RlikeError, match=words):
        pcr(**{"formula": "Petal.Width ~ . - Sepal.Width", "data": data("iris")} | changes)


def test_a_column_constant_outside_a_segment_is_named():
    frame = frame_of(20, 2).assign(rare=np.arange(20) == 3)
    with pytest.raises(RlikeError, match=r"rareTRUE.*outside one segment"):
        plsr("y ~ .", data=frame, scale=True, validation="LOO")


def test_methods_name_what_the_fit_lacks():
    fit = plsr("y ~ .", 2, data=frame_of(20, 3))
    with pytest.raises(RlikeError, match="2 components"):
        predict(fit, ncomp=3)
    with pytest.raises(RlikeError, match="validation"):
        MSEP(fit, "CV")
    with pytest.raises(RlikeError, match="newdata"):
        MSEP(fit, "test")
    with pytest.raises(RlikeError, match="pcr"):
        explvar(data("cars"))


def test_the_validation_plot_draws_r_s_estimates():
    set_seed(1)
    fit = plsr("rating ~ .", 3, data=data("attitude"), validation="LOO")
    assert validationplot(fit, val_type="MSEP", legendpos="topright") is None
    axes = current_axes()
    curves = [line.get_ydata() for line in axes.lines]
    expected = [[153.3, 71.22, 59.53, 61.90], [153.3, 71.02, 59.10, 61.45]]
    assert np.array(curves) == pytest.approx(np.array(expected), rel=5e-4)
    assert list(axes.lines[0].get_xdata()) == [0, 1, 2, 3]
    assert (axes.get_title(), axes.get_xlabel()) == ("rating", "number of components")


def test_each_response_gets_a_prediction_plot():
    mtcars = data("mtcars")
    fit = pcr("cbind(mpg, disp) ~ wt + hp", data=mtcars)
    plot(fit, ncomp=1)
    first, second = current_axes().figure.axes
    assert (first.get_title(), second.get_title()) == (
        "mpg, 1 comps, train",
        "disp, 1 comps, train",
    )
    expected = np.column_stack([mtcars.disp, np.asarray(fitted(fit))[:, 1, 0]])
    assert np.asarray(second.collections[0].get_offsets()) == pytest.approx(expected)


def test_wide_components_are_the_same_by_products_and_by_rows(monkeypatch):
    rng = np.random.default_rng(1)
    d = pd.DataFrame(rng.normal(size=(20, 50))).add_prefix("x")

    def errors():
        return np.asarray(pcr("x0 ~ .", 6, data=d, validation="LOO").validation.PRESS)

    by_products = errors()
    monkeypatch.setattr("rlike.models.pls.solver._LEAST_SHARE", 2)
    np.testing.assert_allclose(errors(), by_products, rtol=1e-11)
