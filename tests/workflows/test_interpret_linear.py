import math
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rlike as r
from rlike.workflows.reading.effects import Structure

RNG = np.random.default_rng(0)
ROWS = 400
FRAME = pd.DataFrame({name: RNG.uniform(1, 3, ROWS) for name in "abc"}).assign(
    f=pd.Categorical(RNG.choice(["p", "q", "r"], ROWS)),
    o=pd.Categorical(RNG.choice(["lo", "mid", "up"], ROWS), ordered=True),
    t=RNG.random(ROWS) < 0.5,
    y=RNG.poisson(3, ROWS) + 1,
    hit=RNG.random(ROWS) < 0.4,
)
VARIABLES = ["a", "log(b)", "c", "f", "o", "t", "I(a^2)", "poly(c, 2)"]
TERMS = st.lists(st.sampled_from(VARIABLES), min_size=1, max_size=2, unique=True).map(":".join)
MODELS = {
    "y": (r.gaussian, lambda before, after: after - before),
    "log(y)": (r.gaussian, lambda before, after: math.exp(after) / math.exp(before)),
    "I(y - 1)": (r.poisson, lambda before, after: after / before),
    "hit": (r.binomial, lambda before, after: after / (1 - after) / (before / (1 - before))),
}


def row_with(structure, setting):
    """An arbitrary row of the data, with these of the model's variables set."""
    row = FRAME.iloc[[7]].copy()
    for at, value in setting.items():
        name, levels = structure.name(at), structure.levels(at)
        if name == "t":
            row[name] = bool(value)
        elif name == "log(b)":
            row["b"] = math.exp(value)
        elif name == "I(a^2)":
            row["a"] = math.sqrt(value)
        else:
            row[name] = levels[int(value)] if levels else value
    return row


@given(st.lists(TERMS, min_size=1, max_size=4), st.sampled_from(list(MODELS)), st.booleans())
@pytest.mark.filterwarnings("ignore:prediction from rank-deficient")
def test_each_stated_effect_is_the_change_in_predict(terms, response, intercept):
    family, compared = MODELS[response]
    fit = r.glm(r.reformulate(terms, response, intercept), family, FRAME)
    structure, figures = Structure(fit), r.interpret(fit).figures
    free = [at for at in structure.terms.used if structure.is_free(at)]
    effects = [effect for at in free for effect in structure.effects_of(at)]
    stated = figures[figures.kind != "baseline"]
    assert len(stated) == len(effects)
    for effect, claim in zip(effects, stated.estimate if response == "y" else stated.ratio):
        before = row_with(
            structure,
            effect.condition | {effect.variable: 0} if effect.kind == "level" else effect.condition,
        )
        after = (
            row_with(structure, effect.condition | effect.after)
            if effect.kind == "level"
            else before.copy()
        )
        name = structure.name(effect.variable)
        if effect.kind == "percent":
            after["b"] *= 1.01
        elif effect.kind == "slope":
            after[name if name in after else "a"] = (
                after[name] + 1 if name in after else np.sqrt(after.a**2 + 1)
            )
        means = [float(r.predict(fit, row, type="response")) for row in (before, after)]
        assert math.isnan(claim) or claim == pytest.approx(compared(*means), rel=1e-6, abs=1e-9)


def text_of(fit, **options):
    return " ".join(r.interpret(fit, **options).sentences)


def test_the_course_answers():
    lines = text_of(r.lm("Balance ~ Income * Student", r.data("Credit")))
    assert "No, the fitted line is Balance = 200.6 + 6.218 * Income" in lines
    assert "Yes, the fitted line is Balance = 677.3 + 4.219 * Income" in lines
    logistic = r.glm("factor(Gender) ~ Height", r.binomial, r.data("body"))
    assert "0.5 at Height = 171.34" in text_of(logistic)
    assert "= 0.7305827" in text_of(logistic, newdata={"Height": 175})


@pytest.mark.parametrize(
    "terms", ["a + I(a^2)", "poly(a, 2)", "a + offset(log(a))", "a + cut(a, 2)"]
)
def test_a_tied_coefficient_is_never_a_lone_slope(terms):
    assert "increase in a" not in text_of(r.lm(f"y ~ {terms}", FRAME))


def test_the_direction_follows_a_falling_link():
    fit = r.glm("mpg ~ wt", r.Gamma, r.data("mtcars"))
    assert r.ix(r.coef(fit))["wt"] > 0
    assert "increase in wt is associated with a decrease in the mean of mpg" in text_of(fit)


def test_the_intercept_is_the_prediction_at_the_baseline():
    fit = r.lm("y ~ a + f", FRAME)
    baseline = float(r.predict(fit, {"a": 0, "f": "p"}))
    assert r.interpret(fit).figures.estimate.iloc[0] == pytest.approx(baseline)


def test_aliased_terms_get_no_slope():
    said = text_of(r.lm("y ~ a + twice", FRAME.assign(twice=2 * FRAME.a)))
    assert "No coefficient is estimated for twice" in said
    assert "is associated with" not in said


@pytest.mark.parametrize("link", ["logit", "probit", "cauchit", "cloglog"])
def test_the_printed_equation_computes_the_prediction(link):
    fit = r.glm("hit ~ a + c", r.binomial(link), FRAME)
    code = r.equation(fit, digits=15).lines[1].removeprefix("p = ")
    computed = r.model_frame(f"~ I({code})", FRAME).iloc[:, 0]
    assert computed.to_numpy() == pytest.approx(np.asarray(r.fitted(fit)))


def test_users_text_stays_text_when_typeset():
    hostile = r"$\input{x}<b>_%"
    frame = FRAME.assign(f=FRAME.f.cat.rename_categories({"q": hostile}))
    fit = r.lm("y ~ f", frame)
    assert not re.search(r"\\input|<b>|(?<!\\)[$%_]", r.equation(fit).latex)
    assert not re.search(r"(?<!\\)[$<_]", r.interpret(fit)._repr_markdown_())
