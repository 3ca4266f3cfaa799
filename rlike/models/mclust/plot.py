"""The plots of a Gaussian mixture: BIC, classification, uncertainty and density."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from rlike.base.inputs import texts_of
from rlike.errors import RlikeError
from rlike.graphics.frames import new_grid, new_panel, plot_options
from rlike.graphics.legends import draw_legend
from rlike.graphics.panel import Panel
from rlike.language.arguments import choose
from rlike.plots.columns import label_rim
from rlike.values.atomic import labels
from rlike.values.reading import read
from rlike.values.subscripts import locate

if TYPE_CHECKING:
    from rlike.models.mclust.criteria import BicTable
    from rlike.models.mclust.result import MclustFit

_KINDS = ("BIC", "classification", "uncertainty", "density")

# The marks by which mclust's users know each model and each class.
_MODEL_MARKS = {
    "EII": (17, "gray"), "VII": (2, "black"), "EEI": (16, "#218B21"), "EVI": (10, "#41884F"),
    "VEI": (13, "#508476"), "VVI": (1, "#58819C"), "EEE": (15, "#597DC3"), "VEE": (8, "#5178EA"),
    "EVE": (5, "#716EE7"), "VVE": (9, "#9B60B8"), "EEV": (12, "#B2508B"), "VEV": (7, "#C03F60"),
    "EVV": (14, "#C82A36"), "VVV": (0, "#CC0000"), "E": (17, "gray"), "V": (2, "black"),
}  # fmt: skip
_CLASS_SYMBOLS = (16, 0, 17, 3, 15, 4, 1, 8, 2, 7, 5, 9)
_CLASS_COLORS = (
    "dodgerblue2", "red3", "green3", "slateblue", "darkorange", "skyblue1", "violetred4",
    "forestgreen", "steelblue4", "slategrey", "brown", "black", "darkseagreen",
)  # fmt: skip
_MOST_DIMENSIONS = 15
_GRID_POINTS = 100


def draw_bic(table: "BicTable", options: dict[str, Any]) -> None:
    symbols, colors = zip(*(_MODEL_MARKS[name] for name in table.model_names))
    panel = new_panel(options, xlab="Number of components", ylab="BIC", xaxt="n")
    for values, pch, col in zip(table.as_atomic().values.T, symbols, colors):
        panel.draw(table.counts, values, type="o", pch=pch, col=col)
    panel.axis(1, table.counts)
    draw_legend(panel, "best", table.model_names, col=colors, pch=symbols, ncol=2, cex=0.85)


def draw_fit(fit: "MclustFit", what: Any, dimens: Any, has_ellipses: bool, options: Any) -> None:
    kinds = [choose(kind, _KINDS, "what") for kind in texts_of(what, "what")]
    chosen = np.arange(fit.d)
    if dimens is not None:
        chosen = locate(read(dimens, "dimens"), fit.d, labels(fit.variables), "columns")
    if kinds != ["BIC"] and not (0 < len(chosen) <= _MOST_DIMENSIONS and chosen.min() >= 0):
        raise RlikeError(f"'dimens' must choose from 1 to {_MOST_DIMENSIONS} columns")
    for kind in kinds:
        view = _View(fit, kind, has_ellipses)
        given = plot_options(options | {"main": _title(options.get("main"), kind)})
        if kind == "BIC":
            draw_bic(fit.BIC, given)
        elif len(chosen) == 1:
            view.draw_line(chosen[0], given)
        elif len(chosen) == 2:
            xlab, ylab = (fit.variables[at] for at in chosen)
            view.draw_plane(new_panel(given, xlab=xlab, ylab=ylab), chosen)
        else:
            _draw_pairs(view.draw_plane, fit, chosen, given)


def _title(main: Any, kind: str) -> Any:
    """mclust's `main` is a flag."""
    return kind[0].upper() + kind[1:] if main is True else None if main is False else main


