"""Starts a plot, or finds the one to add to: its axes, scales, limits and titles."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.graphics.devices import current_axes
from rlike.graphics.pages import current_device
from rlike.graphics.panel import Panel
from rlike.graphics.parameters import FRAME, LOOKS, MARKS, coordinates, known_options
from rlike.language.arguments import choose
from rlike.language.scope import caller_variables
from rlike.values.checks import one_flag, one_number

_MARK_NAMES = ("type", *MARKS)
_MARGIN = 0.04
_BOX_SIDES = {"o": "lbrt", "l": "lb", "7": "rt", "c": "lbt", "u": "lbr", "]": "brt", "n": ""}
_BOX_SIDES |= {"L": "lb", "C": "lbt", "[": "lbt", "U": "lbr", "O": "lbrt"}


def plot_options(options: Mapping[str, Any], **defaults: Any) -> dict[str, Any]:
    """The user's graphical arguments, checked and under their full names, over the defaults."""
    known = (*_MARK_NAMES, *FRAME, *LOOKS, "ax")
    return known_options(defaults, known) | known_options(options, known)


def new_panel(options: Mapping[str, Any], **defaults: Any) -> Panel:
    """An empty plot with its titles and axes, in the next cell of the page or in `ax=`."""
    given, device = plot_options(options, **defaults), current_device()
    frame = FRAME | device.settings | given
    log = frame["log"]
    if not isinstance(log, str) or log.strip("xy"):
        raise RlikeError(f'\'log\' must be "x", "y", "xy" or "", not {log!r}')
    limits = {name: _limits(frame, name) for name in "xy"}
    device.axes = _checked_axes(given["ax"]) if "ax" in given else device.next_axes()
    panel = _panel(device.axes, given)
    for name, ends in limits.items():
        _set_scale(panel, name, ends, frame)
    if frame["asp"] is not None:
        panel.ax.set_aspect(one_number(frame["asp"], "asp", 1e-9, 1e9), adjustable="box")
    if frame["pty"] == "s":
        panel.ax.set_box_aspect(1)
    has_box = frame["axes"] if frame["frame_plot"] is None else frame["frame_plot"]
    draw_box(panel, frame["bty"] if one_flag(has_box, "frame_plot") else "n")
    for side, name in ((1, "x"), (2, "y")):
        if frame["axes"] and frame[f"{name}axt"] != "n":
            panel.axis(side)
        else:
            getattr(panel.ax, f"set_{name}ticks")([])
    if one_flag(frame["ann"], "ann"):
        panel.title(frame["main"], frame["sub"], frame["xlab"], frame["ylab"])
    return panel


def current_panel(options: Mapping[str, Any], **defaults: Any) -> Panel:
    """The last plot, or `ax=`. As in R, what is added does not move its limits."""
    known = (*_MARK_NAMES, *LOOKS, "ax")
    given = known_options(defaults, known) | known_options(options, known)
    if "ax" in given:
        axes = _checked_axes(given["ax"])
    else:
        axes = current_axes()
        current_device().resume()
    panel = _panel(axes, given)
    if axes.has_data():
        panel.hold_limits()
    return panel


def panel_for(add: bool, options: Mapping[str, Any], **defaults: Any) -> Panel:
    """For a plot that takes `add=`: the last panel, with its frame unchanged, or a new one."""
    if not one_flag(add, "add"):
        return new_panel(options, **defaults)
    given = plot_options(options, **defaults)
    return current_panel({name: value for name, value in given.items() if name not in FRAME})


def new_grid(rows: int, columns: int, **sharing: Any) -> np.ndarray:
    """A page of its own, as a matrix of axes. `sharing` goes to matplotlib's `subplots`."""
    return current_device().new_page().subplots(rows, columns, squeeze=False, **sharing)


def name_of(value: object, otherwise: str = "x") -> str:
    """The user's variable that holds `value`."""
    names = (n for scope in caller_variables() for n, held in list(scope.items()) if held is value)
    return next((name for name in names if not name.startswith("_")), otherwise)


def draw_box(panel: Panel, bty: Any) -> None:
    sides = _BOX_SIDES[choose(bty, _BOX_SIDES, "bty")]
    for side, spine in panel.ax.spines.items():
        spine.set_visible(side[0] in sides)


def _panel(axes: Any, given: dict[str, Any]) -> Panel:
    device = current_device()
    scale = one_number(device.settings["cex"], "cex", 0.01, 100) * device.point_size / 12
    looks = {name: value for name, value in given.items() if name in LOOKS}
    marks = {name: value for name, value in given.items() if name in _MARK_NAMES}
    return Panel(axes, device.settings | {"cex": 1, "bg": None} | looks, scale, marks)


def _checked_axes(axes: Any) -> Any:
    from matplotlib.axes import Axes

    if not isinstance(axes, Axes):
        raise RlikeError(f"'ax' must be one matplotlib Axes, not a {type(axes).__name__}")
    return axes


def _limits(frame: Mapping[str, Any], name: str) -> np.ndarray | None:
    if frame[f"{name}lim"] is None:
        return None
    ends = coordinates(frame[f"{name}lim"], f"{name}lim")
    if len(ends) != 2 or np.isnan(ends).any():
        raise RlikeError(f"need two finite '{name}lim' values")
    if name in frame["log"] and ends.min() <= 0:
        raise RlikeError(f"'{name}lim' must be positive on a logarithmic axis")
    return ends


def _set_scale(panel: Panel, name: str, ends: np.ndarray | None, frame: Mapping[str, Any]) -> None:
    axes, is_log = panel.ax, name in frame["log"]
    margin = _MARGIN if choose(frame[f"{name}axs"], "ri", f"{name}axs") == "r" else 0
    if is_log:
        getattr(axes, f"set_{name}scale")("log", nonpositive="mask")
        axes.minorticks_off()
    axes.use_sticky_edges = False
    getattr(axes, f"set_{name}margin")(margin)
    if ends is not None:
        first, last = np.log10(ends) if is_log else ends
        if first == last:
            first, last = first - (0.4 * abs(first) or 1), last + (0.4 * abs(last) or 1)
        ends = np.array([first, last]) + margin * (last - first) * np.array([-1, 1])
        getattr(axes, f"set_{name}lim")(10**ends if is_log else ends)
