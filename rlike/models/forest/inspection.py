"""Looking inside a forest: its trees, and how much each variable matters."""

import sys
from typing import Any

import numpy as np

from rlike.errors import RlikeError, did_you_mean
from rlike.graphics.frames import name_of
from rlike.language.arguments import choose, r_function
from rlike.language.visibility import invisible
from rlike.models.forest import settings
from rlike.models.forest.components import node_columns
from rlike.models.forest.records import LEAF
from rlike.models.forest.result import RandomForest
from rlike.printing.progress import with_progress
from rlike.values.atomic import Atomic
from rlike.values.checks import describe, numeric_vector, one_flag, one_integer
from rlike.values.coercion import to_text
from rlike.values.frames import make_frame
from rlike.values.reading import read
from rlike.values.results import RList
from rlike.values.wrapping import automatic_rows, make_factor, make_matrix, make_vector

_MOST_GRID_POINTS = 51


def _checked(value: Any) -> RandomForest:
    if not isinstance(value, RandomForest):
        raise RlikeError(f"a fit from randomForest() is needed, not a {type(value).__name__}")
    return value


def _class_place(fit: RandomForest, value: Any, what: str) -> int:
    if not fit.class_names:
        raise RlikeError(f"'{what}' is for classification, but this forest is a regression")
    given = read(value, what)
    name = to_text(given).item() if given.values.size == 1 else describe(given)
    return fit.class_names.index(choose(name, fit.class_names, what))


@r_function
def importance(x: Any, type: int | None = None, class_: Any = None, scale: bool = True) -> Any:
    """R's `importance`: how much each variable matters to the forest `x`.

    Args:
        x: A fit from `randomForest`.
        type: 1 for the rise in error when the variable is shuffled, which the fit measures under
            `importance=True`; 2 for the fall in impurity at its splits. By default, all there is.
        class_: With `type=1`, the class within which the error is counted.
        scale: Whether the rise in error is divided by its standard error.

    >>> set_seed(1); importance(randomForest("mpg ~ wt + hp", data("mtcars"), ntree=20)).shape
    (2, 1)
    """
    fit = _checked(x)
    measures, errors, names = fit.importances()
    if one_flag(scale, "scale") and errors.size:
        measures[:, :-1] /= np.where(errors < sys.float_info.epsilon, 1, errors)
    first, end = 0, len(names)
    if type is not None and one_integer(type, "type", 1, 2) == 2:
        if class_ is not None:
            raise RlikeError("No class-specific measure for that type: give type=1")
        first = end - 1
    elif type is not None:
        if not errors.size:
            raise RlikeError("type=1 needs a forest that was fitted with importance=True")
        first = end - 2 if class_ is None else _class_place(fit, class_, "class_")
        end = first + 1
    return make_matrix(measures[:, first:end], fit.coding.names, names[first:end])


@r_function
def getTree(rfobj: Any, k: int = 1, labelVar: bool = False) -> Any:
    """R's `getTree`: the nodes of tree `k` of the forest `rfobj`, with names if `labelVar`.

    Rows at or below the split point go left. For a factor, its binary digits mark the left levels.

    >>> set_seed(4); fit = randomForest("Species ~ .", data("iris"), ntree=1)
    >>> show(ix(getTree(fit, labelVar=True))[1:2, 3:6])
         split var split point status prediction
    1 Petal.Length        2.45      1       <NA>
    2         <NA>        0.00     -1     setosa
    """
    fit = _checked(rfobj)
    nodes = fit.trees.tree(one_integer(k, "k", 1, fit.ntree) - 1)
    columns: dict[str, Any] = node_columns(nodes, not fit.class_names)
    if not one_flag(labelVar, "labelVar"):
        return make_matrix(
            np.column_stack([*columns.values()]), automatic_rows(len(nodes)), columns
        )
    columns["split var"] = make_factor(nodes["variable"], fit.coding.names)
    if fit.class_names:
        classes = Atomic(nodes["value"].astype(np.intp), "factor", levels=fit.class_names)
        columns["prediction"] = Atomic(to_text(classes), "character")
    return make_frame(columns)


