"""Public functions whose packages load on first use, though `from rlike import *` names them."""

import ast
import threading
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from types import MethodType
from typing import Any

from rlike.forking import hold_across_fork

_DEFERRED: dict[str, "Deferred"] = {}
# Two threads that import packages which need each other's modules could deadlock.
_lock = threading.RLock()
hold_across_fork(_lock)


class Deferred:
    """Stands for a function: it is called, inspected and pickled as that function is."""

    def __init__(self, package: str, name: str) -> None:
        self.__module__, self.__name__ = package, name

    @property
    def __wrapped__(self) -> Callable[..., Any]:
        return _loaded(self.__module__, self.__name__)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self.__wrapped__(*args, **kwargs)

    def __get__(self, holder: Any, kind: Any = None) -> Any:
        return self if holder is None else MethodType(self, holder)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__wrapped__, name)

    @property
    def __doc__(self) -> str | None:  # type: ignore[override]
        return self.__wrapped__.__doc__

    def __reduce__(self) -> tuple[Any, ...]:
        return _loaded, (self.__module__, self.__name__)

    def __repr__(self) -> str:
        return repr(self.__wrapped__)


@cache
def _loaded(package: str, name: str) -> Callable[..., Any]:
    with _lock:
        return getattr(import_module(package), name)


def deferred_imports(file: str) -> dict[str, Deferred]:
    """A stand-in for each function that this file imports only under `if TYPE_CHECKING:`."""
    module = ast.parse(Path(file).read_bytes())
    (block,) = (statement for statement in module.body if isinstance(statement, ast.If))
    for line in block.body:
        assert isinstance(line, ast.ImportFrom) and line.module
        _DEFERRED.update({each.name: Deferred(line.module, each.name) for each in line.names})
    return _DEFERRED


def load_if_deferred(name: str) -> None:
    if name in _DEFERRED:
        _loaded(_DEFERRED[name].__module__, name)
