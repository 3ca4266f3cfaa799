import os
import sys

import pytest

pexpect = pytest.importorskip("pexpect")
pytest.importorskip("readline")

HEADINGS = {
    'lm("dist ~ speed", data=head(cars)).call': "lm(formula = dist ~ speed, data = head(cars))",
    "t_test(\n    cars.dist * 2\n).data_name": "'cars$dist * 2'",
    "for k in [1]:\n    t_test(cars.speed + k).data_name\n": "'cars$speed + k'",
    # The history's last line is not this function's source.
    'def refit(d): return lm("dist ~ 1", data=d)\n\nrefit(cars).call': "data = d)",
}


def test_the_plain_prompt_prints_the_code_that_was_typed(pytestconfig, tmp_path):
    settings = os.environ | {"HOME": str(tmp_path), "PYTHON_BASIC_REPL": "1"}
    prompt = pexpect.spawn(sys.executable, cwd=pytestconfig.rootpath, env=settings, timeout=60)
    with prompt:
        for code, printed in HEADINGS.items():
            for line in ['from rlike import *; cars = data("cars")', *code.split("\n")]:
                prompt.expect_exact([">>> ", "... "])
                prompt.sendline(line)
            prompt.expect_exact(printed + "\r\n")
