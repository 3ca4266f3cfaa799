import pickle

import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn import metrics

import rlike
from rlike import RlikeError, boot, boot_ci, c, cv_glm, data, factor, glm, ix, lm, mean, set_seed


def average(x, i):
    return mean(ix(x)[i])


@pytest.mark.parametrize(
    ("formula", "options"),
    [
        ("mpg ~ poly(hp, 2) + factor(cyl)", {}),
        ("mpg ~ wt + offset(drat)", {"weights": "gear"}),
        ("mpg ~ poly(hp, 2):wt", {}),
        ("mpg ~ ns(hp, df = 2)", {}),
        ("carb ~ hp", {"family": "poisson"}),
    ],
)
def test_leave_one_out_equals_refitting_by_hand(formula, options):
    cars = data("mtcars")
    fit = glm(formula, data=cars, **options)
    refits = (glm(formula, data=cars.drop(row), **options) for row in cars.index)
    errors = np.array([np.asarray((fit.y - f.predict(cars, type="response")) ** 2) for f in refits])
    raw = errors.diagonal().mean()
    adjusted = raw + mean((fit.y - fit.fitted_values) ** 2) - errors.mean()
    np.testing.assert_allclose(np.asarray(cv_glm(cars, fit).delta), [raw, adjusted])


def test_a_bootstrap_pickles_and_outlives_changes_to_the_data():
    x = np.arange(12.0) ** 2
    made = boot(x, average, R=400)
    before = repr(made), np.asarray(boot_ci(made, type="bca").bca).tolist()
    x[:] = 0
    again = pickle.loads(pickle.dumps(made))
    assert (repr(again), np.asarray(boot_ci(again, type="bca").bca).tolist()) == before


def test_the_plot_of_a_bootstrap_shows_its_replicates():
    set_seed(1)
    made = boot(data("cars").dist, average, R=300)
    rlike.plot(made)
    histogram, quantiles = plt.gcf().axes
    bars = [path.vertices for path in histogram.collections[0].get_paths()]
    assert sum(np.ptp(bar[:, 0]) * np.ptp(bar[:, 1]) for bar in bars) == pytest.approx(1)
    assert made.t0 in [bar[:, 0].min() for bar in bars]
    drawn = quantiles.collections[0].get_offsets()[:, 1]
    np.testing.assert_array_equal(drawn, np.sort(np.asarray(made.t).ravel()))


@pytest.mark.parametrize("strata", [None, "Ozone", "Month"])
def test_a_split_holds_each_row_once(strata):
    air = data("airquality").assign(id=range(153))
    parts = rlike.initial_split(air, strata=strata)
    assert sorted([*rlike.training(parts).id, *rlike.testing(parts).id]) == list(range(153))


@pytest.mark.parametrize("positive", [None, 0, 1])
def test_mlmetrics_agree_with_scikit_learn_and_caret(positive):
    rng = np.random.default_rng(1)
    chances = rng.integers(1, 10, 200) / 10
    truth, guess = (rng.random(200) < chances) * 1, (chances > 0.4) * 1
    label = positive or 0
    caret = rlike.confusionMatrix(factor(guess), factor(truth), positive).byClass
    for ours, name, expected in (
        (rlike.Precision, "Precision", metrics.precision_score(truth, guess, pos_label=label)),
        (rlike.Recall, "Recall", metrics.recall_score(truth, guess, pos_label=label)),
        (rlike.Sensitivity, "Sensitivity", metrics.recall_score(truth, guess, pos_label=label)),
        (rlike.Specificity, "Specificity", metrics.recall_score(truth, guess, pos_label=1 - label)),
        (rlike.F1_Score, "F1", metrics.f1_score(truth, guess, pos_label=label)),
    ):
        assert ours(truth, guess, positive) == caret[name] == pytest.approx(expected)
    assert rlike.Accuracy(chances > 0.4, truth) == metrics.accuracy_score(truth, guess)
    assert rlike.AUC(chances, factor(truth)) == pytest.approx(metrics.roc_auc_score(truth, chances))
    assert rlike.LogLoss(chances, truth) == pytest.approx(metrics.log_loss(truth, chances))
    assert rlike.MSE(chances, truth) == pytest.approx(metrics.mean_squared_error(truth, chances))


CARS, AIR = data("cars"), data("airquality")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: boot(CARS, lambda d, i: None, 5), "return"),
        (lambda: boot(np.arange(9), lambda d, i: np.unique(np.asarray(i)), 50), "resample"),
        (lambda: boot(np.arange(9), lambda d, i: d[i].mean(), 5), "ix"),
        (lambda: boot(CARS.dist, average, 5, parallel="snow"), "does not implement"),
        (lambda: boot(np.arange(10**5), average, 10**6), "limit"),
        (lambda: boot_ci(boot(CARS.dist, average, 50), conf=95), "conf"),
        (lambda: cv_glm(CARS, lm("dist ~ speed", CARS)), "glm"),
        (lambda: cv_glm(CARS, glm("dist ~ speed", data=CARS), 10), "K="),
        (lambda: cv_glm(CARS[::-1], glm("dist ~ speed", data=CARS)), "values differ"),
        (lambda: cv_glm(AIR, glm("Ozone ~ Wind", data=AIR)), "na_omit"),
        (lambda: cv_glm(CARS, glm("dist ~ factor(speed)", data=CARS)), "new level"),
        (lambda: rlike.initial_split(CARS, strata="sped"), "speed"),
        (lambda: rlike.RMSE(c(1, 2), c(1, 2, 3)), "same length"),
        (lambda: rlike.Accuracy(c(0.2, 0.7), c(0, 1)), "none in common"),
        (lambda: rlike.AUC(c(0, 1), c(0.2, 0.7)), "order"),
        (lambda: rlike.confusionMatrix(factor(c(0, 1)), factor(c(0, 1)), "yes"), "positive"),
        (lambda: rlike.t_test("Ozone ~ Month", data=AIR), "exactly 2 levels"),
        (lambda: rlike.t_test(c(1, 1, 1)), "constant"),
        (lambda: rlike.cor_test(c(1, 2), c(1, 2)), "not enough"),
        (lambda: rlike.chisq_test(c(5, 6), p=c(1, 2)), "sum to 1"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(RlikeError, match=words):
        call()
