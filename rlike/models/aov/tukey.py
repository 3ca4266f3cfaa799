"""`TukeyHSD`: every pairwise difference between a factor's means."""

from typing import Any

import numpy as np

from rlike.errors import RlikeError, listing, warn
from rlike.language.arguments import r_function
from rlike.models.aov.fit import AovFit
from rlike.numerics.sums import r_mean
from rlike.numerics.threads import one_blas_thread
from rlike.printing.numbers import DIGITS, format_number
from rlike.printing.rounding import round_array
from rlike.printing.undefined import marked_undefined
from rlike.values.atomic import Atomic, labels
from rlike.values.checks import one_number
from rlike.values.reading import read
from rlike.values.results import RList, list_lines
from rlike.values.subscripts import locate
from rlike.values.wrapping import make_matrix


@r_function
def TukeyHSD(x: Any, which: Any = None, *, conf_level: float = 0.95) -> "TukeyTables":
    """R's `TukeyHSD`: simultaneous intervals for the differences between means.

    Args:
        x: An unweighted `aov` fit whose terms are all factors.
        which: The terms to compare within; by default all.
        conf_level: The coverage of each term's intervals together.

    >>> round_(TukeyHSD(aov("breaks ~ wool", data("warpbreaks"))).wool, 2)
         diff    lwr  upr p adj
    B-A -5.78 -12.88 1.32  0.11
    """
    if not isinstance(x, AovFit) or x.case_weights is not None or not x.residual_df:
        raise RlikeError(
            "TukeyHSD() takes an unweighted aov() fit with residual degrees of freedom"
        )
    level, frame = one_number(conf_level, "conf_level", 0, 1), x.frame_for()
    if others := [name for name, variable in frame.predictors if variable.kind != "factor"]:
        raise RlikeError(f"TukeyHSD() compares factors: wrap {listing(others)} in factor()")
    terms = frame.terms
    chosen = locate(
        slice(None) if which is None else which, len(terms.labels), labels(terms.labels)
    )
    projections, tables = _projections(x), {}
    for at in chosen.tolist():
        # A term's means gather its own projection and those of its margins.
        inside = [n + 1 for n, term in enumerate(terms.code_sets) if term <= terms.code_sets[at]]
        values = _added(projections[[0, *inside]])
        factors = [frame.variables[member] for member in terms.members[at]]
        tables[terms.labels[at]] = _differences(values, factors, x, level)
    return TukeyTables(tables, level, x.call.lines(500)[0])


def _projections(fit: AovFit) -> np.ndarray:
    """The share of the fitted values that is the intercept's, then each term's."""
    (factors, effects), rank = fit.reflections, fit.solution.rank
    numbers = np.array(fit.coding.assign)[fit.solution.kept]
    by_column = factors.rotated(np.eye(len(effects), rank) * effects, transposed=False)
    terms = range(len(fit.model_terms.members) + 1)
    return np.array([_added(by_column.T[numbers == number]) for number in terms])


@one_blas_thread
def _added(rows: np.ndarray) -> np.ndarray:
    """By BLAS, as in R: two equal means print as 0 or as 3.552714e-15."""
    return np.ones(len(rows)) @ rows


def _differences(values: np.ndarray, factors: list[Atomic], fit: AovFit, level: float) -> Any:
    from rlike.models.aov.ranges import StudentizedRange

    cells, names = factors[0].values, list(factors[0].levels)
    for factor in factors[1:]:
        cells = cells + len(names) * factor.values
        names = [f"{name}:{other}" for other in factor.levels for name in names]
    counts = np.bincount(cells, minlength=len(names))
    first, second = np.triu_indices(len(names), 1)
    with np.errstate(all="ignore"):
        groups = np.split(values[np.argsort(cells, kind="stable")], counts.cumsum()[:-1])
        means = np.array([r_mean(group) for group in groups])
        errors = np.sqrt(fit.dispersion / 2 * (1 / counts[first] + 1 / counts[second]))
        gaps = means[second] - means[first]
    if fit.residual_df < 2:
        warn("NaNs produced")
        reach = tails = np.full(len(gaps), np.nan)
    else:
        law = StudentizedRange(len(names), fit.residual_df)
        reach, tails = law.quantile(level) * errors, 1 - law.cdf(abs(gaps) / errors)
    rows = [f"{names[b]}-{names[a]}" for a, b in zip(first, second)]
    table = np.column_stack([gaps, gaps - reach, gaps + reach, tails])
    return make_matrix(marked_undefined(table), rows, ["diff", "lwr", "upr", "p adj"])


class TukeyTables(RList):
    r_class = ("TukeyHSD", "multicomp")

    def __init__(self, tables: dict[str, Any], level: float, call: str) -> None:
        super().__init__(tables)
        vars(self).update(_level=level, _call=call)

    def printed(self, digits: int | None = None) -> list[str]:
        tables = []
        for name, table in self.components():
            shown = read(table)
            shown.values = shown.values.copy()
            shown.values[:, -1] = round_array(shown.values[:, -1], digits or DIGITS)
            tables.append((name, shown))
        coverage = f"    {format_number(100 * self._level)}% family-wise confidence level"
        heading = ["  Tukey multiple comparisons of means", coverage, "", f"Fit: {self._call}", ""]
        return [*heading, *list_lines(tables, digits)]
