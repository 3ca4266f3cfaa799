"""The clusters of a k-means fit, for which R has no plot of its own."""

from typing import TYPE_CHECKING, Any

import numpy as np

from rlike.errors import RlikeError
from rlike.graphics.frames import new_panel
from rlike.graphics.legends import draw_legend
from rlike.models.prcomp.solver import Standard, column_means, principal_axes
from rlike.values.atomic import labels
from rlike.values.reading import read
from rlike.values.subscripts import locate

if TYPE_CHECKING:
    from rlike.models.kmeans.result import Kmeans

_COLORS = (2, 3, 4, 5, 6, 7, 8, 1)
_SYMBOLS = (16, 17, 15, 1, 2, 0, 5)
_MOST_IN_LEGEND = 12
_CLUSTER_AXIS = "Cluster"


def draw_clusters(fit: "Kmeans", dimens: Any, options: dict[str, Any]) -> None:
    homes, count = fit.partition.homes, len(fit.partition.sizes)
    points, centres, (xlab, ylab) = _plane(fit, dimens)
    colors = np.resize(_COLORS, count)
    symbols = np.resize(np.repeat(_SYMBOLS, len(_COLORS)), count)
    main = f"K-means with {count} cluster{'s' * (count > 1)}"
    panel = new_panel(
        options, main=main, xlab=xlab, ylab=ylab, col=colors[homes], pch=symbols[homes]
    )
    panel.draw(*points.T)
    if ylab == _CLUSTER_AXIS:
        panel.axis(2, np.arange(count) + 1)
    panel.points(*centres.T, pch=8, cex=2, lwd=2)
    if count <= _MOST_IN_LEGEND and not {"col", "pch"} & options.keys():
        draw_legend(panel, "best", range(1, count + 1), col=colors, pch=symbols, cex=0.85)


def _plane(fit: "Kmeans", dimens: Any) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """The points and the centres in two dimensions, and the names of those."""
    x, centres = fit.training.values, fit.partition.centres
    width = x.shape[1]
    names = fit.training.column_names or [f"x[,{at + 1}]" for at in range(width)]
    if dimens is None and width > 2 and len(x) > 1:
        middle = column_means(x)
        axes = principal_axes(x, Standard(middle))[1][:, :2]
        return (x - middle) @ axes, (centres - middle) @ axes, ["PC1", "PC2"]
    chosen = np.arange(min(width, 2))
    if dimens is not None:
        chosen = locate(read(dimens, "dimens"), width, labels(names), "columns")
    if len(chosen) not in (1, 2) or chosen.min() < 0:
        raise RlikeError("'dimens' must choose one or two columns")
    shown = [names[at] for at in chosen]
    if len(chosen) == 2:
        return x[:, chosen], centres[:, chosen], shown
    points = np.column_stack([x[:, chosen], fit.partition.homes + 1])
    numbered = np.column_stack([centres[:, chosen], np.arange(len(centres)) + 1])
    return points, numbered, [*shown, _CLUSTER_AXIS]
