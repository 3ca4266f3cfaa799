"""A fitted tree and its summary."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from rlike.base.averages import QUARTILES, quantiles
from rlike.base.factors import with_levels
from rlike.errors import RlikeError
from rlike.formulas.evaluator import check_known_levels
from rlike.formulas.fits import FormulaFit, Recipe
from rlike.formulas.frame import Blueprint
from rlike.formulas.predictors import PredictorCoding
from rlike.formulas.rows import Rows
from rlike.language.arguments import choose, r_function
from rlike.language.calls import Call
from rlike.models.tree import layout
from rlike.models.tree.records import LEAF, Task
from rlike.models.tree.solver import Measure, Tree
from rlike.values.atomic import Atomic, label_texts
from rlike.values.checks import one_flag, one_integer, one_number
from rlike.values.coercion import to_factor
from rlike.values.frames import make_frame
from rlike.values.results import Result
from rlike.values.wrapping import make_factor, make_vector, wrap

LEAF_NAME = "<leaf>"


@dataclass(repr=False, eq=False)
class TreeFit(FormulaFit):
    """What `tree` returns. `frame` has a row for each node, and `where` each row's place in it."""

    call: Call
    blueprint: Blueprint
    recipe: Recipe
    coding: PredictorCoding
    rows: Rows
    classes: tuple[str, ...]
    task: Task
    grown: Tree

    component_names = ("frame", "where", "terms", "call", "y", "weights")
    r_class = ("tree",)

    @cached_property
    def frame(self) -> Any:
        nodes = self.grown.nodes
        left, right = layout.cut_codes(nodes)
        columns = {
            "var": make_factor(nodes["variable"] + 1, [LEAF_NAME, *self.coding.names]),
            "n": nodes["count"].astype(float),
            "dev": nodes["deviance"],
            "yval": self._outcomes(nodes["value"]),
            "splits.cutleft": left,
            "splits.cutright": right,
        }
        shares = {f"yprob.{name}": each for name, each in zip(self.classes, self.grown.shares.T)}
        return make_frame(columns | shares, nodes["number"].tolist())

    @cached_property
    def where(self) -> Any:
        return self.rows.vector(self.grown.where + 1, pad=False)

    @cached_property
    def y(self) -> Any:
        return wrap(self.rows.label(self._outcomes(self.grown.response), pad=False))

    @cached_property
    def weights(self) -> Any:
        return make_vector(np.ones(len(self.grown.where)))

    def _outcomes(self, values: np.ndarray) -> Atomic:
        if self.classes:
            return Atomic(values.astype(np.intp), "factor", levels=self.classes)
        return Atomic(values.copy(), "double")

    def printed(self, digits: int | None = None, pretty: Any = 0, spaces: int = 2) -> list[str]:
        splits = layout.split_labels(self.grown.nodes, self.coding, pretty)
        indent = one_integer(spaces, "spaces", 0, 40)
        return layout.tree_lines(self.grown, splits, self.classes, digits, indent)

    def wrong_classes(self) -> Measure:
        if not self.classes:
            raise RlikeError("misclass only for classification trees")
        return Measure(1 - np.eye(len(self.classes)))

    def located(self, newdata: Any) -> tuple[np.ndarray, np.ndarray, Rows]:
        """Where the rows of `newdata` stop, their responses, and their labels."""
        frame = self.blueprint.new_frame(newdata, with_response=True)
        response = frame.response
        if response.missing().any():
            raise RlikeError(f"'{frame.response_name}' has missing values in 'newdata'")
        if not response.is_numeric:
            check_known_levels(response := to_factor(response), self.classes, frame.response_name)
            response = with_levels(response, self.classes)
        where = self.grown.locate(self.coding.of_frame(frame).values)
        return where, response.values.astype(float), frame.rows

    @r_function
    def predict(self, newdata: Any = None, type: str = "vector", eps: float = 1e-3) -> Any:
        """Means or class shares ("vector"), the "class", "where" rows stop, or their "tree"."""
        type = choose(type, ("vector", "tree", "class", "where"), "type")
        if type == "class" and not self.classes:
            raise RlikeError('type "class" only for classification trees')
        if type == "tree":
            return self if newdata is None else self._holding(newdata, eps)
        where, rows = self.grown.where, self.rows
        if newdata is not None:
            new = self.coding.new(newdata)
            where, rows = self.grown.locate(new.values), new.rows
        if type == "class":
            return make_factor(self.grown.classes(where), self.classes)
        if type == "vector" and self.classes:
            return rows.matrix(self.grown.shares[where], self.classes, pad=False)
        return rows.vector(
            where + 1 if type == "where" else self.grown.nodes["value"][where], pad=False
        )

    def _holding(self, newdata: Any, eps: float) -> "TreeFit":
        """The same splits and values, with the counts and deviances of other rows."""
        where, response, rows = self.located(newdata)
        costs = self.grown.costs(Measure(None, one_number(eps, "eps", 1e-300, 1)), where, response)
        nodes = self.grown.nodes.copy()
        nodes["deviance"], nodes["count"] = costs[0], costs[2]
        return replace(self, rows=rows, grown=Tree(nodes, self.grown.shares, where, response))

    def errors(self, type: str = "usual") -> np.ndarray:
        """The residuals, without labels."""
        grown = self.grown
        errors = grown.response - grown.nodes["value"][grown.where]
        if not self.classes:
            return errors
        if type == "usual":
            return (errors != 0) * 1.0
        own = grown.shares[grown.where, grown.response.astype(np.intp)]
        with np.errstate(divide="ignore"):
            return (1 - own) / own if type == "pearson" else -2 * np.log(own)

    @r_function
    def residuals(self, type: str = "usual") -> Any:
        """For classes: 1 where wrong ("usual"), or the "pearson" or "deviance" residual."""
        type = choose(type, ("usual", "pearson", "deviance"), "type")
        return self.rows.vector(self.errors(type), pad=False)

    @r_function
    def deviance(self, detail: bool = False) -> Any:
        """The sum over the leaves or, with `detail`, the deviance of every node."""
        deviances = self.grown.nodes["deviance"]
        if one_flag(detail, "detail"):
            return make_vector(deviances)
        return math.fsum(deviances[self.grown.is_leaf].tolist())

    @r_function
    def summary(self) -> "TreeSummary":
        return TreeSummary(self)

    @r_function
    def plot(self, type: str = "proportional", **options: Any) -> Any:
        """The branches, as long as their fall in deviance or "uniform". `text` labels them."""
        from rlike.models.tree.plot import plot_tree

        return plot_tree(self, choose(type, ("proportional", "uniform"), "type"), options)

    @r_function
    def text(
        self,
        splits: bool = True,
        label: str | None = "yval",
        all: bool = False,
        pretty: Any = None,
        digits: int = 4,
        **options: Any,
    ) -> None:
        """Writes the `splits`, and the `label` column of `frame` at the leaves or at `all` nodes.

        Levels appear as letters, in full with `pretty=0`, or shortened to `pretty` characters.
        """
        from rlike.models.tree.plot import label_tree

        nodes, is_leaf = self.grown.nodes, self.grown.is_leaf
        above, below = [""] * len(nodes), [""] * len(nodes)
        if one_flag(splits, "splits"):
            own = layout.split_labels(nodes, self.coding, pretty)
            above = ["" if leaf else own[at + 1] for at, leaf in enumerate(is_leaf)]
        if label is not None:
            column = choose(label, ("yval", "n", "dev", *["yprob"] * bool(self.classes)), "label")
            texts = layout.node_labels(
                self.grown, column, self.classes, one_integer(digits, "digits", 1, 22)
            )
            shown = is_leaf | one_flag(all, "all")
            below = [text if is_shown else "" for text, is_shown in zip(texts, shown)]
        label_tree(nodes, above, below, options)


