"""Times one operation in rlike, in R and in its Python peers, on the same data."""

import contextlib
import io
import linecache
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import PIPE, Popen

import numpy as np
import pandas as pd

from rlike.values.results import Result
from tests.reference.r import ENGLISH, rscript

TURNS = 5
TURN_SECONDS = 0.12
LONG_SECONDS = 2
BATCH_SECONDS = 0.02


@dataclass
class Benchmark:
    """`data(rng)` names the frames, matrices and vectors that the code of each side sees.

    Only `rlike`, `r` and the `peers` are timed; each has a setup that runs once before. A target
    is the least ratio of the other side's time to ours.
    """

    name: str
    data: Callable[[np.random.Generator], dict]
    rlike: str
    r: str
    peers: dict[str, str] = field(default_factory=dict)
    setup: str = ""
    r_setup: str = ""
    peer_setup: str = ""
    r_target: float = 2
    peer_target: float = 2


def median_seconds(timers):
    """Of each side's warm runs. A timer gives the mean seconds of so many runs.

    The sides take turns, so that a slow spell of the machine falls on all alike.
    """
    # Loading a package's code does not count beside a run of several seconds.
    times = [[first if (first := timer(1)) > LONG_SECONDS else timer(1)] for timer in timers]
    batches = [max(1, int(BATCH_SECONDS / own[0])) for own in times]
    for turn in range(1, TURNS + 1):
        for timer, own, batch in zip(timers, times, batches):
            least_runs = turn * 3 / TURNS if own[0] < LONG_SECONDS else 0
            while sum(own) * batch < turn * TURN_SECONDS or len(own) < least_runs:
                own.append(timer(batch))
    return list(map(statistics.median, times))


def python_timer(setup, code, data):
    """What the code prints is formatted, and thrown away."""
    scope = {"__name__": "__main__", "np": np, "pd": pd, **data}
    # `Call:` lines are read from the source, as in a script.
    name = f"<benchmark {hash(code)}>"
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    compiled = compile(code, name, "exec")
    exec(setup, scope)
    # A fit keeps what it has worked out, which would flatter every run after the first.
    fresh_fits = [(fit, vars(fit).copy()) for fit in scope.values() if isinstance(fit, Result)]

    def timed(count):
        with contextlib.redirect_stdout(io.StringIO()):
            started = time.perf_counter()
            for _ in range(count):
                for fit, state in fresh_fits:
                    fit.__dict__ = state.copy()
                exec(compiled, scope)
            return (time.perf_counter() - started) / count

    timed(1)  # It may compile.
    return timed


@contextlib.contextmanager
def r_timer(benchmark, data):
    with tempfile.TemporaryDirectory() as folder:
        loads = [f"{name} <- {_r_value(value, Path(folder))}" for name, value in data.items()]
        script = Path(folder, "code.R")
        script.write_text(
            "\n".join([*loads, benchmark.r_setup, f"run <- quote({{{benchmark.r}}})"])
        )
        command = rscript(), Path(__file__).with_name("timer.R"), script
        with Popen(command, stdin=PIPE, stdout=PIPE, env=os.environ | ENGLISH, text=True) as r:

            def timed(count):
                print(count, file=r.stdin, flush=True)
                return float(next(x for x in r.stdout if x.startswith("seconds")).split()[1])

            yield timed


def _r_value(value, folder):
    """R code that reads `value` back, bit for bit, but with NA for NaN."""
    if isinstance(value, pd.DataFrame):
        columns = (f"`{name}` = {_r_value(column, folder)}" for name, column in value.items())
        return f"data.frame({', '.join(columns)}, check.names = FALSE)"
    if np.isscalar(value):
        return repr(value)
    path = folder / str(len(os.listdir(folder)))
    if isinstance(value.dtype, pd.CategoricalDtype):
        factor = pd.Categorical(value)
        levels = _r_value(np.array([str(level) for level in factor.categories], object), folder)
        codes = _r_value(np.where(factor.codes < 0, np.nan, factor.codes + 1.0), folder)
        return f"structure(as.integer({codes}), levels = {levels}, class = 'factor')"
    array = np.asarray(value)
    if array.dtype.kind in "OU":
        path.write_text("\n".join(array) + "\n", encoding="utf-8")
        return f"readLines('{path}')"
    array.astype(float).ravel(order="F").tofile(path)
    kind = {"b": "logical", "i": "integer"}.get(array.dtype.kind, "double")
    numbers = f"readBin('{path}', 'double', {array.size})"
    vector = f"as.{kind}((\\(x) replace(x, is.nan(x), NA))({numbers}))"
    return vector if array.ndim == 1 else f"matrix({vector}, {len(array)})"
