"""What `lda` and `qda` are given, by formula or as a matrix, as one checked training set."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError, warn
from rlike.formulas.design import coding_of
from rlike.formulas.frame import build_frame
from rlike.formulas.rewriting import is_formula
from rlike.language.calls import Call
from rlike.loading import record
from rlike.models.discriminant.solver import Sample
from rlike.models.prcomp.result import FormulaSource
from rlike.numerics.threads import map_row_blocks
from rlike.values.atomic import Atomic, has_gaps, label_texts, labels
from rlike.values.checks import (
    NumericMatrix,
    check_squarable,
    class_labels,
    matching_matrix,
    numeric_matrix,
    numeric_vector,
)
from rlike.values.coercion import drop_unused_levels
from rlike.values.frames import is_frame
from rlike.values.reading import read
from rlike.values.subscripts import locate

_MOST_GROUPS = 2000
_PRIOR_SLACK = 5e-6


@record
class Training:
    call: Call
    matrix: NumericMatrix
    sample: Sample
    levels: tuple[str, ...]
    """All that were declared. Predictions keep the empty ones, but a fit has no group for them."""
    group_names: list[str]
    source: FormulaSource | None

    @cached_property
    def group_labels(self) -> pd.Index:
        return labels(self.group_names)

    @cached_property
    def group_levels(self) -> np.ndarray:
        """Each group's position among the levels."""
        occupied = set(self.group_names)
        return np.flatnonzero([level in occupied for level in self.levels])

    def new_rows(self, newdata: Any) -> NumericMatrix:
        """The fit's columns on the rows of `newdata`, or on its own. `verdicts` refuses Inf."""
        names = self.matrix.column_names
        if newdata is None:
            return self.matrix
        if self.source is None:
            return matching_matrix(newdata, names, self.matrix.values.shape[1], "newdata")
        frame = self.source.blueprint.new_frame(newdata)
        values = self.source.matrix(frame)
        return NumericMatrix(values, names, frame.rows.names, frame.rows.names)

    def prior(self, given: Any) -> np.ndarray:
        """One probability for each group, from one for each level."""
        if given is None:
            return self.sample.counts / len(self.sample.homes)
        return checked_prior(given, self.levels)[self.group_levels]


def checked_prior(given: Any, levels: tuple[str, ...]) -> np.ndarray:
    prior, names = numeric_vector(given, "prior"), read(given, "prior").names_of()
    if prior.min(initial=0) < 0 or abs(prior.sum() - 1) > _PRIOR_SLACK:
        raise RlikeError("invalid 'prior': it must sum to 1, and none of it may be negative")
    if len(prior) != len(levels):
        raise RlikeError(f"'prior' is of incorrect length: {len(prior)}, for {len(levels)} levels")
    if names is not None and set(texts := label_texts(names)) == set(levels):
        return prior[[texts.index(level) for level in levels]]
    return prior


def training_of(call: Call, given: dict[str, Any]) -> Training:
    """`given` holds the arguments by name. With a formula, `x` and `grouping` hold it and data."""
    if given["formula"] is not None or is_formula(given["x"]):
        return _from_formula(call, given)
    for name in ("x", "grouping"):
        if given[name] is None:
            raise RlikeError(f'argument "{name}" is missing, with no default')
    if given["data"] is not None or given["na_action"] is not None:
        raise RlikeError("'data' and 'na_action' need a formula, such as \"y ~ .\"")
    matrix = numeric_matrix(given["x"], "x", scans=False)
    classes = class_labels(given["grouping"], "grouping")
    if len(classes) != len(matrix.values):
        raise RlikeError(
            f"nrow(x) and length(grouping) are different: {len(matrix.values)} and {len(classes)}"
        )
    if given["subset"] is not None:
        matrix, classes = _subset(matrix, classes, given["subset"])
    # R's method for frames has no argument `grouping`, so there the call stays as it was typed.
    call = (
        _arranged(call, ["x"], []) if is_frame(given["x"]) else _arranged(call, ["x", "grouping"])
    )
    private = NumericMatrix(
        _by_columns(matrix.values), matrix.column_names, matrix.row_names, matrix.rows
    )
    return _training(call, private, classes, "grouping", None)


