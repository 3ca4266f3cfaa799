"""Base R's helpers, family by family: on large data, and at the size that labs call in loops."""

import numpy as np
import pandas as pd

from benchmarks.harness import Benchmark

WORDS = np.array([f"level {at}" for at in range(20)], object)


def columns(rows):
    def make(rng):
        words = WORDS[rng.integers(20, size=rows)]
        numbers = {"x": rng.normal(size=rows), "k": rng.integers(1, 11, size=rows)}
        frame = pd.DataFrame(numbers | {"f": pd.Categorical(words)})
        return {"d": frame, "s": words, "z": numbers["k"] / 2, **numbers}

    return make


def row(name, rlike, r, pandas=None, rows=1_000_000):
    peers = {"pandas": pandas} if pandas else {}
    return Benchmark(f"{name}, {rows:,} values", columns(rows), rlike, r, peers)


def printing(name, value, call="show(v)"):
    """`value` is made beforehand, by code that is alike in both languages."""
    in_r = call.replace("show", "print").replace("str_", "str")
    setup = f"v = {value}"
    return Benchmark(f"{name}, 500 values", columns(500), call, in_r, setup=setup, r_setup=setup)


def in_a_loop(name, rlike, r):
    """One call on vectors as rlike's own functions return them."""
    setup = "x = c(x); z = c(z); i = sample(500, 250)"
    return Benchmark(
        f"{name}, 500 values", columns(500), rlike, r, setup=setup, r_setup="i <- sample(500, 250)"
    )


