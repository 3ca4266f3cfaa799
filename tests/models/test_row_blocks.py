"""prcomp and mahalanobis on enough rows to be worked in blocks, and on several threads."""

import numpy as np
import pytest

from rlike import mahalanobis, prcomp, predict


@pytest.mark.parametrize("rank", [12, 3])
@pytest.mark.parametrize("order", ["C", "F"])
def test_blocks_give_the_plain_formulas_on_any_thread_count(monkeypatch, order, rank):
    x = np.array(np.random.default_rng(1).normal(5, size=(50_001, 12)), order=order)
    centre, spread = x.mean(axis=0), np.cov(x.T)

    def results(threads):
        monkeypatch.setenv("RLIKE_NUM_THREADS", threads)
        fit = prcomp(x, rank_=rank)
        found = fit.rotation, fit.x, predict(fit, x), mahalanobis(x, centre, spread)
        return [np.asarray(each) for each in found]

    axes, scores, predicted, squares = alone = results("1")
    gaps = x - centre
    np.testing.assert_allclose(scores, gaps @ axes, atol=1e-10)
    np.testing.assert_allclose(predicted, scores, atol=1e-10)
    np.testing.assert_allclose(squares, (gaps * np.linalg.solve(spread, gaps.T).T).sum(axis=1))
    assert all(map(np.array_equal, alone, results("3")))
