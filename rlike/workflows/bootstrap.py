"""The boot package's `boot`: a statistic on many resamples of the data."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from rlike.base.sampling import seed_vector
from rlike.errors import RlikeError
from rlike.language.arguments import argument_hints, choose, r_function
from rlike.language.calls import Call, capture_call
from rlike.loading import record
from rlike.numerics import stream
from rlike.numerics.limits import check_cells
from rlike.numerics.sampling import draw_with_replacement
from rlike.numerics.sums import r_mean, r_variance
from rlike.printing.layout import matrix_lines
from rlike.printing.numbers import DIGITS, format_numbers
from rlike.printing.progress import with_progress
from rlike.values.atomic import Atomic
from rlike.values.checks import numeric, one_flag, one_integer
from rlike.values.coercion import to_factor
from rlike.values.frames import is_frame, read_frame, snapshot
from rlike.values.reading import read
from rlike.values.results import Result
from rlike.values.wrapping import make_matrix, make_number, make_vector, wrap, wrap_copy

_NOT_IMPLEMENTED = dict.fromkeys(
    ("L", "m", "weights", "simple", "parallel", "ncpus", "cl"), "rlike does not implement it."
)


@record
class Resampling:
    """Rows drawn with replacement within strata, from a known place in the random stream."""

    strata: list[np.ndarray]
    count: int
    state: np.ndarray

    @cached_property
    def row_count(self) -> int:
        return sum(map(len, self.strata))

    @cached_property
    def stratum_sizes(self) -> np.ndarray:
        """For each row, the size of its stratum."""
        sizes = np.empty(self.row_count)
        for members in self.strata:
            sizes[members] = len(members)
        return sizes

    def draw(self) -> np.ndarray:
        """A row of positions from 0 for each resample. R fills that table down its columns."""
        check_cells(self.count * self.row_count, "the table of resamples", "Lower R.")
        table = np.empty((self.count, self.row_count), np.int32)
        for members in self.strata:
            size = len(members)
            picks = draw_with_replacement(size, size * self.count) if size > 1 else [0] * self.count
            table[:, members] = members[picks].reshape(size, self.count).T
        return table

    def drawn_again(self) -> np.ndarray:
        """The same table, leaving the stream where it is."""
        with stream.borrowed_state():
            stream.set_state(self.state)
            return self.draw()

    def frequencies(self) -> np.ndarray:
        table = self.drawn_again()
        cells = table + np.arange(0, table.size, self.row_count)[:, None]
        return np.bincount(cells.ravel(), minlength=table.size).reshape(table.shape)


@record
class Statistic:
    """The user's function, with the form in which it takes a resample."""

    function: Callable[..., Any]
    kind: str
    extras: dict[str, Any]

    def __call__(self, *arguments: Any) -> Atomic:
        value = self.function(*arguments, **self.extras)
        if value is None:
            raise RlikeError("'statistic' gave None: unlike R, a Python function needs `return`")
        return numeric(value, "the value of statistic")

    def on_rows(self, data: Any, rows: np.ndarray, plan: Resampling) -> Atomic:
        if self.kind == "i":
            return self(data, wrap(Atomic(rows.astype(np.int64) + 1, "integer", positions=True)))
        counts = np.bincount(rows, minlength=plan.row_count)
        return self(data, make_vector(counts if self.kind == "f" else counts / plan.stratum_sizes))


class Boot(Result):
    r_class = ("boot",)
    component_names = ("t0", "t", "R", "data", "seed", "statistic", "sim", "call", "stype")

    def __init__(
        self, data: Any, measure: Statistic, plan: Resampling, sim: str, call: Call
    ) -> None:
        self.data, self.measure, self.plan, self.sim, self.call = data, measure, plan, sim, call
        self.statistic, self.stype, self.R = measure.function, measure.kind, make_number(plan.count)

    def fill(self, original: Atomic, resampled: Iterator[Atomic]) -> "Boot":
        self.original = original.but(values=original.values.astype(float), kind="double")
        self.originals = self.original.values.ravel(order="F")
        self.replicates = np.empty((self.plan.count, len(self.originals)))
        for number, (row, found) in enumerate(zip(self.replicates, resampled), start=1):
            if found.values.size != len(row):
                raise RlikeError(
                    f"'statistic' gave {len(row)} values on the data, but {found.values.size} on "
                    f"resample {number}: a factor may have lost a level there"
                )
            row[:] = found.values.ravel(order="F")
        return self

    @property
    def t0(self) -> Any:
        return wrap_copy(self.original)

    @cached_property
    def t(self) -> Any:
        return make_matrix(self.replicates)

    @property
    def seed(self) -> Any:
        return seed_vector(self.plan.state)

    def printed(self, digits: int | None = None) -> list[str]:
        title = "STRATIFIED" if "strata" in self.call.arguments else "ORDINARY NONPARAMETRIC"
        title = "PARAMETRIC" if self.sim == "parametric" else title
        lines = ["", f"{title} BOOTSTRAP", "", "", "Call:", *self.call.lines(), "", ""]
        lines.append("Bootstrap Statistics :")
        present = {
            f"t{at + 1}*": (original, column[~np.isnan(column)])
            for at, (original, column) in enumerate(zip(self.originals, self.replicates.T))
        }
        with np.errstate(all="ignore"):
            rows = {
                name: (original, r_mean(kept) - original, np.sqrt(r_variance(kept)))
                for name, (original, kept) in present.items()
                if len(kept)
            }
        if rows:
            columns = [format_numbers(each, digits or DIGITS) for each in zip(*rows.values())]
            lines += matrix_lines(columns, list(rows), ["original", " bias  ", " std. error"])
        return lines + [
            f"WARNING: All values of {name} are NA" for name in present if name not in rows
        ]

    @r_function
    def plot(self, index: int = 1, nclass: int | None = None, **options: Any) -> Any:
        """R's `plot.boot`: the histogram and normal quantile plot of statistic number `index`."""
        from rlike.workflows.bootstrap_plot import draw_replicates

        at = one_integer(index, "index", 1, len(self.originals)) - 1
        return draw_replicates(self.originals[at], self.replicates[:, at], nclass, options)