def records(rows):
    """Twenty rows to a group `g`, a distinct text `id` for each, and gaps in `gappy`."""

    def make(rng):
        x, g = rng.normal(size=rows), rng.integers(1, rows // 20 + 1, size=rows)
        vectors = {
            "x": x,
            "y": x + rng.normal(size=rows),
            "u": rng.random(rows),
            "g": g,
            "s": WORDS[rng.integers(20, size=rows)],
            "id": np.array([f"id_{at}" for at in rng.permutation(rows)], object),
            "gappy": np.where(rng.random(rows) < 0.05, np.nan, x),
        }
        lookup = pd.DataFrame({"g": np.arange(1, rows // 20 + 1), "w": x[: rows // 20]})
        matrix = rng.normal(size=(rows // 10, 10))
        return {"d": pd.DataFrame(vectors), "lookup": lookup, "m": matrix, **vectors}

    return make


def helper(name, r, rlike=None, rows=200_000, **peers):
    """Most calls are spelled as in R. The plain arrays are the peers' as well."""
    return Benchmark(f"{name}, {rows:,} values", records(rows), rlike or r, r, peers)


GROUPS = [
    helper("tapply of mean, 20 to a group", "tapply(x, g, mean)", pandas="d.x.groupby(g).mean()"),
    helper("tapply of mean, 20 to a group", "tapply(x, g, mean)", rows=500),
    helper(
        "tapply of one's own function",
        "tapply(x, g, function(v) max(v) - min(v))",
        "tapply(x, g, lambda v: max_(v) - min_(v))",
        pandas="d.x.groupby(g).agg(lambda v: v.max() - v.min())",
    ),
    helper(
        "aggregate by text, with gaps",
        "aggregate(cbind(y, gappy) ~ s, d, median)",
        'aggregate("cbind(y, gappy) ~ s", d, median)',
        pandas='d.dropna().groupby("s")[["y", "gappy"]].median()',
    ),
    helper("ave", "ave(x, g)", pandas='d.x.groupby(g).transform("mean")'),
    helper("split of a frame", "split(d, d$s)", "split(d, d.s)", pandas='list(d.groupby("s"))'),
    helper("apply of sd to rows", "apply(m, 1, sd)", NumPy="m.std(axis=1, ddof=1)"),
    helper(
        "replicate of a small sample's mean",
        "replicate(1000, mean(rnorm(20)))",
        "replicate(1000, lambda: mean(rnorm(20)))",
        20_000,
    ),
    helper(
        "replicate of a resample's sd",
        "replicate(1000, sd(sample(x, replace = TRUE)))",
        "replicate(1000, lambda: sd(sample(x, replace=True)))",
        100,
    ),
]
FRAMES = [
    helper("merge", "merge(d, lookup)", pandas="d.merge(lookup, sort=True)"),
    helper("merge", "merge(d, lookup)", rows=500, pandas="d.merge(lookup, sort=True)"),
    helper("rbind of frames", "rbind(d, d)", pandas="pd.concat([d, d], ignore_index=True)"),
    helper("subset", "subset(d, x > 0)", 'subset(d, "x > 0")', pandas="d[d.x > 0]"),
    helper("na_omit", "na.omit(d)", "na_omit(d)", pandas="d.dropna()"),
]
ORDERS = [
    helper("order by two keys", "order(g, x)", NumPy="np.lexsort((x, g))"),
    helper("sort of distinct text", "sort(id)", rows=100_000),
    helper("rank with ties", "rank(g)", pandas="d.g.rank()"),
    helper("match of text", "match(id, rev(id))", pandas="pd.Index(id[::-1]).get_indexer(id)"),
    helper("cut", "cut(x, 10)", pandas="pd.cut(x, 10)"),
    helper("ifelse", "ifelse(x > 0, x, y)", NumPy="np.where(x > 0, x, y)"),
]
STATISTICS = [
    helper("sd", "sd(x)", NumPy="x.std(ddof=1)"),
    helper("quantile", "quantile(x)", NumPy="np.quantile(x, [0, 0.25, 0.5, 0.75, 1])"),
    helper("scale", "scale(m)", NumPy="(m - m.mean(axis=0)) / m.std(axis=0, ddof=1)"),
    helper("cor of a matrix", "cor(m)", NumPy="np.corrcoef(m.T)"),
    helper("Kendall's cor", 'cor(x, y, method = "kendall")', rows=5000),
    helper(
        "normal equations",
        "solve(crossprod(m), crossprod(m, m[, 1]))",
        "solve(crossprod(m), crossprod(m, m[:, 0]))",
        NumPy="np.linalg.solve(m.T @ m, m.T @ m[:, 0])",
    ),
    helper("pnorm", "pnorm(x)"),
    helper("qt", "qt(u, 5)"),
    helper("printed t_test", "print(t.test(x, y))", "show(t_test(x, y))", 500),
    helper("printed chisq_test", "print(chisq.test(s, x > 0))", "show(chisq_test(s, x > 0))", 500),
]
TEXT = [
    helper("paste of text and doubles", "paste(id, x)", pandas='d.id + " " + d.x.astype(str)'),
    helper("sprintf", 'sprintf("%s: %.2f", s, x)'),
    helper("gsub", 'gsub("[0-9]+", "", id)', pandas='d.id.str.replace("[0-9]+", "", regex=True)'),
    helper("strsplit", 'strsplit(id, "_")', pandas='d.id.str.split("_")'),
]

BENCHMARKS = [
    row("factor of text", "factor(s)", "factor(s)", "pd.Categorical(s)"),
    row("factor of doubles", "factor(z)", "factor(z)"),
    row("table of text", "table(s)", "table(s)", "pd.Series(s).value_counts()"),
    row(
        "two-way table", "show(table(d.f, k))", "print(table(d$f, k))", "print(pd.crosstab(d.f, k))"
    ),
    row("summary of numbers", "show(summary(x))", "print(summary(x))", "print(d.x.describe())"),
    row("summary of a frame", "show(summary(d))", "print(summary(d))", "print(d.describe())"),
    row("summary of a frame", "show(summary(d))", "print(summary(d))", "print(d.describe())", 500),
    row("printing a vector", "show(x)", "print(x)", rows=12),
    row("printing a vector up to max.print", "show(x)", "print(x)"),
    printing("printing a matrix", "matrix(x, 50)"),
    printing("printing a matrix with gaps", "matrix(ifelse(k > 1, x, NA), 50)"),
    printing("printing a two-way table", "table(s, k)"),
    printing("printing a factor", "factor(s)"),
    printing("str of a frame", "d", "str_(v)"),
    row("printing a frame", "show(d)", "print(d)", "print(d.to_string())", 500),
    row("printing a frame up to max.print", "show(d)", "print(d)"),
    in_a_loop("mean squared error", "mean((x - z) ** 2)", "mean((x - z)^2)"),
    in_a_loop("rows of a frame by ix", "ix(d)[-i, :]", "d[-i, ]"),
    in_a_loop("data_frame", "data_frame(x=x, z=z)", "data.frame(x = x, z = z)"),
    *GROUPS,
    *FRAMES,
    *ORDERS,
    *STATISTICS,
    *TEXT,
]
