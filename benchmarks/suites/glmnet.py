"""glmnet and cv_glmnet."""

import numpy as np

from benchmarks.harness import Benchmark

PEERS = """
from sklearn.linear_model import LassoCV, lasso_path
from sklearn.preprocessing import scale
"""
R_SETUP = "suppressMessages(library(glmnet))"


def problem(rows, columns, family="gaussian"):
    """Correlated columns, of which twenty at most matter."""

    def make(rng):
        x = rng.normal(size=(rows, columns)) + 0.5 * rng.normal(size=(rows, 1))
        slopes = rng.normal(size=(min(columns, 20), 3))
        signals = x[:, : len(slopes)] @ slopes / np.sqrt(len(slopes))
        responses = {
            "gaussian": signals[:, 0] + rng.normal(size=rows),
            "binomial": (signals[:, 0] > rng.logistic(size=rows)) * 1.0,
            "poisson": rng.poisson(np.exp(signals[:, 0] / 2)) * 1.0,
            "multinomial": (signals + rng.gumbel(size=(rows, 3))).argmax(axis=1) * 1.0,
        }
        return {"x": x, "y": responses[family]}

    return make


def cross_validation(rows, columns, family="gaussian", r_target=2, peer_target=2):
    ratio = 0.01 if rows < columns else 1e-4
    lasso = f"LassoCV(cv=10, eps={ratio}).fit(scale(x), y)"
    return Benchmark(
        f"cv_glmnet, {family}, {rows:,} x {columns:,}",
        problem(rows, columns, family),
        rlike=f'set_seed(1); cv_glmnet(x, y, family="{family}")',
        r=f'set.seed(1); cv.glmnet(x, y, family = "{family}")',
        peers={"scikit-learn": lasso} if family == "gaussian" else {},
        r_setup=R_SETUP,
        peer_setup=PEERS,
        r_target=r_target,
        peer_target=peer_target,
    )


def path(rows, columns, family="gaussian"):
    ratio = 0.01 if rows < columns else 1e-4
    lasso = f"lasso_path(scale(x), y - y.mean(), eps={ratio})"
    return Benchmark(
        f"glmnet, {family}, {rows:,} x {columns:,}",
        problem(rows, columns, family),
        rlike=f'glmnet(x, y, family="{family}")',
        r=f'glmnet(x, y, family = "{family}")',
        peers={"scikit-learn": lasso} if family == "gaussian" else {},
        r_setup=R_SETUP,
        peer_setup=PEERS,
    )


def method(name, rows, columns, rlike, r):
    return Benchmark(
        f"{name} of a glmnet, {rows:,} x {columns}",
        problem(rows, columns),
        rlike=rlike,
        r=r,
        setup="fit = glmnet(x, y)",
        r_setup=f"{R_SETUP}; fit <- glmnet(x, y)",
    )


BENCHMARKS = [
    cross_validation(260, 19, r_target=4, peer_target=10),
    cross_validation(20_000, 200, r_target=15, peer_target=5),
    cross_validation(200, 5_000, r_target=3, peer_target=10),
    cross_validation(5_000, 100, "binomial", r_target=3),
    cross_validation(260, 19, "binomial"),
    cross_validation(2_000, 50, "poisson"),
    cross_validation(1_000, 30, "multinomial"),
    path(260, 19),
    path(20_000, 200),
    path(200, 5_000),
    path(5_000, 100, "binomial"),
    path(150, 3_000, "binomial"),
    method("print", 260, 19, "show(fit)", "print(fit)"),
    method("printed coef", 260, 19, "show(coef(fit, s=0.1))", "print(coef(fit, s = 0.1))"),
    method("predict", 260, 19, "predict(fit, x, s=0.1)", "predict(fit, x, s = 0.1)"),
    method("predict", 20_000, 200, "predict(fit, x, s=0.01)", "predict(fit, x, s = 0.01)"),
]
