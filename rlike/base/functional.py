"""Small tools for writing functions of one's own."""

from collections.abc import Callable
from typing import Any

from rlike.base.inputs import callable_of, texts_of
from rlike.language.arguments import choose, r_function
from rlike.values.indexing import ix


@r_function
def identity(x: Any) -> Any:
    """R's `identity`: `x` itself.

    >>> identity(2)
    2
    """
    return x


@r_function
def Negate(f: Any) -> Callable[..., Any]:
    """R's `Negate`: the function that says the opposite of the test `f`.

    >>> Negate(is_na)(c(1, NA))
    [1]  TRUE FALSE
    """
    test = callable_of(f, "f")
    return lambda *args, **options: ~ix(test(*args, **options))


@r_function
def match_arg(arg: Any, choices: Any) -> str:
    """R's `match.arg`: the one of `choices` that `arg` is or begins; for all of them, the first.

    >>> match_arg("med", c("mean", "median"))
    'median'
    """
    given, offered = texts_of(arg, "arg"), texts_of(choices, "choices")
    if offered and given in (offered, []):
        return offered[0]
    return choose(given[0] if len(given) == 1 else given, map(str, offered), "arg")
