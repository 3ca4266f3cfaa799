"""The random stream and the readers of files, at a million values."""

import numpy as np
import pandas as pd

from benchmarks.harness import Benchmark

MILLION = 1_000_000
# The file goes when the scope that holds its folder does.
WRITE = """
import tempfile
folder = tempfile.TemporaryDirectory()
path = folder.name + "/d.csv"
d.to_csv(path, index=False)
"""


def draws(code):
    """Python's own generators give other numbers, so there is no peer."""
    port = code.replace("TRUE", "True")
    return Benchmark(code, lambda rng: {}, rlike=port, r=code, setup=port)


def measurements(rng):
    return {"d": pd.DataFrame(rng.normal(size=(MILLION // 10, 10)).round(6)).add_prefix("x")}


def survey(rng):
    rows = MILLION // 5
    columns = {
        "id": np.arange(rows),
        "town": rng.choice(["Vernon", "Kelowna, BC", "Oliver"], rows).astype(object),
        "age": rng.integers(18, 90, rows),
        "score": rng.normal(size=rows).round(3),
        "income": np.where(rng.random(rows) < 0.05, np.nan, rng.gamma(2, 3e4, rows).round(2)),
    }
    return {"d": pd.DataFrame(columns)}


def reading(name, data):
    return Benchmark(
        f"read_csv, 1,000,000 {name}",
        data,
        rlike="read_csv(path)",
        r="read.csv(path)",
        setup=WRITE,
        r_setup='path <- tempfile(); write.csv(d, path, row.names = FALSE, na = "")',
    )


BENCHMARKS = [
    draws("rnorm(1e6)"),
    draws("runif(1e6)"),
    draws("rexp(1e6)"),
    draws("rbinom(1e6, 1, 0.3)"),
    draws("rpois(1e6, 4)"),
    draws("rt(1e6, 5)"),
    draws("sample(1e6)"),
    draws("sample(1e6, replace = TRUE)"),
    draws("sample(4, 1e6, TRUE, c(1, 2, 3, 4))"),
    reading("doubles", measurements),
    reading("mixed values", survey),
]
