"""lm and glm."""

import numpy as np
import pandas as pd

from benchmarks.harness import Benchmark

PEERS = """
import statsmodels.api as sm, statsmodels.formula.api as smf
from glum import GeneralizedLinearRegressor
formula = "y ~ " + " + ".join(d.columns.drop("y"))
def glum(family):
    x = d.drop(columns="y")
    fit = GeneralizedLinearRegressor(family=family, alpha=0).fit(x, d.y)
    print(fit.coef_table(x, d.y, robust=False))
"""


def regression(rows, columns, binary=False):
    def make(rng):
        x = rng.normal(size=(rows, columns)) + rng.normal(size=columns)
        signal = (x - x.mean(axis=0)) @ rng.normal(size=columns) / np.sqrt(columns)
        y = (signal > rng.logistic(size=rows)) * 1.0 if binary else signal + rng.normal(size=rows)
        return {"d": pd.DataFrame({f"x{at}": x[:, at] for at in range(columns)} | {"y": y})}

    return make


def lm_summary(rows, columns, r_target, peer_target):
    return Benchmark(
        f"lm and its printed summary, {rows:,} x {columns}",
        regression(rows, columns),
        rlike='show(summary(lm("y ~ .", data=d)))',
        r="print(summary(lm(y ~ ., data = d)))",
        peers={
            "statsmodels": "print(smf.ols(formula, d).fit().summary())",
            "glum": "glum('normal')",
        },
        peer_setup=PEERS,
        r_target=r_target,
        peer_target=peer_target,
    )


def glm_summary(rows, columns, r_target, peer_target):
    return Benchmark(
        f"logistic glm and its printed summary, {rows:,} x {columns}",
        regression(rows, columns, binary=True),
        rlike='show(summary(glm("y ~ .", data=d, family=binomial)))',
        r="print(summary(glm(y ~ ., data = d, family = binomial)))",
        peers={
            "statsmodels": "print(smf.logit(formula, d).fit(disp=0).summary())",
            "glum": "glum('binomial')",
        },
        peer_setup=PEERS,
        r_target=r_target,
        peer_target=peer_target,
    )


BENCHMARKS = [
    lm_summary(500, 12, 3, 10),
    lm_summary(1_000_000, 20, 8, 3),
    glm_summary(10_000, 3, 3, 2),
    glm_summary(500_000, 20, 8, 2),
]
