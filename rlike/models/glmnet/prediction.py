"""A path's coefficients and predictions at chosen lambdas, as the values that R returns."""

from typing import Any

import numpy as np

from rlike.loading import record
from rlike.models.glmnet.problem import linear_predictors, means_of
from rlike.numerics.limits import check_cells
from rlike.numerics.threads import one_blas_thread
from rlike.values.atomic import Atomic, labels, text_array
from rlike.values.checks import NumericMatrix
from rlike.values.frames import make_frame
from rlike.values.results import RList
from rlike.values.sparse import STORED
from rlike.values.wrapping import make_factor, make_vector, wrap

_ROUNDING_NOISE = 1e-12


@record
class Points:
    """Some points of a path. The arrays are laid out as in `Path`."""

    family: str
    classes: tuple[str, ...]
    variables: list[str]
    names: list[str]
    columns: np.ndarray
    intercepts: np.ndarray
    slopes: np.ndarray

    def coefficients(self, intercept_name: str | None, on_path: bool) -> Any:
        """Without a name, the intercept is left out."""
        rows = self.variables if intercept_name is None else [intercept_name, *self.variables]
        names, matrices = (labels(rows), labels(self.names)), []
        for k in range(self.slopes.shape[1]):
            values = np.zeros((len(self.variables) + 1, len(self.names)))
            values[0], values[self.columns + 1] = self.intercepts[:, k], self.slopes[:, k].T
            stored = values != 0
            # Where nothing ever entered, R stores zeros for the first variable.
            stored[1] |= on_path and not len(self.columns)
            marks = {STORED: stored[-len(rows) :]}
            matrices.append(
                Atomic(values[-len(rows) :], "double", names, attributes=marks, sparse=True)
            )
        return self._by_class([wrap(matrix) for matrix in matrices])

    def nonzero(self) -> Any:
        return self._by_class([self._nonzero(k) for k in range(self.slopes.shape[1])])

    def _nonzero(self, k: int) -> Any:
        """A frame if every lambda keeps equally many variables, and otherwise a list."""
        kept = [np.sort(self.columns[slopes != 0]) + 1 for slopes in self.slopes[:, k]]
        if len({len(each) for each in kept}) > 1 or not len(kept[0]):
            vectors = [make_vector(each, positions=True) if len(each) else None for each in kept]
            return RList(zip(self.names, vectors))
        if len(kept[0]) == 1:
            return make_frame({"which": np.concatenate(kept)}, self.names)
        return make_frame(zip(["X" * name.isdigit() + name for name in self.names], kept))

    def _by_class(self, values: list[Any]) -> Any:
        return RList(zip(self.classes, values)) if self.family == "multinomial" else values[0]

    def predictions(self, new: NumericMatrix, offset: np.ndarray | None, type: str) -> Any:
        check_cells(len(new.values) * self.intercepts.size, "the predictions", "Give 's'.")
        links = self._links(new.values)
        if offset is not None:
            links += offset.T
        if type == "class":
            return self._classes(links, new)
        values = means_of(links, self.family) if type == "response" else links
        if self.family == "multinomial":
            return wrap(
                Atomic(
                    values.T, "double", (new.row_names, *map(labels, (self.classes, self.names)))
                )
            )
        return self._by_row(Atomic(values[:, 0], "double", (new.row_names,), rows=new.rows))

    @one_blas_thread
    def _links(self, x: np.ndarray) -> np.ndarray:
        """A missing value matters only where its coefficient is not zero."""
        links = linear_predictors(x, self.columns, self.intercepts, self.slopes)
        if np.isnan(links[0, 0]).any():
            absent = np.isnan(x)
            filled = np.where(absent, 0, x)
            links = linear_predictors(filled, self.columns, self.intercepts, self.slopes)
            links[(self.slopes != 0) @ absent[:, self.columns].T] = np.nan
        return links

    def _classes(self, links: np.ndarray, new: NumericMatrix) -> Any:
        """A matrix of text; but for one row of a multinomial fit, R gives a factor by lambda."""
        is_multinomial = self.family == "multinomial"
        codes = _likeliest(links) if is_multinomial else links[:, 0] > 0
        codes = np.where(np.isnan(links[:, 0]), -1, codes)
        if is_multinomial and len(new.values) == 1:
            return make_factor(codes[:, 0], self.classes, self.names)
        values, names = (
            text_array([*self.classes, None])[codes],
            None if is_multinomial else new.row_names,
        )
        return self._by_row(Atomic(values, "character", (names,), rows=new.rows))

    def _by_row(self, by_lambda: Atomic) -> Any:
        """At one lambda, a column that behaves as a vector."""
        if len(self.names) == 1:
            return wrap(by_lambda.but(values=by_lambda.values[0], column=self.names[0]))
        names = (*by_lambda.names, labels(self.names))
        return wrap(by_lambda.but(values=by_lambda.values.T, names=names))


def _likeliest(links: np.ndarray) -> np.ndarray:
    """Balanced classes tie at the first lambda. The first wins, whatever the processor rounds."""
    return (links >= links.max(axis=1, keepdims=True) - _ROUNDING_NOISE).argmax(axis=1)
