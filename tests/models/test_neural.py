import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rlike import (
    RlikeError,
    RlikeWarning,
    as_data_frame,
    class_ind,
    coef,
    compute,
    current_axes,
    data,
    data_frame,
    fitted,
    glm,
    multinom,
    na_exclude,
    neuralnet,
    nnet,
    plot,
    predict,
    scale,
    set_seed,
    summary,
    update,
)
from rlike.numerics import stream
from rlike.numerics.leaders import leading_columns


@pytest.fixture(scope="module")
def iris():
    return data("iris")


@pytest.fixture(scope="module")
def cars():
    return as_data_frame(scale(data("cars")))


def naive_criterion(weights, x, y, hidden, kind, decay):
    """A network with skip-layer connections, in plain matrix algebra."""
    ones, cut = np.ones((len(x), 1)), hidden * (x.shape[1] + 1)
    middle = 1 / (1 + np.exp(-np.hstack([ones, x]) @ weights[:cut].reshape(hidden, -1).T))
    sums = np.hstack([ones, middle, x]) @ weights[cut:].reshape(y.shape[1], -1).T
    chances = 1 / (1 + np.exp(-sums))
    losses = {
        "linout": (sums - y) ** 2,
        "skip": (chances - y) ** 2,
        "entropy": -np.log(np.where(y == 1, chances, 1 - chances)),
        "softmax": -y * (sums - np.log(np.exp(sums).sum(axis=1, keepdims=True))),
    }
    return losses[kind].sum() + decay * weights @ weights


@settings(max_examples=16)
@given(st.integers(0, 10**6), st.sampled_from(["linout", "skip", "entropy", "softmax"]))
def test_nnet_ends_where_the_naive_criterion_is_flat(seed, kind):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(300, 5))
    y = np.eye(3)[(x[:, :3] + rng.normal(size=(300, 3))).argmax(axis=1)]
    set_seed(seed)
    options = {"skip": True, kind: True, "decay": 1, "maxit": 2000, "reltol": 1e-14}
    fit = nnet(x, y, size=2, trace=False, **options)
    weights = np.asarray(fit.wts)
    assert fit.value == pytest.approx(naive_criterion(weights, x, y, 2, kind, 1))
    for step in 1e-5 * np.eye(len(weights)):
        up, down = (naive_criterion(weights + s, x, y, 2, kind, 1) for s in (step, -step))
        assert abs(up - down) / 2e-5 < 1e-3


def test_a_binary_multinom_is_logistic_regression():
    mtcars = data("mtcars")
    fit = multinom("vs ~ wt + drat", mtcars, trace=False, reltol=1e-14)
    table = np.asarray(coef(summary(glm("vs ~ wt + drat", "binomial", mtcars))))
    np.testing.assert_allclose(coef(fit), table[:, 0], rtol=1e-4)
    np.testing.assert_allclose(summary(fit).standard_errors, table[:, 1], rtol=1e-3)


@pytest.mark.parametrize("activation", ["logistic", "tanh", np.arctan])
@pytest.mark.parametrize("is_linear", [True, False])
def test_a_backprop_step_follows_the_numerical_gradient(activation, is_linear):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(300, 4)), columns=list("abyz"))
    start = rng.normal(size=3 * 3 + 4 * 2 + 3 * 2)
    options = {"hidden": [3, 2], "act_fct": activation, "linear_output": is_linear}

    def at(weights):
        fit = neuralnet("y + z ~ a + b", frame, threshold=1e9, startweights=weights, **options)
        return np.asarray(fit.result_matrix).ravel()

    slopes = [(at(start + s)[0] - at(start - s)[0]) / 2e-6 for s in 1e-6 * np.eye(len(start))]
    steepest = at(start)[1]
    assert steepest == pytest.approx(np.abs(slopes).max(), rel=1e-6)
    options |= {"algorithm": "backprop", "learningrate": 1e-5, "startweights": start}
    stepped = neuralnet("y + z ~ a + b", frame, threshold=steepest * (1 - 1e-12), **options)
    _, _, steps, *weights = np.asarray(stepped.result_matrix).ravel()
    np.testing.assert_allclose((start - weights) / 1e-5 / (steps - 1), slopes, rtol=0.05, atol=0.5)


def test_lifesign_reports_and_changes_no_weight(cars, capsys):
    fits = []
    for lifesign in ("none", "full"):
        set_seed(6)
        fits.append(neuralnet("dist ~ speed", cars, lifesign=lifesign, lifesign_step=1000))
    np.testing.assert_array_equal(fits[0].result_matrix, fits[1].result_matrix)
    said = capsys.readouterr().err
    assert said.count("min thresh") == 2
    assert "2427\terror: 8.15893" in said


@given(
    st.lists(
        st.lists(
            st.sampled_from([0, 1e-7, 0.5, 0.500001, 1, np.inf, np.nan]), min_size=4, max_size=4
        ),
        min_size=9,
    )
)
def test_leading_columns_draws_alike_for_many_rows_and_for_each_alone(rows):
    stream.seed(1)
    expected = [leading_columns(np.array([row], float))[0] for row in rows]
    after = stream.uniforms(1)
    stream.seed(1)
    assert leading_columns(np.array(rows, float)).tolist() == expected
    assert stream.uniforms(1) == after


