import copy
import inspect
import pickle
import pydoc
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import rlike
from rlike.deferring import Deferred

DEFERRED = {name: each for name, each in vars(rlike).items() if isinstance(each, Deferred)}
PACKAGES = sorted({each.__module__ for each in DEFERRED.values()})


def output_of(script):
    command = [sys.executable, "-c", f"import sys\nfrom rlike import *\n{script}"]
    return subprocess.check_output(command, cwd=Path(rlike.__file__).parents[1], text=True).strip()


def test_each_stand_in_is_inspected_as_its_function():
    assert {"lm", "plot", "tidy"} <= DEFERRED.keys()
    for name, stand_in in DEFERRED.items():
        function = getattr(import_module(stand_in.__module__), name)
        assert inspect.isfunction(function)
        assert str(inspect.signature(stand_in)) == str(inspect.signature(function))
        assert inspect.getdoc(stand_in) == inspect.getdoc(function)
        assert pickle.loads(pickle.dumps(stand_in)) is copy.deepcopy(stand_in) is function


def test_help_shows_the_signature_and_the_example():
    page = pydoc.plain(pydoc.render_doc(rlike.kmeans))
    assert "kmeans(x:Any,centers:Any," in "".join(page.split())  # Python 3.13 folds it.
    assert ">>> set_seed(1)" in page


def test_a_stand_in_is_passed_and_spelt_as_its_function():
    cars = rlike.data("mtcars")
    fit = rlike.glm("am ~ wt", rlike.binomial, cars)
    assert repr(fit.call) == "glm(formula = am ~ wt, family = binomial, data = cars)"
    assert repr(pickle.loads(pickle.dumps(fit)).update(". ~ hp").call).startswith("glm(")


def test_a_script_loads_only_the_models_that_it_calls():
    loaded = f"print([each for each in {PACKAGES} if each in sys.modules])"
    script = f"{loaded}; repr(summary(lm('mpg ~ wt', data('mtcars')))); {loaded}"
    assert output_of(script).splitlines() == ["[]", "['rlike.models.lm']"]


def test_a_generic_is_a_method_before_its_package_has_loaded():
    assert output_of("print(lm('mpg ~ wt', data('mtcars')).tidy().shape)") == "(2, 5)"


@pytest.mark.parametrize("workers", [1, len(PACKAGES)])
def test_any_package_may_be_the_first_to_load(workers):
    script = f"""
from concurrent.futures import ThreadPoolExecutor
import rlike
firsts = {{each.__module__: each for each in vars(rlike).values() if type(each) is type(lm)}}
core = set(sys.modules)
def load(stand_in):
    for name in [] if {workers} > 1 else set(sys.modules) - core:
        if name.startswith("rlike."):
            del sys.modules[name]
    return stand_in.__doc__
print(sum(map(bool, ThreadPoolExecutor({workers}).map(load, firsts.values()))))
"""
    assert output_of(script) == str(len(PACKAGES))
