"""`curve`: the graph of a function."""

from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.formulas.evaluator import Fitting
from rlike.formulas.lookup import Columns, Outside
from rlike.graphics.frames import current_panel, panel_for, plot_options
from rlike.graphics.pages import current_device
from rlike.graphics.parameters import coordinates
from rlike.language.arguments import r_function
from rlike.language.parser import parse_expression
from rlike.language.spelling import r_spelling
from rlike.language.visibility import invisible
from rlike.values.checks import numeric_vector, one_flag, one_integer, one_number
from rlike.values.results import RList
from rlike.values.wrapping import make_vector


@r_function
def curve(
    expr: Any,
    from_: float | None = None,
    to: float | None = None,
    n: int = 101,
    add: bool = False,
    type: str = "l",
    xname: str = "x",
    **options: Any,
) -> Any:
    """R's `curve`: draws a function, and returns its `x` and `y`.

    Args:
        expr: A function of a vector, such as `lambda x: dnorm(x, 0, 2)`; or R code in `xname`,
            such as `"sin(x) / x"`, with the functions that a formula may call.
        from_, to, n: The points to take. By default they span `xlim`, the last plot, or 0 to 1.
        add: Whether to draw on the last plot.
        type, options: As for `plot`.

    >>> plot(data("cars")); curve(lambda x: 0.15 * x**2, add=True, col="red")
    """
    given, adds = plot_options(options), one_flag(add, "add")
    ends: Any
    if adds:
        axes = current_panel({"ax": given.get("ax")}).ax
        is_log, ends = axes.get_xscale() == "log", _data_range(axes)
    else:
        last = current_device().axes
        is_log, ends = "x" in given.get("log", ""), (0, 1) if last is None else _data_range(last)
    ends = numeric_vector(given.get("xlim", ends), "xlim", 2)
    first = ends[0] if from_ is None else one_number(from_, "from_", -1e300, 1e300)
    last = ends[1] if to is None else one_number(to, "to", -1e300, 1e300)
    if is_log and min(first, last) <= 0:
        raise RlikeError("'from_' and 'to' must be > 0 with log=\"x\"")
    space: Any = np.geomspace if is_log else np.linspace
    x = space(first, last, one_integer(n, "n", 1, 10_000_000))
    y, label = _evaluated(expr, xname, x)
    if len(y) != len(x):
        raise RlikeError(f"'expr' did not evaluate to an object of length 'n': it gave {len(y)}")
    panel_for(adds, given, type=type, xlab=xname, ylab=label).draw(x, y)
    return invisible(RList({"x": make_vector(x), "y": make_vector(y)}))


def _data_range(axes: Any) -> np.ndarray:
    """The plot's range without its margins."""
    scale = axes.xaxis.get_transform()
    low, high = scale.transform(np.array(axes.get_xlim()))
    margin = (high - low) * axes.margins()[0] / (1 + 2 * axes.margins()[0])
    return scale.inverted().transform(np.array([low + margin, high - margin]))


def _evaluated(expr: Any, xname: str, x: np.ndarray) -> tuple[np.ndarray, str]:
    if isinstance(expr, str):
        evaluator = Fitting(Columns({xname: x}), Outside({}))
        return coordinates(evaluator.vector(parse_expression(expr), "expr"), "expr"), expr
    if not callable(expr):
        raise RlikeError("'expr' must be a function, such as lambda x: x**2, or R code in a string")
    name = getattr(expr, "__name__", "f")
    with np.errstate(all="ignore"):
        y = coordinates(expr(make_vector(x)), "expr")
    return y, f"{r_spelling(name) if name.isidentifier() else 'f'}({xname})"
