"""The readings of a tree, a forest and a boosted ensemble."""

from typing import Any

import numpy as np

from rlike.base import colnames
from rlike.language.arguments import r_function
from rlike.models.forest import importance
from rlike.models.tree.layout import chosen_levels
from rlike.models.tree.result import TreeFit
from rlike.printing.numbers import DIGITS
from rlike.values.atomic import label_texts
from rlike.values.reading import read
from rlike.workflows.reading.interpretation import (
    Interpretation,
    counted,
    number,
    percent,
    row_headings,
    series,
)

_LEADING = 5
_RANKING = (
    "Importance ranks the variables' use in prediction; it gives neither direction nor cause."
)


@r_function
def read_tree(fit: TreeFit, newdata: Any = None) -> Interpretation:
    if newdata is not None:
        return _paths(fit, newdata)
    nodes, leaves = fit.grown.nodes, np.flatnonzero(fit.grown.is_leaf).tolist()
    rules = [series(_merged_conditions(fit, leaf)) for leaf in leaves]
    said = [
        f"{f'If {rule}' if rule else 'For every row'}, {_verdict(fit, leaf)}."
        for rule, leaf in zip(rules, leaves)
    ]
    overview = f"The tree has {len(leaves)} {'leaf' if len(leaves) == 1 else 'leaves'}."
    if len(leaves) > 1:
        overview += f" Its first split is on {fit.coding.names[nodes['variable'][0]]}."
    figures = {"node": nodes["number"][leaves], "rule": rules, "n": nodes["count"][leaves]}
    figures["prediction"] = _predictions(fit, np.array(leaves))
    return Interpretation({"Tree": [overview], "Rules": said}, figures)


def _predictions(fit: TreeFit, where: np.ndarray) -> Any:
    values = fit.grown.nodes["value"][where]
    return [fit.classes[int(value)] for value in values] if fit.classes else values


def _verdict(fit: TreeFit, at: int) -> str:
    node, name = fit.grown.nodes[at], fit.blueprint.terms.variables[0].name
    rows = counted(int(node["count"]), "training row")
    if not fit.classes:
        return f"the tree predicts {name} = {number(node['value'])}, the mean of {rows}"
    shares = fit.grown.shares[at]
    leaders = [level for level, share in zip(fit.classes, shares) if share == shares.max()]
    drawn = ", drawn at random, each" * (len(leaders) > 1)
    support = f"the class of {percent(shares.max(), 3)} of {rows}"
    return f"the tree predicts {name} = {' or '.join(leaders)}{drawn or ','} {support}"


def _steps(fit: TreeFit, at: int) -> list[tuple[int, Any]]:
    """From the root to a node: each split's variable, with its side's levels or (sign, cut)."""
    nodes, steps = fit.grown.nodes, []
    while at:
        parent, is_left = nodes[nodes["parent"][at]], nodes["parent"][at] == at - 1
        side: Any = ("<" if is_left else ">=", float(parent["cut"]))
        if parent["left_levels"]:
            bits = parent["left_levels" if is_left else "right_levels"]
            side = chosen_levels(fit.coding.columns[parent["variable"]].levels, bits)
        steps.append((int(parent["variable"]), side))
        at = nodes["parent"][at]
    return steps[::-1]


def _condition(fit: TreeFit, variable: int, side: Any) -> str:
    name = fit.coding.names[variable]
    if isinstance(side, tuple):
        return f"{name} {side[0]} {number(side[1], DIGITS)}"
    return f"{name} is {side[0]}" if len(side) == 1 else f"{name} is one of ({', '.join(side)})"


def _merged_conditions(fit: TreeFit, at: int) -> list[str]:
    """A later split on the same side of the same variable makes the earlier one needless."""
    last = {
        (variable, side[0] if isinstance(side, tuple) else ""): side
        for variable, side in _steps(fit, at)
    }
    return [_condition(fit, variable, side) for (variable, _), side in last.items()]


