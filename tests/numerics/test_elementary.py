import numba
import numpy as np

from rlike.numerics.elementary import LARGEST_EXPONENT, quick_exp, quick_log


# Callers may reorder their own sums, which must not reach into these functions.
@numba.njit(fastmath={"reassoc", "contract"})
def both(exponents, sizes):
    return [quick_exp(x) for x in exponents], [quick_log(x) for x in sizes]


def test_exp_and_log_are_right_to_the_last_bits():
    exponents = np.r_[np.linspace(-1, 1, 20_001) ** 9 * LARGEST_EXPONENT, 0]
    sizes = np.r_[np.exp(exponents.clip(-706)), 1 - 1e-9, 0.5, 2]
    powers, logarithms = both(exponents, sizes)
    np.testing.assert_array_max_ulp(powers, np.exp(exponents), 2)
    np.testing.assert_array_max_ulp(logarithms, np.log(sizes), 3)
