"""Generics whose methods live beside the workflow, chosen by the R class of the fit."""

from collections.abc import Callable, Mapping
from typing import Any

from rlike.errors import RlikeError
from rlike.values.results import Result


def method_for(
    generic: str, fit: Any, methods: Mapping[str, Callable[..., Any]]
) -> Callable[..., Any]:
    classes = fit.r_class if isinstance(fit, Result) else (type(fit).__name__,)
    for name in classes:
        if name in methods and isinstance(fit, Result):
            return methods[name]
    raise RlikeError(
        f"{generic}() has no method for a {classes[0]}. It takes: {', '.join(methods)}"
    )
