"""`daisy`: dissimilarities between rows whose columns may be of mixed types."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError, listing, warn
from rlike.language.arguments import choose, r_function
from rlike.models.distances.result import Dissimilarity
from rlike.models.distances.solver import Rule, Total, pairwise
from rlike.numerics.sums import r_column_means
from rlike.values.atomic import Atomic, label_texts, labels
from rlike.values.checks import check_finite, numeric_matrix, numeric_vector, one_flag
from rlike.values.coercion import to_double, to_factor
from rlike.values.frames import frame_columns, has_row_names, is_frame, read_frame
from rlike.values.reading import read
from rlike.values.results import list_items
from rlike.values.subscripts import locate

_LETTERS = {"asymm": "A", "symm": "S", "factor": "N", "ordered": "O", "ordratio": "T"}
_LETTERS |= {"logratio": "I", "numeric": "I", "integer": "I"}
_RULES = {"A": Rule.RELATIVE, "S": Rule.MISMATCH, "N": Rule.MISMATCH}
_FEWEST_TO_CALL_BINARY = 10


@r_function
def daisy(
    x: Any,
    metric: str = "euclidean",
    stand: bool = False,
    type: Any = None,
    weights: Any = None,
    warnBin: bool | None = None,
    warnAsym: bool | None = None,
    warnConst: bool | None = None,
    warnType: bool = True,
) -> Dissimilarity:
    """cluster's `daisy`: dissimilarities between the rows of `x`, whatever its columns' types.

    Args:
        x: A frame or numeric matrix. Missing values are left out, pair by pair.
        metric: "euclidean", "manhattan" or "gower". Any column that is not numeric means Gower.
        stand: Whether numeric data are first divided by their mean absolute deviations.
        type: Columns, by name or position, under the keys `asymm` and `symm` (binary),
            `ordratio` (numbers taken as ordered) and `logratio`.
        weights: Each column's weight in Gower's mean.
        warnBin: Whether to warn of numeric columns that have only two values.
        warnAsym: Whether to warn that logical columns count as asymmetric binary.
        warnConst: Whether to warn of constant binary or standardized columns.
        warnType: The default of those three.

    >>> daisy(data_frame(age=c(20, 30, 60), job=factor(c("a", "b", "a"))))
    Dissimilarities :
          1     2
    2 0.625
    3 0.500 0.875
    <BLANKLINE>
    Metric :  mixed ;  Types = I, N
    Number of objects : 3
    """
    metric = choose(metric, ("euclidean", "manhattan", "gower"), "metric")
    of_binary, of_logical, of_constant = (
        one_flag(warnType if flag is None else flag, "warnType")
        for flag in (warnBin, warnAsym, warnConst)
    )
    names, columns, row_names = _read_columns(x)
    declared = _declared_types(type, names)
    typed = [
        _typed(each, name, declared.get(at)) for at, (name, each) in enumerate(zip(names, columns))
    ]
    letters, values = tuple(letter for letter, _ in typed), np.array([v for _, v in typed]).T
    check_finite(values, names, allow_missing=True)
    unsaid = [at for at in range(len(names)) if at not in declared]
    if of_constant and any(letters[at] in "AS" and _distinct(values[:, at]) < 2 for at in declared):
        warn("at least one binary variable has not 2 different levels.")
    binary = [at for at, v in enumerate(values.T) if letters[at] == "I" and _distinct(v) == 2]
    if of_binary and binary and len(values) >= _FEWEST_TO_CALL_BINARY:
        warn(f"binary variable(s) {_numbers(binary)} treated as interval scaled")
    if of_logical and (logical := [at for at in unsaid if columns[at].kind == "logical"]):
        plural = "s" * (len(logical) > 1)
        warn(f"setting 'logical' variable{plural} {_numbers(logical)} to type 'asymm'")
    if metric != "gower" and set(letters) == {"I"}:
        if one_flag(stand, "stand"):
            values = _standardized(values, of_constant)
        rule, power = (Rule.SQUARE, 2) if metric == "euclidean" else (Rule.ABSOLUTE, 1)
        packed = pairwise(values, rule, Total.TIMES_RATIO, power)
        return Dissimilarity(packed, len(values), row_names, Metric=metric)
    packed = _gower(values, letters, _column_weights(weights, len(names)))
    return Dissimilarity(packed, len(values), row_names, Metric="mixed", types=letters)


def _read_columns(x: Any) -> tuple[list[str], list[Atomic], pd.Index | None]:
    if not is_frame(x):
        matrix = numeric_matrix(x, allow_missing=True)
        names = matrix.column_names or label_texts(range(1, matrix.values.shape[1] + 1))
        return names, [Atomic(column, "double") for column in matrix.values.T], matrix.row_names
    frame = read_frame(x, "x")
    if frame.empty:
        raise RlikeError("'x' must have rows and columns, not {} x {}".format(*frame.shape))
    names, columns = map(list, zip(*frame_columns(frame)))
    return names, columns, frame.index if has_row_names(frame) else None


def _declared_types(types: Any, names: list[str]) -> dict[int, str]:
    items = [] if types is None else list_items(types)
    if items is None:
        raise RlikeError("""'type' must be a named list, as in type=dict(asymm="smokes")""")
    declared: dict[int, str] = {}
    for kind, chosen in items:
        kind = choose(kind, _LETTERS, "the names in 'type'")
        for at in locate(read(chosen, kind), len(names), labels(names), "columns").tolist():
            if at < 0 or declared.setdefault(at, kind) != kind:
                raise RlikeError(f"'type' gives NA, or two types to one column, under '{kind}'")
    return declared


def _typed(column: Atomic, name: str, declared: str | None) -> tuple[str, np.ndarray]:
    """The letter of the column's type, and the numbers that stand for its values."""
    if column.kind == "character":
        raise RlikeError(f"invalid type character for column '{name}': make it a factor()")
    natural = {"factor": "ordered" if column.ordered else "factor", "logical": "asymm"}
    own = natural.get(column.kind, "numeric")
    kind = declared or own
    if kind in ("factor", "ordered", "numeric", "integer") and _LETTERS[kind] != _LETTERS[own]:
        # R accepts these names, and then silently keeps the column's own type.
        raise RlikeError(f"'type' cannot make '{name}' {kind}: convert the column itself")
    values = to_double(to_factor(column) if kind == "ordratio" or not column.is_numeric else column)
    if kind == "logratio":
        if (values <= 0).any():
            raise RlikeError(f"'{name}' must be positive to be of type logratio")
        values = np.log10(values)
    if kind in ("asymm", "symm"):
        values = _binary(values - (column.kind == "factor"), name)
    return _LETTERS[kind], values


