"""`boxplot`: Tukey's boxes for vectors, columns or groups."""

from typing import Any, NamedTuple

import numpy as np

from rlike.base.averages import fivenum
from rlike.base.factors import interaction
from rlike.base.inputs import items_of, text_vector
from rlike.errors import RlikeError, warn
from rlike.graphics.frames import panel_for, plot_options
from rlike.graphics.panel import Panel
from rlike.graphics.parameters import coordinates, label_list, repeated_colors
from rlike.language.arguments import r_function
from rlike.language.visibility import invisible
from rlike.plots.categories import check_group_count, name_axis, oriented, wants_axis
from rlike.plots.pairing import formula_columns, is_plot_formula, named_columns
from rlike.values.atomic import Atomic
from rlike.values.checks import numeric, numeric_vector, one_flag, one_number
from rlike.values.coercion import to_factor
from rlike.values.frames import is_frame
from rlike.values.reading import read
from rlike.values.results import RList
from rlike.values.wrapping import make_matrix, make_vector

Groups = list[tuple[str, Any]]


class Box(NamedTuple):
    stats: np.ndarray
    """The lower whisker, lower hinge, median, upper hinge and upper whisker."""
    n: int
    conf: np.ndarray
    out: np.ndarray


def box_of(x: Any, reach: float, what: str = "x") -> Box:
    values = coordinates(x, what)
    values = values[~np.isnan(values)]
    stats = np.array(fivenum(values))
    spread = stats[3] - stats[1]
    is_out = (values < stats[1] - reach * spread) | (values > stats[3] + reach * spread)
    if reach and is_out.any():
        stats[[0, 4]] = values[~is_out].min(), values[~is_out].max()
    notch = stats[2] + np.array([-1.58, 1.58]) * spread / np.sqrt(len(values) or 1)
    return Box(stats, len(values), notch, values[is_out & bool(reach)])


@r_function
def boxplot_stats(x: Any, coef: float = 1.5) -> RList:
    """R's `boxplot.stats`: the `stats`, `n`, `conf` and `out` of one box for the numbers `x`.

    Whiskers reach at most `coef` box lengths.

    >>> boxplot_stats(c(1, 2, 3, 4, 20)).out
    [1] 20
    """
    stats, count, notch, out = box_of(x, one_number(coef, "coef", 0, 1e100))
    parts = {"stats": make_vector(stats), "n": count, "conf": make_vector(notch)}
    return RList(parts | {"out": make_vector(out)})


@r_function
def boxplot(
    x: Any, *more: Any, range: float = 1.5, names: Any = None, plot: bool = True, **options: Any
) -> Any:
    """R's `boxplot`: draws a box for each group, and returns their `stats`, `out` and so on.

    Args:
        x, more: Vectors; or a frame, matrix or dict; or a formula `"y ~ g"` and its data.
        range: How many box lengths the whiskers may reach; 0 for the extremes.
        names: The groups' labels.
        plot: False only computes.
        options: `data`, `subset`, `col`, `border`, `horizontal`, `notch`, `varwidth`, `outline`,
            `boxwex`, `at`, `add`, and those of `plot`.

    >>> boxplot("mpg ~ cyl", data("mtcars"), col="tan").n
    [1] 11  7 14
    """
    if is_plot_formula(x):
        groups, titles = _formula_groups(x, more, options)
        labels = oriented(*titles, bool(options.get("horizontal")))
        options = dict(zip(("xlab", "ylab"), labels)) | options
    else:
        groups = [("", each) for each in (x, *more)] if more else _groups_of(x)
    check_group_count(len(groups), "x")
    reach = one_number(range, "range", 0, 1e100)
    boxes = [box_of(values, reach, name or "x") for name, values in groups]
    texts = [name or str(at) * (len(groups) > 1) for at, (name, _) in enumerate(groups, start=1)]
    texts = texts if names is None else label_list(names, "names")
    if len(texts) != len(boxes):
        raise RlikeError(f"'names' has {len(texts)} labels for {len(boxes)} boxes")
    if not one_flag(plot, "plot"):
        return _described(boxes, texts)
    _draw_boxes(boxes, texts, **options)
    return invisible(_described(boxes, texts))


def split_by(values: Atomic, factor: Atomic, what: str) -> Groups:
    check_group_count(len(factor.levels), "the grouping")
    order = np.argsort(factor.values, kind="stable")
    starts = np.searchsorted(factor.values[order], np.arange(len(factor.levels)))
    return list(zip(factor.levels, np.split(numeric(values, what).values[order], starts)[1:]))


