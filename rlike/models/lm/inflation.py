"""`vif`: variance inflation factors."""

from typing import Any

import numpy as np

from rlike.errors import RlikeError, listing, warn
from rlike.language.arguments import r_function
from rlike.models.lm.linear import LinearFit
from rlike.values.wrapping import make_matrix, make_vector


@r_function
def vif(mod: Any) -> Any:
    """car's `vif`: how much collinearity inflates the variance of each term of the fit `mod`.

    If a term has several columns, the result is the table of Fox and Monette's generalised factors.

    >>> vif(lm("mpg ~ wt + hp", data("mtcars")))
          wt       hp
    1.766625 1.766625
    """
    if not isinstance(mod, LinearFit):
        raise RlikeError(f"vif() takes an lm or glm fit, not a {type(mod).__name__}")
    if mod.aliased_names:
        raise RlikeError(
            f"there are aliased coefficients in the model: {listing(mod.aliased_names)}"
        )
    labels = mod.model_terms.labels
    if not mod.model_terms.has_intercept:
        warn("No intercept: vifs may not be sensible.")
    if len(labels) < 2:
        raise RlikeError("model contains fewer than 2 terms")
    factors, counts = inflation_factors(mod)
    if (counts == 1).all():
        return make_vector(factors, labels)
    table = np.column_stack([factors, counts, factors ** (0.5 / np.maximum(counts, 1))])
    return make_matrix(table, labels, ["GVIF", "Df", "GVIF^(1/(2*Df))"])


def inflation_factors(fit: LinearFit) -> tuple[np.ndarray, np.ndarray]:
    """Each term's generalised factor, and its number of columns."""
    labels, first = fit.model_terms.labels, int(fit.model_terms.has_intercept)
    assign, triangle = np.array(fit.coding.assign[first:]), fit.solution.triangle[first:, first:]
    covariance, precision = fit.solution.unscaled_covariance[first:, first:], triangle.T @ triangle
    blocks = [np.ix_(assign == number, assign == number) for number in range(1, len(labels) + 1)]
    factors = np.array([np.linalg.det(covariance[block] @ precision[block]) for block in blocks])
    counts = np.bincount(assign, minlength=len(labels) + 1)[1:]
    return factors, counts
