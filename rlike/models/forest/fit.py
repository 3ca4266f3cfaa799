"""`randomForest`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from rlike.base.factors import with_levels
from rlike.errors import RlikeError
from rlike.formulas.evaluator import check_known_levels
from rlike.formulas.frame import build_frame
from rlike.formulas.predictors import Predictors, frame_predictors, plain_predictors
from rlike.formulas.rewriting import is_formula
from rlike.language.arguments import r_function
from rlike.language.calls import Call, capture_call
from rlike.models.forest import layout, settings
from rlike.models.forest.records import Task
from rlike.models.forest.result import Cases, RandomForest
from rlike.models.forest.solver import Extras, grow_forest
from rlike.numerics.limits import check_cells
from rlike.numerics.sums import r_mean_anywhere
from rlike.values.atomic import Atomic
from rlike.values.checks import numeric, one_flag, one_integer
from rlike.values.coercion import to_factor
from rlike.values.frames import is_frame
from rlike.values.reading import read

_FORMULA_ARGUMENTS = ("x", "y", "formula", "data", "subset", "na_action")


@r_function
def randomForest(
    x: Any = None,
    y: Any = None,
    xtest: Any = None,
    ytest: Any = None,
    ntree: int = 500,
    mtry: float | None = None,
    weights: Any = None,
    replace: bool = True,
    classwt: Any = None,
    cutoff: Any = None,
    strata: Any = None,
    sampsize: Any = None,
    nodesize: int | None = None,
    maxnodes: int | None = None,
    importance: bool = False,
    localImp: bool = False,
    nPerm: int = 1,
    proximity: bool = False,
    oob_prox: bool | None = None,
    norm_votes: bool = True,
    do_trace: int = False,
    keep_forest: bool | None = None,
    *,
    keep_inbag: bool = False,
    formula: Any = None,
    data: Any = None,
    subset: Any = None,
    na_action: Any = None,
) -> RandomForest:
    """R's `randomForest`: regression for a numeric response, or classification for a factor.

    Args:
        x, y: The predictors and the response; or a `formula` and its `data`.
        xtest, ytest: A test set, scored after every tree.
        ntree: The number of trees.
        mtry: The variables tried at each split: a third of them, or for classes their square root.
            All of them gives bagging.
        weights: Each row's chance of being drawn.
        replace, sampsize: How each sample is drawn: by default n rows, or 63.2% without
            replacement. Several sizes draw within the classes, or within `strata`.
        classwt, cutoff: Each class's prior, and what its share of the votes is divided by.
        nodesize, maxnodes: A node of `nodesize` rows (5, or 1 for classes) is not split, and a
            tree stops at `maxnodes` leaves.
        importance, localImp, nPerm: Whether to shuffle each variable to measure its importance,
            whether to do so for each row too, and how often (in regression).
        proximity, oob_prox: Whether to count how often two rows share a leaf, and whether only
            out of bag, which is the default.
        norm_votes: Whether `votes` holds shares or counts.
        do_trace: Prints the errors after every so many trees.
        keep_forest, keep_inbag: Whether to keep the trees (by default, unless there is a test
            set), and how often each drew each row.
        subset, na_action: With a formula, the rows to use. A missing value is an error by default.

    >>> set_seed(1); fit = randomForest("mpg ~ .", data=data("mtcars"))
    >>> show(ix(fit.mse)[500])
    [1] 5.619621
    """
    if formula is None and not is_formula(x):
        if data is not None or subset is not None or na_action is not None:
            raise RlikeError("'data', 'subset' and 'na_action' go with a formula, not with x and y")
        call, (predictors, training) = capture_call(), _plain_inputs(x, y)
    else:
        call = _formula_call()
        predictors, training = _formula_inputs([formula, x, y, data], subset, na_action)
    response, values = training.response, settings.complete_values(predictors)
    assert response is not None
    centre = r_mean_anywhere(response.values) if response.is_numeric else 0.0
    drawing = settings.sampling(sampsize, one_flag(replace, "replace"), strata, weights, response)
    task = Task(
        values=values,
        level_counts=settings.level_counts(predictors.coding),
        response=response.values - centre,
        class_weights=settings.class_weights(classwt, response),
        tries=settings.variables_tried(mtry, len(values), response.is_numeric),
        node_size=_node_size(nodesize, response),
        most_nodes=settings.most_nodes(maxnodes, int(drawing.sizes.sum())),
    )
    test, test_values = _test_inputs(xtest, ytest, predictors, response)
    keeps_trees = xtest is None if keep_forest is None else one_flag(keep_forest, "keep_forest")
    keeps_bags, by_row = one_flag(keep_inbag, "keep_inbag"), one_flag(localImp, "localImp")
    if wants_proximity := one_flag(proximity, "proximity"):
        check_cells(len(response) ** 2, "the proximity matrix")
    only_out_of_bag = oob_prox is None or one_flag(oob_prox, "oob_prox")
    shuffles = one_integer(nPerm, "nPerm", 1, 1000) if response.is_numeric else 1
    extras = Extras(
        shuffles=shuffles * (one_flag(importance, "importance") or by_row),
        row_effects=by_row,
        in_bag=keeps_bags or wants_proximity,
        trees=keeps_trees or wants_proximity,
        test_values=test_values,
        test_response=None
        if test is None or test.response is None
        else test.response.values - centre,
    )
    cutoffs = settings.vote_cutoffs(cutoff, response.levels)
    shows_shares, tree_count = one_flag(norm_votes, "norm_votes"), one_integer(ntree, "ntree", 1)
    grown = grow_forest(
        task, drawing, cutoffs, tree_count, extras, _tracer(do_trace, training, test)
    )
    fit = RandomForest(
        call,
        predictors.coding,
        training,
        test,
        grown,
        centre,
        cutoffs,
        task.class_weights,
        task.tries,
        shows_shares,
    )
    if wants_proximity:
        fit.measure_proximity(values, test_values, only_out_of_bag)
    fit.settle(keeps_trees, keeps_bags)
    return fit


def _formula_call() -> Call:
    """R's formula method names only its own arguments, and passes the others on as written."""
    call = capture_call(("x", "formula", "subset"), as_written=True)
    codes = call.arguments
    leading = [codes[name] for name in ("formula", "x", "y", "data") if name in codes]
    passed_on = [name for name in codes if name not in _FORMULA_ARGUMENTS]
    middle = {call.written_names[name] or name: codes[name] for name in passed_on}
    last = {name: codes[name] for name in ("subset", "na_action") if name in codes}
    return Call(call.function, dict(zip(("formula", "data"), leading)) | middle | last)


