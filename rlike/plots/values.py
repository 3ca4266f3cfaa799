"""What `plot` draws for each kind of plain value."""

from typing import Any

import numpy as np

from rlike.base.tables import counted
from rlike.errors import RlikeError, warn
from rlike.graphics.frames import new_panel, plot_options
from rlike.graphics.parameters import coordinates
from rlike.plots.bars import barplot
from rlike.plots.boxes import boxplot, split_by
from rlike.plots.categories import name_axis, names_along, oriented, wants_axis
from rlike.plots.columns import pairs
from rlike.plots.curves import curve
from rlike.plots.mosaics import draw_mosaic, draw_spines
from rlike.plots.pairing import (
    Pair,
    formula_columns,
    is_list,
    is_plot_formula,
    named_columns,
    pairs_of,
    placed,
    read_pair,
)
from rlike.values.atomic import Atomic
from rlike.values.coercion import looks_like_number, to_factor
from rlike.values.frames import is_frame, make_frame
from rlike.values.reading import read


def plot_value(x: Any, y: Any, x_code: str, y_code: str, options: dict[str, Any]) -> None:
    if is_plot_formula(x):
        _plot_formula(x, y, options)
    elif callable(x):
        curve(x, **({} if y is None else {"from_": y}) | options)
    elif x is None:
        new_panel(options).hold_limits()
    elif y is None and is_frame(x) and len(named_columns(x)) > 2:
        pairs(x, **options)
    elif y is not None or is_frame(x) or is_list(x):
        _plot_pair(read_pair(x, y, x_code, y_code), options, by_formula=False)
    else:
        _plot_alone(read(x), x_code, options)


def _plot_formula(formula: Any, data: Any, options: dict[str, Any]) -> None:
    columns, has_response = formula_columns(formula, data, options)
    if has_response:
        for pair in pairs_of(columns):
            _plot_pair(pair, options, by_formula=True)
    else:
        frame = make_frame(columns)
        plot_value(frame, None, columns[0][0] if columns else "", "", options)


def _plot_alone(values: Atomic, code: str, options: dict[str, Any]) -> None:
    if values.table and values.values.ndim > 1:
        draw_mosaic(values, code, options.pop("color", None), options)
    elif values.table:
        _plot_counts(values, code, options)
    elif not values.is_numeric and values.values.ndim == 1:
        barplot(counted([to_factor(values)], [""]), **options)
    else:
        _plot_pair(read_pair(values, None, code), options, by_formula=False)


def _plot_counts(table: Atomic, code: str, options: dict[str, Any]) -> None:
    names = names_along(table, 0)
    is_numbers = all(map(looks_like_number, names))
    at = np.array(names, float) if is_numbers else np.arange(1, len(names) + 1)
    given = plot_options(options, type="h", lwd=2, ylim=(0, table.values.max(initial=0)), ylab=code)
    panel = new_panel(given | {"xaxt": "n"}, xlab=(table.titles or ("",))[0])
    panel.draw(at, table.values)
    if wants_axis(given, "x"):
        name_axis(panel, 1, at, names)


def _plot_pair(pair: Pair, options: dict[str, Any], by_formula: bool) -> None:
    if not pair.y.is_numeric and (by_formula or not pair.x.is_numeric):
        draw_spines(pair, options)
    elif not pair.x.is_numeric:
        groups = split_by(pair.y, to_factor(pair.x), pair.ylab)
        titles = oriented(pair.xlab, pair.ylab, bool(options.get("horizontal")))
        boxplot(dict(groups), **dict(zip(("xlab", "ylab"), titles)) | options)
    else:
        _plot_points(pair, plot_options(options, xlab=pair.xlab, ylab=pair.ylab))


def _plot_points(pair: Pair, given: dict[str, Any]) -> None:
    places = {}
    for name, values in zip("xy", pair[:2]):
        places[name] = at = coordinates(placed(values), name)
        if name in str(given.get("log", "")) and (count := int((at <= 0).sum())):
            warn(f"{count} {name} value{'s' * (count > 1)} <= 0 omitted from logarithmic plot")
            at[at <= 0] = np.nan
        if np.isnan(at).all() and f"{name}lim" not in given:
            raise RlikeError(f"need finite '{name}lim' values: '{name}' has none to plot")
        if f"{name}lim" not in given:
            given[f"{name}lim"] = np.nanmin(at), np.nanmax(at)
    panel = new_panel(given)
    for name, values in zip("xy", pair[:2]):
        if values.kind == "date" and wants_axis(given, name):
            _date_axis(getattr(panel.ax, f"{name}axis"))
    panel.draw(places["x"], places["y"])


def _date_axis(axis: Any) -> None:
    """matplotlib, like R, counts dates in days from 1970."""
    from matplotlib.dates import AutoDateLocator, ConciseDateFormatter

    locator = AutoDateLocator(minticks=3, maxticks=7)
    axis.set_major_locator(locator)
    axis.set_major_formatter(ConciseDateFormatter(locator))
