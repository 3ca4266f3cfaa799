"""The pictures of a component regression. Each response gets a plot of its own."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from rlike.graphics.frames import new_grid, new_panel, plot_options
from rlike.graphics.legends import draw_legend
from rlike.graphics.parameters import recycled
from rlike.numerics.round_numbers import round_numbers
from rlike.values.coercion import to_text
from rlike.values.reading import read


def plot_estimates(
    values: np.ndarray,
    estimates: Sequence[str],
    responses: Sequence[str],
    counts: Sequence[int],
    measure: str,
    legendpos: str | None,
    options: Mapping[str, Any],
) -> None:
    """`values` is by estimate, response and number of components."""
    numbers = np.arange(1, len(estimates) + 1)
    given = plot_options(options, type="l", col=numbers, lty=numbers, pch=numbers)
    styles = {name: recycled(_entries(given[name]), len(numbers)) for name in ("col", "lty", "pch")}
    ticks = round_numbers(min(counts), max(counts))
    for at, place in enumerate(_places(len(responses), given)):
        titles = {"main": responses[at], "xlab": "number of components", "ylab": measure}
        panel = new_panel(given | place, **titles)
        for line, curve in enumerate(values[:, at]):
            panel.draw(counts, curve, **{name: each[line] for name, each in styles.items()})
        if len(panel.ax.get_xticks()):
            panel.axis(1, ticks[ticks % 1 == 0])
        if legendpos is not None:
            lines = None if given["type"] == "p" else given["lty"]
            points = given["pch"] if given["type"] in "pbo" else None
            draw_legend(panel, legendpos, list(estimates), col=given["col"], lty=lines, pch=points)


def plot_predictions(
    measured: np.ndarray, predicted: np.ndarray, titles: Sequence[str], options: dict[str, Any]
) -> None:
    with_line = options.pop("line", False)
    for at, place in enumerate(_places(len(titles), options)):
        panel = new_panel(options | place, main=titles[at], xlab="measured", ylab="predicted")
        panel.draw(measured[:, at], predicted[:, at])
        if with_line:
            panel.abline(0, 1)


def _entries(value: Any) -> np.ndarray:
    atomic = read(value).bare()
    return atomic.values if atomic.is_numeric else to_text(atomic)


def _places(count: int, options: Mapping[str, Any]) -> list[dict[str, Any]]:
    """As in R, several responses share one page."""
    if count == 1 or "ax" in options:
        return [{}] * count
    columns = int(np.ceil(np.sqrt(count)))
    grid = new_grid(-(-count // columns), columns).ravel()
    for unused in grid[count:]:
        unused.remove()
    return [{"ax": axes} for axes in grid[:count]]
