"""Log-likelihoods and information criteria, for any fit that has a `logLik` method."""

import math
from collections.abc import Callable
from typing import Any

from rlike.base.generics import dispatch, logLik
from rlike.errors import warn
from rlike.language.arguments import r_function
from rlike.language.calls import capture_call
from rlike.printing.numbers import DIGITS, format_number
from rlike.values.atomic import Atomic, make_unique
from rlike.values.checks import one_number
from rlike.values.frames import make_frame
from rlike.values.reading import read
from rlike.values.results import Result, also_a_method


def _keeping_class(operation: Callable[..., Any]) -> Callable[..., Any]:
    def method(self: "LogLik", *other: Any) -> Any:
        value = operation(self, *other)
        return value if value is NotImplemented else LogLik.of(value, self.df, self.nobs)

    return method


class LogLik(Result, float):
    """A number that prints with its degrees of freedom. As in R, arithmetic keeps them."""

    r_class = ("logLik",)
    attribute_names = ("nobs", "df")
    attributes_left_out = ("nall",)
    df: float
    nobs: int

    @classmethod
    def of(cls, value: float, df: float, nobs: int) -> "LogLik":
        made = cls(value)
        made.df, made.nobs = df, nobs
        return made

    def as_atomic(self) -> Atomic:
        return read(float(self))

    def printed(self, digits: int | None = None) -> list[str]:
        value = format_number(self, digits or DIGITS)
        return [f"'log Lik.' {value} (df={format_number(self.df)})"]

    __add__, __radd__ = _keeping_class(float.__add__), _keeping_class(float.__radd__)
    __sub__, __rsub__ = _keeping_class(float.__sub__), _keeping_class(float.__rsub__)
    __mul__, __rmul__ = _keeping_class(float.__mul__), _keeping_class(float.__rmul__)
    __truediv__, __neg__ = _keeping_class(float.__truediv__), _keeping_class(float.__neg__)


@also_a_method
@r_function
def AIC(*fits: Any, k: float = 2) -> Any:
    """R's `AIC` of one of `fits`, or a frame for several; `k` is the penalty for a parameter.

    >>> show(AIC(lm("dist ~ speed", data("cars"))))
    [1] 419.1569
    """
    penalty = one_number(k, "k")
    return _criterion("AIC", fits, lambda _: penalty)


@also_a_method
@r_function
def BIC(*fits: Any) -> Any:
    """R's `BIC` of one of `fits`, or a frame for several.

    >>> show(BIC(lm("dist ~ speed", data("cars"))))
    [1] 424.8929
    """
    return _criterion("BIC", fits, math.log)


def _criterion(name: str, fits: tuple[Any, ...], penalty: Callable[[int], float]) -> Any:
    likelihoods = [fit if isinstance(fit, LogLik) else logLik(fit) for fit in fits or [None]]
    values = [-2 * float(each) + penalty(each.nobs) * each.df for each in likelihoods]
    if len(values) == 1:
        return values[0]
    if len({each.nobs for each in likelihoods}) > 1:
        warn("models are not all fitted to the same number of observations")
    codes = [code or str(at + 1) for at, code in enumerate(capture_call(()).dots)]
    return make_frame({"df": [each.df for each in likelihoods], name: values}, make_unique(codes))


@r_function
def extractAIC(fit: Any, *args: Any, **options: Any) -> Any:
    """R's `extractAIC`: the degrees of freedom of `fit`, and the AIC that `step` compares.

    `k` is the penalty for a parameter. For lm, a known `scale` gives Mallows' Cp instead.

    >>> extractAIC(lm("dist ~ speed", data("cars")))
    [1]   2.000 275.263
    """
    return dispatch("extractAIC", fit, args, options)
