"""The calls that add words around a plot: `title`, `mtext` and `legend`."""

from typing import Any

from rlike.errors import RlikeError
from rlike.graphics.frames import current_panel
from rlike.graphics.legends import draw_legend
from rlike.graphics.panel import Panel
from rlike.graphics.parameters import coordinates, label_list, recycled
from rlike.language.arguments import r_function
from rlike.values.checks import one_flag, one_integer, one_number


@r_function
def title(
    main: Any = None,
    sub: Any = None,
    xlab: Any = None,
    ylab: Any = None,
    line: Any = None,
    outer: bool = False,
    **options: Any,
) -> None:
    """R's `title`: sets the titles `main`, `sub`, `xlab` and `ylab` of the last plot.

    With `outer` they are the page's. `line` is accepted, but text is placed clear of other text.
    `options` are `cex_main`, `col_main`, `font_main` and the like, and `ax`.

    >>> plot(data("cars")); title("Stopping distances")
    """
    panel = current_panel(options)
    if not one_flag(outer, "outer"):
        panel.title(main, sub, xlab, ylab)
        return
    for value, side, part in (
        (main, 3, "main"),
        (sub, 1, "sub"),
        (xlab, 1, "lab"),
        (ylab, 2, "lab"),
    ):
        if value is not None:
            page_title(panel, value, side, panel.font_of(part))


def page_title(panel: Panel, text: Any, side: int, font: dict[str, Any]) -> None:
    if side == 4:
        raise RlikeError("the page's outer margin takes text on sides 1, 2 and 3")
    figure = panel.ax.figure
    write = (figure.supxlabel, figure.supylabel, figure.suptitle)[side - 1]
    write("\n".join(label_list(text, "text")), **font)


@r_function
def mtext(
    text: Any,
    side: int = 3,
    line: Any = 0,
    outer: bool = False,
    at: Any = None,
    adj: float = 0.5,
    *,
    cex: Any = 1,
    col: Any = "black",
    font: Any = 1,
    ax: Any = None,
) -> None:
    """R's `mtext`: writes `text` in the margin on `side` 1 (below) to 4 (right).

    Args:
        line: Accepted, but the text is placed clear of what the margin holds.
        outer: Whether to use the margin of the page.
        at, adj: Where along the side: at a coordinate, or at a share of its length.
        cex, col, font, ax: The size, colour and face, and the axes to use.

    >>> plot(data("cars")); mtext("recorded in the 1920s")
    """
    panel, texts = current_panel({"ax": ax}), label_list(text, "text")
    side, share = one_integer(side, "side", 1, 4), one_number(adj, "adj", -1, 2)
    if one_flag(outer, "outer"):
        page_title(panel, texts, side, panel.font(cex, col, font))
    elif at is None:
        panel.mtext("\n".join(texts), side, None, share, cex, col, font)
    else:
        for each, place in zip(texts, recycled(coordinates(at, "at"), len(texts))):
            panel.mtext(each, side, place, share, cex, col, font)


@r_function
def legend(
    x: Any,
    y: Any = None,
    legend: Any = None,
    fill: Any = None,
    col: Any = "black",
    border: Any = "black",
    lty: Any = None,
    lwd: Any = None,
    pch: Any = None,
    *,
    bty: str = "o",
    bg: Any = "white",
    box_lty: Any = 1,
    pt_bg: Any = None,
    cex: Any = 1,
    pt_cex: Any = None,
    text_col: Any = "black",
    ncol: int = 1,
    horiz: bool = False,
    title: Any = None,
    inset: Any = 0,
    xpd: Any = None,
    ax: Any = None,
) -> None:
    """R's `legend`: adds a key to the last plot, or to `ax`.

    Args:
        x, y: A keyword such as "topright", or the top left corner. "best" avoids the data.
        legend: The labels.
        fill, border: The colours of a box for each.
        col, lty, lwd, pch, pt_bg, pt_cex: The line or symbol for each.
        bty, bg, box_lty: "n" or a line type of 0 for no frame, and the frame's background.
        cex, text_col, title: The size and colour of the labels, and their heading.
        ncol, horiz: How many columns, or whether to use one row.
        inset, xpd: How far from the edge, as a share of the plot. A legend is never clipped.

    >>> plot(data("cars")); legend("topleft", c("data", "fit"), pch=c(1, NA), lty=c(0, 1))
    """
    if legend is None:
        y, legend = None, y
    if legend is None:
        raise RlikeError('argument "legend" is missing, with no default')
    place = x if y is None or isinstance(x, str) else (one_number(x, "x"), one_number(y, "y"))
    keys = {"fill": fill, "col": col, "border": border, "lty": lty, "lwd": lwd, "pch": pch}
    keys |= {"pt_bg": pt_bg, "pt_cex": pt_cex, "cex": cex, "text_col": text_col, "title": title}
    keys |= {"bg": bg, "inset": inset, "bty": "n" if label_list(box_lty) == ["0"] else bty}
    keys["ncol"] = len(label_list(legend)) if one_flag(horiz, "horiz") else ncol
    draw_legend(current_panel({"ax": ax}), place, legend, **keys)
