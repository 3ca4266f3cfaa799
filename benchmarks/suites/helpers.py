"""factor, table, summary, printing, and the small helpers that labs call in loops."""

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
]
