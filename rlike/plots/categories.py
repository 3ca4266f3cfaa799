"""What the plots of groups share: an axis of names, and shades of grey."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.graphics.panel import Panel
from rlike.values.atomic import Atomic, label_texts

_MOST_GROUPS = 5000


def check_group_count(count: int, what: str) -> None:
    if not count:
        raise RlikeError(f"'{what}' has nothing to plot")
    if count > _MOST_GROUPS:
        raise RlikeError(f"'{what}' has {count:,} groups; a plot can show {_MOST_GROUPS:,}")


def name_axis(panel: Panel, side: int, at: Any, names: Sequence[str], tick: bool = True) -> None:
    """Names that R would leave out for want of room are turned upright instead."""
    from rlike.graphics.ticks import spaced

    axis = panel.axis(side, at, list(names), tick)
    size = panel.font_size(panel.settings["cex_axis"]) * 0.92
    if side % 2 and len(spaced(axis, np.asarray(at, float), list(names), size)) < len(names):
        replace(panel, settings=panel.settings | {"las": 2}).axis(side, at, list(names), tick)


def names_along(table: Atomic, axis: int) -> list[str]:
    """The names of a dimension, or else its positions."""
    names = table.names_of(axis)
    return label_texts(range(1, table.values.shape[axis] + 1) if names is None else names)


def wants_axis(options: dict[str, Any], name: str) -> bool:
    return bool(options.get("axes", True)) and options.get(f"{name}axt") != "n"


def oriented(along: Any, across: Any, is_turned: bool) -> tuple[Any, Any]:
    return (across, along) if is_turned else (along, across)
