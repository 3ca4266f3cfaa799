"""`lm`: least squares from a formula."""

from typing import Any

import numpy as np

from rlike.errors import RlikeError, listing
from rlike.formulas.fits import CODE_ARGUMENTS, Recipe
from rlike.formulas.frame import ModelFrame, build_frame
from rlike.language.arguments import argument_hints, r_function
from rlike.language.calls import capture_call
from rlike.models.lm.result import LmFit
from rlike.numerics.least_squares import RANK_TOLERANCE
from rlike.values.checks import one_flag, one_number


@r_function
@argument_hints(family="A model with a family is fitted by glm().")
def lm(
    formula: Any,
    data: Any = None,
    subset: Any = None,
    weights: Any = None,
    na_action: Any = "na.omit",
    *,
    x: bool = False,
    y: bool = False,
    singular_ok: bool = True,
    contrasts: Any = None,
    offset: Any = None,
    tol: float = RANK_TOLERANCE,
) -> LmFit:
    """R's `lm`: fits a linear model by least squares.

    Args:
        formula: The model, as a string of R: `"y ~ x + log(z)"`.
        data: The frame in which the formula's names are looked up first.
        subset: The rows to use: positions from 1, a mask, or R code such as `"Year < 2005"`.
        weights: A weight for each row, as values or R code.
        na_action: What to do with incomplete rows: `na_omit`, `na_exclude` or `na_fail`.
        x, y: Whether to keep the design and the response as components.
        singular_ok: False refuses a design with aliased columns.
        contrasts: A dict from a factor's name to its contrasts.
        offset: A term whose coefficient is 1, as values or R code.
        tol: The share of a column's length under which it counts as aliased.

    >>> lm("dist ~ speed", data=data("cars")).coefficients
    (Intercept)       speed
     -17.579095    3.932409
    """
    rows = {"subset": subset, "weights": weights, "offset": offset, "na_action": na_action}
    frame = build_frame(formula, data, **rows)
    fit = LmFit(frame, numeric_response(frame), contrasts, one_number(tol, "tol", 0, 1))
    if not one_flag(singular_ok, "singular_ok") and fit.aliased_names:
        raise RlikeError(f"singular fit encountered: aliased are {listing(fit.aliased_names)}")
    fit.call = capture_call(CODE_ARGUMENTS)
    if one_flag(x, "x"):
        vars(fit)["x"] = fit.model_matrix()
    if one_flag(y, "y"):
        vars(fit)["y"] = fit.rows.vector(fit.response, pad=False)
    options = {"x": x, "y": y, "singular_ok": singular_ok, "contrasts": contrasts, "tol": tol}
    fit.recipe = Recipe.of(lm, data=data, **rows, **options)
    return fit


def numeric_response(frame: ModelFrame) -> np.ndarray:
    response, name = frame.response, frame.response_name
    if not response.is_numeric:
        raise RlikeError(
            f"the response '{name}' is {'a factor' if response.kind == 'factor' else 'text'}, not "
            "numbers. For two classes use glm(family=binomial), and for more, multinom() or lda()"
        )
    if response.values.ndim > 1:
        raise RlikeError(f"the response '{name}' has several columns: fit one model to each")
    return response.values.astype(float)
