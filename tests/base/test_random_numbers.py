import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import rlike
from rlike import NA, RlikeError, RlikeWarning, c, data, mvrnorm, rnorm, runif, sample, set_seed


@given(st.integers(1, 300), st.integers(-(2**31) + 1, 2**31 - 1), st.booleans())
def test_a_full_sample_is_a_permutation(count, seed, weighted):
    set_seed(seed)
    picks = sample(count, prob=np.arange(count) % 4 + 1 if weighted else None)
    assert sorted(np.atleast_1d(picks).tolist()) == list(range(1, count + 1))


def test_a_value_of_no_weight_is_never_picked():
    assert set(np.asarray(sample(4, 500, True, c(1, 0, 2, 0)))) == {1, 3}


def test_sampled_positions_are_refused_by_pythons_brackets():
    with pytest.raises(RlikeError, match="ix"):
        rnorm(5)[sample(5, 2)]


def test_a_frame_gives_its_columns():
    assert sorted(sample(data("cars")).columns) == ["dist", "speed"]


def test_an_invalid_parameter_gives_na_and_spends_nothing():
    set_seed(1)
    with pytest.warns(RlikeWarning, match="NAs produced"):
        drawn = np.asarray(rnorm(3, sd=c(-1, NA, 1)))
    set_seed(1)
    np.testing.assert_array_equal(drawn, [np.nan, np.nan, rnorm(1)])


def test_empirical_draws_have_exactly_the_moments_asked_for():
    covariance = np.array([[2, 0.5], [0.5, 1]])
    drawn = np.asarray(mvrnorm(20, c(1, 2), covariance, empirical=True))
    np.testing.assert_allclose(drawn.mean(axis=0), [1, 2])
    np.testing.assert_allclose(np.cov(drawn.T), covariance)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: set_seed(2**31), "seed"),
        (lambda: set_seed(1, sample_kind="Rounding"), "sample_kind"),
        (lambda: sample(3, -1), "size"),
        (lambda: sample([], 1, True), "nothing to sample"),
        (lambda: sample(3, prob=c(1, 2)), "number of probabilities"),
        (lambda: sample(3, prob=c(1, NA, 1)), "NA in probability"),
        (lambda: sample(3, prob=c(1, -1, 1)), "negative"),
        (lambda: sample(3, prob=c(1, 0, 1)), "too few positive"),
        (lambda: sample(1e12), "limit"),
        (lambda: runif(1e12), "limit"),
        (lambda: rnorm(-1), "'n'"),
        (lambda: rnorm(2, "a"), "mean"),
        (lambda: mvrnorm(2, c(0, 0), [[1, 2], [2, 1]]), "positive definite"),
        (lambda: mvrnorm(2, c(0, 0, 0), np.eye(2)), "incompatible"),
        (lambda: rlike.pt(1, 3, ncp=1), "ncp"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(RlikeError, match=words):
        call()


@pytest.mark.parametrize(
    ("name", "parameters", "reference"),
    [
        ("norm", (1, 2), stats.norm(1, 2)),
        ("t", (4.5,), stats.t(4.5)),
        ("f", (3, 170), stats.f(3, 170)),
        ("chisq", (130,), stats.chi2(130)),
        ("logis", (1, 2), stats.logistic(1, 2)),
        ("unif", (1, 3), stats.uniform(1, 2)),
        ("exp", (4,), stats.expon(scale=0.25)),
        ("binom", (400, 0.3), stats.binom(400, 0.3)),
        ("pois", (7.5,), stats.poisson(7.5)),
    ],
)
def test_distributions_agree_with_scipy_stats(name, parameters, reference):
    d, p, q = (getattr(rlike, letter + name) for letter in "dpq")
    chances = np.array([1e-6, 0.025, 0.4, 0.9, 0.9999])
    points = reference.ppf(chances)
    density = reference.pmf if name in ("binom", "pois") else reference.pdf
    for found, expected in (
        (q(chances, *parameters), points),
        (q(np.log1p(-chances), *parameters, lower_tail=False, log_p=True), points),
        (p(points, *parameters), reference.cdf(points)),
        (p(points, *parameters, lower_tail=False, log_p=True), np.log(reference.sf(points))),
        (d(points, *parameters), density(points)),
    ):
        np.testing.assert_allclose(np.asarray(found), expected, rtol=1e-7)
