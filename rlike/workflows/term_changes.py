"""`drop1` and `add1`: what each single term would change in an lm or glm fit."""

from typing import Any, NamedTuple

import numpy as np

from rlike.base.inputs import known_texts
from rlike.errors import RlikeError, listing, warn
from rlike.formulas.algebra import Terms, terms_of
from rlike.formulas.design import coding_of
from rlike.formulas.rewriting import is_formula
from rlike.language.arguments import choose, r_function
from rlike.language.parser import parse_expression
from rlike.models.glm.result import GlmFit
from rlike.models.lm.linear import LinearFit
from rlike.models.lm.result import misfit
from rlike.models.lm.tables import AnovaTable
from rlike.printing.numbers import format_number
from rlike.printing.undefined import marked_undefined
from rlike.values.checks import one_number


class Changes(NamedTuple):
    """The fit as it is, then one row for each term."""

    labels: list[str]
    deviances: np.ndarray
    ranks: np.ndarray
    row_count: int
    adding: bool

    @property
    def dfs(self) -> np.ndarray:
        return np.append(np.nan, abs(self.ranks[1:] - self.ranks[0]))

    def gains(self, values: np.ndarray) -> np.ndarray:
        """By how much the larger model of each pair has the smaller value."""
        return np.append(np.nan, (values[1:] - values[0]) * (-1 if self.adding else 1))


def linear_fit(value: Any, caller: str) -> LinearFit:
    if not isinstance(value, LinearFit):
        raise RlikeError(f"{caller}() takes an lm or glm fit, not a {type(value).__name__}")
    return value


def scope_terms(fit: LinearFit, scope: Any) -> Terms:
    return terms_of(fit.blueprint.formula.updated(scope).node)


def droppable(terms: Terms, lower: Terms | None = None) -> list[str]:
    """The terms that lie inside no other, and are not in the `lower` model."""
    fixed = set(lower.code_sets) if lower else set()
    if not fixed <= set(terms.code_sets):
        raise RlikeError("the lower scope has a term that is not included in the model")
    joint = [term for term in terms.code_sets if len(term) > 1]
    return [
        label
        for label, term in zip(terms.labels, terms.code_sets)
        if term not in fixed and not any(term < other for other in joint)
    ]


def addable(terms: Terms, upper: Terms) -> list[str]:
    """The terms of `upper` that the model lacks, though it lacks none of their margins."""
    present = set(terms.code_sets)
    if not present <= set(upper.code_sets):
        raise RlikeError("the upper scope lacks a term that is included in the model")
    absent = {label: t for label, t in zip(upper.labels, upper.code_sets) if t not in present}
    return [
        label
        for label, term in absent.items()
        if len(term) == 1 or not any(other < term for other in absent.values())
    ]


def deletions(fit: LinearFit, labels: list[str]) -> Changes:
    known, assign = fit.model_terms.labels, np.array(fit.coding.assign)
    if unknown := [label for label in labels if label not in known]:
        raise RlikeError(f"scope is not a subset of term labels: {listing(unknown)}")
    groups = [(assign == known.index(label) + 1).nonzero()[0] for label in labels]
    fits = [(fit.residual_deviance, fit.solution.rank), *fit.deviances_without(groups)]
    deviances, ranks = np.array(fits).T
    return Changes(labels, deviances, ranks, len(fit.response), adding=False)


def _one_term(label: str) -> frozenset[str]:
    found = terms_of(parse_expression(f"~ {label}")).code_sets
    if len(found) != 1:
        raise RlikeError(f"each label in 'scope' must be one term, which '{label}' is not")
    return found[0]


def additions(fit: LinearFit, labels: list[str]) -> Changes:
    """As in R, every candidate is coded as in the model that holds them all, on its rows."""
    if not labels:
        raise RlikeError("no terms in scope for adding to object")
    frame = fit.frame_for(fit.blueprint.formula.updated(f"~ . + {' + '.join(labels)}"))
    if frame.row_count < len(fit.response):
        warn(f"using the {frame.row_count}/{len(fit.response)} rows from a combined fit")
    coding = coding_of(frame, fit.recipe.arguments["contrasts"])
    numbers = {term: number for number, term in enumerate(frame.terms.code_sets, start=1)}
    assign = np.array(coding.assign)
    present = np.isin(assign, [0, *(numbers[term] for term in fit.model_terms.code_sets)])
    wanted = [numbers[_one_term(label)] for label in labels]
    column_sets = [np.flatnonzero(present | (assign == number)) for number in (0, *wanted)]
    deviances, ranks = np.array(fit.submodel_deviances(frame, coding.matrix(frame), column_sets)).T
    return Changes(labels, deviances, ranks, frame.row_count, adding=True)


