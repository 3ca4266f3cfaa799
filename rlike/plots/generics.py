"""`plot`, and the calls that add to a plot. Each hands a fit to its own method of that name."""

from typing import Any

import numpy as np

from rlike.base.generics import own_method
from rlike.errors import RlikeError, warn
from rlike.graphics.frames import current_panel
from rlike.graphics.parameters import coordinates
from rlike.language.arguments import r_function
from rlike.language.calls import capture_call
from rlike.plots.pairing import Pair, formula_pairs, is_plot_formula, read_pair
from rlike.plots.values import plot_value
from rlike.values.reading import read
from rlike.values.results import Result


@r_function
def plot(x: Any, y: Any = None, *args: Any, **options: Any) -> Any:
    """R's `plot`: of a fit, by its own method, or of vectors, factors, a frame, table or formula.

    Args:
        x, y: What to plot. A formula takes `data=` and `subset=`.
        args: For plain values, `type`; for a fit, the further arguments of its method.
        options: `type`, `main`, `sub`, `xlab`, `ylab`, `xlim`, `ylim`, `log`, `col`, `bg`, `pch`,
            `cex`, `lwd`, `lty`, `xaxt`, `las` and so on; `ax` draws on your matplotlib axes.

    >>> plot("dist ~ speed", data=data("cars"), pch=19, col="steelblue")
    """
    if method := own_method("plot", x):
        return method(*_given(y, args), **options)
    codes = capture_call().arguments
    if callable(x):
        return plot_value(x, y, "", "", _with_positional(args, options, "to"))
    return plot_value(x, y, codes["x"], codes.get("y", "y"), _with_positional(args, options))


@r_function
def points(x: Any, y: Any = None, *args: Any, **options: Any) -> Any:
    """R's `points`: adds symbols at `x` and `y`, which are given as for `plot`.

    `options` are `type`, `col`, `bg`, `pch`, `cex`, `lwd`, `lty` and `ax`.

    >>> plot(data("cars")); points(15, 40, pch=4, col="red", cex=2)
    """
    return _add("points", "p", x, y, args, options)


@r_function
def lines(x: Any, y: Any = None, *args: Any, **options: Any) -> Any:
    """R's `lines`: joins the points `x` and `y`. The arguments are those of `points`.

    >>> plot(data("cars")); lines(c(5, 25), c(0, 80), lty=2)
    """
    return _add("lines", "l", x, y, args, options)


def _add(name: str, type: str, x: Any, y: Any, args: tuple[Any, ...], options: Any) -> Any:
    if method := own_method(name, x):
        return method(*_given(y, args), **options)
    options = _with_positional(args, options)
    pair = _one_pair(x, y, options)
    return current_panel(options, type=type).draw(pair.x, pair.y)


@r_function
def text(x: Any, y: Any = None, *args: Any, **options: Any) -> Any:
    """R's `text`: labels a fit's plot by its own method, or writes at the points `x` and `y`.

    Args:
        x, y: The places, as for `plot`.
        args: `labels`, by position.
        options: `labels` (by default 1, 2, ...), `adj`, `pos` (1 below, 2 left, 3 above, 4 right),
            `offset`, `cex`, `col`, `font`, `srt`, `xpd` and `ax`.

    >>> plot(data("cars")); text(10, 100, "$5 to $10", pos=4)
    """
    if method := own_method("text", x):
        return method(*_given(y, args), **options)
    if args:
        options = _with_positional(args, options, "labels")
    elif y is not None and not is_plot_formula(x) and read(y, "y").kind == "character":
        y, options = None, {"labels": y} | options
    if y is None or is_plot_formula(x):
        x, y = _one_pair(x, y, options)[:2]
    return _write(x, y, **options)


@r_function
def _write(
    x: Any,
    y: Any,
    labels: Any = None,
    adj: Any = None,
    pos: Any = None,
    offset: float = 0.5,
    cex: Any = 1,
    col: Any = None,
    font: Any = 1,
    srt: float = 0,
    xpd: Any = None,
    **options: Any,
) -> None:
    labels = np.arange(1, len(coordinates(x, "x")) + 1) if labels is None else labels
    current_panel(options).text(x, y, labels, adj, pos, offset, cex, col, font, srt, xpd)


@r_function
def abline(
    a: Any = None,
    b: Any = None,
    h: Any = None,
    v: Any = None,
    reg: Any = None,
    coef: Any = None,
    **options: Any,
) -> None:
    """R's `abline`: adds straight lines across the plot.

    Args:
        a, b: The intercept and slope. `a` may also hold both, or be a fit.
        h, v: The heights of level lines, and the places of upright ones.
        reg, coef: A fit, or its two coefficients.
        options: `col`, `lty`, `lwd` and `ax`.

    >>> plot(data("cars")); abline(-17.6, 3.9, col="red"); abline(h=c(20, 40), lty=3)
    """
    line = next((each for each in (reg, coef, a) if each is not None), None)
    intercept, slope = (None, 0.0) if line is None else _intercept_and_slope(line, b)
    panel = current_panel(options)
    panel.abline(intercept, slope, h, v, **panel.marks)


def _intercept_and_slope(line: Any, b: Any) -> tuple[float, float]:
    if isinstance(line, Result):
        numbers = coordinates(line["coefficients"], "reg")
        if len(numbers) > 2:
            warn(f"only using the first two of {len(numbers)} regression coefficients")
        numbers = np.r_[0, numbers] if len(numbers) == 1 else numbers
    else:
        numbers = np.r_[coordinates(line, "a")[: 2 if b is None else 1], coordinates(b, "b")]
    if len(numbers) < 2 or np.isnan(numbers[:2]).any():
        raise RlikeError("'a' and 'b' must both be given, and be finite")
    return numbers[0], numbers[1]


def _given(y: Any, args: tuple[Any, ...]) -> tuple[Any, ...]:
    return args if y is None and not args else (y, *args)


def _with_positional(
    args: tuple[Any, ...], options: dict[str, Any], name: str = "type"
) -> dict[str, Any]:
    """Only one graphical argument may come by position."""
    if len(args) > (name not in options):
        raise RlikeError(f"unused argument: after x, y and {name}, name the arguments")
    return options | dict(zip([name], args))


def _one_pair(x: Any, y: Any, options: dict[str, Any]) -> Pair:
    if not is_plot_formula(x):
        return read_pair(x, y)
    pairs = formula_pairs(x, y, options)
    if len(pairs) > 1:
        raise RlikeError("cannot handle more than one 'x' coordinate")
    return pairs[0]
