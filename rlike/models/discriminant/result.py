"""The fits of `lda` and `qda`, and their predictions."""

from dataclasses import dataclass
from functools import cached_property
from math import fsum, isfinite
from typing import Any

import numpy as np
import pandas as pd

from rlike.errors import RlikeError
from rlike.formulas.fits import FormulaFit
from rlike.language.arguments import argument_hints, choose, r_function
from rlike.language.calls import Call
from rlike.models.discriminant import posteriors
from rlike.models.discriminant.inputs import Training, checked_prior
from rlike.numerics.leaders import leading_columns
from rlike.numerics.threads import one_blas_thread
from rlike.printing.rounding import round_numbers
from rlike.printing.undefined import marked_undefined
from rlike.values.atomic import Atomic, has_gaps, label_texts, labels, text_array
from rlike.values.checks import NumericMatrix, check_finite, one_integer
from rlike.values.layout import printed_matrix, printed_vector
from rlike.values.results import NoComponent, RList
from rlike.values.wrapping import make_factor, make_matrix, make_number, make_vector, wrap

_METHODS = ("plug-in", "predictive", "debiased")


def verdicts(
    training: Training, rows: NumericMatrix, log_densities: np.ndarray, prior: np.ndarray
) -> list[tuple[str, Any]]:
    """The components `class` and `posterior`. Near ties spend random numbers, as in R."""
    if not isfinite(np.add.reduce(log_densities[0])):
        check_finite(rows.values, rows.column_names or "newdata", allow_missing=True)
    shares = posteriors.normalised(log_densities, prior)
    codes = leading_columns(shares)
    if has_gaps(codes):
        shares = marked_undefined(shares, rows.values.sum(axis=1, keepdims=True))
    if len(training.group_names) < len(training.levels):
        codes = np.append(training.group_levels, -1)[codes]
    return [
        ("class", make_factor(codes, training.levels)),
        ("posterior", _by_row(shares, rows, training.group_labels)),
    ]


def _by_row(values: np.ndarray, rows: NumericMatrix, column_names: pd.Index) -> Any:
    return wrap(Atomic(values, "double", (rows.row_names, column_names), rows=rows.rows))


@dataclass(repr=False, eq=False)
class Discriminant(FormulaFit):
    training: Training
    shares: np.ndarray
    centres: np.ndarray

    def names(self) -> list[str]:
        if (source := self.training.source) is None:
            return list(self.component_names)
        omitted = ["na.action"] * (source.rows.complete is not None)
        return [*self.component_names, "terms", "xlevels", *omitted]

    def __getattr__(self, prefix: str) -> Any:
        if prefix in ("blueprint", "recipe"):
            raise NoComponent(f"this {self.r_class[0]} was fitted without a formula")
        return super().__getattr__(prefix)

    @cached_property
    def prior(self) -> Any:
        return make_vector(self.shares, self.training.group_names)

    @cached_property
    def counts(self) -> Any:
        return make_vector(self.training.sample.counts, self.training.group_names)

    @cached_property
    def means(self) -> Any:
        return make_matrix(self.centres, self.training.group_names, self._variable_names())

    def _variable_names(self) -> list[str]:
        return self.training.matrix.column_names or _numbers(self.centres.shape[1])

    @cached_property
    def lev(self) -> Any:
        return make_vector(text_array(self.training.levels))

    @property
    def N(self) -> Any:
        return make_number(len(self.training.sample.homes))

    @property
    def na_action(self) -> Any:
        source = self.training.source
        return None if source is None else source.rows.omitted()

    def _prior_or_own(self, prior: Any) -> np.ndarray:
        groups = tuple(self.training.group_names)
        return self.shares if prior is None else checked_prior(prior, groups)

    def printed(self, digits: int | None = None) -> list[str]:
        call, groups = self.call, self.training.group_names
        unnamed = call.written_names | {next(iter(call.arguments)): ""}
        return [
            "Call:",
            *Call(call.function, call.arguments, call.dots, unnamed).lines(),
            "",
            "Prior probabilities of groups:",
            *printed_vector(self.shares, groups, digits),
            "",
            "Group means:",
            *printed_matrix(self.centres, groups, self._variable_names(), digits),
        ]


def _axis_names(count: int) -> list[str]:
    return [f"LD{at + 1}" for at in range(count)]


def _numbers(count: int) -> list[str]:
    return label_texts(range(1, count + 1))


