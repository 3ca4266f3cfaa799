"""What rlike offers, read from its packages' own exports and signatures."""

import importlib
import inspect
import pkgutil
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.generics import r_generic
from rlike.datasets import data
from rlike.language.arguments import Formals
from rlike.language.spelling import python_spelling, r_spelling
from rlike.porting.facts import LIST, SCALAR, UNKNOWN, Ending, Fact, Kind, new_frame
from rlike.values.results import Result

_GENERIC_CODE = r_generic(lambda x: x).__code__

# Other R names for the same thing. `predict.lm` is not among them: a glm answers to it too.
_SYNONYMS = {"rep.int": "rep", "seq.int": "seq", "double": "numeric"}
_SYNONYMS |= {"predict.glm": "predict", "summary.glm": "summary", "cbind.data.frame": "data.frame"}

# These leave `capture_call` to a function of their own.
_CALL_READERS = ("AIC", "BIC", "pcr", "plsr")

# Generics that draw, and functions whose value R's console does not print.
_INVISIBLE = frozenset(
    {"plot", "lines", "points", "text", "hist", "barplot", "boxplot", "pairs", "biplot", "legend"}
    | {"varImpPlot", "partialPlot", "validationplot", "screeplot", "rect.hclust", "curve", "str"}
    | {"qqnorm", "matplot", "image", "contour", "axis", "layout", "par", "rug", "library"}
)


@dataclass(frozen=True)
class Function:
    """A public function, under both of its names."""

    r_name: str
    name: str
    function: Any

    @cached_property
    def _written(self) -> Any:
        return inspect.unwrap(self.function)

    @cached_property
    def formals(self) -> Formals:
        return Formals(self._written, getattr(self._written, "argument_hints", {}))

    @property
    def is_generic(self) -> bool:
        """A fit's own method may take other arguments than the signature has."""
        return self.function.__code__ is _GENERIC_CODE

    @property
    def is_helper(self) -> bool:
        return self.function.__module__.startswith(("rlike.base", "rlike.values"))

    @cached_property
    def reads_its_call(self) -> bool:
        return "capture_call" in self._written.__code__.co_names or self.name in _CALL_READERS

    @cached_property
    def function_parameter(self) -> str | None:
        """The parameter that takes a function, which R lets one give by its name."""
        names = self.formals.names
        if self.name in ("do_call", "Reduce", "Map", "Filter", "Negate", "curve"):
            return names[0]
        if self.name == "replicate":
            return "expr"
        return next((name for name in ("FUN", "statistic", "cost") if name in names), None)

    @cached_property
    def returns(self) -> Fact:
        annotation = self._written.__annotations__.get("return")
        if annotation is pd.DataFrame:
            return new_frame()
        if inspect.isclass(annotation) and issubclass(annotation, Result):
            return Fact(Kind.LIST, result=annotation)
        if annotation in (float, int, bool, str):
            return SCALAR
        return LIST if self.name == "summary" else UNKNOWN

    @cached_property
    def ending(self) -> Ending:
        if self._written.__annotations__.get("return", Any) is None:
            return Ending.NOTHING
        hides = self.r_name in _INVISIBLE or "invisible" in self._written.__code__.co_names
        return Ending.INVISIBLE if hides and self.name != "dev_off" else Ending.VISIBLE


@cache
def public_objects() -> dict[str, Any]:
    found = pkgutil.walk_packages([str(Path(__file__).parents[1])], "rlike.")
    packages = [each.name for each in found if each.ispkg and each.name != __package__]
    modules = map(importlib.import_module, packages)
    return {name: getattr(m, name) for m in modules for name in getattr(m, "__all__", ())}


@cache
def _by_r_name() -> dict[str, str]:
    # Going by R's spelling keeps readr's `read_csv` from passing for `read.csv`.
    return {r_spelling(name): name for name in public_objects()}


def python_name(r_name: str) -> str | None:
    """The public name that stands for R's `r_name`, be it a function or a constant."""
    if r_name.endswith("<-"):
        r_name = "set." + r_name.removesuffix("<-")
    return _by_r_name().get(r_name) or _by_r_name().get(_SYNONYMS.get(r_name, ""))


def r_names() -> list[str]:
    return list(_by_r_name())


def find_function(r_name: str) -> Function | None:
    name = python_name(r_name)
    return None if name is None else own_function(name)


@cache
def own_function(name: str) -> Function | None:
    """The public function that Python spells `name`."""
    found = public_objects().get(name)
    return Function(r_spelling(name), name, found) if inspect.isfunction(found) else None


@cache
def _result_classes() -> list[type[Result]]:
    public_objects()
    classes = [Result]
    for each in classes:
        classes += each.__subclasses__()
    return classes


@cache
def _method_names() -> frozenset[str]:
    members = (pair for each in _result_classes() for pair in vars(each).items())
    return frozenset(name for name, member in members if inspect.isfunction(member))


def is_r_class(name: str) -> bool:
    """Whether any of rlike's results has this class, so that `predict.<name>` is a method."""
    return any(
        isinstance(each.r_class, tuple) and name in each.r_class for each in _result_classes()
    )


def is_python_attribute(name: str, holder: Fact) -> bool:
    """Whether `x.name` could find a method, or something of pandas', instead of a component."""
    if holder.result is not None:
        return inspect.isfunction(getattr(holder.result, name, None))
    is_pandas = holder.kind != Kind.LIST and any(
        hasattr(kind, name) for kind in (pd.DataFrame, pd.Series, np.ndarray, str, dict)
    )
    return is_pandas or (holder.kind != Kind.FRAME and name in _method_names())


def full_component(name: str, holder: Fact) -> str:
    """`coefficients` for the `coef` of `fit$coef`, where the fit's class is known."""
    known = holder.result.component_names if holder.result else ()
    found = [each for each in known if each.startswith(name)]
    return python_spelling(found[0] if len(found) == 1 else name)


@cache
def dataset_fact(package: str, name: str) -> Fact:
    loaded = data(name, package)
    return new_frame(frozenset(loaded.columns)) if isinstance(loaded, pd.DataFrame) else LIST