class _View:
    """One kind of picture of a fit, for any one or two of its variables."""

    def __init__(self, fit: "MclustFit", kind: str, has_ellipses: bool) -> None:
        self.fit, self.kind, self.has_ellipses = fit, kind, has_ellipses
        self.colors = np.resize(np.array(_CLASS_COLORS, object), fit.G)[fit.homes]
        self.symbols = np.resize(_CLASS_SYMBOLS, fit.G)[fit.homes]
        self.doubts = 1 - fit.memberships.max(axis=0)

    def draw_line(self, column: int, options: dict[str, Any]) -> None:
        fit, x = self.fit, self.fit.training.values[:, column]
        defaults = {"xlab": fit.variables[column], "ylab": self.kind.capitalize()}
        if self.kind == "density":
            grid = _grid(x, 5 * _GRID_POINTS)
            heights = fit.mixture.marginal([column]).density(grid[:, None])
            new_panel(options, type="l", **defaults).draw(grid, heights)
        elif self.kind == "uncertainty":
            new_panel(options, type="h", col=self.colors, **defaults).draw(x, self.doubts)
        else:
            panel = new_panel(options, col=self.colors, yaxt="n", **defaults)
            panel.segments(x, fit.homes + 0.9, x, fit.homes + 1.1, **panel.marks)
            panel.segments(x, -0.1, x, 0.1)
            panel.axis(2, np.arange(fit.G + 1), ["all", *fit.component_numbers])

    def draw_plane(self, panel: Panel, columns: np.ndarray) -> None:
        x, y = self.fit.training.values[:, columns].T
        mixture = self.fit.mixture.marginal(columns)
        if self.kind == "density":
            across, up = np.meshgrid(_grid(x, _GRID_POINTS), _grid(y, _GRID_POINTS))
            heights = mixture.density(np.column_stack([across.ravel(), up.ravel()]))
            panel.ax.contour(
                across, up, heights.reshape(up.shape), 10, colors="0.3", linewidths=0.8
            )
            return
        marks: dict[str, Any] = {"col": self.colors, "pch": self.symbols, "cex": 0.8}
        if self.kind == "uncertainty":
            marks |= {"pch": 16, "cex": 0.3 + 1.7 * self.doubts / (self.doubts.max() or 1)}
        panel.draw(x, y, **marks | panel.marks)
        for mean, sigma in zip(mixture.means, mixture.sigmas) if self.has_ellipses else ():
            _draw_ellipse(panel, mean, sigma)


def _grid(values: np.ndarray, count: int) -> np.ndarray:
    margin = 0.1 * np.ptp(values)
    return np.linspace(values.min() - margin, values.max() + margin, count)


def _draw_ellipse(panel: Panel, mean: np.ndarray, sigma: np.ndarray) -> None:
    """One standard deviation out, with the principal axes."""
    variances, axes = np.linalg.eigh(sigma)
    radii, angles = (axes * np.sqrt(variances.clip(0))).T, np.linspace(0, 2 * np.pi, 61)
    outline = mean + np.column_stack([np.cos(angles), np.sin(angles)]) @ radii
    panel.lines(*outline.T, col="gray20")
    panel.segments(*(mean - radii).T, *(mean + radii).T, col="gray20", lty=2, lwd=0.7)


def _draw_pairs(
    draw: Callable[[Panel, np.ndarray], None], fit: "MclustFit", chosen: np.ndarray, options: Any
) -> None:
    if "ax" in options:
        raise RlikeError("one 'ax' can show two variables: choose them with 'dimens'")
    count, main, x = len(chosen), options.pop("main", None), fit.training.values
    limits = np.column_stack([x.min(axis=0), x.max(axis=0)])[chosen]
    for (row, column), axes in np.ndenumerate(new_grid(count, count)):
        frame = {"ax": axes, "xlim": limits[column], "ylim": limits[row], "xaxt": "n", "yaxt": "n"}
        panel = new_panel(options | frame)
        panel = replace(panel, scale=panel.scale * min(0.85, 1.8 / count**0.6))
        if row == column:
            panel.text(limits[row].mean(), limits[row].mean(), fit.variables[chosen[row]], cex=1.2)
        else:
            draw(panel, chosen[[column, row]])
        label_rim(panel, row, column, count)
    if main is not None:
        axes.figure.suptitle("\n".join(texts_of(main, "main")), **panel.font(1.6, font=2))
