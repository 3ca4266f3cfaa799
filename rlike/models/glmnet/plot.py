"""The pictures of a path and of its cross-validation."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from rlike.errors import RlikeError, warn
from rlike.graphics.frames import new_panel
from rlike.graphics.panel import Panel, line_style
from rlike.language.arguments import choose
from rlike.models.glmnet.problem import Path
from rlike.numerics.round_numbers import round_numbers
from rlike.printing.numbers import number_text
from rlike.values.checks import one_flag, one_number

_AXIS_TITLES = {"norm": "L1 Norm", "lambda": "Log Lambda", "dev": "Fraction Deviance Explained"}
_COLORS = np.arange(1, 7)
_LABEL_SIZE = 0.65
_LABEL_ROOM = 0.055
_LEADER_SHARE = 0.025
_CAP_SHARE = 0.005
_MOST_COUNTS = 16


def plot_path(
    path: Path,
    classes: Sequence[str],
    xvar: str,
    label: bool,
    type_coef: str,
    options: Mapping[str, Any],
) -> None:
    """One plot; or for a multinomial fit, one for each class."""
    xvar, label = choose(xvar, _AXIS_TITLES, "xvar"), one_flag(label, "label")
    lengths = choose(type_coef, ("coef", "2norm"), "type_coef") == "2norm"
    with np.errstate(divide="ignore"):
        places = {
            "norm": np.abs(path.slopes).sum(axis=(1, 2)),
            "lambda": np.log(path.lambdas),
            "dev": path.explained,
        }[xvar]
    if not np.isfinite(places).any():
        raise RlikeError('a lambda of 0 has no logarithm: give xvar="norm"')
    order = path.columns.argsort()
    slopes, numbers = path.slopes[:, :, order], path.columns[order] + 1
    counts = np.count_nonzero(slopes, axis=2)

    def draw(curves: np.ndarray, nonzero: np.ndarray, ylab: str) -> None:
        shown = curves.any(axis=0)
        if not shown.any():
            warn("No plot produced since all coefficients zero")
            return
        if shown.sum() == 1:
            warn("1 or less nonzero coefficients; glmnet plot is not meaningful")
        finite = np.isfinite(places)
        panel = new_panel(options, xlab=_AXIS_TITLES[xvar], ylab=ylab, col=_COLORS, lty=1)
        x, curves = places[finite], curves[finite][:, shown]
        _draw_curves(panel, x, curves)
        _count_axis(panel, x, nonzero[finite], xvar)
        if label:
            _label_ends(panel, x, curves[-1], numbers[shown], xvar, "xlim" not in options)

    if slopes.shape[1] == 1:
        draw(slopes[:, 0], counts[:, 0], "Coefficients")
    elif lengths:
        norms = np.sqrt((slopes**2).sum(axis=1))
        draw(norms, counts.mean(axis=1).round(1), "Coefficient 2Norms")
    else:
        for k, name in enumerate(classes):
            draw(slopes[:, k], counts[:, k], f"Coefficients: Response {name}")


def _draw_curves(panel: Panel, x: np.ndarray, curves: np.ndarray) -> None:
    marks = panel.settings | panel.marks
    for at, line in enumerate(panel.ax.plot(x, curves)):
        line.set(**line_style(marks, at))


def _count_axis(panel: Panel, x: np.ndarray, nonzero: np.ndarray, xvar: str) -> None:
    """Over each round value stands the count at the nearest point with a smaller lambda."""
    ticks = round_numbers(x.min(), x.max())
    direction = -1 if xvar == "lambda" else 1
    order = (direction * x).argsort(kind="stable")
    reached = (direction * x)[order].searchsorted(direction * ticks).clip(max=len(x) - 1)
    panel.axis(3, ticks, [number_text(count) for count in nonzero[order][reached]], tick=False)


def _label_ends(
    panel: Panel, x: np.ndarray, ends: np.ndarray, numbers: np.ndarray, xvar: str, widen: bool
) -> None:
    """Numbers each curve at its least penalised end, moving apart labels that would overlap."""
    edge, outward = (x.min(), -np.ptp(x)) if xvar == "lambda" else (x.max(), np.ptp(x))
    if widen:
        panel.ax.update_datalim([(edge + outward * _LABEL_ROOM, 0)])
        panel.ax.autoscale_view()
    panel.hold_limits()
    low, high = panel.ax.get_ylim()
    points_high = panel.ax.bbox.height * 72 / panel.ax.figure.dpi
    gap = (high - low) * panel.font_size(_LABEL_SIZE) / points_high
    heights = _spread(ends, gap) if len(ends) * gap < (high - low) * 0.7 else ends
    heights = heights + max(0, low + gap - heights.min()) - max(0, heights.max() + gap - high)
    colors = np.resize(panel.marks["col"], len(ends))
    side, place = 2 if xvar == "lambda" else 4, edge + outward * _LEADER_SHARE
    panel.segments(edge, ends, place, heights, col="grey70", lwd=0.5)
    panel.text(place, heights, numbers, pos=side, offset=0.1, cex=_LABEL_SIZE, col=colors, xpd=True)


def _spread(heights: np.ndarray, gap: float) -> np.ndarray:
    """The nearest heights, by least squares, that keep their order and lie `gap` apart."""
    from scipy.optimize import isotonic_regression

    order, steps = heights.argsort(), gap * np.arange(len(heights))
    spread = np.empty(len(heights))
    spread[order] = isotonic_regression(heights[order] - steps).x + steps
    return spread


def plot_curve(
    lambdas: np.ndarray,
    means: np.ndarray,
    errors: np.ndarray,
    nonzero: np.ndarray,
    chosen: Sequence[int],
    title: str,
    sign_lambda: float,
    options: Mapping[str, Any],
) -> None:
    sign = one_number(sign_lambda, "sign_lambda")
    x = sign * np.log(np.where(lambdas > 0, lambdas, np.nan))
    xlab = "-Log(λ)" if sign < 0 else "Log(λ)"
    panel = new_panel(options, xlab=xlab, ylab=title, pch=20, col="red")
    drawn = np.isfinite(x)
    cap = _CAP_SHARE * np.ptp(x[drawn]) if drawn.any() else 0
    panel.segments(x, means - errors, x, means + errors, col="darkgrey")
    for ends in (means - errors, means + errors):
        panel.segments(x - cap, ends, x + cap, ends, col="darkgrey")
    panel.draw(x, means)
    counted = drawn.nonzero()[0][:: -(-len(x) // _MOST_COUNTS)]
    # The spaces keep neighbouring counts from reading as one number.
    panel.axis(3, x[counted], [f" {count} " for count in nonzero[counted]], tick=False)
    panel.abline(v=x[list(chosen)], lty=3)
