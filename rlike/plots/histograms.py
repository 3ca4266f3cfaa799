"""`hist`, with R's round breaks."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from rlike.base.averages import quantiles
from rlike.errors import RlikeError
from rlike.graphics.frames import panel_for
from rlike.language.arguments import choose, r_function
from rlike.language.calls import capture_call
from rlike.language.visibility import invisible
from rlike.numerics.round_numbers import round_numbers
from rlike.printing.numbers import number_text
from rlike.values.checks import numeric, numeric_vector, one_flag, one_integer
from rlike.values.results import Result, list_lines
from rlike.values.wrapping import make_vector

_MOST_BINS = 1_000_000
_FUZZ = 1e-7


@r_function
def pretty(x: Any, n: int = 5, min_n: int | None = None) -> Any:
    """R's `pretty`: round numbers that cover `x` in about `n` intervals, and at least `min_n`.

    >>> pretty(c(10.4, 33.9))
    [1] 10 15 20 25 30 35
    """
    values, count = finite_numbers(x), one_integer(n, "n", 0, _MOST_BINS)
    least = None if min_n is None else one_integer(min_n, "min_n", 0, count)
    return _whole_if_possible(round_numbers(values.min(), values.max(), count, least))


def _whole_if_possible(marks: np.ndarray) -> Any:
    """R's round numbers are integers where they can be, unless a zero stands among others."""
    is_whole = not (marks % 1).any() and np.abs(marks).max() < 2**31
    return make_vector(
        marks.astype(int) if is_whole and (len(marks) == 1 or marks.all()) else marks
    )


def finite_numbers(x: Any, what: str = "x") -> np.ndarray:
    values = numeric(x, what).values.astype(float, copy=False).ravel(order="F")
    if not (known := np.isfinite(values)).any():
        raise RlikeError(f"'{what}' has no finite values")
    return values if known.all() else values[known]


@dataclass(repr=False, eq=False)
class Histogram(Result):
    component_names = ("breaks", "counts", "density", "mids", "xname", "equidist")
    r_class = ("histogram",)

    breaks: Any
    counts: Any
    density: Any
    mids: Any
    xname: str
    equidist: bool

    def printed(self, digits: int | None = None) -> list[str]:
        return [*list_lines(self.components(), digits), 'attr(,"class")', '[1] "histogram"']

    @r_function
    def plot(
        self,
        freq: bool | None = None,
        *,
        border: Any = None,
        labels: Any = False,
        add: bool = False,
        **options: Any,
    ) -> None:
        """The bars, on a new plot or on the last if `add`. The arguments are those of `hist`."""
        by_count = self.equidist if freq is None else one_flag(freq, "freq")
        edges, heights = (
            np.asarray(self.breaks),
            np.asarray(self.counts if by_count else self.density),
        )
        titles = {"main": f"Histogram of {self.xname}", "xlab": self.xname}
        titles["ylab"] = "Frequency" if by_count else "Density"
        limits = {
            "xlim": edges[[0, -1]],
            "ylim": (0, heights.max() * (1 if labels is False else 1.05)),
        }
        panel = panel_for(add, options, col="lightgray", bty="l", **titles, **limits)
        panel.rect(edges[:-1], 0, edges[1:], heights, border, **panel.marks)
        if labels is not False:
            shown = [number_text(round(height, 3)) for height in heights.tolist()]
            panel.text(self.mids, heights, shown if labels is True else labels, pos=3, offset=0.3)

    @r_function
    def lines(self, **options: Any) -> None:
        self.plot(add=True, **options)


