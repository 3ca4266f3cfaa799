"""Times whole scripts, first calls, the porter and refusals: python -m benchmarks.startup"""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial

import rlike
from rlike import port
from tests.porting.checks import long_script
from tests.reference.r import rscript
from tests.robustness.test_limits import PAST_A_LIMIT, large_frames, refusal_of

SCRIPTS = {
    "rlike": "from rlike import *; show(summary(lm('mpg ~ wt + hp', data=data('mtcars'))))",
    "statsmodels": "import numpy as np, pandas as pd, statsmodels.formula.api as smf;"
    "d = pd.DataFrame(np.random.rand(32, 3), columns=['mpg', 'wt', 'hp']);"
    "print(smf.ols('mpg ~ wt + hp', d).fit().summary())",
}
FIRST_CALLS = {
    "cv_glmnet": "cv_glmnet(x, d.mpg)",
    "tree": "tree('mpg ~ .', d)",
    "randomForest": "randomForest('mpg ~ .', d, ntree=5)",
    "gbm": "gbm('mpg ~ .', 'gaussian', d, n_minobsinnode=3)",
    "kmeans": "kmeans(x, 2)",
    "hclust": "hclust(dist(x))",
    "Mclust": "Mclust(ix(x)[:, 2:3], verbose=False)",
    "nnet": "nnet(x, d.am, size=2, trace=False)",
    "neuralnet": "neuralnet('am ~ wt', d)",
    "knn": "knn(x, x, factor(d.am))",
    "loess": "loess('mpg ~ wt', d)",
}
TIMED_CALL = """
import time
from rlike import *
d = data("mtcars"); x = as_matrix(ix(d)[:, 2:7])
started = time.perf_counter()
{}
print(time.perf_counter() - started)
"""


def script_seconds(commands):
    """The scripts take turns, so that a slow spell of the machine falls on all alike."""
    run = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL)
    rounds = [[call_seconds(run, command) for command in commands] for _ in range(15)]
    return map(statistics.median, zip(*rounds))


def first_call_seconds(call, cache):
    command = [sys.executable, "-c", TIMED_CALL.format(call)]
    settings = os.environ | {"NUMBA_CACHE_DIR": cache}
    return float(subprocess.check_output(command, env=settings, stderr=subprocess.DEVNULL))


def call_seconds(function, *arguments):
    started = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - started


def porter_and_refusal_seconds():
    """The first port reads rlike's signatures, so it has a row of its own."""
    yield "The first port, of one line", call_seconds(port, "mtcars")
    for count in (1000, 10_000):
        yield f"A port of {count:,} lines", call_seconds(port, long_script(count))
    broken = [{"text": piece * 100_000 + "\n)"} for piece in ("x", "r'(", '"\\', "%")]
    slowest = max(call_seconds(refusal_of, "port(text)", each) for each in broken)
    yield "The slowest refusal of 100,000 broken tokens", slowest
    frames = large_frames()
    # The one that needs the tests' cap on memory would not be refused here.
    codes = [code for code, words in PAST_A_LIMIT.values() if "out of memory" not in words]
    yield (
        "The slowest refusal past a limit",
        max(call_seconds(refusal_of, x, frames) for x in codes),
    )


def main():
    compileall.compile_dir(os.path.dirname(rlike.__file__), quiet=1)  # as an installer does
    commands = {name: (sys.executable, "-c", code) for name, code in SCRIPTS.items()}
    commands["R"] = (rscript(), "-e", "summary(lm(mpg ~ wt + hp, data = mtcars))")
    print("| A script that prints `summary(lm(...))` | Time |\n| --- | ---: |")
    for name, seconds in zip(commands, script_seconds(commands.values())):
        print(f"| {name} | {seconds:.2f} s |", flush=True)
    print("\n| Porting and refusing | Time |\n| --- | ---: |")
    for name, seconds in porter_and_refusal_seconds():
        print(f"| {name} | {seconds:.2f} s |", flush=True)
    print("\n| First call | Empty cache | Warm cache |\n| --- | ---: | ---: |")
    for name, call in FIRST_CALLS.items():
        with tempfile.TemporaryDirectory() as cache:
            cold, warm = (first_call_seconds(call, cache) for _ in range(2))
        print(f"| `{name}` | {cold:.1f} s | {warm:.2f} s |", flush=True)


if __name__ == "__main__":
    main()
