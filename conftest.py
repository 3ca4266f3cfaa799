"""What the tests and the docstring examples share."""

import os
import platform

# A few cases print rounding errors, which follow OpenBLAS's kernels in R and in rlike alike.
if platform.machine() == "x86_64":
    os.environ.setdefault("OPENBLAS_CORETYPE", "Haswell")

import numpy as np
import pandas as pd
import pytest
from hypothesis import settings

import rlike
from tests.reference.console import reset_session

os.environ["MPLBACKEND"] = "Agg"
collect_ignore = ["tests/reference", "tests/differential"]
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def fresh_session(request):
    if isinstance(request.node, pytest.DoctestItem):
        if ".xgboost." in request.node.name:
            pytest.importorskip("xgboost")
        # An example sees what a user sees after the star import, not its module's own names.
        public = {name: getattr(rlike, name) for name in rlike.__all__}
        request.getfixturevalue("doctest_namespace").update(public, np=np, pd=pd)
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
    yield
    reset_session()