@dataclass(repr=False, eq=False)
class Lda(Discriminant):
    r_class = ("lda",)
    component_names = ("prior", "counts", "means", "scaling", "lev", "svd", "N", "call")

    axes: np.ndarray
    ratios: np.ndarray

    @cached_property
    def axis_names(self) -> pd.Index:
        return labels(_axis_names(len(self.ratios)))

    @cached_property
    def scaling(self) -> Any:
        return make_matrix(self.axes, self.training.matrix.column_names, self.axis_names)

    @cached_property
    def svd(self) -> Any:
        return make_vector(self.ratios)

    @r_function
    def coef(self) -> Any:
        """The coefficients of the linear discriminants."""
        return self.scaling

    def dimension(self, dimen: Any) -> int:
        most = len(self.ratios)
        return most if dimen is None else min(most, one_integer(dimen, "dimen", 1))

    @r_function
    @argument_hints(type="The result holds class_, posterior and x.")
    def predict(
        self,
        newdata: Any = None,
        prior: Any = None,
        dimen: int | None = None,
        method: str = "plug-in",
    ) -> RList:
        """The `class_`, the `posterior` and the scores `x` of `newdata`, or of the fit's rows.

        `prior` replaces the fit's, and `dimen` keeps only the first discriminants. `method`
        allows for the error in the estimates if it is "predictive" or "debiased".
        """
        method, shares = choose(method, _METHODS, "method"), self._prior_or_own(prior)
        rows, counts = self.training.new_rows(newdata), self.training.sample.counts
        kept, origin = self.dimension(dimen), shares @ self.centres
        with one_blas_thread:
            scores = posteriors.projected(rows.values, origin, self.axes)
            centres = posteriors.projected(self.centres, origin, self.axes)
            if method == "predictive":
                densities = posteriors.linear_predictive(scores, centres, counts, len(self.axes))
            else:
                densities = posteriors.linear(scores[:kept], centres[:kept], counts, method)
            found = verdicts(self.training, rows, densities, shares)
        return RList([*found, ("x", _by_row(scores[:kept].T, rows, self.axis_names[:kept]))])

    @r_function
    def plot(self, panel: Any = None, *, dimen: int | None = None, **options: Any) -> None:
        """The rows on the first `dimen` discriminants: `ldahist`, a scatter plot or `pairs`.

        `panel` is a function of x and y that draws in place of the class labels, which `abbrev`
        shortens to so many letters.
        """
        from rlike.models.discriminant.plot import draw_scores

        draw_scores(self, panel, self.dimension(dimen), options)

    def printed(self, digits: int | None = None) -> list[str]:
        lines = [*super().printed(digits), "", "Coefficients of linear discriminants:"]
        names = _axis_names(len(self.ratios))
        lines += printed_matrix(self.axes, self.training.matrix.column_names, names, digits)
        if len(names) > 1:
            squares = [ratio * ratio for ratio in self.ratios.tolist()]
            total = fsum(squares)
            shares = np.array(round_numbers([square / total for square in squares], 4))
            lines += ["", "Proportion of trace:", *printed_vector(shares, names, digits)]
        return lines


@dataclass(repr=False, eq=False)
class Qda(Discriminant):
    r_class = ("qda",)
    component_names = ("prior", "counts", "means", "scaling", "ldet", "lev", "N", "call")

    whiteners: np.ndarray
    log_volumes: np.ndarray
    freedoms: np.ndarray

    @cached_property
    def scaling(self) -> Any:
        own, numbers = self.training.matrix.column_names, _numbers(self.centres.shape[1])
        names = (own and labels(own), labels(numbers), labels(self.training.group_names))
        return wrap(Atomic(np.moveaxis(self.whiteners, 0, -1).copy(), "double", names))  # type: ignore[arg-type]

    @cached_property
    def ldet(self) -> Any:
        return make_vector(self.log_volumes)

    @r_function
    def coef(self) -> None:
        """As in R there are none, since the boundaries are not linear."""

    def log_densities(self, x: np.ndarray, method: str = "plug-in") -> np.ndarray:
        sample = self.training.sample
        distances = posteriors.group_distances(x, self.centres, self.whiteners)
        if method == "looCV":
            return posteriors.quadratic_left_out(distances, self.log_volumes, sample, self.freedoms)
        return posteriors.quadratic(distances, self.log_volumes, sample.counts, x.shape[1], method)

    @r_function
    @argument_hints(type="The result holds class_ and posterior.")
    def predict(self, newdata: Any = None, prior: Any = None, method: str = "plug-in") -> RList:
        """The `class_` and the `posterior` of the rows of `newdata`, or of the fit's own.

        `prior` and `method` are as for lda; "looCV" judges each of the fit's rows by the others.
        """
        method, shares = choose(method, (*_METHODS, "looCV"), "method"), self._prior_or_own(prior)
        if method == "looCV" and newdata is not None:
            raise RlikeError("cannot have leave-one-out CV with 'newdata'")
        rows = self.training.new_rows(newdata)
        with one_blas_thread:
            densities = self.log_densities(rows.values, method)
            return RList(verdicts(self.training, rows, densities, shares))

    @r_function
    def plot(self, dimens: Any = None, **options: Any) -> None:
        """The classes' regions over the one or two variables `dimens`; by default the first two."""
        from rlike.models.discriminant.plot import draw_regions

        draw_regions(self, dimens, options)
