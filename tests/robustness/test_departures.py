"""Each departure from R in docs/porting.md, for every model that it can apply to."""

import inspect

import numpy as np
import pandas as pd
import pytest

import rlike as r
from rlike.deferring import Deferred
from rlike.values.results import Result
from tests.robustness.models import ROWS, assert_same, for_models, predictors

KEYWORDS_ARE_DATA = {"c", "list_"}


def taking(argument):
    return lambda model: argument in inspect.signature(model.function).parameters


def predicts_by_formula(model):
    return model.by_formula and model.response and model.predictor


def result_classes(parent=Result):
    return {each for child in parent.__subclasses__() for each in (child, *result_classes(child))}


def test_every_public_function_and_generic_method_matches_its_arguments():
    functions = [getattr(r, name) for name in set(r.__all__) - KEYWORDS_ARE_DATA]
    functions = [f.__wrapped__ if isinstance(f, Deferred) else f for f in functions]
    functions += [
        method
        for kind in result_classes()
        if kind.__module__.startswith("rlike.")
        for name, method in inspect.getmembers(kind)
        if name.removeprefix("get_") in r.__all__ and name != "names"
    ]
    plain = [f for f in functions if inspect.isfunction(f) and not hasattr(f, "__wrapped__")]
    assert sorted(f.__qualname__ for f in plain) == []


@for_models()
def test_unknown_argument_is_refused(model):
    with pytest.raises(r.RlikeError, match="colour"):
        model.fit(model.data(), colour=1)


@for_models(lambda model: model.predictor and model.name != "knn")
def test_data_is_not_taken_for_newdata(model):
    frame = model.data()
    with pytest.raises(r.RlikeError, match=r"newdata|newx"):
        r.predict(model.fit(frame), data=predictors(frame))


@for_models()
def test_unknown_argument_of_a_generic_is_refused(model):
    fit = model.fit(model.data())
    for generic in (r.summary, r.predict, r.coef, r.fitted, r.residuals, r.tidy, r.glance, r.show):
        with pytest.raises(r.RlikeError):
            generic(fit, colour=1)


@for_models(lambda model: model.predictor)
def test_variable_missing_from_newdata_is_not_filled_in(model, monkeypatch):
    frame = model.data()
    monkeypatch.setattr("tests.robustness.models.flag", frame.flag, raising=False)
    # R's naiveBayes predicts from the other variables, and says so.
    said = r.RlikeWarning if model.name.startswith("naiveBayes") else r.RlikeError
    with pytest.raises(said, match="columns" if model.name == "knn" else "flag"):
        model.predict(model.fit(frame), frame.drop(columns="flag"))


@for_models(lambda model: predicts_by_formula(model) and model.name != "neuralnet")
def test_dollar_terms_cannot_follow_newdata(model, monkeypatch):
    frame = model.data()
    monkeypatch.setattr("tests.robustness.models.d", frame, raising=False)
    with pytest.raises(r.RlikeError, match=r"d\$a"):
        model.predict(model.fit(frame, "y ~ d$a + b"), frame)


@for_models(taking("weights"))
def test_short_weights_are_not_recycled(model):
    with pytest.raises(r.RlikeError, match="weight"):
        model.fit(model.data(), weights=[1, 2])


@for_models(lambda model: model.by_formula and taking("subset")(model))
def test_short_mask_is_not_recycled(model):
    with pytest.raises(r.RlikeError, match=f"2.*{ROWS}"):
        model.fit(model.data(), subset=[True, False])


@for_models(lambda model: model.by_formula and taking("subset")(model))
@pytest.mark.parametrize("position", [0, ROWS + 1])
def test_position_outside_the_rows_is_refused(model, position):
    with pytest.raises(r.RlikeError, match=str(position)):
        model.fit(model.data(), subset=[position, *range(1, ROWS)])


