import ast
import builtins
import inspect
import subprocess
import sys
from pathlib import Path

import pytest

import rlike

PACKAGE = Path(rlike.__file__).parent
LAYERS = ["errors", "printing", "language", "numerics", "values", "graphics", "base", "datasets"]
LAYERS += ["formulas", "plots", "models", "workflows", "porting", "__init__", "__main__"]
HEAVY = ["formulaic", "matplotlib", "numba", "scipy.stats", "statsmodels", "xgboost"]


def imported_modules(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_each_layer_imports_only_from_those_above_it():
    upward = [
        (str(path.relative_to(PACKAGE)), module)
        for path in PACKAGE.rglob("*.py")
        for module in imported_modules(path)
        if module.startswith("rlike.")
        and LAYERS.index(module.split(".")[1])
        > LAYERS.index(path.relative_to(PACKAGE).parts[0].removesuffix(".py"))
    ]
    assert upward == []


def test_a_printed_summary_loads_no_heavy_package():
    script = (
        "import sys; from rlike import *; repr(summary(lm('mpg ~ wt', data('mtcars'))));"
        f"print([name for name in {HEAVY} if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=PACKAGE.parent) == b"[]\n"


def test_the_star_import_shadows_no_builtin_and_no_layer():
    assert not set(rlike.__all__) & {*dir(builtins), *LAYERS}


@pytest.mark.parametrize("name", [n for n in rlike.__all__ if callable(getattr(rlike, n))])
def test_public_function_has_an_example(name):
    assert ">>>" in (inspect.getdoc(getattr(rlike, name)) or "")
