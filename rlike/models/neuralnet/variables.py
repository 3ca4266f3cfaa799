"""neuralnet's reading of a formula: plain numeric inputs, and a sum of responses on the left."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from rlike.errors import RlikeError
from rlike.formulas.algebra import sides
from rlike.formulas.frame import ModelFrame, build_frame
from rlike.formulas.rewriting import Formula, as_formula
from rlike.language.deparser import deparse
from rlike.language.spelling import python_spelling
from rlike.language.syntax import Name, call
from rlike.numerics.collation import sort_text
from rlike.values.atomic import label_texts
from rlike.values.checks import NumericMatrix, check_finite, matching_matrix
from rlike.values.coercion import to_text
from rlike.values.frames import has_row_names, read_frame, snapshot


class Variables(NamedTuple):
    data: pd.DataFrame
    x: np.ndarray
    y: np.ndarray
    input_names: list[str]
    output_names: list[str]
    """As R gives them: classes in the order in which they first appear."""
    output_meanings: list[str]
    """What the outputs are: classes in sorted order."""

    @property
    def row_names(self) -> pd.Index | None:
        return self.data.index if has_row_names(self.data) else None


def read_variables(formula: Any, data: Any) -> Variables:
    written, data = as_formula(formula), snapshot(read_frame(data))
    left = sides(written.node)[0]
    if left is None:
        raise RlikeError('the formula needs a response on its left, as in "y ~ x"')
    outputs = Formula(deparse(call("~", left)), written.local_values)
    y, names, meanings = _outputs(build_frame(outputs, data, na_action="na.pass"))
    frame = build_frame(written, data, na_action="na.pass")
    input_names = _input_names(frame)
    x = np.array([values.values for _, values in frame.predictors], float).T
    check_finite(x, input_names)
    return Variables(data, x, y, input_names, names, meanings)


def _input_names(frame: ModelFrame) -> list[str]:
    terms = frame.terms
    if not terms.members or terms.offsets:
        raise RlikeError('the formula needs predictors, and no offset, as in "y ~ x1 + x2"')
    for label, term in zip(terms.labels, terms.members):
        is_plain = len(term) == 1 and isinstance(terms.variables[term[0]].node, Name)
        if not is_plain or frame.variables[term[0]].values.ndim > 1:
            raise RlikeError(f"neuralnet takes plain columns: add '{label}' to the data as one")
    for name, values in frame.predictors:
        if not values.is_numeric:
            raise RlikeError(
                f"neuralnet requires numeric inputs, but '{name}' is a factor or text: "
                "code it with model_matrix()"
            )
    return [name for name, _ in frame.predictors]


def _outputs(frame: ModelFrame) -> tuple[np.ndarray, list[str], list[str]]:
    names, responses = [name for name, _ in frame.predictors], [v for _, v in frame.predictors]
    for name, response in frame.predictors:
        if response.values.ndim > 1 or (len(responses) > 1 and not response.is_numeric):
            raise RlikeError(f"several responses are numbers joined by +, which '{name}' is not")
        if response.missing().any():
            raise RlikeError(f"'{name}' has missing values: drop those rows with na_omit()")
    if not responses:
        raise RlikeError("the left of the formula must name a response")
    if responses[0].is_numeric:
        return np.array([response.values for response in responses], float).T, names, names
    codes, appearing = pd.factorize(to_text(responses[0]))
    classes = sort_text(appearing := appearing.tolist())
    return 1.0 * (codes[:, None] == [*map(appearing.index, classes)]), appearing, classes


def new_inputs(newdata: Any, names: list[str]) -> NumericMatrix:
    """By name; but by position if `newdata` has as many columns, and none of the names."""
    columns = label_texts(newdata.columns) if isinstance(newdata, pd.DataFrame) else names
    by_position = len(columns) == len(names) and {*names, *map(python_spelling, names)}.isdisjoint(
        columns
    )
    inputs = matching_matrix(newdata, None if by_position else names, len(names), "newdata")
    if len(columns) > len(names) == 1:  # R's one column drops to a plain vector
        return replace(inputs, column_names=None, row_names=None)
    return inputs
