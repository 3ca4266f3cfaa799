import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlike.numerics.least_squares import solve_least_squares


def problem(seed, rows, closeness):
    rng = np.random.default_rng(seed)
    x = np.column_stack([np.ones(rows), rng.normal(5, 1, (rows, 4))])
    x[:, 4] = x[:, 3] + closeness * x[:, 4]
    return x, x @ np.arange(1.0, 6) + rng.normal(size=rows), rng.uniform(0.5, 2, rows)


@given(st.integers(0, 999), st.sampled_from([20, 3000, 50_000]), st.sampled_from([1, 1e-2, 1e-5]))
def test_every_path_agrees_with_a_plain_qr(seed, rows, closeness):
    x, y, roots = problem(seed, rows, closeness)
    for weights in (None, roots):
        scaled = np.column_stack([x, y]) * (1 if weights is None else weights[:, None])
        reference = np.linalg.qr(scaled, "r")
        solution = solve_least_squares(x, y, weights)
        expected = np.linalg.solve(reference[:5, :5], reference[:5, 5])
        assert abs(solution.coefficients - expected).max() < 1e-11 / closeness * abs(expected).max()
        assert solution.residual_sum_of_squares == pytest.approx(reference[5, 5] ** 2, rel=1e-9)


@pytest.mark.parametrize("rows", [30, 5000])
def test_the_later_of_dependent_columns_is_aliased(rows):
    x, y, _ = problem(1, rows, 1)
    x[:, 2] = 2 * x[:, 1] - 1
    assert solve_least_squares(x, y).kept.tolist() == [0, 1, 3, 4]


def test_more_columns_than_rows_keeps_the_first():
    x, y, _ = problem(2, 3, 1)
    solution = solve_least_squares(x, y)
    assert solution.kept.tolist() == [0, 1, 2]
    assert x @ solution.coefficients == pytest.approx(y)


def test_results_do_not_depend_on_the_thread_count(monkeypatch):
    x, y, roots = problem(3, 300_000, 1e-2)
    results = set()
    for threads in "14":
        monkeypatch.setenv("RLIKE_NUM_THREADS", threads)
        results.add(solve_least_squares(x, y, roots).factor.tobytes())
    assert len(results) == 1