def _binary(values: np.ndarray, name: str) -> np.ndarray:
    if _distinct(values) > 2:
        raise RlikeError(f"at least one binary variable has more than 2 levels: '{name}'")
    if not ((values == 0) | (values == 1) | np.isnan(values)).all():
        raise RlikeError(f"at least one binary variable has values not in {{0,1,NA}}: '{name}'")
    return values


def _distinct(values: np.ndarray) -> int:
    return len(np.unique(values[~np.isnan(values)]))


def _numbers(positions: list[int]) -> str:
    return listing((at + 1 for at in positions), len(positions))


def _standardized(values: np.ndarray, warns: bool) -> np.ndarray:
    def means(matrix: np.ndarray) -> np.ndarray:
        return np.array([r_column_means(column[~np.isnan(column)]) for column in matrix.T])

    centred = values - means(values)
    spreads = means(np.abs(centred))
    if (constant := np.flatnonzero(spreads == 0).tolist()) and warns:
        warn(f"'x' has constant columns {_numbers(constant)}; these are standardized to 0")
    return centred / np.where(spreads == 0, 1, spreads)


def _column_weights(weights: Any, count: int) -> np.ndarray:
    given = numeric_vector(1 if weights is None else weights, "weights")
    if len(given) not in (1, count) or (given < 0).any():
        raise RlikeError(f"'weights' must be of length {count} (or 1), and none negative")
    return np.full(count, given)


def _gower(values: np.ndarray, letters: tuple[str, ...], weights: np.ndarray) -> np.ndarray:
    rules = [_RULES.get(letter, Rule.ABSOLUTE) for letter in letters]
    lowest, highest = np.fmin.reduce(values), np.fmax.reduce(values)
    with np.errstate(all="ignore"):
        shares = (values - lowest) / np.where(highest > lowest, highest - lowest, 1)
    measured = np.array(rules) == Rule.ABSOLUTE
    return pairwise(np.where(measured, shares, values), rules, Total.MEAN, weights=weights)
