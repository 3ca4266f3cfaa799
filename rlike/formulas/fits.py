"""What all fits made from a formula share, and the functions that take a formula or a fit."""

from collections.abc import Callable
from typing import Any, NamedTuple

import pandas as pd

from rlike.base.generics import dispatch
from rlike.errors import RlikeError
from rlike.formulas.design import coding_of
from rlike.formulas.frame import Blueprint, ModelFrame, build_frame
from rlike.formulas.lookup import private_copy
from rlike.formulas.rewriting import Formula, FormulaTerms, as_formula, is_formula
from rlike.language.arguments import r_function
from rlike.language.calls import Call, capture_call
from rlike.language.scope import caller_variables
from rlike.values.atomic import text_array
from rlike.values.frames import is_frame
from rlike.values.results import Result, RList
from rlike.values.wrapping import make_vector

CODE_ARGUMENTS = ("formula", "subset", "weights", "offset")
"""Where a string is R code, which a `Call:` line prints without quotes."""


class Recipe(NamedTuple):
    """How to fit again: the public function, and private copies of its arguments."""

    function: Callable[..., Any]
    arguments: dict[str, Any]

    @classmethod
    def of(cls, function: Callable[..., Any], **arguments: Any) -> "Recipe":
        return cls(function, {name: private_copy(value, name) for name, value in arguments.items()})


class FormulaFit(Result):
    """A subclass sets these three; its recipe holds every argument but the formula."""

    call: Call
    blueprint: Blueprint
    recipe: Recipe

    @r_function
    def formula(self) -> Formula:
        return self.blueprint.formula

    @property
    def terms(self) -> FormulaTerms:
        return FormulaTerms(self.blueprint.formula)

    @property
    def xlevels(self) -> RList:
        terms, kinds = self.blueprint.terms, self.blueprint.prototypes
        return RList(
            (terms.variables[at].name, make_vector(text_array(kinds[at].levels)))
            for at in terms.used
            if kinds[at].kind == "factor"
        )

    def refit(self, formula: Formula | None = None, **changes: Any) -> Any:
        """The same call with another formula or other arguments; `Call:` shows the formula."""
        arguments = self.recipe.arguments | changes
        fit = self.recipe.function(
            self.blueprint.formula if formula is None else formula, **arguments
        )
        fit.call = self.call if formula is None else self.call.changed(formula=formula.text)
        return fit

    def frame_for(self, formula: Formula | None = None) -> ModelFrame:
        """The fit's model frame again, or that of another formula on the same data."""
        given = self.recipe.arguments
        names = ("data", "subset", "weights", "offset", "na_action")
        options = {name: given[name] for name in names if name in given}
        return build_frame(self.blueprint.formula if formula is None else formula, **options)

    @r_function
    def update(self, formula_: Any = None, **changes: Any) -> Any:
        return _updated(self, formula_, changes, capture_call(CODE_ARGUMENTS))


@r_function
def update(object: Any, formula_: Any = None, **changes: Any) -> Any:
    """R's `update`: fits `object` again with changes, or rewrites it if it is a formula.

    Args:
        object: A fit or a formula.
        formula_: The new formula, where a dot stands for what that side held.
        changes: Other arguments of the fit to replace; None removes one.

    >>> formula(update(lm("mpg ~ wt + hp", data("mtcars")), ". ~ . - hp + qsec"))
    mpg ~ wt + qsec
    """
    if is_formula(object) and not changes:
        return as_formula(object).updated(formula_)
    if not isinstance(object, FormulaFit):
        return dispatch("update", object, (formula_,), changes)
    return _updated(object, formula_, changes, capture_call(CODE_ARGUMENTS))


def _updated(fit: FormulaFit, change: Any, changes: dict[str, Any], call: Call) -> Any:
    codes = {
        name: None if value is None else call.arguments[name] for name, value in changes.items()
    }
    if "data" not in changes and (current := _current_data(fit)) is not None:
        changes = changes | {"data": current}
    if change is None and "data" in codes and fit.blueprint.dot_columns is not None:
        new = fit.refit(fit.blueprint.written, **changes)
        new.call = fit.call
    else:
        new = fit.refit(
            None if change is None else fit.blueprint.formula.updated(change), **changes
        )
    new.call = new.call.changed(**codes)
    return new


def _current_data(fit: FormulaFit) -> Any:
    """R evaluates the call again, so a column added to the frame since the fit is found."""
    name, kept = fit.call.arguments.get("data", ""), fit.recipe.arguments.get("data")
    value = next((space[name] for space in caller_variables() if name in space), None)
    comparable = isinstance(value, pd.DataFrame) and is_frame(kept)
    return value if comparable and set(kept.columns) <= set(value.columns) else None  # type: ignore[union-attr]


@r_function
def model_matrix(object: Any, data: Any = None, contrasts_arg: Any = None) -> Any:
    """R's `model.matrix`: the design of the formula or fit `object`, on the complete rows.

    Args:
        object: A formula, or an lm or glm fit.
        data: The frame that holds the variables.
        contrasts_arg: A dict from a factor's name to its contrasts.

    >>> ix(model_matrix("~ group", data("PlantGrowth")))[c(1, 30), :]
       (Intercept) grouptrt1 grouptrt2
    1            1         0         0
    30           1         0         1
    """
    if not is_formula(object):
        if contrasts_arg is not None:
            raise RlikeError("a fit keeps its own contrasts: give contrasts_arg with a formula")
        return dispatch("model_matrix", object, (data,), {})
    frame = build_frame(object, data, drop_levels=False)
    coding = coding_of(frame, contrasts_arg)
    return coding.labelled(coding.matrix(frame), frame.terms, frame.rows.names)


@r_function
def model_frame(
    formula: Any, data: Any = None, subset: Any = None, na_action: Any = "na.omit"
) -> Any:
    """R's `model.frame`: the variables of a `formula` or fit, on the rows that it uses.

    `data`, `subset` and `na_action` are as for `lm`. A matrix term is spread over columns.

    >>> show(model_frame("log(dist) ~ speed", data("cars"), subset=c(1, 3)))
      log(dist) speed
    1 0.6931472     4
    3 1.3862944     7
    """
    if isinstance(formula, FormulaFit):
        return formula.frame_for().as_frame()
    return build_frame(
        formula, data, subset=subset, na_action=na_action, drop_levels=False
    ).as_frame()
