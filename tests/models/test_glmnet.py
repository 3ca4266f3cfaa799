import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_matrix

from rlike import (
    RlikeError,
    binomial,
    coef,
    current_axes,
    cv_glmnet,
    data,
    glm,
    glmnet,
    ix,
    model_matrix,
    na_omit,
    par,
    plot,
    predict,
    set_seed,
)
from rlike.models.glmnet import solver
from rlike.models.glmnet.measures import areas_under_curve

FAMILIES = ["gaussian", "binomial", "poisson", "multinomial"]


def problem(family="gaussian", rows=90, columns=6, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, columns)) + rng.normal(size=(rows, 1)) / 2
    noisy = x[:, 0] - x[:, 1] + rng.normal(size=rows)
    responses = {
        "gaussian": noisy,
        "binomial": 1.0 * (noisy > np.median(noisy)),
        "poisson": np.floor(np.exp(noisy / 4)),
        "multinomial": np.digitize(noisy, np.quantile(noisy, [0.3, 0.6])),
    }
    return x, responses[family]


@settings(max_examples=30)
@given(
    st.sampled_from(FAMILIES),
    st.sampled_from([0, 0.4, 1]),
    st.sampled_from([4, 150]),
    st.integers(0, 99),
)
def test_a_converged_fit_meets_the_optimality_conditions(family, alpha, columns, seed):
    x, y = problem(family, columns=columns, seed=seed)
    y = y / y.std() if family == "gaussian" else y
    options = {"standardize": False, "thresh": 1e-16, "type_gaussian": "naive"}
    fit = glmnet(x, y, family, alpha=alpha, lambda_=[0.2, 0.1, 0.05], **options)
    means = np.asarray(predict(fit, x, s=0.05, type="response")).reshape(len(x), -1)
    several = family == "multinomial"
    truth = np.eye(3)[y] if several else y[:, None]
    slopes = np.column_stack([np.asarray(b)[:, -1] for b in (fit.beta if several else [fit.beta])])
    gradients = x.T @ (truth - means) / len(x) - 0.05 * (1 - alpha) * slopes
    pulled = np.where(
        slopes == 0, gradients.clip(-0.05 * alpha, 0.05 * alpha), 0.05 * alpha * np.sign(slopes)
    )
    assert gradients == pytest.approx(pulled, abs=1e-5)


def test_no_penalty_gives_the_logistic_regression():
    mtcars = data("mtcars")
    fit = glmnet(mtcars[["wt", "hp"]], mtcars.vs, "binomial", lambda_=0, thresh=1e-15)
    exact = coef(glm("vs ~ wt + hp", family=binomial, data=mtcars))
    assert np.asarray(coef(fit)).ravel() == pytest.approx(np.asarray(exact), rel=1e-5)


@pytest.mark.parametrize("type_gaussian", ["covariance", "naive"])
def test_products_and_residuals_take_the_same_steps(monkeypatch, type_gaussian):
    x, y = problem(rows=60, columns=40)
    by_products = glmnet(x, y, type_gaussian=type_gaussian)
    monkeypatch.setattr(solver, "_FEW_COLUMNS", 0)
    by_residuals = glmnet(x, y, type_gaussian=type_gaussian)
    assert by_residuals.npasses == by_products.npasses
    assert np.asarray(by_residuals.beta) == pytest.approx(np.asarray(by_products.beta), abs=1e-9)


@pytest.mark.parametrize("family", FAMILIES[:3])
def test_cross_validation_is_a_fit_to_each_training_set(family):
    x, y = problem(family)
    x[:, 2], x[5, 2], x[7, 3] = 0, 1, 1e8
    folds = np.arange(len(x)) % 3 + 1
    cv = cv_glmnet(x, y, family=family, foldid=folds, keep=True, nlambda=8)
    for fold in (1, 2, 3):
        fit = glmnet(x[folds != fold], y[folds != fold], family, nlambda=8)
        expected = np.asarray(predict(fit, x[folds == fold], s=cv.lambda_))
        assert np.asarray(cv.fit_preval)[folds == fold] == pytest.approx(
            expected, rel=1e-7, abs=1e-9
        )


