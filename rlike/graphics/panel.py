"""One plot, and R's ways to draw data on it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.graphics.colors import one_color, read_colors
from rlike.graphics.lettering import Lettering
from rlike.graphics.parameters import (
    MARKS,
    coordinates,
    is_unclipped,
    known_options,
    line_types,
    line_widths,
    recycled,
    recycled_coordinates,
    sizes,
)
from rlike.language.arguments import choose

TYPES = ("p", "l", "b", "c", "o", "h", "s", "S", "n")
_SYMBOL_POINTS = 5.2
_MOST_VECTOR_POINTS = 20_000
_LAYER = 2
"""Everything lies at one depth, so that what is drawn later covers the rest, as in R."""


@dataclass(repr=False, eq=False)
class Panel(Lettering):
    marks: dict[str, Any]
    """The `type`, `col`, `pch` and so on that the user asked for, over the plot's defaults."""

    def symbol_size(self, cex: Any = 1) -> Any:
        """The width of the plain circle, in points."""
        return _SYMBOL_POINTS * self.scale * cex

    def hold_limits(self) -> None:
        """What is drawn from now on leaves the limits as they are."""
        self.ax.set(xlim=self.ax.get_xlim(), ylim=self.ax.get_ylim())

    def draw(self, x: Any, y: Any, **changes: Any) -> None:
        """The data as the user's `type` and marks ask; R's `plot.xy`."""
        marks = self.marks | changes
        type = choose(marks.pop("type", "p"), TYPES, "type")
        x, y = recycled_coordinates(x=x, y=y)
        if type == "n":
            self.ax.update_datalim(np.column_stack([x, y]))
            self.ax.autoscale_view()
        elif type == "h":
            self._spikes(x, y, marks)
        elif type != "p":
            steps = {"s": "steps-post", "S": "steps-pre"}.get(type, "default")
            self.lines(x, y, **marks).set_drawstyle(steps)
        if type in "bc":
            # R breaks the line around each point.
            self.points(x, y, pch=16, col="white", cex=1.9 * sizes(marks.get("cex", 1), "cex"))
        if type in "pbo":
            self.points(x, y, **marks)

    def _spikes(self, x: np.ndarray, y: np.ndarray, marks: dict[str, Any]) -> None:
        self.draw(x, y, type="n")
        base = self.ax.get_ylim()[0] if self.ax.get_yscale() == "log" else 0
        self.hold_limits()
        self.segments(x, base, x, y, **marks)

    def points(self, x: Any, y: Any, **marks: Any) -> None:
        from rlike.graphics.symbols import read_symbols

        marks = self._filled_in(marks)
        x, y = recycled_coordinates(x=x, y=y)
        codes, symbols = read_symbols(marks["pch"])
        paints = {name: read_colors(marks[name], name) for name in ("col", "bg")}
        widths, scales = line_widths(marks["lwd"]), sizes(marks["cex"], "cex")
        codes = np.where(np.isnan(x + y), -1, recycled(codes, len(x)))
        for code, symbol in enumerate(symbols):
            chosen = np.flatnonzero(codes == code)
            if symbol is None or not len(chosen):
                continue
            diameters = self.symbol_size(_each(scales, chosen)) * symbol.width
            self.ax.scatter(
                x[chosen],
                y[chosen],
                s=diameters**2,
                marker=symbol.path,
                facecolors="none" if symbol.fill == "none" else _each(paints[symbol.fill], chosen),
                edgecolors=_each(paints["col"], chosen),
                linewidths=_each(widths, chosen) * 0.85 * symbol.outlined,
                rasterized=len(chosen) > _MOST_VECTOR_POINTS,
                **_placement(marks),
            )

    def lines(self, x: Any, y: Any, **marks: Any) -> Any:
        """One line, broken at missing values. Gives matplotlib's line."""
        marks = self._filled_in(marks)
        x, y = recycled_coordinates(x=x, y=y)
        return self.ax.plot(x, y, **line_style(marks, 0), **_placement(marks))[0]

    def segments(self, x0: Any, y0: Any, x1: Any, y1: Any, **marks: Any) -> None:
        from matplotlib.collections import LineCollection

        marks = self._filled_in(marks)
        ends = np.column_stack(recycled_coordinates(x0=x0, y0=y0, x1=x1, y1=y1)).reshape(-1, 2, 2)
        self._add(LineCollection(list(ends), **_strokes(marks, marks["col"], len(ends))), marks)

    def arrows(
        self,
        x0: Any,
        y0: Any,
        x1: Any,
        y1: Any,
        length: float = 0.25,
        angle: float = 30,
        code: int = 2,
        **marks: Any,
    ) -> None:
        """Heads are `length` inches long, at the start (`code` 1), the end (2) or both (3)."""
        self.segments(x0, y0, x1, y1, **marks)
        marks = self._filled_in(marks) | {"lty": 1}
        along, out = (
            72 * length * np.cos(np.radians(angle)),
            72 * length * np.sin(np.radians(angle)),
        )
        head = {"arrowstyle": f"->,head_length={max(along, 0.01):f},head_width={out:f}"}
        shape = head | {"mutation_scale": 1, "shrinkA": 0, "shrinkB": 0}
        ends = np.column_stack(recycled_coordinates(x0=x0, y0=y0, x1=x1, y1=y1)).reshape(-1, 2, 2)
        for at, (start, end) in enumerate(ends):
            if length and np.abs(end - start).sum() > 0:
                for tip, tail in [(start, end)] * (code % 2) + [(end, start)] * (code // 2):
                    # matplotlib turns the head on the page; its shaft is too short to be seen.
                    near, style = tip + 1e-4 * (tail - tip), shape | line_style(marks, at)
                    self.ax.annotate("", tip, near, arrowprops=style).set_in_layout(False)

    def rect(
        self, left: Any, bottom: Any, right: Any, top: Any, border: Any = None, **marks: Any
    ) -> None:
        """Rectangles filled with `col`, if that is given."""
        x0, y0, x1, y1 = recycled_coordinates(xleft=left, ybottom=bottom, xright=right, ytop=top)
        corners = np.column_stack([x0, y0, x1, y0, x1, y1, x0, y1]).reshape(-1, 4, 2)
        self._shapes(list(corners), border, marks)

    def polygon(self, x: Any, y: Any, border: Any = None, **marks: Any) -> None:
        """Polygons filled with `col`, if that is given. A missing value starts the next."""
        corners = np.column_stack(recycled_coordinates(x=x, y=y))
        pieces = np.split(corners, np.flatnonzero(np.isnan(corners).any(axis=1)))
        shapes = [piece[~np.isnan(piece).any(axis=1)] for piece in pieces]
        self._shapes([shape for shape in shapes if len(shape)], border, marks)

    def _shapes(self, shapes: list[np.ndarray], border: Any, marks: dict[str, Any]) -> None:
        from matplotlib.collections import PolyCollection

        fills = read_colors(marks.get("col"))
        marks = self._filled_in(marks)
        strokes = _strokes(marks, self.settings["col"] if border is None else border, len(shapes))
        self._add(PolyCollection(shapes, facecolors=fills, **strokes), marks)

    def abline(
        self, a: float | None = None, b: float = 0, h: Any = None, v: Any = None, **marks: Any
    ) -> None:
        """Lines across the plot, which leave its limits alone: `a + b x`, level, or upright."""
        from matplotlib.lines import Line2D

        marks, axes = self._filled_in(marks), self.ax
        lines: list[tuple[Any, Any, Any]] = []
        if a is not None:
            # On a logarithmic axis the line is straight on the page, as in R.
            x_scale, y_scale = axes.xaxis.get_transform(), axes.yaxis.get_transform()
            x = np.array(axes.get_xlim())
            y = y_scale.inverted().transform(a + b * x_scale.transform(x))
            lines.append((x, y, axes.transData))
        lines += [([0, 1], [y, y], axes.get_yaxis_transform()) for y in coordinates(h, "h")]
        lines += [([x, x], [0, 1], axes.get_xaxis_transform()) for x in coordinates(v, "v")]
        for at, (xs, ys, transform) in enumerate(lines):
            line = Line2D(xs, ys, transform=transform, zorder=_LAYER, **line_style(marks, at))
            axes.add_artist(line).set_in_layout(False)

    def _filled_in(self, marks: dict[str, Any]) -> dict[str, Any]:
        return self.settings | known_options(marks, ("type", *MARKS))

    def _add(self, collection: Any, marks: dict[str, Any]) -> None:
        collection.set(**_placement(marks))
        self.ax.add_collection(collection)
        self.ax.autoscale_view()


def _placement(marks: dict[str, Any]) -> dict[str, Any]:
    return {"zorder": _LAYER, "clip_on": not is_unclipped(marks["xpd"]), "in_layout": False}


def _each(values: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """The values for the chosen points. A single one stays single, which draws far faster."""
    return values if len(values) == 1 else values[chosen % len(values)]


def line_style(marks: dict[str, Any], at: int) -> dict[str, Any]:
    """matplotlib's keywords for line number `at`."""
    colors, widths = read_colors(marks["col"]), line_widths(marks["lwd"])
    patterns = line_types(marks["lty"])
    dashes = patterns[at % len(patterns)]
    return {
        "color": one_color(None) if dashes is None else tuple(colors[at % len(colors)]),
        "linewidth": widths[at % len(widths)],
        "linestyle": dashes if dashes and dashes[1] and widths[at % len(widths)] else "solid",
    }


def _strokes(marks: dict[str, Any], color: Any, count: int) -> dict[str, Any]:
    """matplotlib's keywords for a collection of `count` lines."""
    patterns, widths = line_types(marks["lty"]), line_widths(marks["lwd"])
    count = max(count, 1) if len(patterns) * len(widths) > 1 else 1
    patterns = [patterns[at % len(patterns)] for at in range(count)]
    widths = recycled(widths, count) * [each is not None for each in patterns]
    return {
        "edgecolors": read_colors(color),
        "linewidths": widths,
        "linestyles": [p if p and p[1] and w else "solid" for p, w in zip(patterns, widths)],
    }
