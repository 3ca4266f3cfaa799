"""gbm's pictures: influence bars, partial dependence and the error curves."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.graphics.frames import new_panel
from rlike.graphics.legends import draw_legend
from rlike.graphics.panel import Panel
from rlike.graphics.ranked_bars import draw_ranked_bars
from rlike.models.gbm.dependence import Grid
from rlike.models.gbm.records import LOSSES
from rlike.models.gbm.result import Gbm

_CURVE_COLOR = "#0072B2"
_ERROR_NAMES = dict(
    zip(
        LOSSES,
        (
            *("Squared error loss", "Bernoulli deviance", "Poisson deviance"),
            *("AdaBoost exponential bound", "Multinomial deviance"),
        ),
    )
)


def draw_influence(names: Sequence[str], influence: np.ndarray, options: Mapping[str, Any]) -> None:
    """R's bars run from blue at the top to cyan."""
    colors = [f"#00{green:02X}FF" for green in np.linspace(0, 255, len(names)).astype(int)]
    draw_ranked_bars(names, influence, options, xlab="Relative influence", col=colors)


def draw_dependence(
    grid: Grid, values: np.ndarray, classes: Sequence[str], options: Mapping[str, Any]
) -> None:
    """`values` has a row for each class."""
    if len(grid.axes) > 2 or (classes and len(grid.axes) > 1):
        most = "one predictor of a multinomial fit" if classes else "two predictors"
        raise RlikeError(f"at most {most} can be drawn: give return_grid=True for the numbers")
    if len(grid.axes) == 1:
        _draw_curves(grid, 0, values, classes, None, options)
        return
    first, second = grid.columns
    surface = values.reshape(len(grid.axes[1]), -1)
    if second.levels:
        _draw_curves(grid, 0, surface, second.levels, second.name, options)
    elif first.levels:
        _draw_curves(grid, 1, surface.T, first.levels, first.name, options)
    else:
        panel = new_panel(options, xlab=first.name, ylab=second.name, xaxs="i", yaxs="i")
        key = panel.ax.figure.colorbar(panel.ax.pcolormesh(*grid.axes, surface), ax=panel.ax)
        key.ax.tick_params(labelsize=panel.font_size(0.92))


def _draw_curves(
    grid: Grid,
    along: int,
    curves: np.ndarray,
    names: Sequence[str],
    title: str | None,
    options: Mapping[str, Any],
) -> None:
    """Lines over a number, or dots over the levels of a factor."""
    column, x = grid.columns[along], grid.axes[along]
    style = (
        {"type": "p", "pch": 16, "xlim": (-0.5, len(x) - 0.5)} if column.levels else {"type": "l"}
    )
    panel = new_panel(options, xlab=column.name, ylab="y", col=_CURVE_COLOR, **style)
    if column.levels:
        panel.axis(1, at=x, labels=column.levels)
    for at, curve in enumerate(curves):
        dodge = 0.3 * ((at + 0.5) / len(curves) - 0.5) * bool(column.levels)
        panel.draw(x + dodge, curve, **({"col": at + 1} if names else {}))
    if names:
        key: dict[str, Any] = {"pch": 16} if column.levels else {"lty": 1}
        draw_legend(panel, "best", names, col=range(1, len(names) + 1), title=title, **key)


def draw_errors(fit: Gbm, best: int, gains: np.ndarray | None, overlay: bool, ax: Any) -> None:
    """`gains` are the smoothed out-of-bag gains, if those are to be drawn."""
    iterations, error_name = np.arange(1, fit.n_trees + 1), _ERROR_NAMES[LOSSES[fit.loss]]
    curves = {"Training": (fit.curves[0], "black")}
    if fit.train_fraction < 1:
        curves["Test"] = (fit.curves[1], "red")
    if fit.validation is not None:
        curves["Cross-validation"] = (fit.validation.errors, "green3")
    panel = new_panel({"ax": ax}, xlab="Iteration", ylab=error_name)
    for errors, color in curves.values():
        panel.lines(iterations, errors, col=color)
    panel.abline(v=best, col="blue", lty=2, lwd=2)
    if len(curves) > 1:
        draw_legend(panel, "best", list(curves), col=[c for _, c in curves.values()], lty=1)
    if gains is None:
        return
    if overlay:
        _overlay(panel, gains.cumsum(), f"OOB improvement in {error_name}")
    panel = new_panel({}, xlab="Iteration", ylab=f"OOB change in {error_name}")
    panel.lines(iterations, fit.curves[2])
    panel.lines(iterations, gains, col="red", lwd=2)
    panel.abline(h=0, v=best, col="blue")


def _overlay(panel: Panel, totals: np.ndarray, label: str) -> None:
    twin = panel.ax.twinx()
    twin.plot(np.arange(1, len(totals) + 1), totals, color="blue", linewidth=0.9)
    twin.tick_params(labelsize=panel.font_size(0.92))
    twin.set_ylabel(label, **panel.font(col="blue"))
