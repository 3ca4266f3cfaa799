import statistics
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import rlike
from rlike import c, rbinom, rexp, rgamma, rnorm, rpois, rt, runif, sample, seq, set_seed
from rlike.numerics import count_variates, draws, stream
from rlike.numerics.normal_quantile import normal_quantile, normal_quantiles

DRAWS = {
    "normal": lambda: rnorm(2500),
    "exponential": lambda: rexp(2000),
    "gamma": lambda: rgamma(4000, c(0.3, 1, 5, 50)),
    "t": lambda: rt(1000, 3),
    "binomial": lambda: rbinom(4000, c(1, 20, 200, 50000), 0.7),
    "poisson": lambda: rpois(4000, c(0.5, 0.5, 9, 11, 900)),
    "permutation": lambda: sample(33000),
    "resample": lambda: c(sample(20, 50, True), sample(70_000, 50, True), sample(1e12, 50, True)),
    "few": lambda: c(rnorm(1), rexp(2), sample(3), sample(1, 2, True), sample(5, 0, True)),
    "weighted": lambda: sample(60, 40, prob=seq(1, 60) % 3 + 1),
    "aliased": lambda: sample(300, 2000, True, seq(1, 300)),
}


@pytest.mark.parametrize("draw", DRAWS.values(), ids=DRAWS)
def test_compiled_and_plain_loops_give_the_same_bits_and_stop_at_the_same_place(draw, monkeypatch):
    results = []
    for compiles in (False, True):
        monkeypatch.setattr(stream, "kernels_pay", lambda steps, compiles=compiles: compiles)
        set_seed(5)
        results.append([*np.asarray(draw()).tolist(), runif(1)])
    assert results[0] == results[1]


def test_the_normal_quantile_is_the_standard_librarys():
    tails = 10 ** -np.linspace(0.31, 15, 2000)
    chances = np.concatenate([tails, 1 - tails])
    expected = [statistics.NormalDist().inv_cdf(each) for each in chances]
    np.testing.assert_allclose(normal_quantiles(chances), expected, rtol=2e-15)
    assert normal_quantiles(chances).tolist() == [normal_quantile(each) for each in chances]


def test_small_draws_load_no_numba():
    script = (
        "import sys; from rlike import *; set_seed(1); sample(5000); rnorm(50000); rexp(5000);"
        "rbinom(5000, 80, 0.5); rpois(5000, 20); rt(5000, 3); sample(500, 50, prob=rep(1, 500));"
        "print('numba' in sys.modules)"
    )
    root = Path(rlike.__file__).parent.parent
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root).strip() == b"False"


def test_the_state_is_the_one_that_numpy_reports():
    stream.seed(3)
    stream.uniforms(700)
    reported = stream._twister.state["state"]
    assert stream.get_state().tolist() == [*reported["key"], reported["pos"]]


@pytest.mark.parametrize("mean", [1e-3, 1.0, 4.0, 9.99])
def test_one_table_gives_the_poissons_of_the_loop(mean):
    stream.seed(1)
    looped = draws.fill(count_variates.poissons, np.empty(20_000), np.full(20_000, mean))
    following = stream.next_uniform()
    stream.seed(1)
    assert draws.small_poissons(20_000, mean).tolist() == looped.tolist()
    assert stream.next_uniform() == following
