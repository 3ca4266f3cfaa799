"""`lda` and `qda`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.errors import RlikeError, listing
from rlike.formulas.fits import Recipe
from rlike.language.arguments import choose, r_function
from rlike.language.calls import capture_call
from rlike.models.discriminant import posteriors, solver
from rlike.models.discriminant.inputs import Training, training_of
from rlike.models.discriminant.result import Discriminant, Lda, Qda, verdicts
from rlike.numerics.threads import one_blas_thread
from rlike.values.checks import one_flag, one_number
from rlike.values.results import RList

_CODE_ARGUMENTS = ("x", "formula", "subset")


@r_function
def lda(
    x: Any = None,
    grouping: Any = None,
    prior: Any = None,
    tol: float = 1e-4,
    method: str = "moment",
    CV: bool = False,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> Any:
    """R's `MASS::lda`: classes as normal distributions that share one covariance matrix.

    Args:
        x: A numeric matrix or frame; or a formula, in which case the second argument is `data`.
        grouping: The class of each row of `x`.
        prior: The probability of each level, in order or by name; by default its share of the rows.
        tol: A variable whose standard deviation within groups is under this is refused, and such a
            combination of standardised variables is left out.
        method: "moment" for the unbiased covariance, or "mle".
        CV: True gives, in place of a fit, each row's `class_` and `posterior` from the other rows.
        formula, data, subset, na_action: As for `lm`. `subset` also serves a matrix.

    >>> coef(lda("Species ~ Petal.Length + Petal.Width", data("iris")))
                      LD1       LD2
    Petal.Length 1.544371 -2.161222
    Petal.Width  2.402394  5.042599
    """
    given = dict(locals())
    tolerance, is_unbiased = one_number(tol, "tol", 1e-100), _is_unbiased(method)
    training = training_of(capture_call(_CODE_ARGUMENTS, as_written=True), given)
    sample, shares = training.sample, training.prior(prior)
    leaves_out = one_flag(CV, "CV")
    total, count = len(sample.homes), len(sample.counts)
    means, freedom = solver.means_of(sample, not leaves_out), total - count * is_unbiased
    names, residuals = training.matrix.column_names, solver.residuals_of(sample, means)
    with one_blas_thread:
        whitener = solver.pooled_whitener(residuals, freedom, tolerance, names)
        if leaves_out:
            densities = posteriors.linear_left_out(sample, residuals, means, whitener, freedom)
            return _left_out(training, densities, shares)
        weight = total / (count - is_unbiased)
        axes, ratios = solver.discriminants(means, shares, whitener, weight, tolerance)
    return _repeatable(Lda(training, shares, means, axes, ratios), lda, given)


@r_function
def qda(
    x: Any = None,
    grouping: Any = None,
    prior: Any = None,
    method: str = "moment",
    CV: bool = False,
    *,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> Any:
    """R's `MASS::qda`: classes as normal distributions, each with its own covariance matrix.

    The arguments are those of `lda`. Every class needs more rows than there are variables.

    >>> iris = data("iris")
    >>> show(mean(qda("Species ~ .", iris, CV=True).class_ == iris.Species))
    [1] 0.9733333
    """
    given = dict(locals())
    is_unbiased, leaves_out = _is_unbiased(method), one_flag(CV, "CV")
    training = training_of(capture_call(_CODE_ARGUMENTS, as_written=True), given)
    sample, shares = training.sample, training.prior(prior)
    _check_group_sizes(training)
    groups, freedoms = sample.groups(), sample.counts - is_unbiased
    means = solver.means_of(sample, not leaves_out, groups)
    with one_blas_thread:
        roots = solver.group_triangles(
            groups, means, freedoms, training.group_names, training.matrix.column_names
        )
        log_volumes = 2 * np.log(np.abs(roots.diagonal(0, 1, 2))).sum(axis=1)
        fit = Qda(training, shares, means, np.linalg.inv(roots), log_volumes, freedoms)
        if leaves_out:
            return _left_out(training, fit.log_densities(sample.x, "looCV"), shares)
    return _repeatable(fit, qda, given)


def _is_unbiased(method: Any) -> bool:
    return choose(method, ("moment", "mle"), "method") == "moment"


def _check_group_sizes(training: Training) -> None:
    width, counts = training.sample.x.shape[1], training.sample.counts.tolist()
    if small := [f"{name} has {n}" for name, n in zip(training.group_names, counts) if n <= width]:
        raise RlikeError(
            f"some group is too small for 'qda': each needs {width + 1} rows, "
            f"but {listing(small)}. Use fewer variables, or lda()"
        )


def _left_out(training: Training, log_densities: np.ndarray, prior: np.ndarray) -> RList:
    return RList(
        [*verdicts(training, training.matrix, log_densities, prior), ("call", training.call)]
    )


def _repeatable(fit: Discriminant, function: Callable[..., Any], given: dict[str, Any]) -> Any:
    """A fit by formula keeps its arguments for `update`."""
    fit.call = fit.training.call
    if fit.training.source is not None:
        kept = {name: given[name] for name in fit.call.arguments if name != "formula"}
        fit.blueprint, fit.recipe = fit.training.source.blueprint, Recipe.of(function, **kept)
    return fit
