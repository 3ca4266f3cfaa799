"""The R side of every case, ported by `port`, must print what R printed."""

import platform
import sys

import pytest

from rlike.porting.scripts import port_script
from tests.reference.cases import all_cases, tidy_lines
from tests.reference.console import python_output

CASES = {name: case for name, case in all_cases().items() if "R" in case.parts}
# Here R does what rlike refuses by design, so the port stops with these words.
DEPARTURES = {
    "base:ix-vector": "only length 1 recycles",
    "glm:four-spellings-of-a-binary-response": "has 3 classes",
}
ON_REFERENCE_PLATFORM = sys.platform == "linux" and platform.machine() == "x86_64"


@pytest.mark.parametrize("name", CASES)
def test_ported_case_prints_what_r_printed(name):
    case = CASES[name]
    if name.startswith("xgboost"):
        pytest.importorskip("xgboost")
    if case.tag("platform") and not ON_REFERENCE_PLATFORM:
        pytest.skip(case.tag("platform"))
    ported = port_script(case.code("R"))
    if ported.refusals and name.partition(":")[0].endswith("_more"):
        # The R side of these cases may look into R's own workings to get its reference values.
        pytest.skip(ported.refusals[0].reason)
    output = python_output(ported.code)
    if name in DEPARTURES:
        *agreed, error = tidy_lines(output)
        assert agreed == tidy_lines(case.parts["out"])[: len(agreed)]
        assert error.startswith("Error: ") and DEPARTURES[name] in error
        return
    differences = case.differences(output)
    assert not differences, "\n".join(differences)
