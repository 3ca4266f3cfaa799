"""`tree` and `tree_control`."""

from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.formulas.fits import CODE_ARGUMENTS, Recipe
from rlike.formulas.frame import ModelFrame, build_frame
from rlike.formulas.predictors import Predictors, frame_predictors
from rlike.language.arguments import choose, r_function
from rlike.language.calls import capture_call
from rlike.models.tree.records import Rules, Task
from rlike.models.tree.result import TreeFit
from rlike.models.tree.solver import MOST_LEVELS, grow_tree, most_nodes
from rlike.values.atomic import Atomic
from rlike.values.checks import one_integer, one_number
from rlike.values.coercion import to_factor
from rlike.values.results import RList, list_items

_MOST_LEVELS_SEARCHED_IN_FULL = 26
_LARGEST_RESPONSE = 1e140


@r_function
def tree_control(
    nobs: float, mincut: float | None = None, minsize: float | None = None, mindev: float = 0.01
) -> RList:
    """R's `tree.control`: when `tree` stops splitting.

    Args:
        nobs: The number of rows, which bounds the number of nodes.
        mincut: The fewest rows in a child: 5, or half of a smaller `minsize`.
        minsize: The fewest rows in a node that is split: 10, or twice a larger `mincut`.
        mindev: The least fall in deviance, as a share of the root's.

    >>> show(tree_control(100, mincut=8).minsize)
    [1] 16
    """
    rows = one_number(nobs, "nobs", 1, 2**53)
    cut = 5.0 if mincut is None else one_number(mincut, "mincut", 0, 2**31)
    size = 10.0 if minsize is None else one_number(minsize, "minsize", 0, 2**32)
    if cut > size / 2:
        if mincut is not None and minsize is not None:
            raise RlikeError("mincut cannot be greater than minsize/2")
        cut, size = (cut, 2 * cut) if minsize is None else (size // 2, size)
    cut, size = max(cut, 1.0), max(size, 2.0)
    settings = {"mincut": cut, "minsize": size, "mindev": one_number(mindev, "mindev", -1e6, 1e6)}
    return RList(settings | {"nmax": float(most_nodes(rows, size)), "nobs": rows})


@r_function
def tree(
    formula: Any,
    data: Any = None,
    weights: Any = None,
    subset: Any = None,
    na_action: Any = "na.omit",
    control: Any = None,
    method: str = "recursive.partition",
    split: str = "deviance",
    **limits: float,
) -> TreeFit:
    """R's `tree`: a regression tree for a numeric response, or a classification tree for a factor.

    Args:
        formula: Such as `"y ~ ."`, without interactions. Text is taken as a factor.
        data: The frame that holds the variables.
        weights: Refused, since R's own weighted trees are faulty.
        subset: The rows to use, as values or R code.
        na_action: Under `na_pass`, a row stays at the node whose split it cannot answer.
        control: From `tree_control`.
        method: Has no effect, as in R, but "class" and "anova" must suit the response.
        split: "deviance" or, for classes, "gini".
        limits: `mincut`, `minsize` and `mindev`, in place of `control`.

    >>> tree("count ~ spray", data("InsectSprays"))
    node), split, n, deviance, yval
          * denotes terminal node
    <BLANKLINE>
    1) root 72 3684  9.5
      2) spray: C,D,E 36  193  3.5 *
      3) spray: A,B,F 36  899 15.5 *
    """
    if weights is not None:
        raise RlikeError("tree() takes no 'weights': R counts them wrongly. Repeat rows instead")
    frame = build_frame(formula, data, subset=subset, na_action=na_action, drop_levels=False)
    if any(len(term) > 1 for term in frame.terms.members):
        raise RlikeError("trees cannot handle interaction terms: they find them by themselves")
    if frame.offset is not None:
        raise RlikeError("tree() takes no offset: subtract it from the response")
    response, predictors = _response(frame, method), frame_predictors(frame)
    task = _task(frame, predictors, response)
    rules, capacity = _rules(control, limits, frame.row_count, _is_gini(split, task))
    options = {"subset": subset, "na_action": na_action, "control": control, "split": split}
    return TreeFit(
        call=capture_call(CODE_ARGUMENTS),
        blueprint=frame.blueprint,
        recipe=Recipe.of(tree, data=data, **options, **limits),
        coding=predictors.coding,
        rows=frame.rows,
        classes=response.levels,
        task=task,
        grown=grow_tree(task, rules, capacity),
    )


def _response(frame: ModelFrame, method: str) -> Atomic:
    response, name = frame.response, frame.response_name
    if response.values.ndim > 1:
        raise RlikeError(f"trees cannot handle multiple responses, as in '{name}'")
    if response.missing().any():
        raise RlikeError(f"the response '{name}' has missing values: drop those rows")
    method = choose(method, ("recursive.partition", "class", "anova"), "method")
    if method == ("class" if response.is_numeric else "anova"):
        held = "numeric: write factor(...)" if response.is_numeric else "a factor"
        raise RlikeError(f"method=\"{method}\" does not suit '{name}', which is {held}")
    if not response.is_numeric:
        return to_factor(response)
    if np.abs(response.values, dtype=float).max() > _LARGEST_RESPONSE:
        raise RlikeError(f"'{name}' is too large to square: rescale it")
    return response


def _task(frame: ModelFrame, predictors: Predictors, response: Atomic) -> Task:
    counts, names = predictors.coding.level_counts(ordered_too=True), predictors.coding.names
    # R asks whether a predictor is ordered of the model frame's column before its own.
    variables = frame.variables
    in_order = np.array([at in variables and variables[at].ordered for at in range(len(names))])
    for at in np.flatnonzero(counts > _MOST_LEVELS_SEARCHED_IN_FULL):
        if counts[at] > MOST_LEVELS:
            raise RlikeError(
                f"factor predictors must have at most {MOST_LEVELS} levels, "
                f"but '{names[at]}' has {counts[at]}"
            )
        values = predictors.values[at]
        used = len(np.unique(values[~np.isnan(values)]))
        if len(response.levels) > 2 and not in_order[at] and used > _MOST_LEVELS_SEARCHED_IN_FULL:
            raise RlikeError(
                f"with three or more classes every subset of the levels is tried, so a factor may "
                f"use at most {_MOST_LEVELS_SEARCHED_IN_FULL}, but '{names[at]}' uses {used}"
            )
    has_missing = np.isnan(predictors.values).any(axis=1)
    numbers = response.values.astype(float)
    return Task(predictors.values, counts, in_order, has_missing, numbers, len(response.levels))


def _is_gini(split: str, task: Task) -> bool:
    if choose(split, ("deviance", "gini"), "split") == "deviance":
        return False
    if not task.class_count:
        raise RlikeError('split="gini" is for classification: the response must be a factor')
    if task.has_missing.any():
        raise RlikeError("cannot use 'Gini' with missing values")
    return True


def _rules(
    control: Any, limits: dict[str, Any], row_count: int, by_gini: bool
) -> tuple[Rules, int]:
    """The rules, and the most nodes that the tree may have."""
    if control is not None and limits:
        raise RlikeError(
            f"give '{next(iter(limits))}' inside tree_control(), or leave out 'control'"
        )
    given = dict(
        list_items(tree_control(row_count, **limits) if control is None else control) or ()
    )
    if not given.keys() >= {"mincut", "minsize", "mindev", "nmax"}:
        raise RlikeError("'control' must come from tree_control()")
    if one_number(given.get("nobs", row_count), "nobs") < row_count:
        raise RlikeError("control$nobs < number of observations in data")
    least = (one_integer(given[name], name, 1) for name in ("mincut", "minsize"))
    rules = Rules(
        next(least), next(least), one_number(given["mindev"], "mindev", -1e6, 1e6), by_gini
    )
    return rules, one_integer(given["nmax"], "nmax", 1, 2**62)
