"""The subsets that a search found, their summary, and the fit of each."""

from functools import cached_property
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.formulas.design import INTERCEPT
from rlike.language.arguments import r_function
from rlike.language.calls import Call
from rlike.models.regsubsets.design import Design
from rlike.models.regsubsets.layout import search_lines, star_lines
from rlike.models.regsubsets.solver import Request, Subset
from rlike.numerics.least_squares import Solution, solution_of, triangle_of
from rlike.printing.undefined import marked_undefined
from rlike.values.atomic import Atomic
from rlike.values.checks import numeric_vector, one_flag, one_integer, one_number
from rlike.values.display import printed
from rlike.values.results import Result, RList
from rlike.values.wrapping import make_matrix, make_vector, wrap


class Regsubsets(Result):
    """What `regsubsets` returns. It keeps a triangle in place of the data."""

    r_class = ("regsubsets",)

    def __init__(
        self,
        design: Design,
        request: Request,
        joint: np.ndarray,
        height: int,
        subsets: list[Subset],
        call: Call | None,
    ) -> None:
        self._design, self._joint, self.request, self.subsets = design, joint, request, subsets
        self.variables = [INTERCEPT] * request.intercept + [design.names[j] for j in request.order]
        self.call, self.nn, self.method = call, height, request.method
        self.nbest, self.intercept = request.per_size, request.intercept
        self.nvmax = request.largest + request.intercept
        self.nullrss = float((joint[int(request.intercept) :, -1] ** 2).sum())

    def names(self) -> list[str]:
        names = ["np", *["rss"] * self._is_one_path, "nvmax", "nbest", "xnames", "method", "sserr"]
        return [*names, "intercept", "nullrss", "nn", "call"]

    @property
    def _is_one_path(self) -> bool:
        return self.method != "exhaustive" and self.nbest == 1

    @cached_property
    def _full(self) -> Solution:
        return solution_of(self._joint)

    @property
    def sserr(self) -> float:
        return self._full.residual_sum_of_squares

    @cached_property
    def rss(self) -> Any:
        """Along a stepwise search's path, from the first column on."""
        if not self._is_one_path:
            raise RlikeError("the models' residual sums of squares are summary(fit).rss")
        entered = (j for subset in self.subsets for j in subset.columns)
        order = list(dict.fromkeys((*entered, *range(len(self.variables)))))
        solution = self._solution(order)
        gains = np.append(solution.spread(solution.effects**2, 0.0)[1:], self.sserr)
        return make_vector(gains[::-1].cumsum()[::-1])

    @cached_property
    def xnames(self) -> Any:
        return make_vector(self.variables)

    def printed(self, digits: int | None = None) -> list[str]:
        request, names = self.request, self.variables[self.intercept :]
        forced = (request.forced_in.tolist(), request.forced_out.tolist())
        settings = (self.intercept, self.nbest, request.largest, self.method)
        return search_lines(self.call, names, forced, *settings)

    @r_function
    def summary(
        self,
        all_best: bool = True,
        matrix: bool = True,
        matrix_logical: bool = False,
        df: float | None = None,
    ) -> "RegsubsetsSummary":
        """Each subset's columns and criteria; with `all_best` False, only the best of each size.

        `matrix` and `matrix_logical` shape the printed table. `df` replaces the rows less one.
        """
        style = "logical" if one_flag(matrix_logical, "matrix_logical") else "stars"
        total_df = self.nn - self.intercept if df is None else one_number(df, "df", 1)
        table = style if one_flag(matrix, "matrix") else None
        return RegsubsetsSummary(self, one_flag(all_best, "all_best"), table, total_df)

    def _solution(self, columns: list[int]) -> Solution:
        return solution_of(triangle_of(self._joint[:, [*columns, -1]]))

    def _chosen(self, id: Any) -> list[list[int]]:
        numbers = list(map(int, numeric_vector(id, "id")))
        if not numbers or min(numbers) < 1 or max(numbers) > len(self.subsets):
            raise RlikeError(
                f"subscript out of bounds: 'id' must lie between 1 and {len(self.subsets)}, the "
                "number of models found. Raise 'nvmax' for larger ones"
            )
        return [list(self.subsets[number - 1].columns) for number in numbers]

    def _covariance(self, columns: list[int]) -> Any:
        solution, names = self._solution(columns), [self.variables[j] for j in columns]
        variance = solution.residual_sum_of_squares / (self.nn - len(columns) or np.nan)
        covariance = variance * solution.unscaled_covariance
        return make_matrix(covariance, names, names) if len(names) > 1 else covariance.item()

    @r_function
    def coef(self, id: Any, vcov: bool = False) -> Any:
        """The coefficients of the models numbered `id` in the summary; a list if several."""
        vectors = []
        for columns in self._chosen(id):
            attributes = {"vcov": self._covariance(columns)} if one_flag(vcov, "vcov") else None
            names = [self.variables[j] for j in columns]
            vectors.append(
                make_vector(self._solution(columns).coefficients, names, attributes=attributes)
            )
        return _one_or_list(vectors)

    @r_function
    def vcov(self, id: Any) -> Any:
        """The covariance of each `id` model's coefficients, as if it had not been selected."""
        return _one_or_list([self._covariance(columns) for columns in self._chosen(id)])

    @r_function
    def predict(self, newdata: Any, id: int) -> Any:
        """The predictions of model `id` for `newdata`, as one column. leaps has no such method."""
        (columns,) = self._chosen(one_integer(id, "id"))
        x, names = self._design.new_rows(newdata)
        slopes, first = self._solution(columns).coefficients, int(self.intercept)
        used = self.request.order[np.array(columns[first:]) - first]
        with np.errstate(all="ignore"):
            values = x[:, used] @ slopes[first:] + slopes[:first].sum()
        return wrap(Atomic(values, "double", (names,), column=""))

    @r_function
    def plot(
        self,
        labels: Any = None,
        main: Any = None,
        scale: str = "bic",
        col: Any = None,
        **options: Any,
    ) -> None:
        """Draws the models from best to worst by `scale`: "bic", "Cp", "adjr2" or "r2"."""
        from rlike.models.regsubsets.plot import plot_subsets

        names = self.variables if labels is None else labels
        plot_subsets(self.summary(), names, scale, col, options | {"main": main})

    # Last, because from here on the class's own name hides NumPy's.
    @property
    def np(self) -> int:
        return len(self.variables)