@r_function
def hist(
    x: Any,
    breaks: Any = "Sturges",
    freq: bool | None = None,
    probability: bool | None = None,
    include_lowest: bool = True,
    right: bool = True,
    *,
    plot: bool = True,
    nclass: int | None = None,
    **options: Any,
) -> Any:
    """R's `hist`: draws a histogram, and returns its `breaks`, `counts`, `density` and `mids`.

    Args:
        x: The numbers; missing ones are left out.
        breaks, nclass: The edges of the bins; or about how many to make; or a rule for that,
            "Sturges", "Scott" or "FD"; or a function of `x` that gives either.
        freq, probability: Whether the heights are counts, or densities.
        include_lowest, right: Whether the outermost edge is closed, and the bins' right edges.
        plot: False only computes.
        options: `col`, `border`, `labels`, `add`, and those of `plot`.

    >>> hist(data("cars").speed, col="steelblue").counts
    [1]  2  7 17 17  7
    """
    values = np.sort(finite_numbers(x))
    edges, is_pretty = _edges(values, breaks if nclass is None else nclass)
    counts = bin_counts(
        values, edges, one_flag(right, "right"), one_flag(include_lowest, "include_lowest")
    )
    widths = np.diff(edges)
    heights, mids = counts / (len(values) * widths), (edges[1:] + edges[:-1]) / 2
    marks = _whole_if_possible(edges) if is_pretty else make_vector(edges)
    parts = marks, make_vector(counts), make_vector(heights), make_vector(mids)
    is_even = bool(np.ptp(widths) < 1e-7 * np.ptp(edges))
    made = Histogram(*parts, capture_call(()).arguments["x"], is_even)
    if not one_flag(plot, "plot"):
        return made
    made.plot(freq if probability is None else not one_flag(probability, "probability"), **options)
    return invisible(made)


def _edges(ranked: np.ndarray, breaks: Any) -> tuple[np.ndarray, bool]:
    """The edges, and whether they are round numbers chosen for a count of bins."""
    if callable(breaks):
        breaks = breaks(make_vector(ranked))
    if isinstance(breaks, str):
        breaks = _bin_count(ranked, breaks)
    edges = np.sort(numeric_vector(breaks, "breaks"))
    if len(edges) == 1:
        count = one_integer(breaks, "breaks", 1, _MOST_BINS)
        return round_numbers(ranked[0], ranked[-1], count, 1), True
    if not len(edges) or not np.diff(edges).all():
        raise RlikeError("'breaks' must be a number of bins, or distinct edges")
    return edges, False


def _bin_count(ranked: np.ndarray, rule: str) -> int:
    rule = choose(rule.lower(), ("sturges", "scott", "fd", "freedman-diaconis"), "breaks")
    if rule == "sturges" or ranked[0] == ranked[-1]:
        return math.ceil(math.log2(len(ranked)) + 1) if rule == "sturges" else 1
    width = 3.5 * ranked.std(ddof=1)
    # Where the quartiles tie, Freedman and Diaconis's rule looks ever further into the tails.
    for tail in (2.0**-power for power in range(2, 10) if rule != "scott"):
        low, high = (float(f"{q:.5g}") for q in quantiles(ranked, np.array([tail, 1 - tail])))
        if high > low:
            width = (high - low) / (1 - 2 * tail)
            break
    return min(math.ceil(np.ptp(ranked) / width * len(ranked) ** (1 / 3)), _MOST_BINS)


def bin_counts(ranked: np.ndarray, edges: np.ndarray, right: bool, closed: bool) -> np.ndarray:
    """As in R, a value within rounding error of an edge counts as lying on it."""
    widths = np.diff(edges)
    typical = (
        np.median(widths)
        if len(edges) > 5
        else widths.min()
        if len(edges) > 3
        else np.ptp(ranked) or widths.min()
    )
    shifts = np.full(len(edges), 1.0 if right else -1.0)
    shifts[0 if right else -1] *= -1 if closed else 1
    places = np.searchsorted(ranked, edges + _FUZZ * typical * shifts, "right" if right else "left")
    if places[-1] - places[0] < len(ranked):
        raise RlikeError("some 'x' not counted; maybe 'breaks' do not span range of 'x'")
    return np.diff(places)
