"""The fit of `naiveBayes`, and its predictions."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError, listing, warn
from rlike.formulas.frame import Blueprint
from rlike.language.arguments import choose, r_function
from rlike.language.calls import Call
from rlike.language.spelling import python_spelling
from rlike.language.syntax import Name
from rlike.models.naive_bayes.solver import Discrete, Normal, posteriors
from rlike.numerics.sums import EXTENDED
from rlike.values.atomic import Atomic, label_texts, labels, text_array
from rlike.values.checks import check_finite, one_number
from rlike.values.coercion import recode, to_factor
from rlike.values.display import printed
from rlike.values.frames import frame_columns, is_frame, read_frame
from rlike.values.layout import printed_matrix, printed_vector
from rlike.values.reading import read
from rlike.values.results import Result, RList, list_items
from rlike.values.wrapping import make_factor, make_vector, wrap, wrap_copy

Columns = list[tuple[str, Atomic]]
_BLOCK_ROWS = 8192
# Up to this many rows the evidence is summed as R sums it, which settles exact ties alike.
_MOST_EXTENDED_ROWS = 2000


def columns_of(value: Any, what: str) -> Columns:
    """The columns of a frame, list, matrix or vector, as R's `as.data.frame` names them."""
    if is_frame(value) or isinstance(value, dict | RList):
        return frame_columns(read_frame(dict(list_items(value) or ()) or value, what))
    matrix = read(value, what)
    if matrix.values.ndim == 1:
        return [("x", matrix)]
    if matrix.values.ndim > 2:
        raise RlikeError(f"'{what}' must be a frame or a matrix, not an array")
    own, count = matrix.names_of(1), matrix.values.shape[1]
    names = [f"V{at + 1}" for at in range(count)] if own is None else label_texts(own)
    return [(name, Atomic(values, matrix.kind)) for name, values in zip(names, matrix.values.T)]


def is_measured(column: Atomic) -> bool:
    return column.is_numeric and column.kind != "logical"


@dataclass(repr=False, eq=False)
class NaiveBayes(Result):
    r_class = ("naiveBayes",)
    component_names = ("apriori", "tables", "levels", "isnumeric", "call")

    call: Call
    title: str
    classes: tuple[str, ...]
    sizes: np.ndarray
    laws: dict[str, Normal | Discrete]
    blueprint: Blueprint | None = None

    def _by_class(self, values: np.ndarray) -> Atomic:
        kind: Any = "double" if values.dtype == float else "integer"
        return Atomic(values, kind, (labels(self.classes),), titles=(self.title,), table=True)

    def _table(self, name: str) -> Atomic:
        law, rows, titles = self.laws[name], labels(self.classes), (self.title, name)
        if isinstance(law, Normal):
            return Atomic(_moments(law), "double", (rows, None), titles=titles)
        return Atomic(law.shares, "double", (rows, labels(law.levels)), titles=titles, table=True)

    @cached_property
    def apriori(self) -> Any:
        return wrap_copy(self._by_class(self.sizes))

    @cached_property
    def tables(self) -> RList:
        return RList((name, wrap_copy(self._table(name))) for name in self.laws)

    @cached_property
    def levels(self) -> Any:
        return make_vector(text_array(self.classes))

    @cached_property
    def isnumeric(self) -> Any:
        return make_vector([isinstance(law, Normal) for law in self.laws.values()], self.laws)

    @r_function
    def predict(
        self, newdata: Any, type: str = "class", threshold: float = 0.001, eps: float = 0
    ) -> Any:
        """The class of each row of `newdata`, or for `type="raw"` the posterior probabilities.

        A probability or a standard deviation of at most `eps` is replaced by `threshold`. A missing
        value, a new level and an absent column give no evidence.
        """
        is_raw = choose(type, ("class", "raw"), "type") == "raw"
        floors = one_number(threshold, "threshold", 0), one_number(eps, "eps", 0)
        with np.errstate(all="ignore"):
            log_joint = self._log_joint(self._evidence(newdata), floors)
            if is_raw:
                rows = newdata.index if isinstance(newdata, pd.DataFrame) else None
                names = (None, labels(self.classes))
                return wrap(Atomic(posteriors(log_joint), "double", names, rows=rows))
        is_unknown = np.isnan(log_joint)
        log_joint[is_unknown] = -np.inf
        return make_factor(np.where(is_unknown.all(0), -1, log_joint.argmax(0)), self.classes)

    def _log_joint(self, evidence: dict[str, np.ndarray], floors: tuple[float, float]) -> Any:
        """Classes by rows."""
        count = len(next(iter(evidence.values())))
        kind = EXTENDED if count <= _MOST_EXTENDED_ROWS else np.float64
        total = np.zeros((len(self.classes), count), kind)
        for start in range(0, count, _BLOCK_ROWS):
            span = slice(start, start + _BLOCK_ROWS)
            for name, values in evidence.items():
                total[:, span] += self.laws[name].log_likelihoods(values[span], *floors)
        return total.astype(float, copy=False) + np.log(self.sizes)[:, None]

    def _evidence(self, newdata: Any) -> dict[str, np.ndarray]:
        """The numbers, or the codes of the fit's levels, of each predictor that `newdata` has."""
        given = dict(columns_of(newdata, "newdata"))
        if self.blueprint is not None:
            terms = self.blueprint.terms
            if not all(isinstance(terms.variables[at].node, Name) for at in terms.used):
                given = dict(self.blueprint.new_frame(newdata, lenient=True).predictors)
        found = {name: given.get(name, given.get(python_spelling(name))) for name in self.laws}
        if all(column is None for column in found.values()):
            raise RlikeError(f"'newdata' has none of the fit's variables: {listing(self.laws)}")
        for name, column in found.items():
            if column is None and isinstance(self.laws[name], Normal):
                warn(f"{_mismatch(name)} It is not in 'newdata', and gives no evidence")
        return {name: self._coded(name, each) for name, each in found.items() if each is not None}

    def _coded(self, name: str, column: Atomic) -> np.ndarray:
        law = self.laws[name]
        if isinstance(law, Normal) != is_measured(column):
            if not column.missing().all():
                raise RlikeError(_mismatch(name))
            return np.full(len(column), np.nan if isinstance(law, Normal) else -1)
        if isinstance(law, Normal):
            check_finite(column.values, name, allow_missing=True)
            return column.values
        factor = to_factor(column)
        return recode(factor.values, factor.levels, law.levels)

    def printed(self, digits: int | None = None) -> list[str]:
        lines = ["", "Naive Bayes Classifier for Discrete Predictors", "", "Call:"]
        lines += [*self.call.lines(), "", "A-priori probabilities:"]
        shares = self.sizes / (self.sizes.sum() or 1)
        lines += [self.title, *printed_vector(shares, self.classes)]
        lines += ["", "Conditional probabilities:"]
        for name, law in self.laws.items():
            if isinstance(law, Normal):
                lines += printed_matrix(
                    _moments(law), self.classes, None, titles=(self.title, name)
                )
            else:
                lines += printed(self._table(name))
            lines.append("")
        return lines


def _moments(law: Normal) -> np.ndarray:
    return np.array([law.means, law.deviations]).T


def _mismatch(name: str) -> str:
    return (
        f"Type mismatch between training and new data for variable '{name}'. Did you use factors "
        "with numeric labels for training, and numeric values for new data?"
    )
