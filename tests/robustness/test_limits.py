"""Past a limit of docs/limits.md, the refusal needs little work and memory, and names the cause."""

import json
import re
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import rlike as r
from tests.work import counted_lines

SPARE_MEMORY = 2**30
MOST_LINES = 2_000_000
MOST_BYTES = 2**25
"""This bounds NumPy's work too, which runs no lines: a large step needs a large array."""
PAST_A_LIMIT = {
    "formula length": ("lm('y ~ ' + 'x0 + ' * 50_000 + 'x1', wide)", "200,000"),
    "formula nesting": ("lm('y ~ ' + '(' * 5000 + 'x0' + ')' * 5000, wide)", "100"),
    "script length": (r"port('x <- 1\n' * 200_000)", "1,000,000"),
    "script nesting": ("port('{' * 5000 + '}' * 5000)", "100"),
    "terms by a power": ("lm('y ~ .^12', wide)", "20,000"),
    "terms by products": ("lm('y ~ ' + '*'.join(wide.columns[:40]), wide)", "20,000"),
    "id in lm": ("lm('y ~ id', long)", "'id'"),
    "id in glm": ("glm('y ~ id', data=long)", "'id'"),
    "id in a design": ("model_matrix('~ id', long)", "'id'"),
    "id in pcr": ("pcr('y ~ id', data=long)", "'id'"),
    "id in lda": ("lda('g ~ id', data=long)", "'id'"),
    "id in multinom": ("multinom('g ~ id', data=long)", "'id'"),
    "id in nnet": ("nnet('g ~ id', data=long, size=1)", "'id'"),
    "id in regsubsets": ("regsubsets('y ~ id', data=long)", "'id'"),
    "id in a tree": ("tree('y ~ id', data=long)", "'id'"),
    "id in a forest": ("randomForest('y ~ id', data=long)", "'id'"),
    "id in gbm": ("gbm('y ~ id', 'gaussian', data=long)", "id"),
    "id as the classes of multinom": ("multinom('id ~ x', data=long)", "weights|classes"),
    "id as the classes of nnet": ("nnet('id ~ x', data=long, size=1)", "weights|class"),
    "id as the classes of a forest": ("randomForest('id ~ x', data=long)", "factor"),
    "id as the classes of a tree": ("tree('id ~ x', data=long)", "factor|class"),
    "id as the classes of glmnet": ("glmnet(long[['x', 'y']], long.id, 'multinomial')", "class"),
    "id as the classes of lda": ("lda('id ~ x', data=long)", "group|class"),
    "id as the classes of qda": ("qda('id ~ x', data=long)", "group|class"),
    "crossed factors": ("lm('y ~ g:h', long)", "'g:h'"),
    "coefficients": ("lm('y ~ id', head(long, 6000))", "5,000"),
    "polynomial": ("lm('y ~ poly(x, y, x, y, x, y, degree = 20)', long)", "poly"),
    "spline": ("bs(long.x, df=1e6)", "df"),
    "distances": ("dist(long.x)", "distances"),
    "dissimilarities": ("daisy(long[['x', 'g']])", "distances"),
    "proximities": ("randomForest('y ~ x', data=long, proximity=True)", "proximity"),
    "exhaustive search": ("regsubsets('y ~ .', data=wide, nvmax=30, really_big=True)", "50"),
    "trees of a forest": ("randomForest('y ~ x', data=long, ntree=1e9)", "ntree"),
    "trees of gbm": ("gbm('y ~ x', 'gaussian', data=long, n_trees=1e9)", "n_trees"),
    "network": ("neuralnet('y ~ x', long, hidden=[1e5, 1e5])", "hidden"),
    "penalties": ("glmnet(long[['x', 'y']], long.y, nlambda=1e9)", "lambda"),
    "exact loess": ("loess('y ~ x', long, statistics='exact')", "statistics"),
    "table": ("table(long.id, long.id)", "table"),
    "outer product": ("outer(long.x, long.x)", "outer"),
    "matrix": ("matrix(0, 1e5, 1e5)", "matrix"),
    "sequence": ("seq(1, 1e10)", "sequence"),
    "draws": ("rnorm(1e10)", "draws"),
    "merge": ("merge(long.assign(k=1), long.assign(k=1), by='k')", "merge"),
    "range": ("mean(range(10**10))", "limit"),
    "within the limit but not the memory": ("rep(0, 9e8)", r"rep\(\) ran out of memory"),
}


def large_frames():
    rng, rows = np.random.default_rng(0), np.arange(50_000)
    long = pd.DataFrame({"x": rng.normal(size=len(rows)), "y": rng.normal(size=len(rows))})
    for name, codes in {"id": rows, "g": rows % 300, "h": rows % 301}.items():
        long[name] = pd.Categorical(codes)
    wide = pd.DataFrame(rng.normal(size=(200, 60))).add_prefix("x").assign(y=long.y)
    return {"long": long, "wide": wide}


def refusal_of(code, frames):
    try:
        eval(code, vars(r) | frames)
    except r.RlikeError as error:
        return str(error)
    return "not refused"


def kernels_that_ran():
    modules = [module for name, module in sys.modules.items() if name.startswith("rlike.")]
    members = (pair for module in modules for pair in vars(module).items())
    return {
        name
        for name, member in members
        if hasattr(type(member), "signatures") and member.signatures
    }


def refusals_under_a_cap():
    """The message and the cost of each refusal. It caps the process that it runs in."""
    import resource

    import rlike.numerics.compiled  # noqa: F401  (loading numba takes work and address space)

    frames = large_frames()
    pages = int(Path("/proc/self/statm").read_text().split()[0])
    cap = pages * resource.getpagesize() + SPARE_MEMORY
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    found = {}
    for name, (code, _) in PAST_A_LIMIT.items():
        earlier = kernels_that_ran()
        tracemalloc.start()
        with counted_lines() as work:
            message = refusal_of(code, frames)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        found[name] = message, work.count, peak, sorted(kernels_that_ran() - earlier)
    return found


@pytest.fixture(scope="module")
def refusals():
    command = [sys.executable, "-m", "tests.robustness.test_limits"]
    printed = subprocess.check_output(command, cwd=Path(r.__file__).parents[1], timeout=900)
    return json.loads(printed.splitlines()[-1])


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_refusal(name, refusals):
    message, lines, peak, kernels = refusals[name]
    assert re.search(PAST_A_LIMIT[name][1], message), message
    assert lines < MOST_LINES
    assert peak < MOST_BYTES or name == "within the limit but not the memory"
    assert not kernels


if __name__ == "__main__":
    print(json.dumps(refusals_under_a_cap()))
