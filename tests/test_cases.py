import platform
import sys

import pytest

from tests.reference.cases import all_cases
from tests.reference.console import python_output

CASES = all_cases()
ON_REFERENCE_PLATFORM = sys.platform == "linux" and platform.machine() == "x86_64"


@pytest.mark.parametrize("name", CASES)
def test_port_prints_what_r_printed(name):
    case = CASES[name]
    if name.startswith("xgboost"):
        pytest.importorskip("xgboost")
    if case.tag("platform") and not ON_REFERENCE_PLATFORM:
        pytest.skip(case.tag("platform"))
    differences = case.differences(python_output(case.code("py")))
    assert not differences, "\n".join(differences)
