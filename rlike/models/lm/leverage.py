"""Leverage and influence: how much each row moves an lm or glm fit."""

from functools import cached_property
from typing import Any

import numpy as np

from rlike.language.arguments import choose, r_function
from rlike.models.lm.linear import LinearFit
from rlike.printing.numbers import EPSILON
from rlike.printing.undefined import marked_undefined
from rlike.values.atomic import Atomic
from rlike.values.results import RList
from rlike.values.wrapping import wrap

# R's own threshold is 10 epsilons, but its leverages come straight from the reflections.
_FULL_LEVERAGE = 1 - 1e4 * EPSILON


class Influence(LinearFit):
    @property
    def deviance_residuals(self) -> np.ndarray:
        raise NotImplementedError

    @property
    def pearson_residuals(self) -> np.ndarray:
        raise NotImplementedError

    def _orthonormal_rows(self) -> np.ndarray:
        rows = self.solution.whitened(self.design)
        return rows if self.solved_weights is None else rows * np.sqrt(self.solved_weights)[:, None]

    @cached_property
    def leverages(self) -> np.ndarray:
        rows = self._orthonormal_rows()
        leverages = np.einsum("ij,ij->i", rows, rows)
        return np.where(leverages > _FULL_LEVERAGE, 1.0, leverages)

    @property
    def unexplained_shares(self) -> np.ndarray:
        """One less the leverage; NaN for a row that the fit must pass through."""
        return np.where(self.leverages == 1, np.nan, 1 - self.leverages)

    @property
    def deleted_sigmas(self) -> np.ndarray:
        """The residual standard deviation without each row."""
        squares = self.deviance_residuals**2
        without = squares.sum() - np.nan_to_num(squares / self.unexplained_shares)
        with np.errstate(all="ignore"):
            return np.sqrt(without / (self.residual_df - 1))

    def standardized(self, residuals: np.ndarray) -> np.ndarray:
        with np.errstate(all="ignore"):
            return residuals / np.sqrt(self.dispersion * self.unexplained_shares)

    @property
    def studentized(self) -> np.ndarray:
        with np.errstate(all="ignore"):
            return self.deviance_residuals / (
                self.deleted_sigmas * np.sqrt(self.unexplained_shares)
            )

    @property
    def cooks_distances(self) -> np.ndarray:
        odds = self.leverages / self.unexplained_shares
        return self.standardized(self.pearson_residuals) ** 2 * odds / max(self.solution.rank, 1)

    @r_function
    def plot(
        self,
        which: Any = (1, 2, 3, 5),
        caption: Any = None,
        *,
        sub_caption: Any = None,
        ask: bool = False,
        id_n: int = 3,
        labels_id: Any = None,
        cex_id: float = 0.75,
        cook_levels: Any = (0.5, 1),
        add_smooth: bool = True,
        **options: Any,
    ) -> None:
        """R's `plot.lm`: a figure or `mfrow` panel for each diagnostic.

        Args:
            which: 1 residuals against fitted values, 2 Q-Q, 3 scale-location, 4 Cook's distances,
                5 residuals against leverage, 6 Cook's distances against leverage.
            caption, sub_caption: Titles for the six, and the text under a plot that fills a page.
            ask: Accepted; every plot is kept, so none waits for a key.
            id_n, labels_id, cex_id: How many extreme rows to label, with what, and how large.
            cook_levels: The contours of Cook's distance in plot 5.
            add_smooth: Whether to draw the lowess curves.
            options: Graphical arguments. `ax` takes one axes for each plot.
        """
        from rlike.models.lm.plot import Diagnostics

        diagnostics = Diagnostics(self, id_n, labels_id, cex_id, cook_levels, add_smooth)
        diagnostics.draw(which, caption, sub_caption, options)

    def _per_row(self, values: np.ndarray, gap: float = np.nan) -> Any:
        """Rows of zero weight are left out, and those that `na_exclude` puts back hold `gap`."""
        names = (None, self.kept_labels) if values.ndim > 1 else ()
        labelled = self.rows.label(Atomic(marked_undefined(values.copy()), "double", names))
        if self.rows.pads and self.rows.complete is not None:
            labelled.values[~self.rows.complete] = gap
        if not isinstance(self.counted, slice):
            shown = self.rows.label(Atomic(self.counted, "logical")).values != 0
            labelled = labelled.take(np.flatnonzero(shown))
        return wrap(labelled)

    @r_function
    def hatvalues(self) -> Any:
        return self._per_row(self.leverages, 0.0)

    @r_function
    def rstandard(self, type: str | None = None) -> Any:
        kinds = ("deviance", "pearson") if "glm" in self.r_class else ("sd.1", "predictive")
        kind = kinds[0] if type is None else choose(type, kinds, "type")
        residuals = self.pearson_residuals if kind == "pearson" else self.deviance_residuals
        if kind == "predictive":
            return self._per_row(residuals / self.unexplained_shares)
        return self._per_row(self.standardized(residuals))

    @r_function
    def rstudent(self) -> Any:
        return self._per_row(self.studentized)

    @r_function
    def cooks_distance(self) -> Any:
        return self._per_row(self.cooks_distances)

    @r_function
    def dffits(self) -> Any:
        with np.errstate(all="ignore"):
            scales = self.deleted_sigmas * self.unexplained_shares
            return self._per_row(self.deviance_residuals * np.sqrt(self.leverages) / scales)

    @r_function
    def influence(self) -> RList:
        parts = {"hat": self.hatvalues(), "coefficients": self.dfbeta()}
        parts["sigma"] = self._per_row(self.deleted_sigmas, self.deviance_sigma)
        if "glm" not in self.r_class:
            return RList(parts | {"wt.res": self._per_row(self.deviance_residuals)})
        residuals = {"dev.res": self.deviance_residuals, "pear.res": self.pearson_residuals}
        return RList(parts | {name: self._per_row(each) for name, each in residuals.items()})

    def _coefficient_changes(self) -> np.ndarray:
        pulls = np.nan_to_num(self.deviance_residuals / self.unexplained_shares)
        return self._orthonormal_rows() @ self.solution.inverse_triangle.T * pulls[:, None]

    @r_function
    def dfbeta(self) -> Any:
        return self._per_row(self._coefficient_changes(), 0.0)

    @r_function
    def dfbetas(self) -> Any:
        scales = np.outer(self.deleted_sigmas, self.standard_errors(1.0))
        with np.errstate(all="ignore"):
            return self._per_row(self._coefficient_changes() / scales, 0.0)

    @r_function
    def covratio(self) -> Any:
        with np.errstate(all="ignore"):
            ratios = (self.deleted_sigmas / self.deviance_sigma) ** (2 * self.solution.rank)
        return self._per_row(ratios / self.unexplained_shares)
