"""Quantile-quantile plots."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rlike.base.averages import quantile
from rlike.base.inputs import callable_of
from rlike.errors import RlikeError
from rlike.graphics.frames import current_panel, new_panel, plot_options
from rlike.graphics.parameters import coordinates
from rlike.language.arguments import r_function
from rlike.language.calls import capture_call
from rlike.language.visibility import invisible
from rlike.numerics.limits import check_cells
from rlike.numerics.normal_quantile import normal_quantiles
from rlike.plots.categories import oriented
from rlike.plots.histograms import finite_numbers
from rlike.values.checks import numeric, numeric_vector, one_flag, one_integer, one_number
from rlike.values.coercion import to_double
from rlike.values.results import RList
from rlike.values.wrapping import make_vector


def plotting_positions(count: int, offset: float | None = None) -> np.ndarray:
    offset = (3 / 8 if count <= 10 else 0.5) if offset is None else offset
    return (np.arange(1, count + 1) - offset) / (count + 1 - 2 * offset)


@r_function
def ppoints(n: Any, a: float | None = None) -> Any:
    """R's `ppoints`: `n` evenly spread probabilities, or as many as `n` has values, offset by `a`.

    >>> ppoints(2)
    [1] 0.2777778 0.7222222
    """
    size = len(coordinates(n, "n"))
    count = one_integer(n, "n", 0) if size == 1 else size
    check_cells(count, "ppoints()")
    return make_vector(
        plotting_positions(count, None if a is None else one_number(a, "a", 0, 0.999))
    )


@r_function
def qqnorm(y: Any, *, plot_it: bool = True, datax: bool = False, **options: Any) -> Any:
    """R's `qqnorm`: plots the numbers `y` against normal quantiles, and returns both.

    `plot_it=False` only computes; `datax` puts the data along x. `options` are those of `plot`.

    >>> qqnorm(c(3, 1, 2)).x
    [1]  0.8694238 -0.8694238  0.0000000
    """
    vector = numeric(y, "y")
    values = to_double(vector.bare())
    if not (count := int((~np.isnan(values)).sum())):
        raise RlikeError("y is empty or has only NAs")
    expected = np.full(len(values), np.nan)
    expected[np.argsort(values, kind="stable")[:count]] = normal_quantiles(
        plotting_positions(count)
    )
    turned = one_flag(datax, "datax")
    if one_flag(plot_it, "plot_it"):
        given = plot_options(options, xlab="Theoretical Quantiles", ylab="Sample Quantiles")
        given["xlab"], given["ylab"] = oriented(given["xlab"], given["ylab"], turned)
        new_panel(given, main="Normal Q-Q Plot").draw(*oriented(expected, values, turned))
    named = make_vector(values, vector.names_of() if vector.values.ndim == 1 else None)
    return invisible(RList(zip("xy", oriented(make_vector(expected), named, turned))))


@r_function
def qqline(
    y: Any,
    datax: bool = False,
    distribution: Callable[..., Any] | None = None,
    probs: Any = (0.25, 0.75),
    qtype: int = 7,
    **options: Any,
) -> None:
    """R's `qqline`: adds the line through two quantiles of `y` to a plot from `qqnorm`.

    Args:
        datax: As for `qqnorm`.
        distribution: The quantile function; by default the normal's.
        probs, qtype: The two probabilities, and the `type` of `quantile`.
        options: `col`, `lty`, `lwd` and `ax`.

    >>> dist = data("cars").dist; qqnorm(dist); qqline(dist, col="red")
    """
    shares = numeric_vector(probs, "probs", 2)
    seen = np.asarray(quantile(finite_numbers(y, "y"), shares, names=False, type=qtype))
    expect = normal_quantiles if distribution is None else callable_of(distribution, "distribution")
    xs, ys = oriented(
        numeric_vector(expect(shares), "distribution", 2), seen, one_flag(datax, "datax")
    )
    if xs[0] == xs[1]:
        raise RlikeError("the two quantiles at 'probs' are equal, so they give no line")
    slope, panel = (ys[1] - ys[0]) / (xs[1] - xs[0]), current_panel(options)
    panel.abline(ys[0] - slope * xs[0], slope, **panel.marks)


@r_function
def qqplot(x: Any, y: Any, plot_it: bool = True, **options: Any) -> Any:
    """R's `qqplot`: plots the quantiles of `y` against those of `x`, and returns both.

    `plot_it=False` only computes. `options` are those of `plot`.

    >>> qqplot(c(1, 2, 3), c(5, 9)).x
    [1] 1 3
    """
    samples = np.sort(finite_numbers(x)), np.sort(finite_numbers(y, "y"))
    count = min(map(len, samples))
    xs, ys = (np.interp(np.linspace(0, len(s) - 1, count), np.arange(len(s)), s) for s in samples)
    if one_flag(plot_it, "plot_it"):
        codes = capture_call(()).arguments
        new_panel(options, xlab=codes["x"], ylab=codes["y"]).draw(xs, ys)
    return invisible(RList({"x": make_vector(xs), "y": make_vector(ys)}))
