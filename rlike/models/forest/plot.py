"""Draws a forest's error curves, the importance of its variables, and partial dependence."""

from typing import TYPE_CHECKING, Any

import numpy as np

from rlike.errors import RlikeError
from rlike.graphics.frames import current_panel, name_of, new_grid, new_panel, plot_options
from rlike.graphics.parameters import label_list
from rlike.language.visibility import invisible
from rlike.plots.additions import rug
from rlike.plots.bars import barplot
from rlike.plots.columns import matplot
from rlike.values.results import RList
from rlike.values.wrapping import make_matrix

if TYPE_CHECKING:
    from rlike.models.forest.result import RandomForest

_FROM_ZERO = ("IncNodePurity", "MeanDecreaseGini")


def plot_errors(fit: "RandomForest", options: dict[str, Any]) -> Any:
    errors, names = fit.grown.out_of_bag.errors, ["OOB", *fit.class_names]
    if fit.grown.test is not None and fit.test_cases and fit.test_cases.response is not None:
        errors, names = np.hstack([errors, fit.grown.test.errors]), [*names, "Test", *names[1:]]
    titles: dict[str, Any] = {"xlab": "trees", "ylab": "Error", "main": name_of(fit, "")}
    matplot(np.arange(1, len(errors) + 1), errors, **titles | options)
    return invisible(make_matrix(errors, None, names) if len(names) > 1 else fit.mse)


def plot_importance(
    measures: Any, is_sorted: bool, most: int, title: Any, options: dict[str, Any]
) -> None:
    given = plot_options(options, pch=21, bg="white")
    if measures.shape[1] == 1:
        _dot_chart(measures.iloc[:, 0], is_sorted, most, given | {"main": title})
        return
    if "ax" in given:
        raise RlikeError("one 'ax' holds one measure: choose it with type=1 or type=2")
    for axes, name in zip(new_grid(1, 2)[0], measures.columns):
        panel = _dot_chart(measures[name], is_sorted, most, given | {"ax": axes})
    panel.ax.figure.suptitle("\n".join(label_list(title, "main")), **panel.font(1.2, font=2))


def _dot_chart(measure: Any, is_sorted: bool, most: int, options: dict[str, Any]) -> Any:
    values = measure.to_numpy()
    chosen = (np.argsort(-values, kind="stable") if is_sorted else np.arange(len(values)))[:most]
    values, heights = values[chosen], np.arange(len(chosen), 0, -1)
    ends = (0 if measure.name in _FROM_ZERO else values.min(), values.max())
    panel = new_panel(
        options, xlab=measure.name, xlim=ends, ylim=(0.5, len(chosen) + 0.5), yaxt="n"
    )
    panel.abline(h=heights, lty=3, col="gray")
    panel.draw(values, heights)
    # Every name is wanted, so they shrink to the room that there is.
    room = panel.ax.get_window_extent().height * 72 / panel.ax.figure.dpi / len(chosen)
    cex = min(float(np.ravel(panel.marks.get("cex", 1))[0]), 0.85 * room / panel.font_size())
    panel.ax.set_yticks(heights, measure.index[chosen], **panel.font(cex))
    panel.ax.tick_params(axis="y", length=0)
    return panel


def plot_dependence(
    curve: RList, name: str, observed: np.ndarray | None, add: bool, options: dict[str, Any]
) -> None:
    titles: dict[str, Any] = {"xlab": name, "ylab": "", "main": f"Partial Dependence on {name}"}
    is_factor = curve.x.dtype == object
    if add:
        panel = current_panel(options, type="p" if is_factor else "l")
        panel.draw(np.arange(len(curve.x)) * 1.2 + 0.7 if is_factor else curve.x, curve.y)
    elif is_factor:
        barplot(curve.y, **{"names_arg": curve.x, "col": "blue"} | titles | options)
    else:
        panel = new_panel(options, type="l", **titles)
        panel.draw(curve.x, curve.y)
    if observed is not None and not is_factor:
        deciles = np.quantile(observed, np.arange(1, 10) / 10)
        rug(deciles if len(curve.x) > 10 else np.unique(observed), ax=panel.ax)