@r_function
def treesize(x: Any, terminal: bool = True) -> Any:
    """R's `treesize`: the leaves of each tree of the forest `x`, or all nodes if not `terminal`.

    >>> treesize(randomForest("mpg ~ .", data("mtcars"), ntree=3, maxnodes=4))
    [1] 4 4 4
    """
    sizes = np.diff(_checked(x).trees.starts)
    return make_vector((sizes + 1) // 2 if one_flag(terminal, "terminal") else sizes)


@r_function
def varUsed(x: Any, by_tree: bool = False, count: bool = True) -> Any:
    """R's `varUsed`: how often the forest `x` splits on each variable, in all or `by_tree`.

    Without `count`, it gives the positions of the variables that are used.

    >>> varUsed(randomForest("mpg ~ wt", data("mtcars"), ntree=3, maxnodes=4))
    [1] 9
    """
    trees = _checked(x).trees
    counts = np.zeros((len(trees.level_counts), len(trees)), np.int64)
    variables, owners = trees.nodes["variable"], np.arange(len(trees)).repeat(np.diff(trees.starts))
    np.add.at(counts, (variables[variables != LEAF], owners[variables != LEAF]), 1)
    if one_flag(count, "count"):
        return make_matrix(counts) if one_flag(by_tree, "by_tree") else make_vector(counts.sum(1))
    used = [np.flatnonzero(column) + 1 for column in counts.T]
    if one_flag(by_tree, "by_tree"):
        return RList(("", make_vector(each)) for each in used)
    return make_vector(np.sort(np.concatenate(used)))


@r_function
def varImpPlot(
    x: Any,
    sort: bool = True,
    n_var: int = 30,
    type: int | None = None,
    class_: Any = None,
    scale: bool = True,
    main: Any = None,
    **options: Any,
) -> Any:
    """R's `varImpPlot`: a dot chart of each measure of `importance`, which it also returns.

    Args:
        x, type, class_, scale: As for `importance`.
        sort, n_var: Whether the largest come first, and how many variables are shown.
        main, options: The title, and those of `plot`.

    >>> varImpPlot(randomForest("mpg ~ .", data("mtcars"), ntree=20, importance=True));
    """
    from rlike.models.forest.plot import plot_importance

    measures = importance(x, type, class_, scale)
    if measures.shape[1] > 2:
        measures = make_matrix(measures.to_numpy()[:, -2:], measures.index, measures.columns[-2:])
    title = name_of(x, "") if main is None else main
    plot_importance(
        measures, one_flag(sort, "sort"), one_integer(n_var, "n_var", 1), title, options
    )
    return invisible(measures)


@r_function
def partialPlot(
    x: Any,
    pred_data: Any,
    x_var: str,
    which_class: Any = None,
    w: Any = None,
    plot: bool = True,
    add: bool = False,
    n_pt: int | None = None,
    rug: bool = True,
    **options: Any,
) -> Any:
    """R's `partialPlot`: the mean prediction as one variable moves. Returns its `x` and `y`.

    Args:
        x: A fit from `randomForest`.
        pred_data, w: The rows to average over, and their weights.
        x_var: The name of the variable.
        which_class: The class whose log share of the votes, less the mean of all classes', is
            averaged. By default it is the first.
        plot, add, rug: Whether to draw, to add to the last plot, and to mark the deciles.
        n_pt: The number of grid points; at most 51 by default.
        options: Those of `plot`.

    >>> mtcars = data("mtcars"); fit = randomForest("mpg ~ .", mtcars, ntree=20)
    >>> partialPlot(fit, mtcars, "hp", n_pt=3, plot=False).x
    [1]  52.0 193.5 335.0
    """
    from rlike.models.forest.plot import plot_dependence

    fit = _checked(x)
    if not isinstance(x_var, str) or x_var not in fit.coding.names:
        hint = did_you_mean(x_var, fit.coding.names) if isinstance(x_var, str) else ""
        raise RlikeError(f"'x_var' must be the name of one of the forest's predictors.{hint}")
    focus = 0 if which_class is None else _class_place(fit, which_class, "which_class")
    values, weights = _weighted_rows(fit, pred_data, w)
    at = fit.coding.names.index(x_var)
    observed, levels = (
        values[at].copy(),
        fit.coding.columns[at].levels[: fit.trees.level_counts[at]],
    )
    points = min(len(np.unique(observed)), _MOST_GRID_POINTS) if n_pt is None else n_pt
    grid = np.linspace(observed.min(), observed.max(), one_integer(points, "n_pt", 1, 10_000))
    means = []
    for point in with_progress(range(len(levels)) or grid.tolist(), "partialPlot"):
        values[at] = point
        means.append(np.average(_scores(fit, values, focus), weights=weights))
    curve = RList({"x": make_vector(levels or grid), "y": make_vector(means)})
    if one_flag(plot, "plot"):
        marked = observed if one_flag(rug, "rug") else None
        plot_dependence(curve, x_var, marked, one_flag(add, "add"), options)
    return invisible(curve)


def _weighted_rows(fit: RandomForest, pred_data: Any, w: Any) -> tuple[np.ndarray, np.ndarray]:
    new = fit.coding.new(pred_data, "pred_data")
    weights = np.ones(new.row_count) if w is None else numeric_vector(w, "w", new.row_count)
    is_complete = np.isfinite(new.values).all(axis=0)
    if not weights[is_complete].sum() > 0:
        raise RlikeError("'pred_data' has no complete row with a positive weight")
    return settings.split_values(new).compress(is_complete, axis=1), weights[is_complete]


def _scores(fit: RandomForest, values: np.ndarray, focus: int) -> np.ndarray:
    means = fit.trees.add_up(values)[0] / fit.ntree
    if not fit.class_names:
        return means[:, 0]
    logs = np.log(np.where(means > 0, means, sys.float_info.epsilon))
    return logs[:, focus] - logs.mean(axis=1)
