import tracemalloc

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given
from hypothesis import strategies as st

import rlike as r


@pytest.fixture
def cars():
    return r.data("mtcars")


@given(st.integers(1, 32))
def test_influence_measures_equal_a_refit_without_the_row(row):
    cars = r.data("mtcars")
    fit = r.lm("mpg ~ wt + factor(am)", cars, weights="hp")
    without = r.update(fit, subset=-row)
    change = np.asarray(r.coef(fit) - r.coef(without))
    assert np.asarray(r.ix(r.dfbeta(fit))[row, :]) == pytest.approx(change)
    ratio = r.ix(r.rstudent(fit) / r.rstandard(fit))[row]
    assert ratio == pytest.approx(r.sigma(fit) / r.sigma(without))


def test_statsmodels_gives_a_second_opinion(cars):
    ours, theirs = (
        r.glm("am ~ wt + hp", r.binomial, cars),
        smf.logit("am ~ wt + hp", cars).fit(disp=0),
    )
    assert np.asarray(r.coef(ours)) == pytest.approx(theirs.params.to_numpy())
    assert r.AIC(ours) == pytest.approx(theirs.aic)


def test_a_result_lines_up_with_the_attached_frame(cars):
    r.attach(cars)
    cars["fit"] = r.fitted(r.lm("mpg ~ wt"))
    assert cars["fit"].to_numpy() == pytest.approx(np.asarray(r.fitted(r.lm("mpg ~ wt", cars))))


def test_update_finds_a_column_added_since_the_fit(cars):
    fit = r.lm("mpg ~ wt", data=cars)
    cars["heavy"] = cars.wt > 3
    assert list(r.coef(r.update(fit, "~ . + heavy")).index) == ["(Intercept)", "wt", "heavyTRUE"]


def test_a_fit_made_in_a_function_can_be_refitted_outside_it(cars):
    def fitted_with(degree):
        return r.lm("mpg ~ poly(wt, degree) + qsec + drat", data=cars)

    assert len(r.coef(r.update(fitted_with(2), "~ . - drat"))) == 4


def test_peak_memory_stays_under_three_designs():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(200_000, 20))).add_prefix("x")
    frame["x0"] = frame.x0 > 0
    for fitter in (r.lm, lambda *given, data: r.glm(*given, r.binomial, data)):
        tracemalloc.start()
        repr(r.summary(fitter("x0 ~ .", data=frame)))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 3 * 200_000 * 20 * 8


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda d: r.lm("cbind(mpg, hp) ~ wt", d), "several columns"),
        (lambda d: r.lm("~ wt", d), "needs a response"),
        (lambda d: r.lm("mpg ~ wt", d, weights="wt - 3"), "negative weights"),
        (lambda d: r.lm("mpg ~ wt + I(2 * wt)", d, singular_ok=False), r"I\(2 \* wt\)"),
        (lambda d: r.lm("mpg ~ wt", d.assign(wt=d.wt.shift()), na_action=r.na_pass), "'wt'"),
        (lambda d: r.predict(r.lm("mpg ~ wt", d, offset=d.hp), d), "offset"),
        (lambda d: r.predict(r.lm("mpg ~ wt", d), d.assign(wt="heavy")), 'type "numeric"'),
        (lambda d: r.glm("am ~ wt", d), "Name data="),
        (lambda d: r.glm("am ~ wt", "binomal", d), "binomial"),
        (lambda d: r.glm("am ~ wt", r.binomial("log"), d), "starting values"),
        (lambda d: r.anova(r.lm("mpg ~ wt", d), r.lm("hp ~ wt", d)), "different responses"),
        (lambda d: r.step(r.glm("carb ~ wt", r.quasipoisson, d)), "AIC is not defined"),
    ],
)
def test_a_mistake_is_named(cars, mistake, words):
    with pytest.raises(r.RlikeError, match=words):
        mistake(cars)