@r_function
@argument_hints(**_NOT_IMPLEMENTED)
def boot(
    data: Any,
    statistic: Callable[..., Any],
    R: int,
    sim: str = "ordinary",
    stype: str = "i",
    strata: Any = None,
    *,
    ran_gen: Callable[[Any, Any], Any] | None = None,
    mle: Any = None,
    **extras: Any,
) -> Boot:
    """The boot package's `boot`: the bias and standard error of a statistic, by resampling.

    Args:
        data: A vector, or a matrix or frame whose rows are resampled.
        statistic: A function of the data and the resampled positions, which count from 1. For a
            parametric bootstrap, a function of the data alone.
        R: How many resamples.
        sim: "ordinary" or "parametric".
        stype: What `statistic` gets: "i" for positions, "f" frequencies, "w" weights.
        strata: Groups to resample within.
        ran_gen: For a parametric bootstrap, makes new data from `data` and `mle`.
        mle: The second argument of `ran_gen`.
        extras: Passed on to `statistic`.

    >>> set_seed(1)
    >>> show(sd(boot(data("cars").dist, lambda x, i: mean(ix(x)[i]), R=500).t))
    [1] 3.440573
    """
    if not callable(statistic):
        raise RlikeError("'statistic' must be a function of the data and the resampled positions")
    sim, data = choose(sim, ("ordinary", "parametric"), "sim"), _private(data)
    measure = Statistic(statistic, choose(stype, "ifw", "stype"), extras)
    size = len(read_frame(data) if is_frame(data) else read(data, "data"))
    if not size:
        raise RlikeError("no data in call to 'boot'")
    count = one_integer(R, "R", 1, 1e8)
    plan = Resampling(_strata(strata, size), count, stream.get_state())
    result, steps = (
        Boot(data, measure, plan, sim, capture_call(())),
        with_progress(range(count), "boot"),
    )
    if sim == "ordinary":
        table = plan.draw()
        original = measure.on_rows(data, np.arange(size), plan)
        return result.fill(original, (measure.on_rows(data, table[at], plan) for at in steps))
    if not callable(ran_gen):
        raise RlikeError("a parametric bootstrap needs ran_gen, a function of the data and mle")
    return result.fill(measure(data), (measure(ran_gen(data, mle)) for _ in steps))


def _private(data: Any) -> Any:
    """A copy for `statistic`. An array becomes rlike's, whose brackets refuse R's positions."""
    if is_frame(data):
        return snapshot(read_frame(data))
    return data.copy() if isinstance(data, pd.Series) else wrap_copy(read(data, "data"))


def _strata(strata: Any, size: int) -> list[np.ndarray]:
    if strata is None:
        return [np.arange(size)]
    groups = to_factor(read(strata, "strata").bare())
    if len(groups) != size or groups.missing().any():
        raise RlikeError(f"'strata' must give a group for each of the {size} rows, with no NA")
    return [np.flatnonzero(groups.values == code) for code in np.unique(groups.values)]


def checked_boot(value: Any) -> Boot:
    if not isinstance(value, Boot):
        raise RlikeError("'boot_out' must be what boot() returns")
    return value


@r_function
def boot_array(boot_out: Boot, indices: bool = False) -> Any:
    """R's `boot.array`: how often each row is in each resample, or with `indices`, the rows.

    `boot_out` is the result of `boot`.

    >>> set_seed(1)
    >>> boot_array(boot(c(5, 6, 9), lambda x, i: mean(ix(x)[i]), R=1), indices=True)
         [,1] [,2] [,3]
    [1,]    1    3    1
    """
    if checked_boot(boot_out).sim == "parametric":
        raise RlikeError("array cannot be found for parametric bootstrap")
    plan = boot_out.plan
    return make_matrix(
        plan.drawn_again() + 1 if one_flag(indices, "indices") else plan.frequencies()
    )
