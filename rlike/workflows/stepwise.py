"""`step` and `stepAIC`: stepwise selection by AIC, with R's trace."""

import copy
import math
from typing import Any, NamedTuple

import numpy as np

from rlike.errors import RlikeError
from rlike.formulas.algebra import Terms
from rlike.language.arguments import choose, r_function
from rlike.models.lm.linear import LinearFit
from rlike.models.lm.tables import anova_lines
from rlike.printing.files import say
from rlike.printing.numbers import format_number
from rlike.printing.rounding import round_number
from rlike.values.checks import one_integer, one_number
from rlike.values.frames import make_frame
from rlike.values.results import list_items
from rlike.workflows.step_path import StepPath
from rlike.workflows.term_changes import (
    addable,
    additions,
    change_columns,
    deletions,
    droppable,
    linear_fit,
    scope_terms,
)

_LEAST_GAIN = 1e-7


class _Search(NamedTuple):
    lower: Terms | None
    upper: Terms
    may_drop: bool
    may_add: bool
    scale: float
    k: float
    test: str
    is_traced: bool
    headers: dict[str, str]
    """Other names for the columns of the trace."""


class _Stage(NamedTuple):
    move: str
    residual_df: int
    residual_deviance: float
    criterion: float


@r_function
def step(
    object: Any,
    scope: Any = None,
    scale: float = 0,
    direction: str | None = None,
    trace: float = 1,
    *,
    steps: int = 1000,
    k: float = 2,
    test: str = "none",
) -> Any:
    """R's `step`: adds and drops single terms of an lm or glm fit while its AIC falls.

    Args:
        object: The fit to start from.
        scope: The largest model's formula, or `dict(lower=, upper=)`. Formulas may be fits.
        scale: The error variance, if it is known; lm then compares Mallows' Cp.
        direction: "both", "backward" or "forward". With no scope, the default is backward.
        trace: 0 prints nothing.
        steps: The most moves to make.
        k: The penalty for a parameter; `log(n)` gives BIC.
        test: A test to print beside each move, as for `drop1`.

    Returns the chosen fit, whose `anova` component lists the moves.

    >>> formula(step(lm("mpg ~ wt + hp + disp", data("mtcars")), trace=0))
    mpg ~ wt + hp
    """
    start = linear_fit(object, "step")
    return _chosen(start, _search(start, scope, scale, direction, trace, k, test, {}), steps)


@r_function
def stepAIC(
    object: Any,
    scope: Any = None,
    scale: float = 0,
    direction: str | None = None,
    trace: float = 1,
    *,
    steps: int = 1000,
    k: float = 2,
    test: str = "none",
) -> Any:
    """MASS's `stepAIC`: the search of `step`, with the same arguments and MASS's headings.

    >>> stepAIC(lm("mpg ~ wt + hp + disp", data("mtcars")), trace=0).anova["Step"]
    [1] ""       "- disp"
    """
    start = linear_fit(object, "stepAIC")
    headers = {"Pr(>F)": "Pr(F)", "Pr(>Chi)": "Pr(Chi)"}
    headers |= {} if "glm" in start.r_class else {"F value": "F Value"}
    search = _search(start, scope, scale, direction, trace, k, test, headers)
    if search.test in ("Chisq", "LRT") and search.may_drop and "glm" not in start.r_class:
        raise RlikeError(
            "MASS's chi-squared test for dropping a term of an lm fit ignores the error variance: "
            'use test="F", or step()'
        )
    fit = _chosen(start, search, steps)
    fit.anova["Df"] = fit.anova["Df"].abs()
    heading = ["Stepwise Model Path ", "Analysis of Deviance Table"]
    for title, model in (("Initial Model:", start), ("Final Model:", fit)):
        heading += ["", title, *model.blueprint.formula.printed()]
    fit.anova = StepPath(fit.anova, [*heading, "", ""])
    return fit


def _search(
    start: LinearFit,
    scope: Any,
    scale: Any,
    direction: Any,
    trace: Any,
    k: Any,
    test: Any,
    headers: dict[str, str],
) -> _Search:
    default = "backward" if scope is None else "both"
    way = choose(
        default if direction is None else direction, ("both", "backward", "forward"), "direction"
    )
    return _Search(
        *_bounds(start, scope),
        way != "forward",
        way != "backward",
        one_number(scale, "scale", 0),
        one_number(k, "k"),
        choose(test, ("none", "Chisq", "LRT", "F"), "test"),
        one_number(trace, "trace") > 0,
        headers,
    )


