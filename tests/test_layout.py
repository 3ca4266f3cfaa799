import ast
import builtins
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import rlike

PACKAGE = Path(rlike.__file__).parent
INDEX = Path(__file__).parents[1] / "docs" / "index.md"
LAYERS = ["errors", "forking", "loading", "deferring", "printing", "language", "numerics", "values"]
LAYERS += ["graphics", "base", "datasets", "formulas", "plots", "models", "workflows", "porting"]
LAYERS += ["__init__", "__main__"]
HEAVY = ["formulaic", "matplotlib", "numba", "scipy.stats", "statsmodels", "xgboost"]
FUNCTIONS = [name for name in rlike.__all__ if inspect.isroutine(getattr(rlike, name))]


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


def description(name):
    return inspect.getdoc(getattr(rlike, name)).partition(">>>")[0]


def code_words(text):
    """The names that a docstring sets in backticks, or lists under `Args:`."""
    spans = re.findall(r"`([^`]+)`", text) + re.findall(r"^    ([\w, *]+):", text, re.MULTILINE)
    return set(re.findall(r"\w+", " ".join(spans)))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_public_function_names_its_r_counterpart(name):
    text = " ".join(description(name).split())
    counterparts = {word.rstrip("_") for word in code_words(text.replace(".", "_"))}
    in_r = {"show": "print", "is_element": "in", "set_element": "value"}.get(name, name)
    spellings = {in_r.rstrip("_"), in_r.removeprefix("set_")}
    assert spellings & counterparts or "no R counterpart" in text


@pytest.mark.parametrize("name", FUNCTIONS)
def test_public_function_explains_its_arguments(name):
    """It may leave them to a function that it names, as `jpeg` does to `png`."""
    words = code_words(description(name))
    for other in words.intersection(FUNCTIONS):
        words |= code_words(description(other))
    parameters = inspect.signature(getattr(rlike, name)).parameters.values()
    named = {p.name for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}
    assert named - words == set()


def test_the_index_lists_each_public_name_once():
    rows = re.findall(r"^\| .*? \| (.*) \|$", INDEX.read_text(encoding="utf-8"), re.MULTILINE)
    listed = re.findall(r"`(\w+)`(?! →)", " ".join(rows))
    assert sorted(listed) == sorted(rlike.__all__)


def test_no_module_hides_a_public_name():
    assert [name for name in rlike.__all__ if inspect.ismodule(getattr(rlike, name))] == []