def _by_columns(x: np.ndarray) -> np.ndarray:
    """A copy in column order, which is several times quicker to make by blocks."""
    copy = np.empty(x.shape, order="F")
    map_row_blocks(lambda rows: np.copyto(copy[rows], x[rows]), x)
    return copy


def _subset(matrix: NumericMatrix, classes: Atomic, subset: Any) -> tuple[NumericMatrix, Atomic]:
    chosen = locate(read(subset, "subset"), len(classes), matrix.row_names, "rows")
    if not len(chosen) or chosen.min() < 0:
        raise RlikeError("'subset' must choose some rows, and hold no missing values")
    names, rows = (
        None if each is None else each[chosen] for each in (matrix.row_names, matrix.rows)
    )
    return NumericMatrix(matrix.values[chosen], matrix.column_names, names, rows), classes.take(
        chosen
    )


def _from_formula(call: Call, given: dict[str, Any]) -> Training:
    unnamed = [name for name in ("x", "grouping") if given[name] is not None]
    vacant = [name for name in ("formula", "data") if given[name] is None]
    if len(unnamed) > len(vacant):
        raise RlikeError("with a formula, give the other arguments by name: data=, prior=")
    meant = dict(zip(unnamed, vacant))
    given |= {new: given[old] for old, new in meant.items()}
    call = replace(call, arguments={meant.get(k, k): code for k, code in call.arguments.items()})
    call = _arranged(call, ["formula", "data"])
    frame = build_frame(
        given["formula"],
        given["data"],
        subset=given["subset"],
        na_action="na.omit" if given["na_action"] is None else given["na_action"],
        drop_levels=False,
    )
    classes = class_labels(frame.response, frame.response_name)
    source = FormulaSource(call, frame.blueprint, coding_of(frame), frame.rows)
    names = source.coding.column_names[frame.terms.has_intercept :]
    if not names or frame.offset is not None:
        raise RlikeError("the formula needs at least one predictor, and can have no offset")
    rows = frame.rows.label(classes, pad=False)
    matrix = NumericMatrix(source.matrix(frame), names, rows.names_of(), rows.rows)
    return _training(call, matrix, classes, frame.response_name, source)


def _arranged(call: Call, first: list[str], last: Any = ("subset", "na_action")) -> Call:
    """R matches only the `first` and `last` arguments; the rest stay as they were typed."""
    codes, matched = call.arguments, [*first, *last]
    order = [*first, *(name for name in codes if name not in matched), *last]
    typed = {name: text for name, text in call.written_names.items() if name not in matched}
    return Call(call.function, {name: codes[name] for name in order if name in codes}, (), typed)


def _training(
    call: Call, matrix: NumericMatrix, classes: Atomic, name: str, source: FormulaSource | None
) -> Training:
    check_squarable(matrix.values, matrix.column_names or "x")
    if has_gaps(classes.values):
        raise RlikeError(f"'{name}' has missing values: drop those rows with na_omit()")
    counts = np.bincount(classes.values, minlength=len(classes.levels))
    groups = classes if np.count_nonzero(counts) == len(counts) else drop_unused_levels(classes)
    if not 2 <= len(groups.levels) <= min(_MOST_GROUPS, len(classes) - 1):
        raise RlikeError(
            f"'{name}' must hold from 2 to {_MOST_GROUPS:,} classes, and fewer than it has rows, "
            f"but it holds {len(groups.levels):,} in {len(classes):,} rows"
        )
    if groups is not classes:
        empty = [level for level in classes.levels if level not in groups.levels]
        warn(f"groups {' '.join(empty)} are empty" if empty[1:] else f"group {empty[0]} is empty")
    sample = Sample(matrix.values, groups.values.copy(), counts[counts > 0])
    return Training(call, matrix, sample, classes.levels, list(groups.levels), source)