def _formula_inputs(leading: list[Any], subset: Any, na_action: Any) -> tuple[Predictors, Cases]:
    given = [each for each in leading if each is not None]
    if len(given) > 2:
        raise RlikeError("give a formula and its data, or x and y, but not both")
    frame = build_frame(
        *given,
        subset=subset,
        na_action="na.fail" if na_action is None else na_action,
        drop_levels=False,
    )
    if frame.offset is not None:
        raise RlikeError("randomForest() takes no offset: subtract it from the response")
    response = _own_response(frame.response, frame.response_name, frame.row_count)
    return frame_predictors(frame), Cases(frame.rows, frame.rows.label(response, pad=False))


def _plain_inputs(x: Any, y: Any) -> tuple[Predictors, Cases]:
    if x is None or y is None:
        raise RlikeError(
            "randomForest() needs a formula, or both 'x' and 'y': rlike has no unsupervised forest"
        )
    predictors = plain_predictors(x)
    response = _own_response(read(y, "y"), "y", predictors.row_count)
    return predictors, Cases(
        predictors.rows, response, is_frame(x) or read(x).names_of() is not None
    )


def _own_response(given: Atomic, name: str, row_count: int) -> Atomic:
    response = settings.checked_response(given, name, row_count)
    settings.check_suits_a_forest(response, name)
    return response.but(values=response.values.copy())


def _node_size(nodesize: Any, response: Atomic) -> int:
    if nodesize is None:
        return 5 if response.is_numeric else 1
    return one_integer(nodesize, "nodesize", 1)


def _test_inputs(
    xtest: Any, ytest: Any, predictors: Predictors, response: Atomic
) -> tuple[Cases | None, np.ndarray | None]:
    if xtest is None:
        if ytest is not None:
            raise RlikeError("'ytest' needs 'xtest'")
        return None, None
    new = predictors.coding.new(xtest, "xtest")
    if not new.row_count:
        raise RlikeError("'xtest' has no rows")
    truth = None
    if ytest is not None:
        if response.is_numeric:
            truth = numeric(ytest, "ytest")
        else:
            check_known_levels(truth := to_factor(read(ytest, "ytest")), response.levels, "ytest")
            truth = with_levels(truth, response.levels)
        truth = settings.checked_response(truth, "ytest", new.row_count)
        truth = truth.but(values=truth.values.copy())
    is_named = is_frame(xtest) or read(xtest).names_of() is not None
    return Cases(new.rows, truth, is_named), settings.complete_values(new)


def _tracer(do_trace: Any, training: Cases, test: Cases | None) -> Callable[..., None] | None:
    if not (interval := one_integer(do_trace, "do_trace", 0)):
        return None
    responses = [each.response for each in (training, test) if each and each.response is not None]
    print("\n".join(layout.trace_heading(responses)))
    return partial(_print_trace, interval, responses)


def _print_trace(interval: int, responses: list[Atomic], trees: range, *errors: np.ndarray) -> None:
    for at in trees:
        if (at + 1) % interval == 0:
            print(layout.trace_line(at + 1, responses, [each[at] for each in errors]))
