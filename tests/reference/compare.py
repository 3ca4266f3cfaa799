"""Differential runs: many random scripts, each in R and in rlike, with the output compared."""

import argparse
import random

from tests.reference.cases import Case, tidy_lines
from tests.reference.console import python_output
from tests.reference.r import r_outputs


def compare_with_r(make_scripts, count):
    """The command line of a differential run. `make_scripts(rng)` gives R code and its port.

    A script that differs is printed as a case, ready to keep. Errors match whatever their words.
    """
    parser = argparse.ArgumentParser()
    parser.add_argument("--count", type=int, default=count)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.count)
    scripts = [make_scripts(random.Random(seed)) for seed in seeds]
    differing = 0
    for seed, (r_code, port), output in zip(seeds, scripts, r_outputs([r for r, _ in scripts])):
        recorded = ["Error: " if x.startswith("Error: ") else x for x in tidy_lines(output)]
        case = Case(f"seed-{seed}", {"note": "", "R": r_code, "py": port, "out": output})
        given = [
            "Error: " if x.startswith("Error: ") else x for x in tidy_lines(python_output(port))
        ]
        if differences := Case("", {"out": "\n".join(recorded)}).differences("\n".join(given)):
            differing += 1
            print(case.text().partition("--- out")[0], *differences[:40], sep="\n", flush=True)
    print(f"{len(seeds) - differing} of {len(seeds)} agree with R")
    raise SystemExit(bool(differing))
