"""`glmnet`: R's signature, over the checks and the solver."""

import math
from typing import Any

from rlike.language.arguments import r_function
from rlike.language.calls import capture_call
from rlike.models.glmnet.inputs import read_problem
from rlike.models.glmnet.result import Glmnet, fitted_path


@r_function
def glmnet(
    x: Any,
    y: Any,
    family: str = "gaussian",
    weights: Any = None,
    offset: Any = None,
    alpha: float = 1,
    nlambda: int = 100,
    lambda_min_ratio: float | None = None,
    lambda_: Any = None,
    standardize: bool = True,
    intercept: bool = True,
    thresh: float = 1e-7,
    dfmax: int | None = None,
    pmax: int | None = None,
    exclude: Any = None,
    penalty_factor: Any = None,
    lower_limits: Any = -math.inf,
    upper_limits: Any = math.inf,
    maxit: int = 100_000,
    type_gaussian: str | None = None,
    type_logistic: str = "Newton",
    *,
    type_multinomial: str = "ungrouped",
    relax: bool = False,
) -> Glmnet:
    """R's `glmnet`: lasso, ridge or elastic-net coefficients along a path of penalties.

    Args:
        x: A numeric matrix or frame with two columns or more; `model_matrix` codes factors.
        y: Numbers; for binomial and multinomial fits, classes or a matrix of their counts.
        family: "gaussian", "binomial", "poisson" or "multinomial".
        weights: One for each row.
        offset: Added to the linear predictor; for multinomial fits, a column for each class.
        alpha: 1 is the lasso, 0 is ridge, and what lies between mixes the two.
        nlambda: The most points of an automatic path, which ends once the fit stops improving.
        lambda_min_ratio: Its last lambda over its first: 1e-4, or 0.01 with more columns than rows.
        lambda_: The penalties to fit, in place of an automatic path.
        standardize: Whether the penalty sees columns of unit variance.
        intercept: Whether the model has one.
        thresh: The descent stops once no update gains this share of the null deviance.
        dfmax: The path ends once more coefficients than this are non-zero.
        pmax: It ends with a warning once more than this have ever been non-zero.
        exclude: The numbers of columns to leave out.
        penalty_factor: A multiplier of the penalty for each column; 0 keeps it in every model.
        lower_limits, upper_limits: Bounds on the coefficients: one number, or one for each column.
        maxit: The most sweeps over the whole path.
        type_gaussian: "covariance", the default under 500 columns, or "naive".
        type_logistic: "Newton", or "modified.Newton" for an upper bound on the curvature.
        type_multinomial, relax: Only R's defaults are implemented.

    >>> mtcars = data("mtcars")
    >>> coef(glmnet(mtcars[["mpg", "wt", "drat", "qsec"]], mtcars.hp), s=3.53)
    5 x 1 sparse Matrix of class "dgCMatrix"
                        s1
    (Intercept) 480.761125
    mpg          -3.036337
    wt           20.222451
    drat          .
    qsec        -18.944318
    """
    sample, settings, labels = read_problem(locals())
    return Glmnet(fitted_path(sample, settings), sample, settings, labels, capture_call(()))
