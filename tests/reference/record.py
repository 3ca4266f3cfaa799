"""Writes R's output into the cases that have none yet: python -m tests.reference.record FILE..."""

import sys
from pathlib import Path

from tests.reference.cases import read_case_file, tidy_lines
from tests.reference.r import r_outputs


def record(path):
    preamble, cases = read_case_file(path)
    waiting = [c for c in cases if c.name != "setup" and not c.parts.get("out", "").strip()]
    for case, output in zip(waiting, r_outputs([case.code("R") for case in waiting])):
        case.parts["out"] = "\n".join(tidy_lines(output))
    path.write_text(preamble + "\n".join(case.text() for case in cases), encoding="utf-8")
    print(f"{path.name}: {len(waiting)} cases recorded")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        record(Path(name))
