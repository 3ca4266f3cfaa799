"""What the tests of processes run in other processes."""

import multiprocessing
import sys
import threading
import warnings

import rlike as r
from tests.robustness.models import BY_NAME, MODELS, assert_same


def use_and_return(name, fit):
    model = BY_NAME[name]
    return fit, repr(fit), model.answer(fit, model.data()), model.fit(model.data())


def all_results():
    return [model.result(model.data()) for model in MODELS]


def fork_while_busy():
    """Forks after every model has run, while another thread is drawing and fitting."""
    expected, finished = all_results(), threading.Event()

    def keep_busy():
        cars = r.data("cars")
        while not finished.is_set():
            r.lm("dist ~ speed", cars, weights=r.runif(100_000)[:50])

    thread = threading.Thread(target=keep_busy)
    thread.start()
    try:
        warnings.filterwarnings("ignore", ".*multi-threaded", DeprecationWarning)
        pool = multiprocessing.get_context("fork").Pool(1)
    finally:
        finished.set()
        thread.join()
    with pool:
        for actual, wanted in zip(pool.apply_async(all_results).get(300), expected, strict=True):
            assert_same(actual, wanted)


if __name__ == "__main__":
    globals()[sys.argv[1]]()
