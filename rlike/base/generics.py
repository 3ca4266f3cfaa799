"""R's generics. Each calls the method of its own name, or reads the component R would read."""

import functools
from collections.abc import Callable
from types import MethodType
from typing import Any

from rlike.errors import RlikeError
from rlike.language.arguments import Parameters, Returned, r_function
from rlike.language.spelling import python_spelling
from rlike.values.results import Result, also_a_method


def own_method(generic: str, value: Any) -> Callable[..., Any] | None:
    """`value.<generic>`, or `value.get_<generic>` where a component has taken that name."""
    if isinstance(value, Result):
        for name in (f"get_{generic}", generic):
            if callable(method := getattr(type(value), name, None)):
                return MethodType(method, value)
    return None


def r_generic(default: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """`r_function` for a helper that gives way to a `Result`'s method of the same name."""
    matching = r_function(default)

    @functools.wraps(default)
    def dispatching(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Returned:
        if args and (method := own_method(default.__name__, args[0])):
            return method(*args[1:], **kwargs)
        return matching(*args, **kwargs)

    return dispatching


def dispatch(
    generic: str, fit: Any, args: tuple[Any, ...], options: dict[str, Any], component: str = ""
) -> Any:
    """Calls the fit's own method, or else reads its `component`."""
    if method := own_method(generic, fit):
        return method(*args, **options)
    if isinstance(fit, Result) and component in fit.names():
        if args or options:
            raise RlikeError(f"{generic}() takes no other argument for a {fit.r_class[0]}")
        kept = getattr(fit, python_spelling(component))
        return kept.copy() if hasattr(type(kept), "copy") else kept
    kind = fit.r_class[0] if isinstance(fit, Result) else type(fit).__name__
    raise RlikeError(f"{generic}() has no meaning for a {kind}")


@also_a_method
@r_function
def summary(object: Any, *args: Any, **options: Any) -> Any:
    """R's `summary` of `object`: a fit, vector, factor, matrix, table, list or frame.

    A fit's method has its own arguments. Other values take `maxsum`, the most levels of a factor to
    count; `digits`; and `quantile_type`, as `type` in `quantile`.

    >>> summary(data("cars").dist)
       Min. 1st Qu.  Median    Mean 3rd Qu.    Max.
       2.00   26.00   36.00   42.98   56.00  120.00
    """
    if method := own_method("summary", object):
        return method(*args, **options)
    from rlike.base import summaries

    return summaries.summary(object, *args, **options)


@also_a_method
@r_function
def predict(object: Any, *args: Any, **options: Any) -> Any:
    """R's `predict` from the fit `object`. The other arguments are those of its method.

    >>> predict(lm("dist ~ speed", data("cars")), data_frame(speed=c(10, 20)))
           1        2
    21.74499 61.06908
    """
    return dispatch("predict", object, args, options)


@also_a_method
@r_function
def coef(object: Any, *args: Any, **options: Any) -> Any:
    """R's `coef` and `coefficients`: those of the fit `object`, or the table of its summary.

    >>> coef(lm("dist ~ speed", data("cars")))
    (Intercept)       speed
     -17.579095    3.932409
    """
    return dispatch("coef", object, args, options, "coefficients")


@also_a_method
@r_function
def fitted(object: Any, *args: Any, **options: Any) -> Any:
    """R's `fitted` and `fitted.values`: what the fit `object` predicts for its own rows.

    >>> ix(fitted(lm("dist ~ speed", data("cars"))))[3]
           3
    9.947766
    """
    return dispatch("fitted", object, args, options, "fitted.values")


@also_a_method
@r_function
def residuals(object: Any, *args: Any, **options: Any) -> Any:
    """R's `residuals` and `resid` of the fit `object`; lm and glm fits also take `type`.

    >>> ix(residuals(lm("dist ~ speed", data("cars"))))[1]
          1
    3.84946
    """
    return dispatch("residuals", object, args, options, "residuals")


@also_a_method
@r_function
def deviance(object: Any, *args: Any, **options: Any) -> Any:
    """R's `deviance` of the fit `object`; for lm, the residual sum of squares.

    >>> show(deviance(lm("dist ~ speed", data("cars"))))
    [1] 11353.52
    """
    return dispatch("deviance", object, args, options, "deviance")


@r_function
def df_residual(object: Any) -> Any:
    """R's `df.residual`: the residual degrees of freedom of the fit `object`.

    >>> df_residual(lm("dist ~ speed", data("cars")))
    48
    """
    return dispatch("df_residual", object, (), {}, "df.residual")


@r_function
def nobs(object: Any) -> Any:
    """R's `nobs`: how many observations count in the fit `object`.

    >>> nobs(lm("Ozone ~ Wind", data("airquality")))
    116
    """
    return dispatch("nobs", object, (), {})


@r_function
def sigma(object: Any) -> Any:
    """R's `sigma`: the residual standard deviation of the fit `object`.

    >>> show(sigma(lm("dist ~ speed", data("cars"))))
    [1] 15.37959
    """
    return dispatch("sigma", object, (), {})


@r_function
def weights(object: Any, *args: Any, **options: Any) -> Any:
    """R's `weights`: the weights of the fit `object`, or None if it had none.

    >>> ix(weights(lm("dist ~ speed", data("cars"), weights="speed")))[1:3]
    [1] 4 4 7
    """
    return dispatch("weights", object, args, options, "weights")


@r_function
def vcov(object: Any, *args: Any, **options: Any) -> Any:
    """R's `vcov`: the covariance matrix of the coefficients of the fit `object`.

    >>> vcov(lm("dist ~ speed", data("cars")))
                (Intercept)      speed
    (Intercept)   45.676514 -2.6588234
    speed         -2.658823  0.1726509
    """
    return dispatch("vcov", object, args, options)


@r_function
def confint(object: Any, *args: Any, **options: Any) -> Any:
    """R's `confint`: intervals at `level` for the coefficients `parm` of the fit `object`.

    >>> confint(lm("dist ~ speed", data("cars")), "speed")
             2.5 %   97.5 %
    speed 3.096964 4.767853
    """
    return dispatch("confint", object, args, options)


@r_function
def anova(object: Any, *args: Any, **options: Any) -> Any:
    """R's `anova`: tests of the terms of the fit `object` in turn, or of several nested fits.

    >>> show(ix(anova(lm("dist ~ speed", data("cars"))))["speed", "F value"])
    [1] 89.56711
    """
    return dispatch("anova", object, args, options)


@r_function
def logLik(object: Any) -> Any:
    """R's `logLik`: the log-likelihood of the fit `object`, with its degrees of freedom.

    >>> logLik(lm("dist ~ speed", data("cars")))
    'log Lik.' -206.5784 (df=3)
    """
    return dispatch("logLik", object, (), {})


coefficients = coef
fitted_values = fitted
resid = residuals
