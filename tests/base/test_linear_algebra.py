import pickle

import numpy as np
import pytest
import scipy.linalg  # noqa: F401  (so that the limit reaches its BLAS)
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_limits

import rlike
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


LARGE_JOBS = [
    "t(x) @ x[:, 0]", "crossprod(x)", "tcrossprod(a, a + 1)", "cor(x)", "cov(x, x[::-1])",
    "solve(a)", "solve(a, a[0])", "chol(a)", "chol2inv(chol(a))", "backsolve(a, a)",
    "det(a / 400)", "eigen(a).vectors",
    "eigen(a + np.triu(a) / 1e6).values", "svd(a).u", "svd(a, 0, 0).d", "qr_R(qr(x))",
    "qr_resid(qr(x), x[:, ::-1] ** 2)", "mahalanobis(a, a[0], a)", "lm('x[, 1] ~ x[, -1]').effects",
]  # fmt: skip


@pytest.mark.parametrize("job", LARGE_JOBS)
def test_large_results_do_not_depend_on_the_threads_of_blas(job):
    rng = np.random.default_rng(1)
    x, square = rng.normal(size=(12_001, 41)), rng.normal(size=(403, 301))
    scope = vars(rlike) | {"np": np, "__name__": "user", "x": x, "a": square.T @ square}
    results = []
    for count in (1, 2):
        with threadpool_limits(count):
            results.append(np.asarray(eval(job, scope)))
    np.testing.assert_array_equal(*results)
