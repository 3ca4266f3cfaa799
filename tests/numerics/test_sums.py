import numpy as np
import pytest

from rlike.numerics import sums

pytestmark = pytest.mark.skipif(not sums._HAS_80_BITS, reason="needs the 80-bit long double")


@pytest.mark.parametrize("statistic", [sums.r_sum, sums.r_mean, sums.r_variance])
@pytest.mark.parametrize("shape", [(2,), (37,), (9000,), (50, 3)])
def test_integers_give_the_bits_of_the_80_bit_long_double(statistic, shape, monkeypatch):
    rng = np.random.default_rng(len(shape))
    cancelling = rng.normal(size=shape) * 10.0 ** rng.integers(-8, 8, shape)
    samples = [cancelling - cancelling.mean(0), rng.random(shape).round(1), np.zeros(shape)]
    native = [statistic(sample) for sample in samples]
    monkeypatch.setattr(sums, "_HAS_80_BITS", False)
    monkeypatch.setattr(sums, "EXTENDED", np.float64)
    np.testing.assert_array_equal([statistic(sample) for sample in samples], native)


@pytest.mark.parametrize("statistic", [sums.run_sums, sums.run_means, sums.run_variances])
def test_runs_have_those_bits_too(statistic, monkeypatch):
    values, sizes = np.random.default_rng(1).normal(size=600), np.array([2, 97, 1, 500])
    native = statistic(values, sizes)
    monkeypatch.setattr(sums, "_HAS_80_BITS", False)
    monkeypatch.setattr(sums, "EXTENDED", np.float64)
    np.testing.assert_array_equal(statistic(values, sizes), native)


@pytest.mark.parametrize("dtype", [float, int])
def test_the_mean_of_a_long_vector_is_the_same_anywhere(dtype, monkeypatch):
    vector = (np.random.default_rng(1).normal(size=40_000) * 1000).astype(dtype)
    native = sums.r_mean_anywhere(vector)
    monkeypatch.setattr(sums, "_HAS_80_BITS", False)
    assert sums.r_mean_anywhere(vector) == native
