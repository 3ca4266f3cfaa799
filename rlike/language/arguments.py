"""Matches arguments as R does: exact names, then unique prefixes, then positions."""

import functools
import inspect
import operator
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, ParamSpec, TypeVar

import numpy as np

from rlike.errors import RlikeError, did_you_mean, listing

Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")
NEWDATA_HINT = "New rows go in newdata=."
_TOO_DEEP = "evaluation nested too deeply: infinite recursion, or a list that holds itself?"
_call_quietly: Callable[..., Any] = np.errstate(all="ignore")(operator.call)


class Formals:
    """A function's parameters, read once from its code."""

    def __init__(self, function: Callable[..., Any], hints: Mapping[str, str]) -> None:
        code = function.__code__
        count = code.co_argcount
        self.function = function
        self.positional = code.co_varnames[:count]
        self.names = code.co_varnames[: count + code.co_kwonlyargcount]
        self.hints = {"data": NEWDATA_HINT, **hints} if "newdata" in self.names else hints
        self.has_dots = bool(code.co_flags & inspect.CO_VARARGS)
        self.takes_any_keyword = bool(code.co_flags & inspect.CO_VARKEYWORDS)
        self.required = self.positional[: count - len(function.__defaults__ or ())] + tuple(
            name for name in self.names[count:] if name not in (function.__kwdefaults__ or {})
        )
        self.plain_shapes: set[tuple[Any, ...]] = set()

    def is_plain(self, given: int, keywords: Collection[str]) -> bool:
        """Whether Python matches so many positional arguments and these keywords as R does."""
        count = min(given, len(self.positional))
        plain = (count == given or self.has_dots) and (
            {*self.required} - {*self.names[:count]} <= {*keywords} <= {*self.names[count:]}
        )
        if plain:
            self.plain_shapes.add((given, *keywords))
        return plain

    def match(
        self, positional: Sequence[Any], keywords: Mapping[str, Any]
    ) -> tuple[dict[str, Any], list[Any]]:
        """The arguments by full name, and those left over for `*args`."""
        matched = {name: value for name, value in keywords.items() if name in self.names}
        for name, value in keywords.items():
            if name not in self.names:
                matched[self._completed(name, matched)] = value
        free = [name for name in self.positional if name not in matched]
        matched.update(zip(free, positional))
        extra = list(positional[len(free) :])
        if extra and not self.has_dots:
            raise RlikeError(
                f"unused argument: {self.function.__name__}() takes at most "
                f"{len(self.positional)} by position; name the others"
            )
        for name in self.required:
            if name not in matched:
                raise RlikeError(f'argument "{name}" is missing, with no default')
        return matched, extra

    def _completed(self, prefix: str, taken: Mapping[str, Any]) -> str:
        # As in R, what follows the dots needs its full name.
        reachable = self.positional if self.has_dots else self.names
        found = [name for name in reachable if name.startswith(prefix) and name not in taken]
        found = [name for name in found if name != "self"]
        if len(found) == 1 and prefix not in self.hints:
            return found[0]
        if len(found) > 1:
            raise RlikeError(f"argument '{prefix}' matches several: {listing(found)}")
        if self.takes_any_keyword and prefix not in self.hints:
            return prefix
        known = [name for name in self.names if name != "self"]
        advice = (
            f" {self.hints[prefix]}"
            if prefix in self.hints
            else did_you_mean(prefix, known) or f" It takes: {listing(known, 40) or 'nothing'}."
        )
        raise RlikeError(f"{self.function.__name__}() has no argument '{prefix}'.{advice}")


def r_function(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """Gives a function or method R's argument matching, and lets it use `capture_call`.

    Inside it, arithmetic overflows to Inf in silence, as R's does, whatever `np.seterr` says.
    """
    formals = Formals(function, getattr(function, "argument_hints", {}))

    @functools.wraps(function)
    def matching(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Returned:
        try:
            if (len(args), *kwargs) in formals.plain_shapes or formals.is_plain(len(args), kwargs):
                return _call_quietly(function, *args, **kwargs)
            matched, extra = formals.match(args, kwargs)
            leading = [matched.pop(name) for name in formals.positional] if extra else []
            return _call_quietly(function, *leading, *extra, **matched)
        except MemoryError as error:
            raise RlikeError(f"{function.__name__}() ran out of memory. {error}".strip()) from None
        except RecursionError as error:
            raise RlikeError(_TOO_DEEP) from error

    return matching


def argument_hints(**hints: str) -> Callable[[Returned], Returned]:
    """Under `@r_function`: what to tell a user who passes one of these mistaken arguments."""

    def attach_hints(function: Any) -> Any:
        function.argument_hints = hints
        return function

    return attach_hints


def choose(value: object, choices: Iterable[str], argument: str) -> str:
    """R's `match.arg`: the choice that `value` is, or uniquely begins."""
    choices = list(choices)
    if isinstance(value, str):
        found = [value] if value in choices else [c for c in choices if c.startswith(value)]
        if len(found) == 1:
            return found[0]
    offered = ", ".join(f'"{choice}"' for choice in choices)
    raise RlikeError(f"'{argument}' should be one of {offered}, not {value!r}")
