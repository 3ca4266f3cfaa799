"""The generics that diagnose an lm or glm fit."""

from typing import Any

from rlike.base.generics import dispatch
from rlike.language.arguments import r_function


@r_function
def hatvalues(model: Any) -> Any:
    """R's `hatvalues` of the fit `model`: the leverage of each row.

    >>> show(float(ix(hatvalues(lm("dist ~ speed", data("cars"))))[1]))
    [1] 0.1148613
    """
    return dispatch("hatvalues", model, (), {})


@r_function
def rstandard(model: Any, type: str | None = None) -> Any:
    """R's `rstandard` of the fit `model`: residuals over their standard errors.

    `type` may be "predictive" for lm, and "pearson" for glm.

    >>> show(float(ix(rstandard(lm("dist ~ speed", data("cars"))))[1]))
    [1] 0.2660415
    """
    return dispatch("rstandard", model, (type,), {})


@r_function
def rstudent(model: Any) -> Any:
    """R's `rstudent` of the fit `model`: as `rstandard`, but each row is left out of its sigma.

    >>> show(float(ix(rstudent(lm("dist ~ speed", data("cars"))))[1]))
    [1] 0.26345
    """
    return dispatch("rstudent", model, (), {})


@r_function
def cooks_distance(model: Any) -> Any:
    """R's `cooks.distance` of the fit `model`: how far each row moves all the fitted values.

    >>> show(float(ix(cooks_distance(lm("dist ~ speed", data("cars"))))[1]))
    [1] 0.004592312
    """
    return dispatch("cooks_distance", model, (), {})


@r_function
def dffits(model: Any) -> Any:
    """R's `dffits` of the fit `model`: how far each row moves its own fitted value.

    >>> show(float(ix(dffits(lm("dist ~ speed", data("cars"))))[1]))
    [1] 0.09490289
    """
    return dispatch("dffits", model, (), {})


@r_function
def covratio(model: Any) -> Any:
    """R's `covratio` of the fit `model`: how each row changes the volume of the covariance.

    >>> show(float(ix(covratio(lm("dist ~ speed", data("cars"))))[1]))
    [1] 1.174881
    """
    return dispatch("covratio", model, (), {})


@r_function
def dfbeta(model: Any) -> Any:
    """R's `dfbeta` of the fit `model`: how far each row moves each coefficient.

    >>> show(float(ix(dfbeta(lm("dist ~ speed", data("cars"))))[1, 1]))
    [1] 0.6442855
    """
    return dispatch("dfbeta", model, (), {})


@r_function
def dfbetas(model: Any) -> Any:
    """R's `dfbetas` of the fit `model`: `dfbeta` in standard errors.

    >>> show(float(ix(dfbetas(lm("dist ~ speed", data("cars"))))[1, 1]))
    [1] 0.09440188
    """
    return dispatch("dfbetas", model, (), {})


@r_function
def confint_default(object: Any, *args: Any, **options: Any) -> Any:
    """R's `confint.default`: Wald intervals at `level` for the coefficients `parm` of `object`.

    >>> confint_default(glm("am ~ wt", binomial, data("mtcars")), "wt")
           2.5 %    97.5 %
    wt -6.839293 -1.208647
    """
    return dispatch("confint_default", object, args, options)


@r_function
def influence(model: Any) -> Any:
    """R's `influence`: the leverages of the fit `model`, and what leaving out each row changes.

    >>> names(influence(lm("dist ~ speed", data("cars"))))
    [1] "hat"          "coefficients" "sigma"        "wt.res"
    """
    return dispatch("influence", model, (), {})
