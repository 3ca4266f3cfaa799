"""An lda's scores, and a qda's regions, for which R has no plot of its own."""

from typing import Any

import numpy as np

from rlike.base.inputs import callable_of
from rlike.errors import RlikeError
from rlike.graphics.colors import read_colors
from rlike.graphics.frames import current_panel, new_panel, plot_options
from rlike.graphics.legends import draw_legend
from rlike.graphics.panel import Panel
from rlike.models.discriminant.histograms import ldahist
from rlike.models.discriminant.posteriors import group_distances, projected
from rlike.models.discriminant.result import Lda, Qda
from rlike.plots.columns import pairs
from rlike.printing.abbreviation import abbreviate
from rlike.values.atomic import label_texts, labels, text_array
from rlike.values.checks import one_integer
from rlike.values.reading import read
from rlike.values.subscripts import locate
from rlike.values.wrapping import make_factor, make_matrix, make_vector

_COLORS = (2, 3, 4, 5, 6, 7, 8, 1)
_MOST_LABELS = 3000
_MOST_IN_LEGEND = 12
_LABEL_ROOM = 0.06
_LEAST_SIDE = 0.7
_GRID_POINTS = 250
_TINT = 0.12


def draw_scores(fit: Lda, painter: Any, count: int, options: dict[str, Any]) -> None:
    sample, names = fit.training.sample, fit.training.group_names
    # Unlike predict, R's plot centres on the plain average of the group means.
    scores = projected(sample.x, fit.centres.mean(axis=0), fit.axes[:, :count])
    least = one_integer(options.pop("abbrev", 0), "abbrev", 0)
    texts = abbreviate(names, least) if least else names
    if count == 1:
        options.setdefault("xlab", "LD1")
        ldahist(scores[0], make_factor(sample.homes, texts), **options)
        return
    colors = np.resize(_COLORS, len(names))
    given = plot_options(options, cex=0.7, col=colors[sample.homes])
    is_crowded = len(sample.homes) * (1 if count == 2 else count * (count - 1)) > _MOST_LABELS

    def label(x: Any, y: Any, **marks: Any) -> None:
        panel = current_panel({})
        if is_crowded or "pch" in marks:
            panel.points(x, y, **{"pch": 20, "cex": given["cex"]} | marks)
        else:
            shown = text_array(texts)[sample.homes]
            for text in panel.text(x, y, shown, cex=given["cex"], col=given["col"]):
                text.set_in_layout(False)

    draw = label if painter is None else callable_of(painter, "panel")
    if count > 2:
        frame = {name: value for name, value in given.items() if name != "cex"}
        pairs(make_matrix(scores.T, None, fit.axis_names[:count]), panel=draw, **frame)
        return
    xlim, ylim = _square_limits(scores)
    panel = new_panel(given, xlab="LD1", ylab="LD2", xlim=xlim, ylim=ylim, asp=1)
    draw(*map(make_vector, scores), **(panel.marks if painter is None else {}))
    if is_crowded and painter is None and "col" not in options:
        _add_legend(panel, names, colors)


def _padded(values: np.ndarray) -> np.ndarray:
    room = _LABEL_ROOM * np.ptp(values)
    return np.array([values.min() - room, values.max() + room])


def _square_limits(scores: np.ndarray) -> list[np.ndarray]:
    """Equal scales would squeeze the plot flat, so the shorter range is widened."""
    ends = [_padded(values) for values in scores]
    least = _LEAST_SIDE * max(map(np.ptp, ends))
    return [each.mean() + max(np.ptp(each), least) * np.array([-0.5, 0.5]) for each in ends]


def _add_legend(panel: Panel, names: list[str], colors: np.ndarray) -> None:
    if len(names) <= _MOST_IN_LEGEND:
        draw_legend(panel, "best", names, col=colors, pch=16, cex=0.85)


def draw_regions(fit: Qda, dimens: Any, options: dict[str, Any]) -> None:
    """The rule for the chosen variables alone, so that it fits the points as they are seen."""
    sample, names = fit.training.sample, fit.training.group_names
    variables = label_texts(fit.means.columns)
    chosen = np.arange(min(len(variables), 2))
    if dimens is not None:
        chosen = locate(read(dimens, "dimens"), len(variables), labels(variables), "columns")
    if len(chosen) not in (1, 2) or chosen.min() < 0 or len(set(chosen)) < len(chosen):
        raise RlikeError("'dimens' must choose one or two different columns")
    colors, x = np.resize(_COLORS, len(names)), sample.x[:, chosen[0]]
    y = sample.x[:, chosen[1]] if len(chosen) == 2 else sample.homes + 1.0
    xlab, ylab, *_ = (*(variables[at] for at in chosen), "Class")
    defaults = {"xlim": _padded(x), "ylim": _padded(y), "col": colors[sample.homes], "pch": 20}
    if len(chosen) == 1:
        defaults |= {"yaxt": "n", "ylim": (0.5, len(names) + 0.5)}
    panel = new_panel(options, xlab=xlab, ylab=ylab, **defaults)
    if len(chosen) == 1:
        panel.axis(2, np.arange(len(names)) + 1, names)
    limits = panel.ax.get_xlim(), panel.ax.get_ylim()
    across, up = np.meshgrid(*(np.linspace(low, high, _GRID_POINTS) for low, high in limits))
    grid = np.column_stack([across.ravel(), up.ravel()])[:, : len(chosen)]
    for lead, color in zip(_leads(fit, chosen, grid), read_colors(colors)):
        if lead.max() > 0:
            surface = across, up, lead.reshape(across.shape)
            panel.ax.contourf(*surface, [0, lead.max()], colors=[color], alpha=_TINT)
            panel.ax.contour(*surface, [0], colors="0.3", linewidths=0.8, linestyles="solid")
    panel.draw(x, y)
    if not {"col", "pch"} & options.keys():
        _add_legend(panel, names, colors)


def _leads(fit: Qda, chosen: np.ndarray, grid: np.ndarray) -> np.ndarray:
    """By how much each group's log posterior passes that of its strongest rival."""
    roots = np.linalg.qr(np.linalg.inv(fit.whiteners)[:, :, chosen]).R
    volumes = np.log(np.abs(roots.diagonal(0, 1, 2))).sum(axis=1)
    distances = group_distances(grid, fit.centres[:, chosen], np.linalg.inv(roots))
    scores = (np.log(fit.shares.clip(1e-300)) - volumes)[:, None] - distances / 2
    second, best = np.sort(scores, axis=0)[-2:]
    return scores - np.where(scores == best, second, best)
