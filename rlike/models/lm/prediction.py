"""The linear predictor of an lm or glm fit on its own rows or new ones, with its errors."""

from functools import cached_property
from typing import Any

import numpy as np

from rlike.errors import RlikeError, warn
from rlike.models.lm.linear import LinearFit, interval_tails
from rlike.numerics.threads import one_blas_thread
from rlike.values.atomic import Atomic, labels
from rlike.values.checks import numeric_vector
from rlike.values.subscripts import locate
from rlike.values.wrapping import make_vector, wrap

_ESTIMABLE_WITHIN = 1e-6


def doubtful_rows(fit: LinearFit, design: np.ndarray) -> np.ndarray:
    """The rows that break a dependence among the fit's columns."""
    outside = np.linalg.norm(design @ fit.null_space, axis=1)
    limits = _ESTIMABLE_WITHIN * np.linalg.norm(design, axis=1)
    return np.flatnonzero((outside >= limits) & (outside > 0))


class Prediction:
    def __init__(self, fit: LinearFit, newdata: Any, dispersion: float | None = None) -> None:
        self.fit, self.is_new, self.given_dispersion = fit, newdata is not None, dispersion
        self.attributes: dict[str, Any] | None = None
        if newdata is None:
            self.design, self.rows, self.link_values = fit.design, fit.rows, fit.link_values
            return
        frame = fit.blueprint.new_frame(newdata)
        self.design, self.rows = fit.coding.matrix(frame), frame.rows
        if fit.solution.rank < len(fit.estimates):
            self._mark_doubtful_rows()
        with np.errstate(all="ignore"), one_blas_thread:
            self.link_values = self.design @ fit.estimates
            if frame.offset is not None:
                self.link_values += frame.offset

    def _mark_doubtful_rows(self) -> None:
        if len(doubtful := doubtful_rows(self.fit, self.design)):
            warn('prediction from rank-deficient fit; attr(*, "non-estim") has doubtful cases')
            self.attributes = {"non-estim": make_vector(doubtful + 1, self.rows.names[doubtful])}
        # A value that is missing from an aliased column alone does not reach the prediction.
        self.design[:, np.isnan(self.fit.reported_estimates)] = 0

    @property
    def dispersion(self) -> float:
        return self.fit.dispersion if self.given_dispersion is None else self.given_dispersion

    def _variances(self, design: np.ndarray) -> np.ndarray:
        with np.errstate(all="ignore"):
            whitened = self.fit.solution.whitened(design)
            return np.einsum("ij,ij->i", whitened, whitened) * self.dispersion

    @cached_property
    def variances(self) -> np.ndarray:
        return self._variances(self.design)

    def labelled(self, values: np.ndarray) -> Any:
        return wrap(self.rows.label(Atomic(values.copy(), "double", attributes=self.attributes)))

    def labelled_errors(self, slopes: np.ndarray | None = None) -> Any:
        errors = self.rows.label(Atomic(np.sqrt(self.variances), "double"))
        if slopes is not None:
            errors.values = errors.values * self.rows.label(Atomic(abs(slopes), "double")).values
        elif len(errors) == 1 or not (self.is_new or self.fit.solved_weights is not None):
            errors.names = ()  # as in R
        return wrap(errors)

    def intervals(self, kind: str, level: Any, weights: Any) -> Any:
        variances = self.variances
        if kind == "prediction":
            with np.errstate(divide="ignore"):
                variances = variances + self.dispersion / self._future_weights(weights)
        reach = self.fit.t_quantiles(interval_tails(level))[1] * np.sqrt(variances)
        values = self.link_values[:, None] + reach[:, None] * [0, -1, 1]
        values[:, 0] = self.link_values
        table = Atomic(values, "double", (None, labels(["fit", "lwr", "upr"])))
        return wrap(self.rows.label(table))

    def _future_weights(self, weights: Any) -> np.ndarray | float:
        own = self.fit.case_weights
        if not self.is_new:
            warn("predictions on current data refer to _future_ responses")
        if weights is not None:
            given = numeric_vector(weights, "weights")
            if len(given) not in (1, len(self.design)) or (given < 0).any():
                raise RlikeError("'weights' needs one value, not negative, for each predicted row")
            return given
        if own is not None and not self.is_new:
            warn("assuming prediction variance inversely proportional to weights used for fitting")
            return own
        if own is not None:
            warn("Assuming constant prediction variance even though model fit is weighted")
        return 1.0

    def _by_term(self, wanted: Any) -> tuple[list[str], list[np.ndarray], np.ndarray]:
        """The chosen terms' labels and columns, and the centre of every column."""
        terms, assign = self.fit.model_terms, np.array(self.fit.coding.assign)
        count = len(terms.labels)
        chosen = (
            range(count) if wanted is None else locate(wanted, count, labels(terms.labels), "terms")
        )
        centres = self.fit.design.mean(axis=0) * terms.has_intercept
        return [terms.labels[at] for at in chosen], [assign == at + 1 for at in chosen], centres

    def terms(self, wanted: Any, residuals: np.ndarray | None = None) -> Any:
        names, masks, centres = self._by_term(wanted)
        estimates, values = self.fit.estimates, np.empty((len(self.design), len(masks)))
        for column, mask in zip(values.T, masks):
            column[:] = (self.design[:, mask] - centres[mask]) @ estimates[mask]
        values += 0 if residuals is None else residuals[:, None]
        table = self.rows.label(Atomic(values, "double", (None, labels(names))))
        return wrap(table.but(attributes={"constant": float(centres @ estimates)}))

    def term_errors(self, wanted: Any) -> Any:
        names, masks, centres = self._by_term(wanted)
        variances = [self._variances(np.where(mask, self.design - centres, 0)) for mask in masks]
        return self.rows.matrix(np.sqrt(variances).reshape(len(masks), len(self.design)).T, names)