def _formula_groups(
    formula: Any, more: tuple[Any, ...], options: Any
) -> tuple[Groups, tuple[str, str]]:
    if len(more) > 1:
        raise RlikeError("unused argument: after a formula and its data, name the arguments")
    columns, has_response = formula_columns(formula, more[0] if more else None, options, False)
    if not has_response or len(columns) < 2:
        raise RlikeError('a boxplot\'s formula needs both sides, as in "y ~ group"')
    (name, values), *factors = columns
    crossed = read(interaction(*(to_factor(each) for _, each in factors)))
    return split_by(values.bare(), crossed, name), (" : ".join(n for n, _ in factors), name)


def _groups_of(x: Any) -> Groups:
    if (items := items_of(x)) is not None:
        return items
    if is_frame(x) or (read(x).names_of(-1) is not None and read(x).values.ndim > 1):
        return list(named_columns(x))
    return [("", column) for _, column in named_columns(x)]


def _described(boxes: list[Box], names: list[str]) -> RList:
    stats, counts, notches, outs = zip(*boxes)
    numbers = np.repeat(np.arange(1.0, len(boxes) + 1), [len(out) for out in outs])
    parts = {"stats": make_matrix(np.transpose(stats)), "n": make_vector(np.array(counts, float))}
    parts |= {"conf": make_matrix(np.transpose(notches)), "out": make_vector(np.concatenate(outs))}
    return RList(parts | {"group": make_vector(numbers), "names": text_vector(names)})


def _draw_boxes(
    boxes: list[Box],
    names: list[str],
    *,
    horizontal: bool = False,
    notch: bool = False,
    varwidth: bool = False,
    outline: bool = True,
    boxwex: float | None = None,
    border: Any = "black",
    at: Any = None,
    add: bool = False,
    **options: Any,
) -> None:
    count, turned = len(boxes), one_flag(horizontal, "horizontal")
    places = np.arange(1.0, count + 1) if at is None else numeric_vector(at, "at", count)
    width = (0.8 if count > 1 else 0.4) if boxwex is None else one_number(boxwex, "boxwex", 0, 1e9)
    sizes = np.array([box.n for box in boxes])
    if not sizes.any():
        raise RlikeError("'x' has no finite values")
    halves = width / 2 * (np.sqrt(sizes / sizes.max()) if varwidth else np.ones(count))
    # As in R, xlim is for the groups and ylim for the values, whichever way the boxes lie.
    given, (along, across) = plot_options(options), oriented("x", "y", turned)
    ends = given.pop("xlim", (places.min() - 0.5, places.max() + 0.5)), given.pop("ylim", None)
    given |= {f"{along}lim": ends[0], f"{across}lim": ends[1]}
    panel = panel_for(add, given | {f"{along}axt": "n"}, col="lightgray")
    _draw_bodies(panel, boxes, places, halves, border, turned, one_flag(notch, "notch"))
    if one_flag(outline, "outline"):
        owners = np.repeat(np.arange(count), [len(box.out) for box in boxes])
        outliers = oriented(places[owners], np.concatenate([box.out for box in boxes]), turned)
        colors = repeated_colors(border, count)
        panel.points(*outliers, **panel.marks | {"col": colors.take(owners)})
    if wants_axis(given, along) and any(names) and not add:
        name_axis(panel, 1 + turned, places, names)


def _draw_bodies(
    panel: Panel,
    boxes: list[Box],
    at: np.ndarray,
    half: np.ndarray,
    border: Any,
    turned: bool,
    notch: bool,
) -> None:
    least, low, median, high, most = np.transpose([box.stats for box in boxes])
    under, over = np.transpose([box.conf for box in boxes]) if notch else (median, median)
    if (under < low).any() or (over > high).any():
        warn("some notches went outside hinges ('box'): maybe set notch=FALSE")
    waist, gap = half / (1 + notch), np.full(len(at), np.nan)

    def stroke(x0: Any, y0: Any, x1: Any, y1: Any, **marks: Any) -> None:
        ends = *oriented(x0, y0, turned), *oriented(x1, y1, turned)
        panel.segments(*ends, **{"col": border, "lwd": panel.marks.get("lwd", 1)} | marks)

    for hinge, end in ((low, least), (high, most)):
        stroke(at, hinge, at, end, lty=panel.marks.get("lty", "dashed"))
        stroke(at - half / 2, end, at + half / 2, end)
    reaches, heights = [half, half, waist, half, half], [low, under, median, over, high]
    xs = [*(at + reach for reach in reaches), *(at - reach for reach in reaches[::-1]), gap]
    # An empty group keeps its turn among the colours, as a shape of no size.
    ys = [*np.nan_to_num([*heights, *heights[::-1]], nan=np.nanmax(median)), gap]
    xs = list(np.where(np.isnan(median), at + 0 * np.array(xs), xs))
    corners = oriented(np.ravel(xs, "F"), np.ravel(ys, "F"), turned)
    panel.polygon(*corners, border, **panel.marks | {"lty": 1})
    stroke(at - waist, median, at + waist, median, lwd=3)
