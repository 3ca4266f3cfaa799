"""Distances, hclust, kmeans, Mclust and prcomp."""

import pandas as pd

from benchmarks.harness import Benchmark

PEERS = """
import fastcluster
from scipy.spatial.distance import pdist
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.decomposition import PCA
"""
LIBRARIES = "suppressMessages({library(cluster); library(mclust)})\n"


def blobs(rows, columns, clusters=8, spread=3):
    def make(rng):
        centres = rng.normal(size=(clusters, columns)) * spread
        x = centres[rng.integers(clusters, size=rows)] + rng.normal(size=(rows, columns))
        return {"x": x}

    return make


def framed(make):
    return lambda rng: {"d": pd.DataFrame(make(rng)["x"]).add_prefix("x")}


def mixed(rows):
    def make(rng):
        numbers = {f"x{at}": rng.normal(size=rows) for at in range(6)}
        factors = {f"f{at}": pd.Categorical(rng.choice(list("abcd"), rows)) for at in range(4)}
        return {"d": pd.DataFrame(numbers | factors)}

    return make


def row(name, data, rlike, r=None, peers=None, setup="", r_setup=None, fitted="", targets=(2, 2)):
    """R's code is rlike's unless given. `fitted` is the peers' setup."""
    return Benchmark(
        name,
        data,
        rlike,
        r or rlike.replace("show(", "print("),
        peers or {},
        setup,
        LIBRARIES + (setup if r_setup is None else r_setup),
        PEERS + fitted if peers else "",
        *targets,
    )


def kmeans_fit(rows, columns, spread, targets):
    return row(
        f"kmeans, 8 centres, 10 starts, {rows:,} x {columns}, {'clusters' if spread else 'noise'}",
        blobs(rows, columns, spread=spread),
        "set_seed(1); kmeans(x, 8, nstart=10).betweenss",
        "set.seed(1); suppressWarnings(kmeans(x, 8, nstart = 10))",
        {"scikit-learn": "KMeans(8, init='random', n_init=10, random_state=1).fit(x)"},
        targets=targets,
    )


def hclust_fit(rows, method, peer_method, targets):
    return row(
        f"hclust(dist(x)), {method}, {rows:,} x 10",
        blobs(rows, 10),
        f'hclust(dist(x), "{method}")',
        peers={
            "fastcluster": f"fastcluster.linkage(x, '{peer_method}')",
            "scikit-learn": f"AgglomerativeClustering(linkage='{peer_method}').fit(x)",
        },
        targets=targets,
    )


BENCHMARKS = [
    kmeans_fit(150, 4, 3, (2, 2)),
    kmeans_fit(50_000, 10, 3, (6, 1.5)),
    kmeans_fit(50_000, 10, 0, (6, 1.5)),
    row(
        "kmeans, 20 centres, 2,000 x 100, noise",
        blobs(2_000, 100, spread=0),
        "kmeans(x, 20)",
        setup="set_seed(1)",
        r_setup="set.seed(1); options(warn = -1)",
    ),
    row("kmeans printed, 150 x 4", blobs(150, 4), "show(kmeans(x, 3))"),
    row(
        "kmeans predict, 50,000 x 10",
        blobs(50_000, 10),
        "predict(fit, x)",
        "max.col(x %*% t(fit$centers) - rep(rowSums(fit$centers^2) / 2, each = nrow(x)), 'first')",
        {"scikit-learn": "fit.predict(x)"},
        setup="fit = kmeans(x, 8)",
        fitted="fit = KMeans(8, n_init=1).fit(x)",
    ),
    hclust_fit(5_000, "complete", "complete", (6, 1.5)),
    hclust_fit(5_000, "ward.D2", "ward", (6, 1.5)),
    row(
        "hclust printed and cut, 150 x 4",
        blobs(150, 4),
        "h = hclust(dist(x)); show(h); cutree(h, 3)",
    ),
    row("dist, 2,000 x 10", blobs(2_000, 10), "dist(x)", peers={"SciPy": "pdist(x)"}),
    row("dist, Minkowski, 1,000 x 4", blobs(1_000, 4), 'dist(x, "minkowski", p=3)'),
    row("dist printed, 50 x 4", blobs(50, 4), "show(dist(x))"),
    row("daisy, Gower, 100 x 10", mixed(100), "daisy(d)"),
    row("daisy, Gower, 3,000 x 10", mixed(3_000), "daisy(d)"),
    row(
        "silhouette and its printed summary, 2,000 rows",
        blobs(2_000, 10),
        "show(summary(silhouette(groups, d)))",
        setup="d = dist(x); groups = cutree(hclust(d), 8)",
    ),
    row("cmdscale, 1,000 rows", blobs(1_000, 10), "cmdscale(d)", setup="d = dist(x)"),
    row(
        "mahalanobis, 100,000 x 10",
        blobs(100_000, 10),
        "mahalanobis(x, m, s)",
        setup="m = colMeans(x); s = cov(x)",
    ),
    row("Mclust and its printed summary, 150 x 4", blobs(150, 4, 3), "show(summary(Mclust(x)))"),
    row("Mclust, 200 x 13", blobs(200, 13, 3, 1), "Mclust(x)"),
    row("Mclust, 1 to 5 components, 3,000 x 5", blobs(3_000, 5, 3), "Mclust(x, c(1, 2, 3, 4, 5))"),
    row("Mclust, 30 x 100", blobs(30, 100, 3), "Mclust(x)"),
    row("Mclust, one variable, 1,000 rows", blobs(1_000, 1, 3), "Mclust(x)"),
    row(
        "Mclust predict, 100,000 x 5",
        blobs(100_000, 5, 3),
        "predict(fit, x)",
        setup='fit = Mclust(head(x, 500), 3, "VVV")',
    ),
    row(
        "prcomp with its scores, 100,000 x 50",
        blobs(100_000, 50),
        "prcomp(x).x",
        "prcomp(x)",
        {"scikit-learn": "PCA().fit_transform(x)"},
        targets=(6, 1),
    ),
    row(
        "prcomp and its printed summary, 150 x 10",
        framed(blobs(150, 10)),
        "show(summary(prcomp(d, scale_=True)))",
        "print(summary(prcomp(d, scale. = TRUE)))",
    ),
    row("prcomp, wide, 64 x 5,000", framed(blobs(64, 5_000)), "prcomp(d).x", "prcomp(d)"),
    row("prcomp printed, 150 x 10", framed(blobs(150, 10)), "show(fit)", setup="fit = prcomp(d)"),
    row(
        "prcomp by formula, 10,000 x 10",
        framed(blobs(10_000, 10)),
        'prcomp("~ .", d).x',
        "prcomp(~ ., d)",
    ),
    row(
        "prcomp predict, one row",
        blobs(150, 10),
        "predict(fit, one)",
        setup="fit = prcomp(x); one = head(x, 1)",
    ),
    row(
        "prcomp predict, 100,000 x 50",
        blobs(100_000, 50),
        "predict(fit, x)",
        peers={"scikit-learn": "fit.transform(x)"},
        setup="fit = prcomp(head(x, 500))",
        fitted="fit = PCA().fit(x[:500])",
        targets=(2, 1),
    ),
]
