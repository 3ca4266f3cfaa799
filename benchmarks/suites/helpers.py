"""factor, table, summary and the other base helpers."""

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


BENCHMARKS = [
    row("factor of text", "factor(s)", "factor(s)", "pd.Categorical(s)"),
    row("factor of integers", "factor(k)", "factor(k)"),
    row("factor of doubles", "factor(z)", "factor(z)"),
    row("table of text", "table(s)", "table(s)", "pd.Series(s).value_counts()"),
    row("table of a factor", "table(d.f)", "table(d$f)"),
    row(
        "two-way table", "show(table(d.f, k))", "print(table(d$f, k))", "print(pd.crosstab(d.f, k))"
    ),
    row("summary of numbers", "show(summary(x))", "print(summary(x))", "print(d.x.describe())"),
    row("summary of a factor", "show(summary(d.f))", "print(summary(d$f))"),
    row("summary of a frame", "show(summary(d))", "print(summary(d))", "print(d.describe())"),
    row("summary of a frame", "show(summary(d))", "print(summary(d))", "print(d.describe())", 500),
    row("printing a vector up to max.print", "show(x)", "print(x)"),
    row("printing a frame up to max.print", "show(d)", "print(d)"),
]
