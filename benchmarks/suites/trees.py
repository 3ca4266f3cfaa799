"""tree and randomForest. The peers get two threads, and the settings nearest to R's.

LightGBM is left out of the forests: with thousands of leaves it is far behind scikit-learn.
"""

import numpy as np
import pandas as pd

from benchmarks.harness import Benchmark

PEERS = """
import lightgbm
from sklearn import ensemble, tree
x, y = d.drop(columns="y"), d.y
is_classes = y.dtype == "category"
y = y.cat.codes if is_classes else y
quiet = dict(n_jobs=2, verbose=-1)
Booster = lightgbm.LGBMClassifier if is_classes else lightgbm.LGBMRegressor

def one_tree():
    Tree = tree.DecisionTreeClassifier if is_classes else tree.DecisionTreeRegressor
    rules = dict(criterion="entropy") if is_classes else {}
    gain = 0.01 * (1 if is_classes else y.var())
    return Tree(min_samples_leaf=5, min_impurity_decrease=gain, **rules).fit(x, y)

def one_boosted_tree():
    return Booster(n_estimators=1, num_leaves=12, min_child_samples=5, **quiet).fit(x, y)

tried = int(x.shape[1] ** 0.5) if is_classes else x.shape[1] // 3

def forest(trees):
    Forest = ensemble.RandomForestClassifier if is_classes else ensemble.RandomForestRegressor
    least = 2 if is_classes else 6
    return Forest(trees, max_features=tried, min_samples_split=least, n_jobs=2).fit(x, y)
"""


def rows_of(rows, columns, classes=False, tied=False):
    def make(rng):
        x = rng.normal(size=(rows, columns))
        y = x[:, 0] + x[:, 1] * x[:, 2] + np.sin(2 * x[:, 3]) + rng.normal(size=rows)
        x[:, 3:] = x[:, 3:].round(1) if tied else x[:, 3:]
        response = pd.Categorical(np.where(y > 0, "yes", "no")) if classes else y
        return {"d": pd.DataFrame({f"x{at}": x[:, at] for at in range(columns)} | {"y": response})}

    return make


def with_factors(rows, levels, classes):
    def make(rng):
        frame, codes = rows_of(rows, 4)(rng)["d"], rng.integers(levels, size=(4, rows))
        y = frame.y + rng.normal(size=levels)[codes].sum(axis=0) / 2
        factors = {f"f{at}": pd.Categorical(each) for at, each in enumerate(codes)}
        return {
            "d": frame.assign(
                **factors, y=pd.Categorical(pd.qcut(y, classes, False)) if classes else y
            )
        }

    return make


def factor_fit(model, rows, levels, classes, more=""):
    return Benchmark(
        f"{model}, {f'{classes} classes' if classes else 'regression'}, "
        f"{rows:,} x 8 with factors of {levels} levels",
        with_factors(rows, levels, classes),
        rlike=f'{model}("y ~ .", data=d{more})',
        r=f"{model}(y ~ ., data = d{more})",
        r_setup=f"suppressMessages(library({model}))",
    )


def kind(classes):
    return "classification" if classes else "regression"


def tree_fit(rows, columns, classes, r_target, peer_target):
    return Benchmark(
        f"{kind(classes)} tree, {rows:,} x {columns}",
        rows_of(rows, columns, classes),
        rlike='tree("y ~ .", data=d)',
        r="tree(y ~ ., data = d)",
        r_setup="library(tree)",
        peers={"scikit-learn": "one_tree()", "LightGBM": "one_boosted_tree()"},
        peer_setup=PEERS,
        r_target=r_target,
        peer_target=peer_target,
    )


def on_tree(name, rows, columns, rlike, r):
    return Benchmark(
        f"{name}, {rows:,} x {columns}",
        rows_of(rows, columns),
        rlike=rlike,
        r=r,
        setup='fit = tree("y ~ .", data=d)',
        r_setup="library(tree); fit <- tree(y ~ ., data = d)",
    )