def test_the_thread_count_changes_no_bit(monkeypatch):
    x, y = problem("binomial", rows=600, columns=40)
    curves = []
    for threads in ("1", "3"):
        monkeypatch.setenv("RLIKE_NUM_THREADS", threads)
        set_seed(1)
        curves.append(list(cv_glmnet(x, y, family="binomial", nlambda=10).cvm))
    assert curves[0] == curves[1]


@given(st.lists(st.tuples(st.integers(-2, 2), st.booleans(), st.integers(1, 4)), max_size=12))
def test_auc_counts_weighted_pairs(rows):
    scores, truths, weights = np.array([*rows, (0, True, 1), (1, False, 2)], float).T
    pairs = np.outer(weights * truths, weights * (1 - truths))
    wins = (np.sign(scores[:, None] - scores) + 1) / 2
    area = areas_under_curve(scores[None, None], truths[None], weights)
    assert area == pytest.approx([(pairs * wins).sum() / pairs.sum()])


@pytest.mark.parametrize("family", FAMILIES)
def test_a_fit_leaves_its_data_alone_and_pickles(family):
    x, y = problem(family)
    x.flags.writeable = y.flags.writeable = False
    cv = cv_glmnet(x, y, family=family, nfolds=3, nlambda=6)
    shown = repr(cv), repr(coef(cv)), repr(predict(cv, x[:2])), repr(cv.glmnet_fit.beta)
    twin = pickle.loads(pickle.dumps(cv))
    assert (
        repr(twin),
        repr(coef(twin)),
        repr(predict(twin, x[:2])),
        repr(twin.glmnet_fit.beta),
    ) == shown


def test_a_missing_value_spoils_only_the_predictions_that_use_it():
    x, y = problem()
    fit, new = glmnet(x, y), x[:2].copy()
    new[0, 0] = np.nan
    predicted = np.asarray(predict(fit, new, s=[100, 0.01]))
    assert np.isnan(predicted).tolist() == [[False, True], [False, False]]


def test_predictions_join_the_frame_they_came_from():
    x, y = problem()
    frame = pd.DataFrame(x, columns=list("abcdef"), index=np.arange(90)[::-1] * 2)
    fit = glmnet(frame, y)
    frame["p"] = predict(fit, frame, s=0.1)
    assert frame.p.to_numpy() == pytest.approx(np.asarray(predict(fit, x, s=0.1)))