@for_models(lambda model: model.response and not model.by_formula)
def test_short_response_is_not_recycled(model):
    frame = model.data()
    with pytest.raises(r.RlikeError, match=r"length|rows"):
        model.function(predictors(frame), frame.y.head(ROWS // 2), **model.options)


@for_models(lambda model: model.predictor)
def test_columns_match_by_name(model):
    frame = model.data()
    fit = model.fit(frame)
    assert_same(model.answer(fit, frame.iloc[:, ::-1]), model.answer(fit, frame))


@for_models(lambda model: model.predictor and not model.by_formula and not model.takes_factors)
def test_columns_of_a_matrix_match_by_name(model):
    frame = model.data()
    fit, x = model.fit(frame), predictors(frame)
    turned = model.predictor(fit, r.as_matrix(x.iloc[:, ::-1]))
    assert_same(np.asarray(turned), np.asarray(model.predictor(fit, r.as_matrix(x))))


@for_models(lambda model: model.predictor and model.takes_factors)
def test_levels_match_by_label(model):
    frame = model.data()
    frame = frame.drop(columns=["a", "flag"])  # so that trees have reason to split on g
    fit = model.fit(frame)
    expected = model.answer(fit, frame)
    turned = frame.assign(g=frame.g.cat.reorder_categories(["w", "u", "v"]))
    assert_same(model.answer(fit, turned), expected)
    last = (frame.g == "w").to_numpy()
    assert_same(model.answer(fit, frame[last].assign(g="w")), expected[last])


@for_models(lambda model: predicts_by_formula(model) and model.name != "neuralnet")
@pytest.mark.parametrize("term", ["I(a - mean(a))", "I(scale(a) + 1)"])
def test_statistics_in_a_formula_are_those_of_the_fit(model, term):
    frame = model.data()
    fit, low = model.fit(frame, f"y ~ {term} + b"), (frame.a < 30).to_numpy()
    assert_same(model.answer(fit, frame[low]), model.answer(fit, frame)[low])


@for_models(
    lambda model: (
        model.name.startswith(("lm", "aov", "loess", "p", "regsubsets", "knn_reg"))
        and model.response
    )
)
def test_regression_refuses_a_factor_response(model):
    frame = model.data()
    with pytest.raises(r.RlikeError, match="factor"):
        model.fit(frame.assign(y=pd.cut(frame.y, 3)))


@for_models(lambda model: model.name in ("glm-binomial", "glmnet-class"))
def test_binomial_refuses_three_classes(model):
    frame = model.data()
    with pytest.raises(r.RlikeError, match="multinom"):
        model.fit(frame.assign(y=pd.cut(frame.b, 3)))


@for_models(lambda model: not model.takes_factors and not model.name.startswith("xgb"))
def test_text_is_not_coerced(model):
    with pytest.raises(r.RlikeError, match="colour"):
        model.fit(model.data().assign(colour=["red", "blue"] * (ROWS // 2)))


@for_models()
def test_stray_text_among_numbers_is_named(model):
    frame = model.data()
    with pytest.raises(r.RlikeError, match=r"'b'.*\?.*na_strings"):
        model.fit(frame.assign(b=["?", *frame.b.astype(str)[1:]]))


@for_models(lambda model: model.by_formula and model.response and model.name != "loess")
def test_square_without_i_warns(model):
    frame = model.data()
    with pytest.warns(r.RlikeWarning, match=r"I\(a\^2\)"):
        fit = model.fit(frame, "y ~ a + b + a^2")
    assert_same(model.answer(fit, frame), model.answer(model.fit(frame, "y ~ a + b"), frame))


@for_models(
    lambda model: model.by_formula and model.response and model.name not in ("loess", "neuralnet")
)
def test_variable_that_hides_an_attached_column_warns(model, monkeypatch):
    frame = model.data()
    monkeypatch.setattr("tests.robustness.models.b", frame.b, raising=False)
    r.attach(frame)
    with pytest.warns(r.RlikeWarning, match="'b' hides"):
        model.fit(frame.drop(columns="b"), "y ~ a + b")


@for_models(lambda model: model.by_formula and model.response and model.name != "neuralnet")
def test_formula_finds_the_callers_variables(model):
    frame = model.data()
    outside = frame.pop("b")  # noqa: F841
    assert repr(model.function("y ~ a + outside", data=frame, **model.options))


@for_models(lambda model: model.by_formula and model.response)
def test_formula_does_not_run_python(model):
    with pytest.raises(r.RlikeError, match="__import__"):
        model.fit(model.data(), "y ~ a + I(__import__('math'))")


@for_models(lambda model: model.predictor and model.name.startswith(("tree", "randomForest")))
def test_text_in_new_data_is_coded_as_in_the_fit(model):
    frame = model.data().drop(columns="a").astype({"g": object})
    fit, last = model.fit(frame), (frame.g == "w").to_numpy()
    assert_same(model.answer(fit, frame[last]), model.answer(fit, frame)[last])
