import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rlike as r
from rlike.models.smoothers import densities

CARS = r.data("cars")
seeds = st.integers(0, 10**6)


def scatter(seed, rows=60):
    rng = np.random.default_rng(seed)
    x, z = rng.normal(size=(2, rows))
    return pd.DataFrame({"x": x, "z": z, "y": np.sin(x) + rng.normal(size=rows)})


def local_polynomial(d, at, rows, degree):
    distances = np.abs(d.x - at)
    weights = (1 - np.minimum(distances / np.sort(distances)[rows - 1], 1) ** 3) ** 3
    return np.polyfit(d.x - at, d.y, degree, w=np.sqrt(weights))[-1]


@given(seeds, st.floats(0.1, 5))
def test_ksmooth_is_a_weighted_mean(seed, bandwidth):
    d = scatter(seed)
    fit = r.ksmooth(d.x, d.y, "normal", bandwidth, x_points=d.x)
    z = np.subtract.outer(np.sort(d.x), d.x.to_numpy()) / (0.3706506 * bandwidth)
    weights = np.exp(-(z**2) / 2) * (np.abs(z) <= 4)
    np.testing.assert_allclose(fit.y, weights @ d.y.to_numpy() / weights.sum(axis=1), atol=1e-12)


def test_ksmooth_does_not_depend_on_the_threads(monkeypatch):
    d, fits = scatter(1, 6000), []
    for threads in "13":
        monkeypatch.setenv("RLIKE_NUM_THREADS", threads)
        fits.append(list(r.ksmooth(d.x, d.y, "normal", 2).y))
    assert fits[0] == fits[1]


@pytest.mark.parametrize("seed", range(4))
def test_lowess_and_direct_loess_are_local_polynomials(seed):
    d = scatter(seed).sort_values("x")
    lines, parabolas = ([local_polynomial(d, at, 30, degree) for at in d.x] for degree in (1, 2))
    np.testing.assert_allclose(r.lowess(d.x, d.y, 0.5, 0, 0).y, lines, atol=1e-6)
    np.testing.assert_allclose(
        r.loess("y ~ x", d, span=0.5, surface="direct").fitted, parabolas, atol=1e-9
    )


@given(seeds)
def test_interpolated_loess_reproduces_a_plane(seed):
    d = scatter(seed).assign(y=lambda d: 1 + 2 * d.x - d.z)
    np.testing.assert_allclose(r.loess("y ~ x + z", d).fitted, d.y, atol=1e-9)


@given(seeds, st.sampled_from(["gaussian", "epanechnikov", "biweight", "cosine", "optcosine"]))
def test_a_density_has_unit_mass_and_the_kernels_variance(seed, kernel):
    x = scatter(seed).x
    fit = r.density(x, bw=0.5, kernel=kernel, cut=5)
    at, mass = np.array(fit.x), np.array(fit.y) * (fit.x[1] - fit.x[0])
    assert mass.sum() == pytest.approx(1, abs=2e-3)
    assert mass @ (at - x.mean()) ** 2 == pytest.approx(x.var(ddof=0) + 0.25, rel=5e-3)


def test_a_stiff_spline_is_the_least_squares_line():
    fit = r.smooth_spline(CARS, lambda_=1e4)
    np.testing.assert_allclose(r.fitted(fit), r.fitted(r.lm("dist ~ speed", CARS)), atol=1e-2)


@pytest.mark.parametrize(
    "make", [lambda d: r.loess("y ~ x", d), lambda d: r.smooth_spline(d.x, d.y)]
)
def test_a_fit_pickles_and_outlives_changes_to_its_data(make):
    d = scatter(2)
    fit = make(d)
    before = repr(fit), repr(r.predict(fit, [0.1, 0.5]))
    d.loc[:, :] = 0.0
    for each in (fit, pickle.loads(pickle.dumps(fit))):
        assert (repr(each), repr(r.predict(each, [0.1, 0.5]))) == before


def test_a_singular_neighbourhood_warns():
    with pytest.warns(r.RlikeWarning) as caught:
        r.loess("mpg ~ gear + wt", r.data("mtcars"))
    assert str(caught[0].message).startswith("pseudoinverse used at")


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: r.ksmooth([1, 2], [1, r.NA]), "'y' has missing"),
        (lambda: r.ksmooth([1, 2], [1, 2], bandwidth=0), "'bandwidth'"),
        (lambda: r.ksmooth([1, 2], [1, 2], n_points=1e12), "limit"),
        (lambda: r.lowess([], []), "no values"),
        (lambda: r.lowess([1, 2], [1, 2], f=0), "'f'"),
        (lambda: r.density([1]), "at least 2 points"),
        (lambda: r.density([1, 2], bw=-1), "'bw'"),
        (lambda: r.density([1, 1], bw="SJ"), "constant"),
        (lambda: r.density(["a", "b"]), "numeric"),
        (lambda: r.loess("dist ~ speed", CARS, span=0.001), "span is too small"),
        (lambda: r.loess("dist ~ speed", CARS, span=0.1), "make span bigger"),
        (lambda: r.loess("dist ~ speed", CARS, spam=1), "spam"),
        (lambda: r.loess("dist ~ 1", CARS), "1-4 predictors"),
        (lambda: r.loess("dist ~ factor(speed)", CARS), "must all be numeric"),
        (lambda: r.predict(r.loess("dist ~ speed", CARS), data=CARS), "newdata"),
        (lambda: r.smooth_spline([1, 2, 3, 3], [1, 2, 3, 4]), "four unique"),
        (lambda: r.smooth_spline(CARS, spar=1, lambda_=1), "both"),
    ],
)
def test_bad_input_is_named(call, says):
    with pytest.raises(r.RlikeError, match=says):
        call()


@pytest.mark.parametrize("options", [{}, {"kernel": "biweight", "old_coords": True}, {"bw": 30}])
def test_a_density_is_the_same_by_sums_and_by_transforms(monkeypatch, options):
    x = np.random.default_rng(1).exponential(size=300)
    direct = r.density(x, **options).y
    monkeypatch.setattr(densities, "_MOST_DIRECT_PRODUCTS", 0)
    np.testing.assert_allclose(r.density(x, **options).y, direct, atol=1e-14)


@pytest.mark.parametrize("count", range(5000, 5004))
def test_a_large_samples_bandwidth_uses_its_quartiles(count):
    x = np.random.default_rng(count).standard_cauchy(size=count)
    spread = np.ptp(np.quantile(x, [0.25, 0.75])) / 1.34
    assert r.bw_nrd0(x) == pytest.approx(0.9 * spread * count**-0.2, rel=1e-13)
