"""What lm and glm fits share: a design, its least-squares solution, and what follows from them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.qr_decomposition import QR
from rlike.errors import RlikeError, warn
from rlike.formulas.algebra import Terms
from rlike.formulas.design import coding_of
from rlike.formulas.fits import FormulaFit
from rlike.formulas.frame import ModelFrame
from rlike.language.arguments import r_function
from rlike.models.lm.solver import reflections
from rlike.numerics.extremes import extremes
from rlike.numerics.least_squares import Solution
from rlike.printing.numbers import format_percent
from rlike.printing.undefined import UNDEFINED
from rlike.values.atomic import labels
from rlike.values.checks import one_flag, one_number
from rlike.values.results import RList
from rlike.values.subscripts import locate
from rlike.values.wrapping import make_matrix, make_number, make_vector

MAX_COEFFICIENTS = 5000


class LinearFit(FormulaFit):
    """Arrays have a row for each row of the model frame, those of zero weight included."""

    solution: Solution
    estimates: np.ndarray
    """The coefficients, with zero for an aliased one."""
    response: np.ndarray
    link_values: np.ndarray
    """The linear predictor, with the offset."""
    solved_weights: np.ndarray | None
    """The weights of the last least-squares solve."""
    residual_deviance: float
    tolerance: float

    def __init__(self, frame: ModelFrame, contrasts: Any) -> None:
        self.blueprint, self.rows = frame.blueprint, frame.rows
        self.case_weights, self.offset_values = frame.weights, frame.offset
        self.coding = coding_of(frame, contrasts, MAX_COEFFICIENTS)
        self.design = self.coding.matrix(frame)
        if (gap := frame.first_incomplete) is not None:
            raise RlikeError(f"NA/NaN/Inf in '{gap}': na_action must drop its missing values")

    @property
    def dispersion(self) -> float:
        raise NotImplementedError

    def submodel_deviances(
        self, frame: ModelFrame | None, design: np.ndarray, column_sets: Sequence[np.ndarray]
    ) -> list[tuple[float, int]]:
        """The deviance and rank of each set of a design's columns, on `frame` or our own rows."""
        raise NotImplementedError

    def deviances_without(self, groups: Sequence[np.ndarray]) -> list[tuple[float, int]]:
        """The deviance and rank without each group of the fit's own columns in turn."""
        every = set(range(len(self.estimates)))
        others = [np.array(sorted(every.difference(group.tolist())), np.intp) for group in groups]
        return self.submodel_deviances(None, self.design, others)

    @property
    def model_terms(self) -> Terms:
        return self.blueprint.terms

    @cached_property
    def counted(self) -> np.ndarray | slice:
        """The rows whose weight is not zero."""
        weights = self.case_weights
        return slice(None) if weights is None or extremes(weights)[0] > 0 else weights > 0

    @r_function
    def nobs(self) -> int:
        return make_number(len(self.response[self.counted]))

    @cached_property
    def residual_df(self) -> int:
        return len(self.response[self.counted]) - self.solution.rank

    @property
    def aliased_names(self) -> list[str]:
        names = self.coding.column_names
        kept = set(self.solution.kept.tolist())
        return [name for at, name in enumerate(names) if at not in kept]

    @cached_property
    def null_space(self) -> np.ndarray:
        """An orthonormal basis of the changes to the coefficients that change no fitted value."""
        solution, aliased = self.solution, np.isnan(self.reported_estimates)
        weights = 1.0 if self.solved_weights is None else self.solved_weights[:, None]
        projections = solution.whitened(self.design).T @ (self.design[:, aliased] * weights)
        dependences = solution.spread(solution.inverse_triangle @ projections, 0.0)
        dependences[aliased] = -np.eye(aliased.sum())
        return np.linalg.qr(dependences)[0]

    @property
    def test_df(self) -> int | None:
        """The degrees of freedom of t tests; None where the dispersion is known."""
        return self.residual_df

    @cached_property
    def column_labels(self) -> pd.Index:
        return labels(self.coding.column_names)

    @property
    def kept_labels(self) -> pd.Index:
        return self.column_labels[self.solution.kept]

    @property
    def reported_estimates(self) -> np.ndarray:
        """The coefficients, with NaN for an aliased one."""
        return self.solution.spread(self.estimates[self.solution.kept])

    def standard_errors(self, dispersion: float | None = None) -> np.ndarray:
        """For the columns that are kept."""
        variances = self.solution.unscaled_covariance.diagonal()
        return np.sqrt(variances * (self.dispersion if dispersion is None else dispersion))

    @property
    def coefficients(self) -> Any:
        return make_vector(self.reported_estimates, self.column_labels)

    @r_function
    def coef(self, complete: bool = True) -> Any:
        if one_flag(complete, "complete"):
            return self.coefficients
        return make_vector(self.estimates[self.solution.kept], self.kept_labels)

    @property
    def rank(self) -> int:
        return make_number(self.solution.rank)

    @property
    def df_residual(self) -> int:
        return make_number(self.residual_df)

    @property
    def target(self) -> np.ndarray:
        """What the last least-squares solve regressed on the design."""
        raise NotImplementedError

    @cached_property
    def reflections(self) -> Any:
        return reflections(self.design, self.target, self.solved_weights, self.tolerance)

    @property
    def qr(self) -> QR:
        return QR(self.reflections[0], (self.rows.names[self.counted], self.column_labels))

    @property
    def effects(self) -> Any:
        effects = self.reflections[1][:, 0]
        return make_vector(
            effects, [*self.kept_labels, *[""] * (len(effects) - self.solution.rank)]
        )

    @property
    def na_action(self) -> Any:
        return self.rows.omitted()

    def present(self, *names: str) -> list[str]:
        return [name for name in names if self[name] is not None]

    @property
    def assign(self) -> Any:
        return make_vector(self.coding.assign)

    @property
    def offset(self) -> Any:
        return None if self.offset_values is None else make_vector(self.offset_values)

    @property
    def contrasts(self) -> RList | None:
        return self.coding.described(self.model_terms) if self.coding.contrasts else None

    @property
    def model(self) -> pd.DataFrame:
        return self.frame_for().as_frame()

    @r_function
    def sigma(self) -> float:
        return self.deviance_sigma

    @property
    def deviance_sigma(self) -> float:
        """What influence is measured against, even in a glm."""
        return (
            float(np.sqrt(self.residual_deviance / self.residual_df))
            if self.residual_df
            else UNDEFINED
        )

    @r_function
    def vcov(self, complete: bool = True) -> Any:
        covariance = self.solution.unscaled_covariance * self.dispersion
        if not one_flag(complete, "complete"):
            return make_matrix(covariance, self.kept_labels, self.kept_labels)
        spread = self.solution.spread
        return make_matrix(spread(spread(covariance).T), self.column_labels, self.column_labels)

    @r_function
    def model_matrix(self, data: Any = None) -> Any:
        if data is None:
            return self.coding.labelled(self.design.copy(), self.model_terms, self.rows.names)
        frame = self.blueprint.new_frame(data)
        return self.coding.labelled(self.coding.matrix(frame), self.model_terms, frame.rows.names)

    def chosen_columns(self, parm: Any) -> np.ndarray:
        count = len(self.estimates)
        return np.arange(count) if parm is None else locate(parm, count, self.column_labels, "parm")

    def t_quantiles(self, tails: np.ndarray) -> np.ndarray:
        from scipy.special import stdtrit

        if self.residual_df:
            return stdtrit(self.residual_df, tails)
        warn("NaNs produced")
        return np.full(len(tails), UNDEFINED)

    def wald_limits(self, quantiles: np.ndarray) -> np.ndarray:
        errors = self.solution.spread(self.standard_errors())
        return self.reported_estimates[:, None] + errors[:, None] * quantiles

    def interval_table(self, limits: np.ndarray, chosen: np.ndarray, tails: np.ndarray) -> Any:
        return make_matrix(limits, self.column_labels[chosen], format_percent(tails))

    @r_function
    def confint_default(self, parm: Any = None, level: float = 0.95) -> Any:
        from scipy.special import ndtri

        tails, chosen = interval_tails(level), self.chosen_columns(parm)
        return self.interval_table(self.wald_limits(ndtri(tails))[chosen], chosen, tails)


def interval_tails(level: Any) -> np.ndarray:
    tail = (1 - one_number(level, "level", 0, 1)) / 2
    return np.array([tail, 1 - tail])
