"""Data that a model may not be able to fit gives an answer or an RlikeError, and nothing else."""

import contextlib

import numpy as np
import pandas as pd
import pytest

import rlike as r
from tests.robustness.models import ROWS, assert_same, for_each, for_models

pytestmark = pytest.mark.filterwarnings("ignore::rlike.RlikeWarning")
GENERICS = (r.summary, r.coef, r.fitted, r.residuals, r.tidy, r.glance, r.interpret)
TAKE_GAPS = ("xgboost", "xgb_train", "gbm", "gbm_fit", "naiveBayes", "naiveBayes-matrix", "hclust")


def with_value(frame, value, column="b"):
    return frame.assign(**{column: frame[column].where(np.arange(len(frame)) != 3, value)})


def wide(frame):
    noise = np.random.default_rng(3).normal(size=(8, 12))
    return pd.concat([frame.head(8), pd.DataFrame(noise).add_prefix("x")], axis=1)


def scaled(factor, columns):
    def change(frame):
        numbers = [name for name in frame.select_dtypes("number") if name in columns]
        return frame.assign(**{name: frame[name] * factor for name in numbers})

    return change


DEGENERATE = {
    "one row": lambda frame: frame.head(1),
    "two rows": lambda frame: frame.head(2),
    "one row repeated": lambda frame: frame.iloc[[0] * ROWS],
    "more columns than rows": wide,
    "one predictor": lambda frame: frame.filter(["a", "y"]),
    "no predictor": lambda frame: frame.filter(["y"]),
    "constant column": lambda frame: frame.assign(b=7.0),
    "zero column": lambda frame: frame.assign(b=0.0),
    "twin columns": lambda frame: frame.assign(b=frame.a),
    "all missing": lambda frame: frame.assign(b=np.nan),
    "all None": lambda frame: frame.assign(b=None),
    "constant response": lambda frame: frame.assign(y=frame.iloc[[0] * ROWS, -1].array),
    "missing response": lambda frame: frame.assign(y=frame.iloc[:, -1].where(frame.a < 0)),
    "gap in the response": lambda frame: with_value(frame, np.nan, frame.columns[-1]),
    "text response": lambda frame: frame.assign(y=["p", "q"] * (ROWS // 2)),
    "a class to each row": lambda frame: frame.assign(y=pd.Categorical(range(ROWS))),
    "one level": lambda frame: frame.assign(g=pd.Categorical(["u"] * ROWS)),
    "a level to each row": lambda frame: frame.assign(g=[f"id{at}" for at in range(ROWS)]),
    "repeated name": lambda frame: frame.rename(columns={"b": "a"}),
    "empty name": lambda frame: frame.rename(columns={"b": ""}),
    "missing name": lambda frame: frame.rename(columns={"b": None}),
    "huge predictors": scaled(1.7e306, ["a", "b"]),
    "large predictors": scaled(1e160, ["a", "b"]),
    "tiny predictors": scaled(1e-310, ["a", "b"]),
    "huge response": scaled(1.7e306, ["y"]),
    "tiny response": scaled(1e-310, ["y"]),
}
UNREADABLE = {
    "lists": [[1, 2]] * ROWS,
    "dicts": [{"k": 1}] * ROWS,
    "complex numbers": np.arange(ROWS) * 1j,
    "bytes": [b"ab", b"cd"] * (ROWS // 2),
}


def attempt(function, *arguments):
    with contextlib.suppress(r.RlikeError):
        return repr(function(*arguments))


@for_models()
@for_each("change", DEGENERATE)
def test_fits_or_refuses(model, change):
    frame = change(model.data())
    try:
        fit = model.fit(frame)
    except r.RlikeError:
        return
    assert repr(fit)
    attempt(model.answer, fit, frame)
    for generic in GENERICS:
        attempt(generic, fit)


@for_models(lambda model: model.predictor)
@for_each("change", DEGENERATE | {"no rows": lambda frame: frame.head(0)})
def test_predicts_or_refuses(model, change):
    fit, new = model.fit(model.data()), change(model.data())
    with contextlib.suppress(r.RlikeError):
        answer = model.answer(fit, new)
        assert len(answer) == len(new) or new.isna().any(axis=None)


@for_models()
def test_no_rows_are_refused(model):
    with pytest.raises(r.RlikeError, match=r"rows|cases|empty"):
        model.fit(model.data().head(0))


@for_models(lambda model: model.name not in ("gbm", "gbm_fit"))
def test_infinite_predictor_is_refused_by_name(model):
    with pytest.raises(r.RlikeError, match=r"'b'.*Inf|Inf.*'b'"):
        model.fit(with_value(model.data(), np.inf))


@for_models(lambda model: model.response in ("number", "count", "binary"))
def test_infinite_response_is_refused(model):
    with pytest.raises(r.RlikeError, match=r"Inf|infinite"):
        model.fit(with_value(model.data(), -np.inf, "y"))


@for_models()
@for_each("column", UNREADABLE)
def test_unreadable_column_is_refused_by_name(model, column):
    with pytest.raises(r.RlikeError, match="'b'"):
        model.fit(model.data().assign(b=column))


@for_models(lambda model: model.name not in TAKE_GAPS)
def test_incomplete_row_is_dropped_or_refused_by_name(model):
    frame = model.data()
    try:
        fit = model.fit(with_value(frame, np.nan))
    except r.RlikeError as error:
        assert "'b'" in str(error)
    else:
        assert_same(model.answer(fit, frame), model.answer(model.fit(frame.drop(3)), frame))


@for_models()
@pytest.mark.parametrize("dtype", ["Float64", "Int8", "double[pyarrow]", object])
def test_every_spelling_of_missing_is_the_same(model, dtype):
    def outcome(frame):
        try:
            return model.answer(model.fit(frame), model.data())
        except r.RlikeError as error:
            return np.array(str(error), object)

    frame = with_value(model.data(), np.nan)
    assert_same(outcome(frame.astype({"b": "Float64"}).astype({"b": dtype})), outcome(frame))


@for_models(lambda model: model.takes_factors and model.predictor)
def test_new_level_is_refused_by_name_or_counts_as_missing(model):
    frame = model.data()
    fit, new = model.fit(frame), frame.assign(g=["XL", *frame.g[1:]])
    if model.name.startswith(("gbm", "naiveBayes")):  # as in R
        assert_same(model.answer(fit, new), model.answer(fit, frame.assign(g=[None, *frame.g[1:]])))
    else:
        with pytest.raises(r.RlikeError, match=r"(?s)\bg\b.*XL"):
            model.predict(fit, new)


@for_models(lambda model: model.takes_factors and model.predictor)
def test_unused_level_of_new_data_changes_nothing(model):
    frame = model.data()
    fit, new = model.fit(frame), frame.assign(g=frame.g.cat.add_categories("XL"))
    assert_same(model.answer(fit, new), model.answer(fit, frame))


@for_models(lambda model: model.takes_factors or model.response == "class")
def test_unused_levels_fit_or_are_named(model):
    frame = model.data()
    for name in frame.select_dtypes("category"):
        column = frame[name].cat.set_categories(["unused", *frame[name].cat.categories])
        try:
            fit = model.fit(frame.assign(**{name: column}))
        except r.RlikeError as error:
            assert "unused" in str(error) or "'g" in str(error)
        else:
            assert repr(fit)
            assert len(model.answer(fit, frame))


@for_models()
def test_numpy_error_settings_do_not_reach_a_model(model):
    frame = scaled(1e-160, ["b"])(model.data())
    expected = attempt(model.result, frame)
    with np.errstate(all="raise"):
        assert attempt(model.result, frame) == expected
