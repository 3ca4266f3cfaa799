import subprocess
import sys

import numpy as np
import pytest

from rlike.numerics.singular import thin_svd

SHAPES = [(26, 26), (45, 30), (30, 45), (200, 60), (60, 200), (130, 110)]
KINDS = {
    "noise": lambda x: x,
    "graded": lambda x: x * np.logspace(0, -14, x.shape[1]),
    "of rank two": lambda x: x[:, :2] @ x[:2],
    "diagonal": lambda x: x.round() * np.eye(*x.shape),
    "constant": np.ones_like,
    "zero": np.zeros_like,
    "tiny": lambda x: x * 1e-310,
    "huge": lambda x: x * 1e300,
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kind", KINDS)
def test_the_parts_are_orthonormal_and_give_the_matrix_back(shape, kind):
    x = KINDS[kind](np.random.default_rng(1).normal(size=shape))
    left, values, right = thin_svd(x)
    identity, allowed = np.eye(min(shape)), 1e-13 * values[0]
    assert np.abs(left * values @ right - x).max() <= allowed
    assert np.abs(values - np.linalg.svd(x, compute_uv=False)).max() <= allowed
    assert np.abs([left.T @ left - identity, right @ right.T - identity]).max() < 1e-13


def test_a_blas_that_loads_late_is_held_to_one_thread_too():
    script = """
from threadpoolctl import threadpool_info
from rlike.numerics.threads import one_blas_thread
with one_blas_thread:
    import scipy.linalg
    with one_blas_thread:
        assert {each["num_threads"] for each in threadpool_info()} == {1}
"""
    subprocess.run([sys.executable, "-c", script], check=True)
