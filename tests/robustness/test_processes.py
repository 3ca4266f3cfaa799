"""Worker processes, threads, forks, read-only installs, and what importing leaves alone."""

import multiprocessing
import os
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest

import rlike as r
from tests.robustness.models import MODELS, assert_same, for_models
from tests.robustness.workers import use_and_return

PACKAGE = Path(r.__file__).parent
DRAWING = ("randomForest", "gbm", "nnet", "neuralnet", "cv_glmnet", "kmeans", "knn", "xgb")
SETTINGS = """
import locale, logging, os, random, signal, sys, warnings
import matplotlib, numba, numpy as np, pandas as pd, scipy.linalg, scipy.special, threadpoolctl
from pandas._config.config import _global_config

def settings():
    return repr([
        _global_config, np.geterr(), np.get_printoptions(), np.random.get_state(),
        dict.items(matplotlib.rcParams), warnings.filters, warnings.showwarning, random.getstate(),
        os.environ, locale.setlocale(locale.LC_ALL), sys.getrecursionlimit(), sys.displayhook,
        sys.excepthook, logging.root.handlers, signal.getsignal(signal.SIGINT),
        sorted(vars(pd.DataFrame)), sorted(vars(pd.Series)),
        sorted((each["filepath"], each["num_threads"]) for each in threadpoolctl.threadpool_info()),
    ])

before = settings()
from rlike import *
assert settings() == before, "import"
repr(summary(lm("dist ~ speed", data("cars"))))
repr(kmeans(data("cars"), 2))
assert settings() == before, "use"
"""


def run_python(*arguments, folder=PACKAGE.parent, **environment):
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=900,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def worker():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield pool


@for_models()
def test_fit_crosses_to_a_worker_and_back(model, worker):
    frame = model.data()
    fit = model.fit(frame)
    returned, text, answer, made_there = worker.submit(use_and_return, model.name, fit).result(300)
    assert repr(returned) == repr(made_there) == text == repr(fit)
    for actual in (answer, model.answer(returned, frame), model.answer(made_there, frame)):
        assert_same(actual, model.answer(fit, frame))


def test_models_fit_side_by_side_in_threads():
    models = MODELS * 3
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda model: model.result(model.data()), models))
    for model, result in zip(models, results):
        alone = model.result(model.data())
        assert result.shape == alone.shape
        if not model.name.startswith(DRAWING):  # the threads share R's one random stream
            assert_same(result, alone)


@for_models(lambda model: model.predictor and not model.name.startswith(("knn", "randomForest-c")))
def test_threads_share_a_fit(model):
    frame = model.data()
    fit = model.fit(frame)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: model.answer(fit, frame), range(4)))
    for answer in answers:
        assert_same(answer, model.answer(model.fit(frame), frame))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
def test_models_fit_after_a_fork():
    run_python("-m", "tests.robustness.workers", "fork_while_busy", RLIKE_NUM_THREADS="2")


def test_install_with_nowhere_to_write(tmp_path):
    # Permissions do not bind root, so a file stands where each cache would make its folder.
    shutil.copytree(PACKAGE, tmp_path / "rlike", ignore=shutil.ignore_patterns("__pycache__"))
    for module in (tmp_path / "rlike").rglob("__init__.py"):
        module.with_name("__pycache__").touch()
    (blocked := tmp_path / "blocked").touch()
    before = sorted(tmp_path.rglob("*"))
    script = "from rlike import *; import rlike; print(rlike.__file__); show(dist(c(1, 4)))"
    script += "; assert 'numba' in __import__('sys').modules or hclust(dist(c(1, 4, 9)))"
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), str(blocked))
    location, *printed = run_python("-c", script, folder=tmp_path, **homes).splitlines()
    assert Path(location).is_relative_to(tmp_path)
    assert printed == ["  1", "2 3"]
    assert sorted(tmp_path.rglob("*")) == before


def test_importing_and_fitting_change_no_setting():
    run_python("-c", SETTINGS)
