"""The boot package's `boot.ci`, and its printed form."""

import math
from typing import Any

import numpy as np

from rlike.errors import RlikeError, warn
from rlike.language.arguments import choose, r_function
from rlike.language.calls import capture_call
from rlike.printing.numbers import format_numbers, number_text
from rlike.printing.rounding import round_numbers
from rlike.values.checks import numeric_vector, one_integer
from rlike.values.display import show
from rlike.values.reading import read
from rlike.values.results import RList
from rlike.values.wrapping import make_matrix, make_number, make_vector
from rlike.workflows import bootstrap_limits as limits
from rlike.workflows.bootstrap import Boot, checked_boot

# By `type`: the component, its column heading, and its name in the notes.
_KINDS = {
    "norm": ("normal", "     Normal        ", ""),
    "basic": ("basic", "     Basic         ", "basic"),
    "stud": ("student", "   Studentized     ", "studentized"),
    "perc": ("percent", "    Percentile     ", "percentile"),
    "bca": ("bca", "      BCa          ", "BCa"),
}
_WEIGHT_NUDGE = 0.001


class BootIntervals(RList):
    r_class = ("bootci",)

    def printed(self, digits: int | None = None) -> list[str]:
        parts = dict(self.components())
        tables = {
            kind: read(parts[name]).values.tolist()
            for kind, (name, _, _) in _KINDS.items()
            if name in parts
        }
        count = parts["R"]
        lines = ["BOOTSTRAP CONFIDENCE INTERVAL CALCULATIONS"]
        lines += [f"Based on {count} bootstrap replicates", "", "CALL : ", *parts["call"].lines()]
        lines += ["", "Intervals : ", *_interval_lines(tables, parts["t0"])]
        lines.append("Calculations and Intervals on Original Scale")
        for kind, table in tables.items():
            if name := _KINDS[kind][2]:
                depth = min(min(rank, count + 1 - rank) for row in table for rank in row[1:3])
                title = name[0].upper() + name[1:]
                lines += [f"Warning : {title} Intervals used Extreme Quantiles"] * int(depth <= 1)
                lines += [f"Some {name} intervals may be unstable"] * int(depth <= 10)
        return lines


def _interval_lines(tables: dict[str, list[list[float]]], original: float) -> list[str]:
    """To the decimals that give the original statistic four digits, but to four at most."""
    size = abs(original) if 0.1 < abs(original) < math.inf else 0.1
    decimals = max(0, 3 - math.floor(math.log10(size)))
    kinds, percents = list(tables), [100 * row[0] for row in next(iter(tables.values()))]
    lines = []
    for block in [kinds] if len(kinds) <= 3 else [kinds[:-2], kinds[-2:]]:
        by_level = zip(*(tables[kind] for kind in block))
        ends = [end for rows in by_level for row in rows for end in row[-2:]]
        # R formats the levels together with the limits, so they set a least width.
        texts = iter(format_numbers(round_numbers(ends + percents, decimals)))
        lines += ["", "Level " + " ".join(_KINDS[kind][1] for kind in block)]
        for percent in percents:
            cells = (f"({next(texts)}, {next(texts)} )" for _ in block)
            lines.append("   ".join([f"{number_text(percent)}%", *cells]))
    return lines[1:]


