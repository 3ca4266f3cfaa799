"""Prints a table of ratios: python -m benchmarks.run [SUITE...] [-k NAME] [--no-peers]"""

import os

# Some machines pin OpenBLAS to an old processor. It reads these as NumPy loads.
for pinned in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
    os.environ.pop(pinned, None)

import argparse  # noqa: E402
import importlib  # noqa: E402
import warnings  # noqa: E402
from pathlib import Path  # noqa: E402

import numpy as np  # noqa: E402

from benchmarks.harness import median_seconds, python_timer, r_timer  # noqa: E402

SUITES = sorted(path.stem for path in Path(__file__).with_name("suites").glob("*.py"))


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def ratio(theirs, ours, target):
    return f"{theirs / ours:.1f}x" + (
        f" **(target {target:g}x)**" if theirs < target * ours else ""
    )


def table_row(benchmark, with_peers):
    data = benchmark.data(np.random.default_rng(1))
    peers = benchmark.peers if with_peers else {}
    with warnings.catch_warnings(action="ignore"), r_timer(benchmark, data) as r:
        timers = [python_timer(f"from rlike import *\n{benchmark.setup}", benchmark.rlike, data), r]
        timers += [python_timer(benchmark.peer_setup, code, data) for code in peers.values()]
        ours, in_r, *theirs = median_seconds(timers)
    cells = [benchmark.name, duration(ours), ratio(in_r, ours, benchmark.r_target), "", ""]
    if peers:
        least, fastest = min(zip(theirs, peers))
        cells[3:] = ratio(least, ours, benchmark.peer_target), fastest
    return f"| {' | '.join(cells)} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", default=SUITES, help=", ".join(SUITES))
    parser.add_argument("-k", default="", help="run only the names that hold this text")
    parser.add_argument("--no-peers", action="store_true")
    options = parser.parse_args()
    print("| Operation | rlike | Against R | Against the peer | Fastest peer |")
    print("| --- | ---: | ---: | ---: | --- |")
    for suite in options.suites:
        for benchmark in importlib.import_module(f"benchmarks.suites.{suite}").BENCHMARKS:
            if options.k in benchmark.name:
                print(table_row(benchmark, not options.no_peers), flush=True)


if __name__ == "__main__":
    main()
