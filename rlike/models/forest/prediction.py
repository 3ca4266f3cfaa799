"""A forest's predictions for new rows, in the shapes that R gives them."""

from typing import Any

import numpy as np

from rlike.formulas.predictors import Predictors
from rlike.models.forest import settings
from rlike.models.forest.components import VOTES_CLASS
from rlike.models.forest.ensemble import Trees, elect_classes, shared_leaves
from rlike.values.atomic import Atomic, labels, text_array
from rlike.values.checks import check_finite
from rlike.values.results import RList
from rlike.values.wrapping import automatic_rows, make_matrix, wrap


def predict_rows(
    trees: Trees,
    new: Predictors,
    response: Atomic,
    cutoffs: np.ndarray,
    form: str,
    extras: set[str],
) -> Any:
    """`form` is "response", "shares" or "counts". Under a formula, incomplete rows get NA."""
    is_complete = ~np.isnan(new.values).any(axis=0)
    if new.coding.blueprint is None:
        check_finite(new.values.T, new.coding.names)
    values = settings.split_values(new)
    totals, leaves = trees.add_up(
        values if is_complete.all() else values[:, is_complete], bool(extras)
    )
    outcome = _outcome(totals, len(trees), response, cutoffs, form)
    places = np.where(is_complete, is_complete.cumsum() - 1, -1)
    outcome = new.rows.label(outcome.take(places).but(attributes=outcome.attributes))
    if outcome.kind == "factor" and not is_complete.all():
        # R loses the names of these rows. The pandas labels stay.
        names = new.rows.names
        unnamed = labels(name if kept else None for name, kept in zip(names, is_complete))
        outcome = outcome.but(names=(unnamed,), rows=names)
    if not extras:
        return wrap(outcome)
    names = new.rows.names[is_complete]
    if "nodes" in extras:
        numbers = make_matrix(leaves.T + 1, names, automatic_rows(len(trees)))
        outcome.attributes = {**(outcome.attributes or {}), "nodes": numbers}
    result = wrap(outcome)
    if "predict_all" in extras:
        each = trees.nodes["value"][leaves.T + trees.starts[:-1]]
        each = text_array(response.levels)[each.astype(np.intp)] if response.levels else each
        result = RList({"aggregate": result, "individual": make_matrix(each, names)})
    if "proximity" in extras:
        shares = make_matrix(shared_leaves(leaves, leaves), names, names)
        result = RList({"predicted": result, "proximity": shares})
    return result


def _outcome(
    totals: np.ndarray, tree_count: int, response: Atomic, cutoffs: np.ndarray, form: str
) -> Atomic:
    means, classes = totals / tree_count, response.levels
    if not classes:
        return Atomic(means[:, 0], "double")
    # R holds the elections whatever is asked for, which moves the draws of a later prediction.
    winners = elect_classes(means / cutoffs)
    if form == "response":
        return Atomic(winners, "factor", levels=classes, ordered=response.ordered)
    votes = means if form == "shares" else totals
    return Atomic(votes, "double", (None, labels(classes)), attributes=VOTES_CLASS)
