"""`glm`: generalised linear models from a formula."""

from typing import Any

from rlike.errors import RlikeError, listing
from rlike.formulas.fits import CODE_ARGUMENTS, Recipe
from rlike.formulas.frame import build_frame
from rlike.language.arguments import r_function
from rlike.language.calls import capture_call
from rlike.models.glm.families import as_family, gaussian
from rlike.models.glm.result import GlmFit
from rlike.models.glm.solver import Control
from rlike.values.checks import one_flag, one_integer, one_number
from rlike.values.results import RList, list_items


@r_function
def glm(
    formula: Any,
    family: Any = gaussian,
    data: Any = None,
    weights: Any = None,
    subset: Any = None,
    na_action: Any = "na.omit",
    start: Any = None,
    *,
    offset: Any = None,
    control: Any = None,
    singular_ok: bool = True,
    contrasts: Any = None,
    epsilon: float | None = None,
    maxit: int | None = None,
    trace: bool | None = None,
) -> GlmFit:
    """R's `glm`: fits a generalised linear model.

    Args:
        formula: The model, as a string of R. A binomial response is 0 and 1, a logical, a factor
            whose second level is the success, a proportion, or `cbind(successes, failures)`.
        family: Such as `binomial`, `"binomial"` or `binomial("probit")`.
        data, weights, subset, na_action, offset, singular_ok, contrasts: As for `lm`.
        start: Coefficients to start from.
        control: What `glm_control` returns, or a dict of its arguments.
        epsilon, maxit, trace: The same settings, given one by one.

    >>> coef(glm("am ~ wt", family=binomial, data=data("mtcars")))
    (Intercept)          wt
       12.04037    -4.02397
    """
    chosen = as_family(family)
    direct = {"epsilon": epsilon, "maxit": maxit, "trace": trace}
    settings = _control(control, direct)
    rows = {"subset": subset, "weights": weights, "offset": offset, "na_action": na_action}
    fit = GlmFit(build_frame(formula, data, **rows), chosen, contrasts, settings, start)
    if not one_flag(singular_ok, "singular_ok") and fit.aliased_names:
        raise RlikeError(f"singular fit encountered: aliased are {listing(fit.aliased_names)}")
    fit.call = capture_call(CODE_ARGUMENTS)
    options = {
        "start": start,
        "control": control,
        "singular_ok": singular_ok,
        "contrasts": contrasts,
    }
    fit.recipe = Recipe.of(glm, family=chosen, data=data, **rows, **options, **direct)
    return fit


def _control(control: Any, direct: dict[str, Any]) -> Control:
    items = [] if control is None else list_items(control)
    if items is None:
        raise RlikeError("'control' must come from glm_control(), or be a dict of its arguments")
    given = dict(items) | {name: value for name, value in direct.items() if value is not None}
    return Control(*glm_control(**given)) if given else Control()


@r_function
def glm_control(epsilon: float = 1e-8, maxit: int = 25, trace: bool = False) -> RList:
    """R's `glm.control`: when the iteration of `glm` stops.

    Args:
        epsilon: The relative change in deviance that counts as convergence.
        maxit: The most iterations.
        trace: Whether to print the deviance after each.

    >>> glm_control(maxit=50).maxit
    50
    """
    limits = one_number(epsilon, "epsilon", 1e-300), one_integer(maxit, "maxit", 1)
    return RList(zip(Control._fields, (*limits, one_flag(trace, "trace"))))
