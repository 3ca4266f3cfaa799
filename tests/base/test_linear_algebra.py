import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlike import RlikeError, backsolve, chol, data, det, eigen, qr, qr_coef, qr_Q, qr_R, solve, svd
from rlike.numerics.least_squares import solve_least_squares


@given(st.integers(1, 45), st.integers(1, 45), st.integers(0, 99))
def test_q_times_r_is_the_pivoted_matrix_and_the_rank_is_lms(height, width, seed):
    x = np.random.default_rng(seed).normal(size=(height, width))
    x[:, width // 2] = 2 * x[:, 0]
    given_x, made = x.copy(), pickle.loads(pickle.dumps(qr(x)))
    product = np.asarray(qr_Q(made)) @ np.asarray(qr_R(made))
    np.testing.assert_allclose(product, x[:, np.asarray(made.pivot) - 1], atol=1e-9)
    solution = solve_least_squares(x, np.ones(height))
    assert made.rank == solution.rank
    kept = np.flatnonzero(~np.isnan(np.asarray(qr_coef(made, np.ones(height)))))
    assert kept.tolist() == solution.kept.tolist()
    np.testing.assert_array_equal(x, given_x)


@given(st.integers(1, 8), st.integers(0, 99))
def test_solvers_agree_with_numpy_and_leave_their_input(size, seed):
    x = np.asfortranarray(np.random.default_rng(seed).normal(size=(size, size)))
    given_x = x.copy()
    np.testing.assert_allclose(np.asarray(solve(x)), np.linalg.inv(x), atol=1e-8)
    assert det(x) == pytest.approx(np.linalg.det(x))
    np.testing.assert_allclose(
        np.asarray(eigen(x.T @ x).values), np.asarray(svd(x).d) ** 2, atol=1e-9
    )
    np.testing.assert_array_equal(x, given_x)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: solve(np.ones((2, 3))), "must be square"),
        (lambda: solve(np.eye(2), [1, 2, 3]), "3 rows"),
        (lambda: solve([[1, 1], [1, 1 + 3e-16]]), "computationally singular"),
        (lambda: chol([[1, 2], [2, 1]]), "leading minor of order 2"),
        (lambda: backsolve(np.diag([1, 0]), [1, 2]), "zero in diagonal"),
        (lambda: eigen([[0, 1], [-1, 0]]), "complex"),
        (lambda: svd([[1, np.nan], [1, 2]]), "missing"),
        (lambda: qr(data("iris")), "Species"),
        (lambda: qr_R(np.eye(2)), "not a QR"),
    ],
)
def test_bad_input_is_named(call, words):
    with pytest.raises(RlikeError, match=words):
        call()
