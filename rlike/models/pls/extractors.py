"""The functions of pls that take a fit."""

from typing import Any

from rlike.errors import RlikeError
from rlike.language.arguments import choose, r_function
from rlike.models.pls.estimates import MvrVal
from rlike.models.pls.result import Mvr


def _checked(fit: Any) -> Mvr:
    if not isinstance(fit, Mvr):
        raise RlikeError(f"'object' must be a fit from pcr() or plsr(), not a {type(fit).__name__}")
    return fit


@r_function
def MSEP(
    object: Any,
    estimate: Any = None,
    newdata: Any = None,
    ncomp: Any = None,
    *,
    intercept: bool = True,
) -> MvrVal:
    """R's `MSEP`: the mean squared error of prediction, by number of components.

    Args:
        object: A fit from `pcr` or `plsr`.
        estimate: Any of "train", "CV", "adjCV" and "test", or "all". By default "test" if there
            is `newdata`; else "CV" and "adjCV" if the fit was validated; else "train".
        newdata: The test rows, with their response.
        ncomp: The numbers of components to report; by default, all.
        intercept: Whether the model with none comes first.

    >>> MSEP(plsr("rating ~ .", 2, data=data("attitude"), validation="LOO"))
           (Intercept)  1 comps  2 comps
    CV           153.3    71.22    59.53
    adjCV        153.3    71.02    59.10
    """
    return _checked(object).estimates("MSEP", estimate, newdata, ncomp, intercept)


@r_function
def RMSEP(
    object: Any,
    estimate: Any = None,
    newdata: Any = None,
    ncomp: Any = None,
    *,
    intercept: bool = True,
) -> MvrVal:
    """R's `RMSEP`: the square root of `MSEP`, whose arguments it takes.

    >>> RMSEP(plsr("rating ~ .", 2, data=data("attitude")), intercept=False)
    1 comps  2 comps
      7.504    6.264
    """
    return _checked(object).estimates("RMSEP", estimate, newdata, ncomp, intercept)


@r_function
def explvar(object: Any) -> Any:
    """R's `explvar`: the percentage of the predictors' variance in each component of `object`.

    >>> explvar(pcr("Volume ~ .", data=data("trees"), scale=True))
    Comp 1 Comp 2
    75.964 24.036
    """
    return _checked(object).explvar()


@r_function
def scores(object: Any) -> Any:
    """R's `scores`: each row's place along the components of the `pcr` or `plsr` fit `object`.

    >>> dim(scores(pcr("Volume ~ .", data=data("trees"))))
    [1] 31  2
    """
    return _checked(object).scores_with(explvar=object.explvar())


@r_function
def loadings(object: Any) -> Any:
    """R's `loadings`: each column's part in the components of the `pcr` or `plsr` fit `object`.

    >>> abs(ix(loadings(pcr("Volume ~ .", data=data("trees"), scale=True)))[:, 1])
        Girth    Height
    0.7071068 0.7071068
    """
    return _checked(object).loadings


@r_function
def validationplot(
    object: Any,
    val_type: str = "RMSEP",
    estimate: Any = None,
    newdata: Any = None,
    ncomp: Any = None,
    *,
    intercept: bool = True,
    **options: Any,
) -> None:
    """R's `validationplot`: draws `val_type`, "RMSEP", "MSEP" or "R2", by number of components.

    The other arguments are those of `MSEP`. `options` are graphical, and `legendpos` places a key.

    >>> validationplot(pcr("mpg ~ .", data=data("mtcars"), validation="LOO"), "MSEP")
    >>> current_axes().get_ylabel()
    'MSEP'
    """
    type = choose(val_type, ("RMSEP", "MSEP", "R2"), "val_type")
    _checked(object).estimates(type, estimate, newdata, ncomp, intercept).plot(**options)
