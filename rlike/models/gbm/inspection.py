"""The functions that look into a fitted gbm: its best iteration, its influence and its trees."""

import sys
from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError
from rlike.language.arguments import choose, r_function
from rlike.language.calls import Call
from rlike.models.gbm.result import Gbm
from rlike.models.loess import loess
from rlike.values.atomic import label_texts
from rlike.values.checks import one_flag, one_integer
from rlike.values.frames import make_frame
from rlike.values.wrapping import make_number, make_vector

_TREE_COLUMNS = (
    *("SplitVar", "SplitCodePred", "LeftNode", "RightNode", "MissingNode"),
    *("ErrorReduction", "Weight", "Prediction"),
)


def _checked(fit: Any) -> Gbm:
    if not isinstance(fit, Gbm):
        raise RlikeError(f"'object' must be a fit from gbm(), not a {type(fit).__name__}")
    return fit


@r_function
def gbm_perf(
    object: Any,
    plot_it: bool = True,
    oobag_curve: bool = False,
    overlay: bool = True,
    method: str | None = None,
    *,
    ax: Any = None,
) -> Any:
    """R's `gbm::gbm.perf`: the best number of trees, and a plot of the error curves.

    Args:
        object: A fit from `gbm`.
        plot_it: Whether to draw the training error in black, the validation error in red and
            the cross-validation error in green.
        oobag_curve: Whether to draw the out-of-bag gains as well, in a second plot.
        overlay: With `oobag_curve`, whether the first plot also gets their running total.
        method: "test", "cv" or "OOB"; by default the first of these that the fit allows.
        ax: The matplotlib axes to draw on.

    >>> set_seed(1)
    >>> fit = gbm("medv ~ .", "gaussian", data("Boston", package="MASS"), cv_folds=3)
    >>> gbm_perf(fit, plot_it=False)
    93
    """
    fit = _checked(object)
    found = fit.best_iterations()
    default = "test" if "test-set" in found else "cv" if found else "OOB"
    method = choose(default if method is None else method, ("OOB", "test", "cv"), "method")
    wants_gains = one_flag(oobag_curve, "oobag_curve")
    smoother = _smoother_of_gains(fit) if method == "OOB" or wants_gains else None
    smooth = None if smoother is None else np.asarray(smoother.fitted)
    if method == "OOB" and smooth is not None:
        print(
            "OOB generally underestimates the optimal number of iterations: "
            "cv_folds above 1 usually predicts better.",
            file=sys.stderr,
        )
        best = int(smooth.cumsum().argmax()) + 1
    elif (kind := {"test": "test-set", "cv": "cross-validation"}[method]) in found:
        best = found[kind]
    else:
        needed = "cv.folds>1" if method == "cv" else "train.fraction<1"
        raise RlikeError(f'In order to use method="{method}" gbm must be called with {needed}.')
    if one_flag(plot_it, "plot_it"):
        from rlike.models.gbm.plot import draw_errors

        draw_errors(fit, best, smooth if wants_gains else None, one_flag(overlay, "overlay"), ax)
    iterations = make_number(best)
    if method == "OOB":
        iterations.attributes = {"smoother": smoother}
    return iterations


def _smoother_of_gains(fit: Gbm) -> Any:
    if not np.isfinite(fit.curves[2]).all():
        raise RlikeError("Cannot compute OOB estimate or the OOB curve when bag_fraction=1.")
    gains = make_frame({"gain": fit.curves[2], "x": np.arange(1, fit.n_trees + 1)})
    smoother = loess("gain ~ x", gains, enp_target=min(max(4, fit.n_trees / 10), 50))
    size = "min(max(4, length(x)/10), 50)"
    smoother.call = Call("loess", {"formula": "object$oobag.improve ~ x", "enp_target": size})
    return smoother


@r_function
def relative_influence(
    object: Any, n_trees: int | None = None, scale_: bool = False, sort_: bool = False
) -> Any:
    """R's `gbm::relative.influence`: each predictor's total gain in the fit `object`.

    It counts the first `n_trees`. `scale_` makes the largest 1, and `sort_` puts it first.

    >>> set_seed(1)
    >>> fit = gbm("Ozone ~ Wind + Temp", "gaussian", na_omit(data("airquality")))
    >>> relative_influence(fit, 100, scale_=True)
        Wind     Temp
    0.651301 1.000000
    """
    fit = _checked(object)
    if n_trees is None:
        n_trees = fit.default_iterations()
        print(f"n.trees not given. Using {n_trees} trees.")
    influence = fit.ensemble.influence(one_integer(n_trees, "n_trees", 1, fit.n_trees))
    if one_flag(scale_, "scale_"):
        influence = influence / (influence.max() or np.nan)
    order = np.arange(len(influence))
    if one_flag(sort_, "sort_"):
        order = np.argsort(influence, kind="stable")[::-1]
    return make_vector(influence[order], np.array(fit.coding.names, np.object_)[order])


@r_function
def pretty_gbm_tree(object: Any, i_tree: int = 1) -> pd.DataFrame:
    """R's `gbm::pretty.gbm.tree`: tree `i_tree` of the fit `object`, one node to a row.

    As in R, nodes and variables count from 0, and a leaf has -1 for both.

    >>> fit = gbm("eruptions ~ waiting", "gaussian", data("faithful"), bag_fraction=1)
    >>> show(ix(pretty_gbm_tree(fit))[:, c("SplitVar", "LeftNode", "Weight")])
      SplitVar LeftNode Weight
    0        0        1    272
    1       -1       -1    100
    2       -1       -1    172
    3       -1       -1    272
    """
    ensemble = _checked(object).ensemble
    trees = ensemble.trees
    tree = one_integer(i_tree, "i_tree", 1, len(trees.sizes)) - 1
    splits, nodes = trees.splits[tree, : trees.sizes[tree]].tolist(), list[list[Any]]()
    earlier = trees.splits[:tree]
    # A split on a factor shows its number among all such splits of the fit.
    factor_splits = int(
        ((earlier["gain"] > 0) & (ensemble.level_counts[earlier["variable"]] > 0)).sum()
    )

    def visit(leaf: int, first_step: int) -> int:
        nonlocal factor_splits
        number = len(nodes)
        step = next((at for at in range(first_step, len(splits)) if splits[at][0] == leaf), None)
        if step is None:
            weight, value = trees.ends[tree, leaf].tolist()
            nodes.append([-1, value, -1, -1, -1, 0.0, weight, value])
            return number
        _, variable, cut, gain, weight, value = splits[step]
        if ensemble.level_counts[variable]:
            cut, factor_splits = float(factor_splits), factor_splits + 1
        nodes.append([variable, cut, -1, -1, -1, gain, weight, value])
        nodes[number][2:5] = [
            visit(child, step + 1) for child in (leaf, 2 * step + 1, 2 * step + 2)
        ]
        return number

    visit(0, 0)
    columns = zip(_TREE_COLUMNS, map(np.array, zip(*nodes)))
    return make_frame(columns, label_texts(range(len(nodes))))
