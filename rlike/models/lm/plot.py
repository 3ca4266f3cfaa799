"""The six diagnostic plots of an lm or glm fit."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from rlike.base.averages import quantiles
from rlike.errors import RlikeError, warn
from rlike.graphics.crowding import draw_thinned, label_points
from rlike.graphics.frames import new_panel, plot_options
from rlike.graphics.legends import draw_legend
from rlike.graphics.panel import Panel
from rlike.graphics.parameters import coordinates, label_list
from rlike.models.smoothers.scatter import ascending, smooth_line
from rlike.numerics.normal_quantile import normal_quantiles
from rlike.numerics.round_numbers import round_numbers
from rlike.plots.categories import name_axis
from rlike.plots.quantile_plots import plotting_positions
from rlike.printing.numbers import format_number
from rlike.values.atomic import label_texts
from rlike.values.checks import numeric_vector, one_flag, one_integer

if TYPE_CHECKING:
    from rlike.models.lm.leverage import Influence

_QUARTILES = np.array([0.25, 0.75])
_GUIDE: dict[str, Any] = {"lty": 3, "col": "gray50"}
_CONTOUR: dict[str, Any] = {"lty": 2, "col": 8}
_LONGEST_CALL = 75


class Diagnostics:
    """The figures of the rows that have weight, and how the user wants them drawn."""

    def __init__(
        self,
        fit: "Influence",
        id_n: int,
        labels_id: Any,
        cex_id: float,
        cook_levels: Any,
        add_smooth: bool,
    ) -> None:
        if not fit.residual_df:
            raise RlikeError("the fit has no residual degrees of freedom, so nothing to diagnose")
        self.fit, self.is_glm, rows = fit, "glm" in fit.r_class, fit.counted
        self.predicted, self.leverages = fit.link_values[rows], fit.leverages[rows]
        self.pearson, self.cooks = (
            fit.standardized(fit.pearson_residuals)[rows],
            fit.cooks_distances[rows],
        )
        self.residuals = (fit.pearson_residuals if self.is_glm else fit.response - fit.link_values)[
            rows
        ]
        self.predicted_title = "Predicted values" if self.is_glm else "Fitted values"
        self.pearson_title = "Std. Pearson resid." if self.is_glm else "Standardized residuals"
        self.label_count = one_integer(id_n, "id_n", 0, min(len(self.residuals), 1000))
        self.names = (
            fit.rows.names if labels_id is None else np.array(label_list(labels_id), object)
        )
        if len(self.names) != len(fit.response):
            raise RlikeError(f"'labels_id' needs {len(fit.response)} labels, not {len(self.names)}")
        self.names, self.label_size, self.add_smooth = (
            self.names[rows],
            cex_id,
            one_flag(add_smooth, "add_smooth"),
        )
        self.cook_levels = numeric_vector(cook_levels, "cook_levels").clip(0)

    def scatter(self, panel: Panel, x: np.ndarray, y: np.ndarray, smooth: bool = True) -> None:
        draw_thinned(panel, x, y)
        if smooth and self.add_smooth:
            curve = smooth_line(x, y, 2 / 3, 0 if self.is_glm else 3)
            panel.lines(*curve, **panel.marks | {"col": 2, "lwd": panel.marks.get("lwd", 1.3)})

    def label(self, panel: Panel, x: np.ndarray, y: np.ndarray, by: np.ndarray) -> None:
        """Names the rows with the most extreme values of `by`."""
        sizes = np.nan_to_num(np.abs(by), nan=-1)
        if self.label_count:
            near = np.flatnonzero(
                sizes >= max(np.partition(sizes, -self.label_count)[-self.label_count], 0)
            )
            rows = near[np.argsort(-sizes[near], kind="stable")[: self.label_count]]
            label_points(panel, x[rows], y[rows], label_texts(self.names[rows]), self.label_size)

    def against_fitted(self, options: dict[str, Any]) -> Panel:
        ylab, y = "Pearson Residuals" if self.is_glm else "Residuals", self.residuals
        panel = new_panel(options, xlab=self.predicted_title, ylab=ylab, ylim=_widened(y))
        panel.abline(h=0, **_GUIDE)
        self.scatter(panel, self.predicted, y)
        self.label(panel, self.predicted, y, y)
        return panel

    def quantile_plot(self, options: dict[str, Any]) -> Panel:
        """For a glm it is half-normal, of the sizes of the deviance residuals."""
        y = self.fit.standardized(self.fit.deviance_residuals)[self.fit.counted]
        y, count = np.abs(y) if self.is_glm else y, int(np.isfinite(y).sum())
        order, x = ascending(y)[:count], np.full(len(y), np.nan)

        def expected(shares: np.ndarray) -> np.ndarray:
            return normal_quantiles((1 + shares) / 2 if self.is_glm else shares)

        x[order] = expected(plotting_positions(count))
        ylab = "|Std. Deviance resid.|" if self.is_glm else "Standardized residuals"
        panel = new_panel(
            options, xlab="Theoretical Quantiles", ylab=ylab, ylim=_widened(y, below=0)
        )
        self.scatter(panel, x, y, smooth=False)
        (x0, x1), (y0, y1) = expected(_QUARTILES), quantiles(y[order], _QUARTILES)
        slope = (y1 - y0) / (x1 - x0)
        panel.abline(y0 - slope * x0, slope, **_GUIDE)
        self.label(panel, x, y, y)
        return panel

    def scale_location(self, options: dict[str, Any]) -> Panel:
        y, ylab = np.sqrt(np.abs(self.pearson)), f"√|{self.pearson_title}|"
        panel = new_panel(options, xlab=self.predicted_title, ylab=ylab, ylim=_from_zero(y))
        self.scatter(panel, self.predicted, y)
        self.label(panel, self.predicted, y, y)
        return panel

    def cooks_by_row(self, options: dict[str, Any]) -> Panel:
        x, y = np.arange(1.0, len(self.cooks) + 1), self.cooks
        panel = new_panel(
            options, xlab="Obs. number", ylab="Cook's distance", ylim=_from_zero(y), type="h"
        )
        draw_thinned(panel, x, y)
        self.label(panel, x, y, y)
        return panel

    def against_leverage(self, options: dict[str, Any]) -> Panel:
        x, y = np.where(self.leverages < 1, self.leverages, np.nan), self.pearson
        panel = new_panel(
            options,
            xlab="Leverage",
            ylab=self.pearson_title,
            xlim=_from_zero(x, 0),
            ylim=_widened(y, below=0.16),
        )
        panel.abline(h=0, v=0, **_GUIDE)
        self.scatter(panel, x, y)
        right, (bottom, top) = min(panel.ax.get_xlim()[1], 1), panel.ax.get_ylim()
        grid = np.linspace(min(np.nanmin(x), right / 100) or right / 100, right, 101)
        for level in self.cook_levels:
            contour = np.sqrt(level * self.fit.solution.rank * (1 - grid) / grid)
            for side in (contour, -contour):
                panel.lines(grid, side, **_CONTOUR)
                if bottom < side[-1] < top:
                    text = format_number(level)
                    panel.text(
                        right, side[-1], text, pos=4, offset=0.2, cex=0.75, col="gray40", xpd=True
                    )
        if len(self.cook_levels):
            draw_legend(
                panel,
                "bottomleft",
                "Cook's distance",
                bty="n",
                cex=0.85,
                text_col="gray40",
                **_CONTOUR,
            )
        self.label(panel, x, y, self.cooks)
        return panel

    def against_levels(self, options: dict[str, Any]) -> Panel:
        """In a balanced design all leverages are equal, so the factors take their place."""
        factors = [pair for pair in self.fit.frame_for().predictors if pair[1].kind == "factor"]
        shape = [len(factor.levels) for _, factor in factors]
        x = np.ravel_multi_index([f.values for _, f in factors], shape)[self.fit.counted] * 1.0
        (name, first), cells = factors[0], np.prod(shape, dtype=float)
        titles = {"xlab": f"Factor Level Combinations ({name})", "ylab": self.pearson_title}
        panel = new_panel(
            options, xlim=(-0.5, cells - 0.5), ylim=_widened(self.pearson), xaxt="n", **titles
        )
        edges = np.linspace(-0.5, cells - 0.5, shape[0] + 1)
        name_axis(panel, 1, (edges[1:] + edges[:-1]) / 2, first.levels)
        panel.abline(v=edges, col="gray", lty="F4")
        panel.abline(h=0, **_GUIDE)
        self.scatter(panel, x, self.pearson)
        self.label(panel, x, self.pearson, self.pearson)
        return panel

    @property
    def is_balanced(self) -> bool:
        is_constant = self.leverages.std() < 1e-10 * self.leverages.mean()
        return is_constant and bool(self.fit.xlevels.names())

    def cooks_by_leverage(self, options: dict[str, Any]) -> Panel:
        """Rows with standardized residuals of one size lie on a ray from the origin."""
        x, y = (self.fit.leverages / self.fit.unexplained_shares)[self.fit.counted], self.cooks
        titles = {"xlab": "Leverage hᵢᵢ", "ylab": "Cook's distance"}
        panel = new_panel(options, xlim=_from_zero(x, 0), ylim=_from_zero(y), xaxt="n", **titles)
        ticks = round_numbers(self.leverages.min(), self.leverages[self.leverages < 1].max())
        panel.axis(1, ticks[ticks < 1] / (1 - ticks[ticks < 1]), ticks[ticks < 1])
        self.scatter(panel, x, y)
        right, top = panel.ax.get_xlim()[1], panel.ax.get_ylim()[1]
        sizes = np.nan_to_num(np.abs(self.pearson))
        for size in round_numbers(sizes.min(), sizes.max()):
            slope = size**2 / max(self.fit.solution.rank, 1)
            panel.abline(0, slope, **_CONTOUR)
            end, side = (
                ((top / slope, top), 1) if slope * right > top else ((right, slope * right), 4)
            )
            panel.text(
                *end, format_number(size), pos=side, offset=0.2, cex=0.75, col="gray40", xpd=True
            )
        self.label(panel, x, y, y)
        return panel

    def draw(self, which: Any, caption: Any, sub_caption: Any, options: dict[str, Any]) -> None:
        chosen = sorted({one_integer(each, "which", 1, 6) for each in coordinates(which, "which")})
        given = plot_options(options, font_main=1, cex_main=1.1)
        places = _axes_for(given.pop("ax", None), len(chosen))
        if set(chosen) - {1, 4} and (self.leverages == 1).any():
            rows = ", ".join(map(str, np.flatnonzero(self.leverages == 1) + 1))
            warn(f"not plotting observations with leverage one:\n  {rows}")
        if set(chosen) - {1} and not np.isfinite(self.pearson).any():
            raise RlikeError("the fit is exact, so it has no standardized residuals: use which=1")
        plots = [
            (self.against_fitted, "Residuals vs Fitted"),
            (self.quantile_plot, "Q-Q Residuals"),
            (self.scale_location, "Scale-Location"),
            (self.cooks_by_row, "Cook's distance"),
            (self.against_levels, "Constant Leverage:\nResiduals vs Factor Levels")
            if self.is_balanced
            else (self.against_leverage, "Residuals vs Leverage"),
            (self.cooks_by_leverage, "Cook's dist vs Leverage hᵢᵢ/(1 − hᵢᵢ)"),
        ]
        own = None if caption is None else [*label_list(caption, "caption"), *[""] * len(plots)]
        main = label_list(given.pop("main", None), "main")
        for number, axes in zip(chosen, places):
            method, title = plots[number - 1]
            lines = [*main, title if own is None else own[number - 1]]
            panel = method(given | {"ax": axes, "main": [line for line in lines if line]})
            cell = panel.ax.get_subplotspec()
            if "sub" not in given and cell is not None and cell.get_geometry()[:2] == (1, 1):
                panel.title(sub=self.short_call if sub_caption is None else sub_caption)

    @property
    def short_call(self) -> str:
        text = f"{self.fit.call.function}({self.fit.call.arguments['formula']})"
        return text if len(text) <= _LONGEST_CALL else text[: _LONGEST_CALL - 15] + " ..."


def _axes_for(ax: Any, count: int) -> Sequence[Any]:
    places = [None] * count if ax is None else list(np.ravel(ax))
    if len(places) != count:
        raise RlikeError(f"'ax' needs one axes for each of the {count} plots in 'which'")
    return places


def _widened(values: np.ndarray, below: float = 0.08) -> tuple[float, float]:
    """The range, with room for labels."""
    low, high = np.nanmin(values), np.nanmax(values)
    return low - below * (high - low), high + 0.08 * (high - low)


def _from_zero(values: np.ndarray, room: float = 0.075) -> tuple[float, float]:
    return 0, np.nanmax(values) * (1 + room)
