"""Feeds random text to the parser, deparser and porter. It needs no R.

python -m tests.differential.porter_fuzz [COUNT]
"""

import random
import sys
import traceback

from tests.language.r_code import program, soup
from tests.porting.checks import check_port, check_round_trip


def main(count):
    shortest = {}
    for seed in range(count):
        source = (soup if seed % 3 == 0 else program)(random.Random(seed))
        for check in (check_round_trip, check_port):
            try:
                check(source)
            except Exception as error:
                last = traceback.extract_tb(error.__traceback__)[-1]
                fault = f"{last.name}:{last.lineno} {type(error).__name__} {str(error)[:25]}"
                shortest[fault] = min(shortest.get(fault, source), source, key=len)
    for fault, source in shortest.items():
        print(fault, repr(source), sep="\n    ")
    print(f"{len(shortest)} kinds of fault in {count} scripts")
    raise SystemExit(bool(shortest))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
