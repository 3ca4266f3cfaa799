"""The R side of every case, ported by `port`, must print what R printed."""

import platform
import sys

import pytest

from rlike import port
from tests.reference.cases import all_cases
from tests.reference.console import python_output

CASES = {name: case for name, case in all_cases().items() if "R" in case.parts}
ON_REFERENCE_PLATFORM = sys.platform == "linux" and platform.machine() == "x86_64"


@pytest.mark.parametrize("name", CASES)
def test_ported_case_prints_what_r_printed(name):
    case = CASES[name]
    if name.startswith("xgboost"):
        pytest.importorskip("xgboost")
    if case.tag("platform") and not ON_REFERENCE_PLATFORM:
        pytest.skip(case.tag("platform"))
    differences = case.differences(python_output(port(case.code("R"))))
    assert not differences, "\n".join(differences)