def _paths(fit: TreeFit, newdata: Any) -> Interpretation:
    new = fit.coding.new(newdata)
    where, names = fit.grown.locate(new.values), label_texts(new.rows.names)
    sections = {}
    for row, heading in enumerate(row_headings(names)):
        at, said = int(where[row]), []
        for variable, side in _steps(fit, at):
            seen = f" (it is {number(new.values[variable, row], DIGITS)})" * isinstance(side, tuple)
            said.append(f"Take the branch where {_condition(fit, variable, side)}{seen}.")
        if not fit.grown.is_leaf[at]:
            needed = fit.coding.names[fit.grown.nodes["variable"][at]]
            said.append(f"The next split cannot place this row's {needed}, so it stops here.")
        sections[heading] = [
            *said,
            f"At node {fit.grown.nodes['number'][at]}, {_verdict(fit, at)}.",
        ]
    figures = {"row": names, "node": fit.grown.nodes["number"][where]}
    return Interpretation(sections, figures | {"prediction": _predictions(fit, where)})


def _ranking(
    names: list[str], scores: np.ndarray, measure: str
) -> tuple[list[str], dict[str, Any]]:
    order = np.argsort(-scores, kind="stable")
    leaders = series(f"{names[at]} ({number(scores[at])})" for at in order[:_LEADING])
    figures = {"variable": [names[at] for at in order], "importance": scores[order]}
    return [f"By {measure}, the leading variables are {leaders}.", _RANKING], figures


@r_function
def read_forest(fit: Any) -> Interpretation:
    said = [
        f"The forest combines {counted(fit.ntree, 'tree')}, each trying {fit.mtry} of "
        f"{counted(len(fit.coding.names), 'predictor')} at a split."
    ]
    unseen = "each row is predicted only by the trees that did not see it"
    if fit.type == "classification":
        said.append(
            f"The out-of-bag error rate is {percent(np.asarray(fit.err_rate)[-1, 0])}: {unseen}."
        )
    else:
        error = fit.mse[-1]
        said.append(
            f"The out-of-bag mean squared error is {number(error)} (root {number(error**0.5)}): "
            f"{unseen}."
        )
        said.append(f"By that measure it accounts for {percent(fit.rsq[-1])} of the variance.")
    table = read(fit.importance).as_matrix()
    headings = label_texts(colnames(table))
    shuffled = [name for name in ("%IncMSE", "MeanDecreaseAccuracy") if name in headings]
    if shuffled:
        scores = np.asarray(importance(fit))[:, headings.index(shuffled[0])]
        measure = f"the loss of accuracy when each is shuffled ({shuffled[0]})"
    else:
        scores, measure = table.values[:, -1], f"the purity that their splits gain ({headings[-1]})"
    ranking, figures = _ranking(fit.coding.names, scores, measure)
    return Interpretation({"Forest": said, "Variables": ranking}, figures)


@r_function
def read_boosting(fit: Any) -> Interpretation:
    said = [
        f"The model adds up {counted(fit.n_trees, 'round')} of trees with at most "
        f"{counted(fit.interaction_depth, 'split')}, each shrunk by {number(fit.shrinkage)}."
    ]
    loss = (
        "mean squared error"
        if fit.distribution.name == "gaussian"
        else f"{fit.distribution.name} loss"
    )
    for kind, curve in (("cross-validated", fit.cv_error), ("held-out", fit.valid_error)):
        if curve is not None and np.isfinite(curve).any():
            best = int(np.nanargmin(curve))
            said.append(
                f"The {kind} {loss} is lowest after {counted(best + 1, 'round')}, "
                f"at {number(curve[best])}."
            )
    if len(said) == 1:
        said.append(
            f"The training {loss} is {number(fit.train_error[-1])}, which tends to understate the "
            "error on new data: refit with cv_folds= to estimate that."
        )
    shares = np.asarray(fit.summary(plotit=False, order=False)["rel.inf"], float)
    ranking, figures = _ranking(fit.coding.names, shares, "relative influence in percent")
    return Interpretation({"Boosting": said, "Variables": ranking}, figures)
