"""Times whole scripts and the first call of each compiled model: python -m benchmarks.startup"""

import os
import subprocess
import sys
import tempfile
import time

from tests.reference.r import rscript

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


def script_seconds(*command):
    times = []
    for _ in range(5):
        started = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        times.append(time.perf_counter() - started)
    return sorted(times)[2]


def first_call_seconds(call, cache):
    command = [sys.executable, "-c", TIMED_CALL.format(call)]
    settings = os.environ | {"NUMBA_CACHE_DIR": cache}
    return float(subprocess.check_output(command, env=settings, stderr=subprocess.DEVNULL))


def main():
    commands = {name: (sys.executable, "-c", code) for name, code in SCRIPTS.items()}
    commands["R"] = (rscript(), "-e", "summary(lm(mpg ~ wt + hp, data = mtcars))")
    print("| A script that prints `summary(lm(...))` | Time |\n| --- | ---: |")
    for name, command in commands.items():
        print(f"| {name} | {script_seconds(*command):.2f} s |", flush=True)
    print("\n| First call | Empty cache | Warm cache |\n| --- | ---: | ---: |")
    for name, call in FIRST_CALLS.items():
        with tempfile.TemporaryDirectory() as cache:
            cold, warm = (first_call_seconds(call, cache) for _ in range(2))
        print(f"| `{name}` | {cold:.1f} s | {warm:.2f} s |", flush=True)


if __name__ == "__main__":
    main()