@r_function
def boot_ci(boot_out: Boot, conf: Any = 0.95, type: Any = "all", index: Any = None) -> Any:
    """R's `boot.ci`: confidence intervals from the result of `boot`.

    Args:
        boot_out: What `boot` returned.
        conf: One or more levels.
        type: Any of "norm", "basic", "stud", "perc" and "bca", or "all".
        index: The position of the statistic, and perhaps then of its variance. As in R, the
            default takes a second statistic, if there is one, for the variance of the first.

    >>> set_seed(1)
    >>> b = boot(data("cars").dist, lambda x, i: mean(ix(x)[i]), R=999)
    >>> ix(boot_ci(b, type="perc").percent)[4:5]
    [1] 36.28 50.06
    """
    positions = _positions(index, len(checked_boot(boot_out).originals))
    levels = numeric_vector(conf, "conf")
    if not len(levels) or not ((levels > 0) & (levels < 1)).all():
        raise RlikeError("'conf' must lie between 0 and 1, as 0.95 does")
    asked = {choose(each, [*_KINDS, "all"], "type") for each in read(type, "type").values.tolist()}
    finite = np.isfinite(boot_out.replicates[:, positions[0]])
    values = boot_out.replicates[finite, positions[0]]
    if not len(values):
        raise RlikeError(f"statistic {positions[0] + 1} is missing in every resample")
    if (np.abs(values - values.mean()) < min(1e-8, values.mean() / 1e6)).all():
        show(
            f"All values of t are equal to  {number_text(values.mean())} \n "
            "Cannot calculate confidence intervals"
        )
        return None
    names = boot_out.original.names_of() if boot_out.original.values.ndim == 1 else None
    name = None if names is None else str(names[positions[0]])
    items = {
        "R": make_number(len(values)),
        "t0": make_number(boot_out.originals[positions[0]], name),
    }
    items["call"] = capture_call(())
    for kind in (kind for kind in _KINDS if asked & {kind, "all"}):
        with np.errstate(all="ignore"):
            table = _limits(kind, boot_out, positions, finite, levels, "all" in asked)
        if table is not None:
            rows = [name] if kind == "norm" and name and len(levels) == 1 else None
            columns = ["conf", *[""] * table.shape[1]]
            items[_KINDS[kind][0]] = make_matrix(np.column_stack([levels, table]), rows, columns)
    if not any(component in items for component, _, _ in _KINDS.values()):
        raise RlikeError("no interval can be given: 'type' \"stud\" needs a variance in 'index'")
    return BootIntervals(items)


def _positions(index: Any, count: int) -> list[int]:
    if index is None:
        return list(range(min(2, count)))
    given = numeric_vector(index, "index").tolist()
    if len(given) not in (1, 2):
        raise RlikeError("'index' is the position of one statistic, and perhaps of its variance")
    return [one_integer(each, "index", 1, count) - 1 for each in given]


def _limits(
    kind: str, out: Boot, positions: list[int], finite: np.ndarray, levels: np.ndarray, any_: bool
) -> np.ndarray | None:
    at, *variance_at = positions
    original, values = out.originals[at], out.replicates[finite, at]
    if kind == "norm":
        return limits.normal_limits(original, values, values.var(ddof=1), levels)
    if kind == "basic":
        return limits.basic_limits(original, values, levels)
    if kind == "perc":
        return limits.percentile_limits(values, levels)
    if kind == "stud":
        if not variance_at:
            warn("bootstrap variances needed for studentized intervals")
            return None
        variance, variances = out.originals[variance_at[0]], out.replicates[finite, variance_at[0]]
        return limits.student_limits(original, values, variance, variances, levels)
    if out.sim != "parametric":
        return limits.bca_limits(original, values, _influence(out, at, finite), levels)
    if any_:
        return None
    raise RlikeError("influence values cannot be found from a parametric bootstrap: leave out bca")


def _influence(out: Boot, at: int, finite: np.ndarray) -> np.ndarray:
    """By nudging each weight, by regression, or with too few resamples by the jackknife."""
    plan, measure, original = out.plan, out.measure, out.originals[at]
    rows, sizes = np.arange(plan.row_count), plan.stratum_sizes
    if measure.kind == "w":
        influence, nudge = np.empty(len(rows)), _WEIGHT_NUDGE / len(rows)
        for members in plan.strata:
            for row in members:
                weights = 1 / sizes
                weights[members] *= 1 - nudge
                weights[row] += nudge
                influence[row] = measure(out.data, make_vector(weights)).values.ravel("F")[at]
        return (influence - original) / nudge
    if plan.count >= len(rows):
        shares = plan.frequencies()[finite] / sizes
        return limits.regression_influence(shares, out.replicates[finite, at], plan.strata)
    without = [
        measure.on_rows(out.data, np.delete(rows, row), plan).values.ravel("F")[at] for row in rows
    ]
    return (sizes - 1) * (original - np.array(without))
