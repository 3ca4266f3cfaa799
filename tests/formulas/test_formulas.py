import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rlike as r

TERMS = ["poly(hp, 2)", "bs(wt, 4)", "ns(disp, 3)", "scale(qsec)", "factor(cyl)", "cut(drat, 3)"]
TERMS += ["I(wt - mean(wt))", "I(scale(hp)^2)", "as.numeric(factor(gear))", "poly(wt, qsec)"]
TERMS += ["I(hp > quantile(hp, 0.3))", 'relevel(factor(gear), "4")', "I(carb %in% c(1, 2))"]


@given(st.lists(st.sampled_from(TERMS), min_size=1, max_size=3, unique=True), st.integers(1, 32))
def test_one_new_row_is_coded_as_it_was_in_the_fit(terms, row):
    cars = r.data("mtcars")
    fit = r.lm(r.reformulate(terms, "mpg"), cars)
    alone = r.model_matrix(fit, r.ix(cars)[row, :])
    assert alone.to_numpy()[0] == pytest.approx(r.model_matrix(fit).to_numpy()[row - 1])


def test_a_fit_keeps_the_outside_values_that_it_read():
    cars, knots = r.data("cars"), [10.0, 15.0]
    fit = r.lm("dist ~ bs(speed, knots = knots) + I(speed > knots[1])", cars)
    knots[0] = 5.0
    assert np.asarray(r.predict(fit, cars)) == pytest.approx(np.asarray(r.fitted(fit)))


def test_contrasts_travel_with_a_column():
    plants = r.data("PlantGrowth")
    plants["group"] = r.set_contrasts(plants.group, r.contr_sum(3))
    fit = r.lm("weight ~ group", plants.iloc[1:])
    assert list(r.coef(fit).index) == ["(Intercept)", "group1", "group2"]


@pytest.mark.parametrize(
    "term",
    ["eval(wt)", "open('x')", "np$pi", "cars$shape", "cars$`__class__`", "wt@x", "`__name__`", "r"],
)
def test_a_formula_reaches_no_python_object(term):
    cars = r.data("mtcars")
    with pytest.raises(r.RlikeError):
        r.lm(f"mpg ~ {term}", cars)


def test_too_many_terms_are_refused():
    wide = pd.DataFrame(np.eye(40)).add_prefix("x")
    with pytest.raises(r.RlikeError, match="limit"):
        r.lm("x0 ~ .^12", wide)


def test_an_id_column_is_refused_by_name():
    frame = pd.DataFrame({"y": np.arange(60_000.0), "id": [f"p{at}" for at in range(60_000)]})
    with pytest.raises(r.RlikeError, match=r"id column.*'id'"):
        r.lm("y ~ .", frame)


def test_a_long_formula_needs_no_deep_recursion():
    wide = pd.DataFrame(np.random.default_rng(0).normal(size=(3, 3000))).add_prefix("x")
    formula = r.reformulate(list(wide.columns[1:]), "x0")
    assert r.model_matrix(r.update(formula, "~ . - x1"), wide).shape == (3, 2999)


@pytest.mark.parametrize("options", [{}, {"subset": "g != 'b'"}, {"na_action": "na.exclude"}])
def test_long_text_is_coded_alike_from_pandas_strings_and_from_objects(options):
    rng = np.random.default_rng(1)
    texts = rng.choice(np.array(["b", "B", "a", "", None], object), 600)
    frame = pd.DataFrame({"y": rng.normal(size=600), "g": pd.Series(texts, dtype=object)})
    fits = [r.lm("y ~ g", d, **options) for d in (frame, frame.astype({"g": "string"}))]
    assert repr(r.coef(fits[0])) == repr(r.coef(fits[1]))
    assert r.identical(r.fitted(fits[0]), r.fitted(fits[1]))


def test_stray_text_is_found_in_a_long_column_of_pandas_strings():
    frame = pd.DataFrame({"y": np.arange(600.0), "x": [*map(str, range(599)), "?"]})
    with pytest.raises(r.RlikeError, match=r"'x' holds numbers, but also the text \"\?\""):
        r.lm("y ~ x", frame.astype({"x": "string"}))