class TreeSummary(Result):
    r_class = ("summary.tree",)

    def __init__(self, fit: TreeFit) -> None:
        variables = fit.grown.nodes["variable"].tolist()
        self._fit, self._used = fit, [at for at in dict.fromkeys(variables) if at != LEAF]
        self.call, self.size, self.dev = fit.call, variables.count(LEAF), fit.deviance()
        self.type = f"\n{'Classification' if fit.classes else 'Regression'} tree:\n"
        self.df = float(len(fit.grown.where) - self.size)

    def names(self) -> list[str]:
        used = ["used"] * (len(self._used) != len(self._fit.blueprint.terms.members))
        last = "misclass" if self._fit.classes else "residuals"
        return ["call", "type", *used, "size", "df", "dev", last]

    @cached_property
    def used(self) -> Any:
        factor = make_factor(np.array(self._used) + 1, [LEAF_NAME, *self._fit.coding.names])
        return factor if "used" in self.names() else None

    @cached_property
    def misclass(self) -> Any:
        errors = self._fit.errors()
        return make_vector([errors.sum(), len(errors)]) if self._fit.classes else None

    @cached_property
    def residuals(self) -> Any:
        return None if self._fit.classes else self._fit.residuals()

    def printed(self, digits: int | None = None) -> list[str]:
        names, errors = self._fit.coding.names, self._fit.errors()
        used = [names[at] for at in self._used] if "used" in self.names() else None
        lines = ["", self.type.strip(), *self.call.lines()]
        lines += layout.fit_lines(used, self.size, self.dev, self.df)
        if self._fit.classes:
            return [*lines, layout.misclassification_line(errors.sum(), len(errors))]
        return [*lines, "Distribution of residuals:", *layout.spread_lines(_six_numbers(errors))]


def _six_numbers(values: np.ndarray) -> list[float]:
    """Those of R's `summary`, whose general code would take longer than all the rest."""
    quartiles = quantiles(np.sort(values), np.array(QUARTILES)).tolist()
    return [*quartiles[:3], float(values.sum()) / len(values), *quartiles[3:]]


@r_function
def misclass_tree(tree: Any, detail: bool = False) -> Any:
    """R's `misclass.tree`: how many rows `tree` gets wrong or, with `detail`, each node would.

    >>> show(misclass_tree(tree("Species ~ .", data("iris"))))
    [1] 4
    """
    fit = checked_tree(tree)
    costs = fit.grown.own_costs(fit.wrong_classes())
    if one_flag(detail, "detail"):
        return make_vector(costs[0], label_texts(fit.grown.nodes["number"].tolist()))
    return float(costs[1].sum())


def checked_tree(value: Any) -> TreeFit:
    if not isinstance(value, TreeFit):
        raise RlikeError(
            f"not legitimate tree: a fit from tree() is needed, not a {type(value).__name__}"
        )
    return value