def forest_fit(rows, columns, classes, trees, r_target, peer_target, tied=False):
    return Benchmark(
        f"{kind(classes)} forest of {trees} trees, {rows:,} x {columns}{', tied' * tied}",
        rows_of(rows, columns, classes, tied),
        rlike=f'randomForest("y ~ .", data=d, ntree={trees})',
        r=f"randomForest(y ~ ., data = d, ntree = {trees})",
        r_setup="suppressMessages(library(randomForest))",
        peers={"scikit-learn": f"forest({trees})"},
        peer_setup=PEERS,
        r_target=r_target,
        peer_target=peer_target,
    )


def on_forest(name, rows, columns, classes, trees, rlike, r, peer=None):
    return Benchmark(
        f"{name}, {kind(classes)} forest of {trees} trees, {rows:,} x {columns}",
        rows_of(rows, columns, classes),
        rlike=rlike,
        r=r,
        setup=f'x = ix(d)[:, 1:{columns}]; fit = randomForest("y ~ .", data=d, ntree={trees})',
        r_setup=f"suppressMessages(library(randomForest)); x <- d[, 1:{columns}]; "
        f"fit <- randomForest(y ~ ., data = d, ntree = {trees})",
        peers={"scikit-learn": peer} if peer else {},
        peer_setup=f"{PEERS}\nfit = forest({trees})",
    )


PREDICT = ("predict(fit, d)", "predict(fit, d)")
IMPORTANCE = ("randomForest(x, d.y, importance=True)", "randomForest(x, d$y, importance = TRUE)")
ONE_ROW = ("predict(fit, ix(d)[7, :])", "predict(fit, d[7, ])")
PRINTED_IMPORTANCE = ("show(importance(fit))", "print(importance(fit))")

BENCHMARKS = [
    tree_fit(400, 10, False, 2, 1),
    tree_fit(400, 10, True, 2, 1),
    tree_fit(100_000, 20, False, 5, 2),
    tree_fit(100_000, 20, True, 5, 2),
    factor_fit("tree", 1_000, 12, 4),
    on_tree("predict from a tree", 400, 10, *PREDICT),
    on_tree("predict from a tree", 100_000, 20, *PREDICT),
    on_tree("printed tree", 400, 10, "show(fit)", "print(fit)"),
    on_tree("printed summary of a tree", 400, 10, "show(summary(fit))", "print(summary(fit))"),
    on_tree("prune_tree", 400, 10, "prune_tree(fit, best=5)", "prune.tree(fit, best = 5)"),
    on_tree("cv_tree", 400, 10, "cv_tree(fit)", "cv.tree(fit)"),
    on_tree("cv_tree", 20_000, 20, "cv_tree(fit)", "cv.tree(fit)"),
    forest_fit(32, 10, False, 500, 2, 2, tied=True),
    forest_fit(500, 13, False, 500, 5, 4),
    forest_fit(500, 13, True, 500, 2, 2),
    forest_fit(20_000, 20, False, 20, 12, 2),
    forest_fit(20_000, 20, False, 20, 12, 2, tied=True),
    forest_fit(20_000, 20, True, 50, 3, 2),
    factor_fit("randomForest", 2_000, 30, 0, ", ntree=20"),
    factor_fit("randomForest", 1_000, 12, 4, ", ntree=20"),
    on_forest("fit by x and y with importance", 500, 13, False, 500, *IMPORTANCE),
    on_forest("predict", 500, 13, False, 500, *PREDICT, "fit.predict(x)"),
    on_forest("predict", 500, 13, True, 500, *PREDICT, "fit.predict(x)"),
    on_forest("predict", 20_000, 20, True, 50, *PREDICT, "fit.predict(x)"),
    on_forest("predict one row", 500, 13, False, 500, *ONE_ROW),
    on_forest("printed importance", 500, 13, False, 500, *PRINTED_IMPORTANCE),
    on_forest("print", 500, 13, True, 500, "show(fit)", "print(fit)"),
]
