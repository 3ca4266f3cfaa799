"""The text of a plot: labels at points, titles, margins and axes. All of it stays plain text."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.graphics.colors import one_color, read_colors
from rlike.graphics.parameters import (
    coordinates,
    is_unclipped,
    label_list,
    recycled,
    recycled_coordinates,
    sizes,
)
from rlike.values.checks import one_integer, one_number

_FONT_POINTS = 11
"""matplotlib's font is wider than R's, which is 12 points."""
_SIDES = {1: "bottom", 2: "left", 3: "top", 4: "right"}
_BESIDE = {
    1: ((0, -1), "center", "top"),
    2: ((-1, 0), "right", "center_baseline"),
    3: ((0, 1), "center", "baseline"),
    4: ((1, 0), "left", "center_baseline"),
}
_MOST_LABELS = 20_000


@dataclass(repr=False, eq=False)
class Lettering:
    ax: Any
    settings: dict[str, Any]
    """`par`, under what this call changes."""
    scale: float

    def font_size(self, cex: Any = 1) -> float:
        return max(_FONT_POINTS * self.scale * float(sizes(cex, "cex")[0]), 1)

    def font(self, cex: Any = 1, col: Any = "black", font: Any = 1) -> dict[str, Any]:
        """matplotlib's keywords for a text."""
        face = one_integer(font, "font", 1, 4)
        return {
            "fontsize": self.font_size(cex),
            "color": one_color(col),
            "fontweight": "bold" if face in (2, 4) else "normal",
            "fontstyle": "italic" if face > 2 else "normal",
            "parse_math": False,
            "usetex": False,
        }

    def font_of(self, part: str) -> dict[str, Any]:
        return self.font(*(self.settings[f"{name}_{part}"] for name in ("cex", "col", "font")))

    def text(
        self,
        x: Any,
        y: Any,
        labels: Any,
        adj: Any = None,
        pos: Any = None,
        offset: float = 0.5,
        cex: Any = 1,
        col: Any = None,
        font: Any = 1,
        srt: float = 0,
        xpd: Any = None,
    ) -> list[Any]:
        """Labels centred on points, aligned by `adj`, or on side `pos` of them."""
        texts = np.array(label_list(labels), object)
        x, y, _ = recycled_coordinates(x=x, y=y, labels=np.zeros(len(texts)))
        count = len(x)
        if count > _MOST_LABELS:
            raise RlikeError(f"{count:,} labels cannot be read; the limit is {_MOST_LABELS:,}")
        colors = recycled(read_colors(self.settings["col"] if col is None else col), count)
        scales = recycled(sizes(cex, "cex"), count)
        sides = [None] * count if pos is None else recycled(sizes(pos, "pos"), count)
        shared = self.font(font=font) | {"rotation": one_number(srt, "srt", -360, 360)}
        shared |= {"rotation_mode": "anchor", "textcoords": "offset points"}
        shared["annotation_clip"] = not is_unclipped(self.settings["xpd"] if xpd is None else xpd)
        gap, drawn = one_number(offset, "offset") * self.font_size(), []
        for at, text in enumerate(recycled(texts, count)):
            if text and not np.isnan(x[at] + y[at]):
                (right, up), across, down = _placing(adj, sides[at])
                own = {"color": tuple(colors[at]), "fontsize": self.font_size(scales[at])}
                own |= {"ha": across, "va": down, "xytext": (right * gap, up * gap)}
                drawn.append(self.ax.annotate(text, (x[at], y[at]), **shared | own))
        return drawn

    def title(self, main: Any = None, sub: Any = None, xlab: Any = None, ylab: Any = None) -> None:
        for value, what, part, write in (
            (main, "main", "main", self.ax.set_title),
            (xlab, "xlab", "lab", self.ax.set_xlabel),
            (ylab, "ylab", "lab", self.ax.set_ylabel),
        ):
            if value is not None:
                write("\n".join(label_list(value, what)), **self.font_of(part))
        if text := "\n".join(label_list(sub, "sub")):
            self._beyond_label(1, text, 0.5, self.font_of("sub"))

    def mtext(
        self,
        text: str,
        side: int = 3,
        at: float | None = None,
        adj: float = 0.5,
        cex: Any = 1,
        col: Any = "black",
        font: Any = 1,
    ) -> None:
        """Text in a margin, clear of what is there: at the coordinate `at`, or the share `adj`."""
        side, style = one_integer(side, "side", 1, 4), self.font(cex, col, font)
        along = "axes fraction" if at is None else "data"
        align = _placing(adj, None)[1]
        if side == 3:
            lift = 4 + 1.8 * self.font_size() * bool(self._margin_axis(3, make=False))
            place = (adj if at is None else at, 1)
            self.ax.annotate(
                text, place, (0, lift), (along, "axes fraction"), "offset points", ha=align,
                va="bottom", **style,
            )  # fmt: skip
            title = self.ax.title
            pad = lift + 3 + 1.25 * style["fontsize"] * (text.count("\n") + 1)
            kept = {"fontproperties": title.get_fontproperties().copy(), "color": title.get_color()}
            self.ax.set_title(title.get_text(), pad=pad, y=1, **kept)
        elif side == 4 and (beside := self._margin_axis(4, make=False)) is not None:
            beside.set_ylabel(text, **style)
        else:
            self._beyond_label(side, text, adj if at is None else at, style, along, align)

    def _beyond_label(
        self,
        side: int,
        text: str,
        place: float,
        style: dict[str, Any],
        along: str = "axes fraction",
        align: str = "center",
    ) -> None:
        """Anchored to the axis title, which matplotlib keeps clear of the tick labels."""
        anchor = {1: self.ax.xaxis.label, 2: self.ax.yaxis.label, 4: "axes fraction"}[side]
        xy: tuple[float, float]
        if side == 1:
            xy, shift, coords = (place, 0), (0, -4), (along, anchor)
        else:
            xy, shift, coords = (int(side == 4), place), (4 * (side - 3), 0), (anchor, along)
        self.ax.annotate(
            text, xy, shift, coords, "offset points", ha=align, va="bottom" if side == 2 else "top",
            rotation=0 if side == 1 else 90, rotation_mode="anchor", annotation_clip=False, **style,
        )  # fmt: skip

    def axis(self, side: int, at: Any = None, labels: Any = True, tick: bool = True) -> Any:
        """An axis on side 1 (below) to 4 (right). Labels that would touch are left out.

        Gives matplotlib's axis. Numbers up the side are always written level.
        """
        from matplotlib.ticker import FuncFormatter

        from rlike.graphics.ticks import RoundFormatter, RoundLocator, SpacedLocator, tick_labels

        side, style = one_integer(side, "side", 1, 4), self.font_of("axis")
        owner = self.ax if side < 3 else self._margin_axis(side)
        axis = owner.xaxis if side % 2 else owner.yaxis
        turned = bool(side % 2) and one_integer(self.settings["las"], "las", 0, 3) > 1
        axis.set_tick_params(labelsize=style["fontsize"] * 0.92, labelcolor=style["color"])
        axis.set_tick_params(length=3.5 * tick, labelrotation=90 * turned)
        axis.set_tick_params(**{f"label{_SIDES[side]}": labels is not False})
        owner.spines[_SIDES[side]].set_visible(tick or owner.spines[_SIDES[side]].get_visible())
        if at is None:
            if not isinstance(labels, bool):
                raise RlikeError("'labels' is supplied and not 'at'")
            axis.set_major_locator(RoundLocator(style["fontsize"]))
            axis.set_major_formatter(RoundFormatter())
            return axis
        at = coordinates(at, "at")
        is_log = (self.ax.xaxis if side % 2 else self.ax.yaxis).get_scale() == "log"
        texts = tick_labels(at, is_log) if isinstance(labels, bool) else label_list(labels)
        if len(texts) != len(at):
            raise RlikeError(f"'at' and 'labels' lengths differ, {len(at)} != {len(texts)}")
        # matplotlib makes tick labels as it needs them, so only an escape keeps them plain.
        escaped = {place: text.replace("$", r"\$") for place, text in zip(at.tolist(), texts)}
        axis.set_major_locator(SpacedLocator(at, texts, style["fontsize"] * 0.92, turned))
        axis.set_major_formatter(FuncFormatter(lambda place, _: escaped.get(place, "")))
        return axis

    def _margin_axis(self, side: int, make: bool = True) -> Any:
        """The child axes that carry the top or right axis."""
        name = _SIDES[side]
        found = next((child for child in self.ax.child_axes if child.get_label() == name), None)
        if found is None and make:
            found = (self.ax.secondary_xaxis if side == 3 else self.ax.secondary_yaxis)(name)
            found.set_label(name)
            found.minorticks_off()
        return found


def _placing(adj: Any, pos: Any) -> tuple[tuple[int, int], str, str]:
    """The direction to shift a label in, and its two alignments."""
    if pos is not None:
        return _BESIDE[one_integer(pos, "pos", 1, 4)]
    across, down = [*np.nan_to_num(coordinates(adj, "adj"), nan=0.5), 0.5, 0.5][:2]
    return (
        (0, 0),
        "left" if across < 0.25 else "right" if across > 0.75 else "center",
        "baseline" if down < 0.25 else "top" if down > 0.75 else "center_baseline",
    )
