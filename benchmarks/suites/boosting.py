"""gbm and XGBoost."""

import numpy as np
import pandas as pd

from benchmarks.harness import Benchmark

R_SETUP = "library(gbm)"
PEER_SETUP = """
import lightgbm
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
x, y = d.drop(columns="y").to_numpy(), d.y.to_numpy()
"""


def surface(rows, columns, binary=False):
    def make(rng):
        x = rng.normal(size=(rows, columns))
        y = 2 * np.sin(x[:, 0]) + x[:, 1] * x[:, 2] + abs(x[:, 3]) + x[:, 4:8].sum(axis=1) / 2
        y += rng.normal(size=rows)
        frame = pd.DataFrame({f"x{at}": x[:, at] for at in range(columns)})
        return {"d": frame.assign(y=(y > 1) * 1.0 if binary else y)}

    return make


def gbm_call(loss, trees, more=""):
    """The call in rlike and in R."""
    arguments = f'"{loss}", d, n_trees={trees}, interaction_depth=4{more}'
    return f'gbm("y ~ .", {arguments})', f"gbm(y ~ ., {arguments.replace('_', '.')})"


def peers(loss, trees):
    """Trees of five leaves, on half of the rows where the peer can draw them."""
    kind, objective = ("Classifier", "binary") if loss == "bernoulli" else ("Regressor", "l2")
    return {
        "scikit-learn": f"HistGradientBoosting{kind}(max_iter={trees}, max_leaf_nodes=5, "
        "min_samples_leaf=10, early_stopping=False).fit(x, y)",
        "LightGBM": f"lightgbm.train(dict(objective='{objective}', num_leaves=5, verbose=-1, "
        "min_data_in_leaf=10, bagging_fraction=0.5, bagging_freq=1, num_threads=2), "
        f"lightgbm.Dataset(x, y), {trees})",
    }


def fitting(rows, columns, trees, r_target, peer_target, loss="gaussian"):
    return Benchmark(
        f"gbm, {loss}, {trees:,} trees, {rows:,} x {columns}",
        surface(rows, columns, loss == "bernoulli"),
        *gbm_call(loss, trees),
        peers=peers(loss, trees),
        r_setup=R_SETUP,
        peer_setup=PEER_SETUP,
        r_target=r_target,
        peer_target=peer_target,
    )


def after_fitting(what, rows, columns, trees, port, r_code):
    ours, theirs = gbm_call("gaussian", trees)
    return Benchmark(
        f"gbm, {what}, {trees:,} trees, {rows:,} x {columns}",
        surface(rows, columns),
        port,
        r_code,
        setup=f"fit = {ours}",
        r_setup=f"{R_SETUP}; fit <- {theirs}",
    )


def with_gaps(rng):
    frame = surface(3000, 10)(rng)["d"]
    return {"d": frame.mask(rng.random(frame.shape) < 0.1).assign(y=frame.y)}


def with_options(what, more):
    calls = gbm_call("gaussian", 1000, more)
    return Benchmark(
        f"gbm, {what}, 1,000 trees, 500 x 13", surface(500, 13), *calls, r_setup=R_SETUP
    )


def xgboost_row(what, port, r_code):
    """Both sides run the same library, so the aim is only to add nothing to its time."""
    return Benchmark(
        f"XGBoost, {what}, 100 rounds, 5,000 x 20",
        lambda rng: {"x": rng.normal(size=(5000, 20)), "y": rng.normal(size=5000)},
        port,
        r_code,
        setup="fit = xgboost(x, y, nthreads=1)",
        r_setup="library(xgboost); fit <- xgboost(x, y, nthreads = 1)",
        r_target=1,
    )


BENCHMARKS = [
    fitting(500, 13, 100, 8, 2),
    fitting(500, 13, 5000, 8, 2),
    fitting(500, 13, 1000, 8, 2, "bernoulli"),
    fitting(20_000, 20, 500, 10, 1),
    fitting(20_000, 20, 100, 10, 1, "bernoulli"),
    with_options("weights", ", weights=seq(1, 500)"),
    with_options("5 folds", ", cv_folds=5, n_cores=1"),
    Benchmark(
        "gbm, gaps, 200 trees, 3,000 x 10", with_gaps, *gbm_call("gaussian", 200), r_setup=R_SETUP
    ),
    Benchmark(
        "gbm_fit, 1,000 trees, 500 x 13",
        lambda rng: {"x": rng.normal(size=(500, 13)), "y": rng.normal(size=500)},
        'gbm_fit(x, y, distribution="gaussian", n_trees=1000, verbose=False)',
        'gbm.fit(x, y, distribution = "gaussian", n.trees = 1000, verbose = FALSE)',
        r_setup=R_SETUP,
    ),
    after_fitting("predict", 500, 13, 100, "predict(fit, d, 100)", "predict(fit, d, 100)"),
    after_fitting("predict", 20_000, 20, 100, "predict(fit, d, 100)", "predict(fit, d, 100)"),
    after_fitting("print", 500, 13, 1000, "show(fit)", "print(fit)"),
    after_fitting(
        "summary",
        500,
        13,
        1000,
        "show(summary(fit, plotit=False))",
        "print(summary(fit, plotit = FALSE))",
    ),
    after_fitting(
        "partial dependence",
        500,
        13,
        1000,
        "plot(fit, 1, return_grid=True)",
        "plot(fit, 1, return.grid = TRUE)",
    ),
    xgboost_row("fit", "xgboost(x, y, nthreads=1)", "xgboost(x, y, nthreads = 1)"),
    xgboost_row("predict", "predict(fit, x)", "predict(fit, x)"),
    xgboost_row("importance", "show(xgb_importance(fit))", "print(xgb.importance(fit))"),
]