@pytest.mark.parametrize(
    "make",
    [
        lambda d: nnet("Species ~ .", d, size=2, trace=False),
        lambda d: nnet(d.iloc[:, :4], class_ind(d.Species), size=2, softmax=True, trace=False),
        lambda d: multinom("Species ~ .", d, trace=False),
        lambda d: neuralnet("Species ~ .", d, threshold=1),
    ],
)
def test_a_fit_pickles_and_outlives_changes_to_its_data(iris, make):
    frame = iris.copy()
    set_seed(1)
    fit = make(frame)
    pd.testing.assert_frame_equal(frame, iris)
    frame.iloc[:, 0] = 0.0
    copy = pickle.loads(pickle.dumps(fit))
    assert repr(copy) == repr(fit)
    own = copy.net_result[0] if hasattr(copy, "net_result") else fitted(copy)
    options = {"type": "probs"} if "multinom" in fit.r_class else {}
    np.testing.assert_allclose(predict(fit, iris.iloc[:, ::-1], **options), own)


def test_results_carry_the_rows_of_their_input(cars):
    frame = cars.iloc[10:].copy()
    frame.iloc[0, 0] = np.nan
    fit = nnet("dist ~ speed", frame, size=1, linout=True, trace=False, na_action=na_exclude)
    assert fitted(fit).index.equals(frame.index)
    assert np.isnan(fitted(fit).iloc[0])
    assert update(fit, size=2).nunits == 5
    assert predict(neuralnet("dist ~ speed", cars, threshold=1), cars.iloc[10:]).shape == (40,)


def test_new_columns_may_be_spelled_as_in_python(iris):
    fit = neuralnet("Sepal.Width ~ Petal.Width + Petal.Length", iris, threshold=5)
    ported = compute(fit, data_frame(Petal_Length=4, Petal_Width=1)).net_result
    np.testing.assert_array_equal(ported, predict(fit, np.array([[1.0, 4.0]])))


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda d: nnet("Species ~ .", d), "size"),
        (lambda d: nnet("Species ~ .", d, size=0), "no weights"),
        (lambda d: nnet("Species ~ .", d, size=10**9), "MaxNWts"),
        (lambda d: nnet("Species ~ .", d, size=1, Wts=[1, 2]), "Wts"),
        (lambda d: nnet("Species ~ .", d, size=1, decay=-1), "decay"),
        (lambda d: nnet(d.iloc[:, :4], d.Species, size=1), "class_ind"),
        (lambda d: nnet(d.iloc[:, :4], [1, 2], size=1), "nrows"),
        (lambda d: nnet(d.iloc[:, :4], d.iloc[:, 0] * 1e200, size=1), "not finite"),
        (lambda d: multinom("Species ~ 0", d), "no coefficient"),
        (lambda d: multinom("Species ~ offset(Petal.Width)", d), "two classes"),
        (lambda d: multinom("I(Petal.Width > 0) ~ Sepal.Width", d), "two or more classes"),
        (lambda d: neuralnet("Petal.Width ~ .", d), "'Species' is a factor"),
        (lambda d: neuralnet("Species ~ log(Petal.Width)", d), "plain columns"),
        (lambda d: neuralnet("Ozone ~ Wind", data("airquality")), "'Ozone' has missing"),
        (lambda d: neuralnet("Species ~ .", d, hidden=[2, 0]), "hidden"),
        (lambda d: neuralnet("Species ~ .", d, hidden=10**9), "limit"),
        (lambda d: neuralnet("Species ~ .", d, act_fct="relu"), "act_fct"),
        (lambda d: neuralnet("Species ~ .", d, act_fct=lambda x: 1), "one number for each"),
        (lambda d: neuralnet("Species ~ .", d, algorithm="backprop"), "learningrate"),
        (
            lambda d: neuralnet("Species ~ .", d, 0, algorithm="backprop", learningrate=9),
            "diverged",
        ),
        (lambda d: neuralnet("Species ~ .", d, exclude=99), "exclude"),
        (lambda d: neuralnet("Species ~ .", d, act_fct=lambda x: max(x, 0)), "whole array"),
        (lambda d: predict(neuralnet("Species ~ .", d, threshold=99), d.iloc[:0]), "no rows"),
        (lambda d: neuralnet("Petal.Width ~ Sepal.Width", d, err_fct="ce"), "binary"),
    ],
)
def test_mistakes_are_named(iris, mistake, words):
    with pytest.raises(RlikeError, match=words):
        mistake(iris)


def test_a_network_that_did_not_converge_says_so(cars):
    with pytest.warns(RlikeWarning, match="did not converge"):
        fit = neuralnet("dist ~ speed", cars, stepmax=2)
    assert fit.result_matrix is None
    for use in (lambda: predict(fit, cars), lambda: plot(fit)):
        with pytest.raises(RlikeError, match="stepmax"):
            use()


def drawn_texts():
    return [text.get_text() for text in current_axes().texts if text.get_text()]


def test_the_diagram_shows_the_weights_that_r_gives(cars):
    set_seed(6)
    fit = neuralnet("dist ~ speed", cars)
    plot(fit)
    weights = ["-1.40963", "0.52188", "-2.05579", "9.86106"]
    assert drawn_texts() == ["1", "1", "speed", "dist", *weights]
    assert current_axes().get_xlabel() == "Error: 8.158931   Steps: 2427"
    plot(fit, rep="best", show_weights=False, intercept=False)
    assert drawn_texts() == ["speed", "dist"]


def test_nnet_has_the_same_diagram_with_its_skip_connections(iris):
    start = np.arange(1, 12) / 10
    plot(nnet("Species ~ Petal.Width", iris, size=1, skip=True, Wts=start, maxit=0, trace=False))
    assert drawn_texts()[2:6] == ["Petal.Width", "setosa", "versicolor", "virginica"]
    assert [float(text) for text in drawn_texts()[6:]] == list(start)
    spans = [ends[1, 0] - ends[0, 0] for ends in current_axes().collections[0].get_segments()]
    assert spans.count(2) == 3