X, Y = problem()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"x": data("iris")[:90]}, "Species.*model_matrix"),
        ({"x": np.where(X > 2, np.inf, X)}, "infinite"),
        ({"x": X[:, :1]}, "2 or more columns"),
        ({"x": X * 0}, "zero variance"),
        ({"x": X * 1e200}, "too large"),
        ({"x": X * 1e200, "y": Y > 0, "family": "binomial"}, "too large"),
        ({"x": csr_matrix(X)}, "toarray"),
        ({"x": "y ~ x"}, "model_matrix"),
        ({"y": X}, "several columns"),
        ({"y": Y[1:]}, r"y \(89\).*x \(90\)"),
        ({"y": Y * 0 + 0.1}, "y is constant"),
        ({"y": np.where(Y > 1, np.nan, Y)}, "'y' has missing"),
        ({"y": pd.Categorical(Y > 0)}, "binomial"),
        ({"family": "poisson"}, "negative"),
        ({"family": "poisson", "y": Y * 0}, "some counts"),
        ({"family": "binomial"}, "1 or 0 observations"),
        ({"family": "binomial", "y": np.arange(90) % 3}, "multinomial"),
        ({"family": binomial}, "as a string"),
        ({"family": "cox"}, "not implemented"),
        ({"relax": True}, "not implemented"),
        ({"weights": -np.ones(90)}, "weights"),
        ({"offset": [1, 2]}, "offset"),
        ({"penalty_factor": [1, 2]}, "penalty_factor"),
        ({"exclude": 7}, "exclude"),
        ({"lower_limits": 1}, "lower_limits"),
        ({"lambda_": -1}, "non-negative"),
        ({"nlambda": 10**12}, "limit"),
        ({"nfolds": 2}, "nfolds"),
        ({"foldid": np.arange(90) % 5}, "foldid"),
        ({"lambda_": 1}, "more than one"),
        ({"alpah": 1}, "alpha"),
    ],
)
def test_bad_input_is_named(changes, words):
    with pytest.raises(RlikeError, match=words):
        cv_glmnet(**{"x": X, "y": Y} | changes)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "newx"),
        ({"newdata": X}, "newx="),
        ({"newx": X[:, :2]}, "2 columns"),
        ({"newx": X, "s": "lambda.min"}, "cv_glmnet"),
        ({"newx": X, "type": "class"}, "type"),
        ({"newx": X, "newoffset": Y}, "no offset"),
        ({"newx": X, "s": 0.3, "exact": True}, "x and y"),
        ({"newx": X, "tpye": "link"}, "type"),
    ],
)
def test_bad_prediction_arguments_are_named(options, words):
    with pytest.raises(RlikeError, match=words):
        predict(glmnet(X, Y, nlambda=5), **options)


@pytest.fixture(scope="module")
def hitters():
    frame = na_omit(data("Hitters"))
    return ix(model_matrix("Salary ~ .", frame))[:, -1], frame.Salary


def top_labels(axes):
    axes.figure.canvas.draw()
    return [label.get_text() for label in axes.child_axes[0].get_xticklabels()]


def test_the_path_plot_draws_each_coefficient_under_r_s_counts(hitters):
    fit = glmnet(*hitters)
    plot(fit)
    axes, beta = current_axes(), np.asarray(fit.beta)
    assert np.array([line.get_ydata() for line in axes.lines]) == pytest.approx(beta)
    assert axes.lines[0].get_xdata() == pytest.approx(np.abs(beta).sum(axis=0))
    assert top_labels(axes)[:5] == ["0", "6", "6", "11", "17"]
    plot(fit, xvar="dev")
    assert top_labels(current_axes())[:6] == ["0", "2", "4", "4", "5", "12"]


def test_path_labels_number_the_columns_and_keep_apart(hitters):
    assert plot(glmnet(*hitters, alpha=0), xvar="lambda", label=True) is None
    axes = current_axes()
    assert [text.get_text() for text in axes.texts] == [str(at) for at in range(1, 20)]
    assert np.diff(sorted(text.xy[1] for text in axes.texts)).min() > 2


def test_a_multinomial_path_has_a_plot_for_each_class():
    par(mfrow=[1, 3])
    plot(glmnet(*problem("multinomial"), "multinomial"))
    titles = [axes.get_ylabel() for axes in current_axes().figure.axes]
    assert titles == [f"Coefficients: Response {k}" for k in range(3)]


def test_the_validation_plot_has_bars_points_and_both_lambdas(hitters):
    set_seed(1)
    cv = cv_glmnet(*hitters)
    assert plot(cv) is None
    axes = current_axes()
    bars = np.array(axes.collections[0].get_segments())
    assert bars[:, :, 1] == pytest.approx(np.column_stack([cv.cvlo, cv.cvup]))
    points = np.asarray(axes.collections[-1].get_offsets())
    assert points == pytest.approx(np.column_stack([np.log(cv.lambda_), cv.cvm]))
    marked = [np.exp(line.get_xdata()[0]) for line in axes.lines]
    assert marked == pytest.approx([cv.lambda_min, cv.lambda_1se])