def _one_or_list(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else RList(("", value) for value in values)


class RegsubsetsSummary(Result):
    r_class = ("summary.regsubsets",)
    component_names = ("which", "rsq", "rss", "adjr2", "cp", "bic", "outmat", "obj")

    def __init__(self, fit: Regsubsets, all_best: bool, table: str | None, total_df: float) -> None:
        self.obj, self._table, self._total_df = fit, table, total_df
        sizes = np.array([len(subset.columns) for subset in fit.subsets])
        ranks = np.arange(len(sizes)) - sizes.searchsorted(sizes) + 1
        shown = np.flatnonzero(all_best | (ranks == 1))
        self._sizes, self._ranks = sizes[shown], ranks[shown]
        self._rss = np.array([fit.subsets[at].rss for at in shown])
        self._chosen = np.zeros((len(shown), len(fit.variables)), bool)
        for row, at in enumerate(shown):
            self._chosen[row, list(fit.subsets[at].columns)] = True

    @cached_property
    def which(self) -> Any:
        rows = map(str, self._sizes - self.obj.intercept)
        return make_matrix(self._chosen, rows, self.obj.variables)

    @cached_property
    def rss(self) -> Any:
        return make_vector(self._rss)

    @cached_property
    def _criteria(self) -> dict[str, np.ndarray]:
        fit, sizes, count = self.obj, self._sizes, self._total_df + self.obj.intercept
        with np.errstate(all="ignore"):
            unexplained = self._rss / fit.nullrss
            variance = np.divide(fit.sserr, count - fit.request.forced - fit.request.free)
            criteria = {
                "rsq": 1 - unexplained,
                "adjr2": 1 - unexplained * self._total_df / (count - sizes),
                "cp": self._rss / variance - (count - 2 * sizes),
                "bic": count * np.log(unexplained) + sizes * np.log(count),
            }
        return {name: marked_undefined(values) for name, values in criteria.items()}

    @cached_property
    def rsq(self) -> Any:
        return make_vector(self._criteria["rsq"])

    @cached_property
    def adjr2(self) -> Any:
        return make_vector(self._criteria["adjr2"])

    @cached_property
    def cp(self) -> Any:
        return make_vector(self._criteria["cp"])

    @cached_property
    def bic(self) -> Any:
        return make_vector(self._criteria["bic"])

    def _parts(self) -> tuple[np.ndarray, list[str], list[str]]:
        first = int(self.obj.intercept)
        sizes, ranks = (self._sizes - first).tolist(), self._ranks.tolist()
        rows = [f"{size}  ( {rank} )" for size, rank in zip(sizes, ranks)]
        return self._chosen[:, first:], rows, self.obj.variables[first:]

    @cached_property
    def outmat(self) -> Any:
        if self._table is None:
            return None
        chosen, rows, names = self._parts()
        return make_matrix(
            chosen if self._table == "logical" else np.where(chosen, "*", " "), rows, names
        )

    def printed(self, digits: int | None = None) -> list[str]:
        if self._table != "stars":
            return self.obj.printed() + printed(self.outmat)
        chosen, rows, names = self._parts()
        return self.obj.printed() + star_lines(chosen.T.tolist(), rows, names)
