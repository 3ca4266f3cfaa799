"""The random stream, and the reading and writing of files."""

from functools import partial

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


def survey(rng, rows=MILLION // 5):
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
        f"read_csv, {name}",
        data,
        rlike="read_csv(path)",
        r="read.csv(path)",
        peers={"pandas": "pd.read_csv(path)"},
        setup=WRITE,
        r_setup='path <- tempfile(); write.csv(d, path, row.names = FALSE, na = "")',
        peer_setup=WRITE,
    )


def writing(name, data):
    return Benchmark(
        f"write_csv, {name}",
        data,
        rlike="write_csv(d, path)",
        r="write.csv(d, path)",
        peers={"pandas": "d.to_csv(path)"},
        setup=WRITE,
        r_setup="path <- tempfile()",
        peer_setup=WRITE,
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
    draws("rnorm(500)"),
    draws("sample(500, 250)"),
    reading("1,000,000 doubles", measurements),
    reading("1,000,000 mixed values", survey),
    reading("500 rows of mixed values", partial(survey, rows=500)),
    writing("1,000,000 mixed values", survey),
    writing("500 rows of mixed values", partial(survey, rows=500)),
    Benchmark(
        "data, 400 rows", lambda rng: {}, 'data("Carseats")', 'data(Carseats, package = "ISLR2")'
    ),
]
