"""The .case format: R code, its port, and what R printed. docs/testing.md describes it."""

import difflib
import math
import re
from dataclasses import dataclass, field
from pathlib import Path

CASE_FILES = sorted((Path(__file__).parents[1] / "cases").glob("*.case"))
PARTS = ("R", "py", "out")
_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?")
_CONDITION = re.compile(r"(Warning|Error): (.*)")


@dataclass
class Case:
    heading: str
    parts: dict[str, str] = field(default_factory=dict)
    setup: "Case | None" = None

    @property
    def name(self):
        return self.heading.split()[0]

    def tag(self, key):
        found = re.search(rf"\[{key}: (.*?)\]", self.heading)
        return found[1] if found else None

    def code(self, side):
        return (self.setup.parts.get(side, "") if self.setup else "") + self.parts[side]

    def differences(self, output):
        """The lines of a diff against R's output; none where `output` matches."""
        wanted, given = tidy_lines(self.parts["out"]), tidy_lines(output)
        if wanted and len(wanted) == len(given) and all(map(self._same_line, wanted, given)):
            return []
        return list(difflib.unified_diff(wanted, given, "R", "rlike", lineterm="")) or ["no output"]

    def _same_line(self, wanted, given):
        expected, raised = _CONDITION.fullmatch(wanted), _CONDITION.fullmatch(given)
        if expected and raised and expected[1] == raised[1]:
            words = self.tag("says").split(", ") if self.tag("says") else [expected[2]]
            return all(word in raised[2] for word in words)
        if wanted == given or not self.tag("tol"):
            return wanted == given
        return _NUMBER.sub("#", wanted).split() == _NUMBER.sub("#", given).split() and all(
            math.isclose(float(a), float(b), rel_tol=float(self.tag("tol")), abs_tol=1e-10)
            for a, b in zip(_NUMBER.findall(wanted), _NUMBER.findall(given))
        )

    def text(self):
        sides = [
            f"--- {part}\n{self.parts[part].rstrip()}\n" for part in PARTS if part in self.parts
        ]
        return f"## {self.heading}\n{self.parts['note'].rstrip()}".rstrip() + "\n" + "".join(sides)


def tidy_lines(text):
    return [line.rstrip() for line in text.rstrip().splitlines()]


def read_case_file(path):
    """The text above the first case, and all the cases, the one named `setup` included."""
    preamble, *blocks = re.split(r"^## ", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    cases = []
    for block in blocks:
        heading, _, body = block.partition("\n")
        note, *sides = re.split(r"^--- (R|py|out)\n", body, flags=re.MULTILINE)
        cases.append(Case(heading, {"note": note} | dict(zip(sides[::2], sides[1::2]))))
    setup = next((case for case in cases if case.name == "setup"), None)
    for case in cases:
        case.setup = None if case is setup else setup
    return preamble, cases


def all_cases():
    """Every runnable case, under `file:name`."""
    return {
        f"{path.stem}:{case.name}": case
        for path in CASE_FILES
        for case in read_case_file(path)[1]
        if case.name != "setup"
    }
