"""The larger components of a forest, laid out as R stores them."""

from typing import Any

import numpy as np

from rlike.base import is_factor, length, mode
from rlike.formulas.predictors import PredictorCoding
from rlike.models.forest.ensemble import Trees
from rlike.models.forest.records import LEAF
from rlike.numerics.sums import r_variance
from rlike.printing.text import justify
from rlike.printing.undefined import UNDEFINED, marked_undefined
from rlike.values.atomic import Atomic, labels
from rlike.values.layout import Labels
from rlike.values.results import RList
from rlike.values.wrapping import make_matrix, make_vector, wrap

VOTES_CLASS = {"class": ("matrix", "array", "votes")}


def confusion_table(truth: Atomic, predicted: np.ndarray) -> tuple[np.ndarray, Labels, Labels]:
    """The counts with each class's error rate beside them, and the names of rows and columns."""
    classes, size = truth.levels, len(truth.levels)
    # A row with no vote is NaN, which `fmin` sends to a cell past the last.
    cells = np.fmin(truth.values * size + predicted, size * size).astype(np.intp)
    counts = np.bincount(cells, minlength=size * size + 1)[:-1].reshape(size, size).tolist()
    errors = [
        1 - row[at] / total if (total := sum(row)) else UNDEFINED for at, row in enumerate(counts)
    ]
    table = np.array([[*row, error] for row, error in zip(counts, errors)])
    return table, classes, (*classes, "class.error")


@np.errstate(all="ignore")
def explained_shares(errors: Any, truth: Atomic, training_count: int) -> Any:
    """R's `rsq`, which scales the variance of a test set by the training rows too."""
    variance = r_variance(truth.values) * (training_count - 1) / training_count
    return marked_undefined(1 - errors / variance)


def node_columns(nodes: np.ndarray, is_regression: bool) -> dict[str, np.ndarray]:
    """The columns of `getTree`: nodes, variables and classes count from 1, and 0 is none."""
    is_split = nodes["variable"] != LEAF
    return {
        "left daughter": (nodes["left"] + 1) * is_split,
        "right daughter": (nodes["left"] + 2) * is_split,
        "split var": nodes["variable"] + 1,
        "split point": nodes["cut"],
        "status": np.where(is_split, -3 if is_regression else 1, -1),
        "prediction": nodes["value"] + (not is_regression),
    }


def forest_list(
    trees: Trees, coding: PredictorCoding, cutoffs: np.ndarray, priors: np.ndarray
) -> RList:
    """R's `forest`: each column of `getTree` as a matrix of nodes by trees."""
    sizes = np.diff(trees.starts)
    is_node = np.arange(sizes.max()) < sizes[:, None]

    def spread(column: np.ndarray) -> np.ndarray:
        matrix = np.zeros(is_node.shape, column.dtype)
        matrix[is_node] = column
        return matrix.T

    columns = map(spread, node_columns(trees.nodes, not trees.class_count).values())
    left, right, variables, cuts, status, values = map(make_matrix, columns)
    counts = np.maximum(trees.level_counts, 1)
    levels = RList((c.name, make_vector(c.levels) if c.levels else 0.0) for c in coding.columns)
    parts = {"ndbigtree": make_vector(sizes), "nodestatus": status}
    if not trees.class_count:
        parts |= {"leftDaughter": left, "rightDaughter": right, "nodepred": values}
        parts |= {
            "bestvar": variables,
            "xbestsplit": cuts,
            "ncat": make_vector(counts, coding.names),
        }
        parts |= {"nrnodes": int(sizes.max()), "ntree": len(trees)}
    else:
        parts |= {"bestvar": variables, "treemap": make_vector(np.stack([left, right], axis=1))}
        parts |= {"nodepred": values, "xbestsplit": cuts, "pid": make_vector(priors)}
        parts |= {"cutoff": make_vector(cutoffs), "ncat": make_vector(counts, coding.names)}
        parts |= {"maxcat": int(counts.max()), "nrnodes": int(sizes.max()), "ntree": len(trees)}
        parts["nclass"] = len(cutoffs)
    return RList(parts | {"xlevels": levels})


def component_table(components: list[tuple[str, Any]]) -> Any:
    """What R's `summary` says of a list: the length, class and mode of each component."""
    sizes, classes, modes = zip(*(_outline(name, value) for name, value in components))
    cells = np.array([justify(list(map(str, sizes)), right=True), classes, modes], object).T
    names = labels(name for name, _ in components), labels(["Length", "Class", "Mode"])
    return wrap(Atomic(cells, "character", names, table=True))


def _outline(name: str, value: Any) -> tuple[int, str, str]:
    if name == "call":
        return len(value.arguments) + 1, "-none-", "call"
    if name == "terms":
        return 3, "terms", "call"
    own = "factor" if is_factor(value) else "matrix" if name == "votes" else "-none-"
    return length(value), own, mode(value)
