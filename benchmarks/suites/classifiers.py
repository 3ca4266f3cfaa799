"""lda, qda, nearest neighbours and naive Bayes."""

import numpy as np
import pandas as pd

from benchmarks.harness import Benchmark

R_SETUP = "library(MASS); library(class); library(e1071)"
PEER_SETUP = """
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
"""
PEERS = {
    "lda": "LinearDiscriminantAnalysis()",
    "qda": "QuadraticDiscriminantAnalysis()",
    "naiveBayes": "GaussianNB()",
}


def classes(rows, columns, queries=1, decimals=15):
    def data(rng):
        homes = rng.integers(3, size=rows + queries)
        x = rng.normal(size=(len(homes), columns)) + rng.normal(size=(3, columns))[homes] / 2
        x, test = np.split(x.round(decimals), [rows])
        y = pd.Series(pd.Categorical.from_codes(homes[:rows], ["a", "b", "c"]))
        d = pd.DataFrame(x).add_prefix("x").assign(y=y)
        return {"x": x, "y": y, "d": d, "test": test, "z": rng.normal(size=rows)}

    return data


def model(function, rows, columns):
    peer, by_formula = PEERS[function], f'{function}("y ~ .", d)'
    from_frame = 'd.drop(columns="y")'
    steps = {
        "by formula": (by_formula, f"{peer}.fit({from_frame}, d.y)"),
        "by matrix": (f"{function}(x, y)", f"{peer}.fit(x, y.cat.codes)"),
    }
    if function != "naiveBayes" or rows <= 20_000:
        steps["predict"] = ("predict(fit, d)", f"fit.predict_proba({from_frame})")
    if function != "naiveBayes":
        steps["leave-one-out"] = (f"{function}(x, y, CV=True)", None)
    if rows < 1000:
        steps["print"] = ("print(fit)", None)
    return [
        Benchmark(
            f"{function}, {name}, {rows:,} x {columns}",
            classes(rows, columns),
            rlike=code,
            r=in_r(code),
            peers={"scikit-learn": peer_code} if peer_code else {},
            setup=f"fit = {by_formula}",
            r_setup=f"{R_SETUP}; fit <- {in_r(by_formula)}",
            peer_setup=f"{PEER_SETUP}fit = {peer}.fit({from_frame}, d.y)",
        )
        for name, (code, peer_code) in steps.items()
    ]


def in_r(code):
    code = code.replace("knn_reg", "FNN::knn.reg").replace("knn_cv", "knn.cv")
    return code.replace('"', "").replace("True", "TRUE")


def neighbours(function, rows, columns, queries, decimals=15, r_target=2):
    code, peer = {
        "knn": (
            "knn(x, test, y, k=5)",
            "KNeighborsClassifier(5, algorithm='{}').fit(x, y.cat.codes).predict(test)",
        ),
        "knn_cv": (
            "knn_cv(x, y, k=5)",
            "KNeighborsClassifier(5, algorithm='{}').fit(x, y.cat.codes).kneighbors()",
        ),
        "knn_reg": (
            "knn_reg(x, test, z, k=5)",
            "KNeighborsRegressor(5, algorithm='{}').fit(x, z).predict(test)",
        ),
    }[function]
    return Benchmark(
        f"{function}, {rows:,} x {columns}, {queries:,} queries{', tied' * (decimals < 15)}",
        classes(rows, columns, queries, decimals),
        rlike=code,
        r=in_r(code),
        peers={f"scikit-learn ({search})": peer.format(search) for search in ("auto", "brute")},
        r_setup=R_SETUP,
        peer_setup=PEER_SETUP,
        r_target=r_target,
    )


SIZES = [(150, 4), (10_000, 3), (100_000, 20)]
BENCHMARKS = [row for function in PEERS for size in SIZES for row in model(function, *size)]
BENCHMARKS += [
    neighbours("knn", 20_000, 10, 5000, r_target=4),
    neighbours("knn", 110, 13, 70),
    neighbours("knn", 5000, 85, 1000),
    neighbours("knn", 20_000, 2, 5000),
    neighbours("knn", 5000, 2, 2000, decimals=1),
    neighbours("knn_cv", 5000, 10, 5000),
    neighbours("knn_reg", 400, 3, 100),
    neighbours("knn_reg", 20_000, 2, 5000),
    neighbours("knn_reg", 20_000, 10, 5000),
    neighbours("knn_reg", 10_000, 2, 10_000, decimals=1),
]