def change_columns(
    fit: LinearFit, changes: Changes, scale: float, k: float, test: str
) -> dict[str, np.ndarray]:
    from scipy.special import chdtrc

    deviances, count = changes.deviances, changes.row_count
    if isinstance(fit, GlmFit):
        gaussian = fit.family.family == "gaussian"
        misfits = (
            misfit(deviances, count, scale) if gaussian else deviances / (scale or fit.dispersion)
        )
        criteria = misfits + k * changes.ranks
        criteria += fit.extractAIC(k=k)[1] - criteria[0]
        columns = {"Df": changes.dfs, "Deviance": deviances}
        columns |= {} if np.isnan(criteria).all() else {"AIC": criteria}
    else:
        misfits = misfit(deviances, count, scale)
        columns = {"Df": changes.dfs, "Sum of Sq": changes.gains(deviances), "RSS": deviances}
        columns["Cp" if scale else "AIC"] = misfits + k * changes.ranks
    if test == "F":
        return columns | _f_tests(fit, changes)
    if test != "none":
        statistics = np.maximum(changes.gains(misfits), 0)
        if isinstance(fit, GlmFit):
            columns["LRT" if (scale or fit.dispersion) == 1 else "scaled dev."] = statistics
        columns["Pr(>Chi)"] = chdtrc(changes.dfs, np.where(changes.dfs > 0, statistics, np.nan))
    return columns


def _f_tests(fit: LinearFit, changes: Changes) -> dict[str, np.ndarray]:
    from scipy.special import fdtrc

    if isinstance(fit, GlmFit) and fit.family.has_unit_dispersion:
        mark = "" if changes.adding else "'"
        warn(f"F test assumes {mark}quasi{fit.family.family}{mark} family")
    larger = changes.deviances if changes.adding else changes.deviances[0]
    left = fit.residual_df - changes.dfs * changes.adding
    with np.errstate(all="ignore"):
        ratios = np.maximum(changes.gains(changes.deviances), 0) / changes.dfs / (larger / left)
    tests = marked_undefined(np.array([ratios, fdtrc(changes.dfs, left, ratios)]))
    return dict(zip(("F value", "Pr(>F)"), np.where(changes.dfs > 0, tests, np.nan)))


def _table(fit: LinearFit, changes: Changes, scale: Any, test: Any, k: Any) -> AnovaTable:
    kind = choose(test, ("none", "Chisq", "LRT", "F"), "test")
    known = one_number(scale, "scale", 0)
    columns = change_columns(fit, changes, known, one_number(k, "k"), kind)
    title = "Single term additions" if changes.adding else "Single term deletions"
    heading = [title, "", "Model:", *fit.blueprint.formula.printed()]
    heading += ["", f"scale:  {format_number(known)} ", ""] if known else []
    return AnovaTable(columns, ["<none>", *changes.labels], heading)


def _is_formula(scope: Any) -> bool:
    return is_formula(scope) and "~" in str(scope)


@r_function
def drop1(
    object: Any, scope: Any = None, scale: float = 0, test: str = "none", k: float = 2
) -> AnovaTable:
    """R's `drop1`: the lm or glm fit `object` without each term in turn.

    Args:
        object: The fit.
        scope: A formula or labels of the terms to drop; by default those inside no other.
        scale: The error variance, if it is known; lm then reports Mallows' Cp.
        test: "none", "F", or "Chisq" (also called "LRT").
        k: The penalty for a parameter.

    >>> drop1(lm("mpg ~ wt + hp", data("mtcars")))["AIC"]
    [1] 63.84027 88.42656 73.21736
    """
    fit = linear_fit(object, "drop1")
    if scope is None:
        labels = droppable(fit.model_terms)
    elif _is_formula(scope):
        labels = list(scope_terms(fit, scope).labels)
    else:
        labels = known_texts(scope, "scope")
    return _table(fit, deletions(fit, labels), scale, test, k)


@r_function
def add1(object: Any, scope: Any, scale: float = 0, test: str = "none", k: float = 2) -> AnovaTable:
    """R's `add1`: the lm or glm fit `object` with each term of `scope` in turn.

    `scope` is the largest model's formula, or labels. `scale`, `test` and `k` are as for `drop1`.

    >>> add1(lm("mpg ~ wt", data("mtcars")), "~ . + hp")["AIC"]
    [1] 73.21736 63.84027
    """
    fit = linear_fit(object, "add1")
    if _is_formula(scope):
        labels = addable(fit.model_terms, scope_terms(fit, scope))
    else:
        labels = known_texts(scope, "scope")
    return _table(fit, additions(fit, labels), scale, test, k)
