"""The result of `Mclust`, and its summary."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rlike.language.arguments import r_function
from rlike.language.calls import Call
from rlike.models.lm.criteria import LogLik
from rlike.models.mclust.criteria import BicTable
from rlike.models.mclust.layout import summary_lines
from rlike.models.mclust.parameters import parameter_list
from rlike.models.mclust.solver import Mixture, Solution
from rlike.values.atomic import Atomic, label_texts, labels
from rlike.values.checks import NumericMatrix, matching_matrix, one_flag
from rlike.values.layout import printed_texts
from rlike.values.results import Result, RList
from rlike.values.scalars import NA, Integer
from rlike.values.wrapping import make_factor, make_matrix, make_vector, wrap


@dataclass(repr=False, eq=False)
class MclustFit(Result):
    r_class = ("Mclust",)
    component_names = (
        *("call", "data", "modelName", "n", "d", "G", "BIC", "loglik", "df", "bic", "icl"),
        *("hypvol", "parameters", "z", "classification", "uncertainty"),
    )
    hypvol = NA

    call: Call
    training: NumericMatrix
    variables: list[str]
    BIC: BicTable
    best: Solution
    mixture: Mixture
    memberships: np.ndarray
    """With a row for each component."""

    def __post_init__(self) -> None:
        self.n, self.d = map(Integer, self.training.values.shape)
        self.G, self.df = Integer(len(self.memberships)), Integer(self.best.parameter_count)
        self.modelName = self.best.name
        self.loglik, self.bic = self.best.log_likelihood, float(self.best.bic)

    @cached_property
    def data(self) -> Any:
        return make_matrix(self.training.values, self.training.row_names, self.variables)

    @cached_property
    def icl(self) -> float:
        return self.bic + 2 * float(np.log(self.memberships.max(axis=0)).sum())

    @cached_property
    def parameters(self) -> RList:
        return parameter_list(self.mixture, self.modelName, self.variables)

    @cached_property
    def z(self) -> Any:
        return make_matrix(self.memberships.T, self.training.row_names)

    @cached_property
    def homes(self) -> np.ndarray:
        return self.memberships.argmax(axis=0)

    @cached_property
    def classification(self) -> Any:
        return make_vector(self.homes + 1, self.training.row_names)

    @cached_property
    def uncertainty(self) -> Any:
        return make_vector(1 - self.memberships.max(axis=0), self.training.row_names)

    @property
    def component_numbers(self) -> list[str]:
        return label_texts(range(1, self.G + 1))

    @r_function
    def coef(self) -> Any:
        """The components' means."""
        return self.parameters.mean

    @r_function
    def logLik(self) -> LogLik:
        return LogLik.of(self.loglik, self.df, self.n)

    @r_function
    def nobs(self) -> int:
        return self.n

    @r_function
    def predict(self, newdata: Any = None) -> RList:
        """Each row's likeliest component, `classification`, and the probabilities of all, `z`."""
        rows = self.training
        if newdata is not None:
            rows = matching_matrix(newdata, rows.column_names, self.d, "newdata")
        z = self.mixture.memberships(rows.values)
        likeliest = np.where(np.isnan(z[0]), np.nan, z.argmax(axis=0) + 1)
        names = (None, labels(self.component_numbers))
        return RList(
            {
                "classification": wrap(Atomic(likeliest, "integer")),
                "z": wrap(Atomic(z.T, "double", names, rows=rows.rows)),
            }
        )

    @r_function
    def summary(self, classification: bool = True, parameters: bool = False) -> "MclustSummary":
        """The flags say whether the clusters' sizes and the parameters are printed."""
        flags = one_flag(parameters, "parameters"), one_flag(classification, "classification")
        return MclustSummary(self, *flags)

    @r_function
    def plot(
        self,
        what: Any = ("BIC", "classification", "uncertainty", "density"),
        dimens: Any = None,
        *,
        addEllipses: bool = True,
        **options: Any,
    ) -> None:
        """A plot for each of `what`, on the columns `dimens`; more than two give pairs."""
        from rlike.models.mclust.plot import draw_fit

        draw_fit(self, what, dimens, one_flag(addEllipses, "addEllipses"), options)

    def printed(self, digits: int | None = None) -> list[str]:
        title = f"'Mclust' model object: ({self.modelName},{self.G})"
        return [title, "", "Available components:", *printed_texts(self.names())]


class MclustSummary(Result):
    r_class = ("summary.Mclust",)
    component_names = (
        *("title", "n", "d", "G", "modelName", "loglik", "df", "bic", "icl", "pro", "mean"),
        *("variance", "noise", "prior", "printParameters", "printClassification", "classification"),
    )
    title = "Gaussian finite mixture model fitted by EM algorithm"
    noise, prior = False, None

    def __init__(self, fit: MclustFit, parameters: bool, classification: bool) -> None:
        self.fit, self.printParameters, self.printClassification = fit, parameters, classification
        self.n, self.d, self.G, self.modelName = fit.n, fit.d, fit.G, fit.modelName
        self.loglik, self.df, self.bic, self.icl = fit.loglik, fit.df, fit.bic, fit.icl

    @cached_property
    def pro(self) -> Any:
        return make_vector(self.fit.mixture.shares, self.fit.component_numbers)

    @property
    def mean(self) -> Any:
        return self.fit.parameters.mean

    @cached_property
    def variance(self) -> Any:
        if self.d > 1:
            return self.fit.parameters.variance.sigma
        names = self.fit.component_numbers if self.G > 1 else None
        return make_vector(self.fit.mixture.sigmas[:, 0, 0], names)

    @cached_property
    def classification(self) -> Any:
        return make_factor(self.fit.homes, self.fit.component_numbers, self.fit.training.row_names)

    def printed(self, digits: int | None = None) -> list[str]:
        return summary_lines(self, digits)