def _chosen(start: LinearFit, search: _Search, steps: Any) -> Any:
    fit: Any = copy.copy(start)
    fit.call = start.call.changed(formula=str(start.blueprint.formula))
    stages = [_stage(fit, "", search)]
    if not math.isfinite(criterion := stages[0].criterion):
        state = "not defined" if math.isnan(criterion) else f"{'-' * (criterion < 0)}infinity"
        raise RlikeError(f"AIC is {state} for this model, so 'step' cannot proceed")
    for _ in range(one_integer(steps, "steps", 0)):
        if (move := _best_move(fit, search)) is None:
            break
        fit = fit.refit(fit.blueprint.formula.updated(f"~ . {move}"))
        if fit.nobs() != start.nobs():
            raise RlikeError(
                "number of rows in use has changed: remove missing values first, with na_omit()"
            )
        if (stage := _stage(fit, move, search)).criterion >= stages[-1].criterion + _LEAST_GAIN:
            break
        stages.append(stage)
    # R names this component like the generic, which `anova(fit)` still finds on the class.
    fit.anova = _history(stages, "Cp" if search.scale and "glm" not in fit.r_class else "AIC")
    return fit


def _bounds(fit: LinearFit, scope: Any) -> tuple[Terms | None, Terms]:
    items = list_items(scope)
    given = {"upper": scope} if items is None else dict(items)
    if not given.keys() <= {"lower", "upper"}:
        raise RlikeError("'scope' is a formula, or dict(lower=, upper=)")
    lower, upper = (given.get(end) for end in ("lower", "upper"))
    return (
        None if lower is None else scope_terms(fit, lower),
        fit.model_terms if upper is None else scope_terms(fit, upper),
    )


def _stage(fit: Any, move: str, search: _Search) -> _Stage:
    criterion = float(fit.extractAIC(search.scale, search.k)[1])
    if search.is_traced and (move or math.isfinite(criterion)):
        shown = format_number(round_number(criterion, 2))
        heading = f"\nStep:  AIC={shown}" if move else f"Start:  AIC={shown}"
        say("\n".join([heading, *fit.blueprint.formula.printed(), ""]))
    return _Stage(move, fit.residual_df, fit.residual_deviance, criterion)


def _best_move(fit: LinearFit, search: _Search) -> str | None:
    """Such as `- x`; None where no move lowers the criterion."""
    terms, options = fit.model_terms, (search.scale, search.k, search.test)
    moves, tables = ["<none>"], []
    if search.may_drop and (labels := droppable(terms, search.lower)):
        tables.append(change_columns(fit, deletions(fit, labels), *options))
        moves += [f"- {label}" for label in labels]
        # A term that adds no column to the rank goes first, the last such one.
        if len(idle := np.flatnonzero(tables[0]["Df"] == 0)):
            return moves[idle[-1]]
    if search.may_add and (labels := addable(terms, search.upper)):
        tables.append(change_columns(fit, additions(fit, labels), *options))
        moves += [f"+ {label}" for label in labels]
    if not tables:
        return None
    columns = {
        name: np.concatenate([first, *(table[name][1:] for table in tables[1:])])
        for name, first in tables[0].items()
    }
    order = np.argsort(columns["Cp" if "Cp" in columns else "AIC"], kind="stable")
    order = order[columns["Df"][order] != 0]
    if search.is_traced:
        ranked = {search.headers.get(name, name): column[order] for name, column in columns.items()}
        say("\n".join(anova_lines(ranked, [moves[at] for at in order])))
    return moves[order[0]] if order[0] else None


def _history(stages: list[_Stage], criterion_name: str) -> Any:
    moves, left, deviances, criteria = map(list, zip(*stages))
    changes = {
        "Df": np.diff(left, prepend=np.nan),
        "Deviance": abs(np.diff(deviances, prepend=np.nan)),
    }
    totals = {"Resid. Df": left, "Resid. Dev": deviances, criterion_name: criteria}
    return make_frame({"Step": moves} | changes | totals)
