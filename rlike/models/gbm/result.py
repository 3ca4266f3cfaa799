"""A fitted gbm: R's components, and its summary, predictions and partial dependence."""

import sys
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pandas as pd

from rlike.errors import RlikeError, warn
from rlike.formulas.fits import FormulaFit
from rlike.formulas.predictors import PredictorCoding
from rlike.language.arguments import choose, r_function
from rlike.models.gbm import records
from rlike.models.gbm.dependence import chosen_variables, grid_frame, grid_of
from rlike.models.gbm.folds import Validation, best_iteration
from rlike.models.gbm.layout import fit_lines
from rlike.models.gbm.solver import Booster
from rlike.printing.undefined import marked_undefined
from rlike.values.atomic import Atomic, label_texts, labels
from rlike.values.checks import numeric_vector, one_flag, one_integer
from rlike.values.frames import make_frame
from rlike.values.results import Result, RList
from rlike.values.wrapping import make_matrix, make_vector, wrap


class Problem(NamedTuple):
    data: records.Data
    coding: PredictorCoding
    loss: int
    response_name: str
    classes: tuple[str, ...]


class Options(NamedTuple):
    iterations: int
    depth: int
    least: int
    shrinkage: float
    bag_fraction: float


class Gbm(Result):
    """What `gbm_fit` returns."""

    r_class = ("gbm",)
    component_names: ClassVar[tuple[str, ...]] = (
        *("initF", "fit", "train.error", "valid.error", "oobag.improve", "bag.fraction"),
        *("distribution", "interaction.depth", "n.minobsinnode", "num.classes", "n.trees"),
        *("nTrain", "train.fraction", "response.name", "shrinkage", "var.monotone", "var.names"),
        *("var.type", "classes", "cv.error", "cv.folds", "cv.fitted"),
    )

    def __init__(
        self,
        problem: Problem,
        options: Options,
        booster: Booster,
        keep_data: bool,
        validation: Validation | None = None,
    ) -> None:
        data, self.coding, self.loss, self.response_name, self.class_names = problem
        self.ensemble, self.validation = booster.ensemble, validation
        self.curves = marked_undefined(booster.curves())
        self.n_trees, self.interaction_depth, self.n_minobsinnode = options[:3]
        self.shrinkage, self.bag_fraction = options.shrinkage, options.bag_fraction
        self.initF, self.num_classes = self.ensemble.start, len(data.y)
        self.nTrain, self.cv_folds = booster.settings.train_count, 0.0
        self.train_fraction = self.nTrain / len(data.weights)
        self.spans = np.array([np.fmin.reduce(data.x, axis=1), np.fmax.reduce(data.x, axis=1)]).T
        self._x, self._links = data.x if keep_data else None, booster.fit()
        self._directions, self._has_offset = data.directions, bool(data.offset.any())

    @cached_property
    def fit(self) -> Any:
        return self._by_class(self._links, self.class_names)

    @cached_property
    def cv_fitted(self) -> Any:
        return None if self.validation is None else self._by_class(self.validation.links, None)

    def _by_class(self, links: np.ndarray, names: Any) -> Any:
        return make_matrix(links.T, None, names) if self.class_names else make_vector(links[0])

    @cached_property
    def train_error(self) -> Any:
        return make_vector(self.curves[0])

    @cached_property
    def valid_error(self) -> Any:
        return make_vector(self.curves[1])

    @cached_property
    def oobag_improve(self) -> Any:
        return make_vector(self.curves[2])

    @cached_property
    def cv_error(self) -> Any:
        if self.validation is None:
            return None
        return make_vector(marked_undefined(self.validation.errors))

    @property
    def distribution(self) -> RList:
        return RList({"name": records.LOSSES[self.loss]})

    @property
    def classes(self) -> Any:
        return make_vector(self.class_names) if self.class_names else None

    @property
    def var_names(self) -> Any:
        return make_vector(self.coding.names)

    @property
    def var_type(self) -> Any:
        return make_vector(self.ensemble.level_counts)

    @property
    def var_monotone(self) -> Any:
        return make_vector(self._directions)

    def best_iterations(self) -> dict[str, int]:
        """By each kind of held-out error that the fit has."""
        best = {}
        if self.validation is not None:
            best["cross-validation"] = best_iteration(self.validation.errors)
        if self.train_fraction < 1:
            best["test-set"] = best_iteration(self.curves[1])
        return best

    def default_iterations(self) -> int:
        best = self.best_iterations()
        return best.get("test-set") or best.get("cross-validation") or self.n_trees

    def printed(self, digits: int | None = None) -> list[str]:
        influence = self.ensemble.influence(self.default_iterations())
        loss, counts = records.LOSSES[self.loss], (len(influence), int((influence > 0).sum()))
        return fit_lines(loss, self.n_trees, self.best_iterations(), *counts)

    @r_function
    def summary(
        self,
        cBars: int | None = None,
        n_trees: int | None = None,
        plotit: bool = True,
        order: bool = True,
        *,
        normalize: bool = True,
        **graphical: Any,
    ) -> pd.DataFrame:
        """Each predictor's influence over the first `n_trees`, with bars for the top `cBars`."""
        count = self.n_trees if n_trees is None else one_integer(n_trees, "n_trees", 1)
        if count > self.n_trees:
            warn(f"Exceeded total number of GBM terms. Results use n.trees={self.n_trees} terms.")
        influence = self.ensemble.influence(min(count, self.n_trees))
        by_size = np.argsort(-influence, kind="stable")
        shown = by_size if one_flag(order, "order") else np.arange(len(influence))
        if one_flag(normalize, "normalize"):
            influence = 100 * influence / (influence.sum() or np.nan)
        names = [self.coding.names[at] for at in shown] if order else self.coding.names
        if one_flag(plotit, "plotit"):
            from rlike.models.gbm.plot import draw_influence

            bars = len(names) if cBars is None else one_integer(cBars, "cBars", 0) or 10
            draw_influence(names[:bars], influence[shown][:bars], graphical)
        elif graphical:
            raise RlikeError(f"summary() has no argument '{next(iter(graphical))}' with no plot")
        return make_frame({"var": names, "rel.inf": influence[shown]}, names)

    @r_function
    def predict(
        self,
        newdata: Any = None,
        n_trees: Any = None,
        type: str = "link",
        single_tree: bool = False,
    ) -> Any:
        """The fit after `n_trees`, with a column for each if there are several.

        `type` is "link" or "response"; `single_tree` gives those trees' own values.
        """
        scale = choose(type, ("link", "response"), "type")
        x = self._x if newdata is None else self.coding.new(newdata, lenient=True).values
        if x is None:
            raise RlikeError("the fit was made with keep_data=False, so predict needs 'newdata'")
        counts = self._iteration_counts(n_trees)
        values = self.ensemble.links(x, counts, one_flag(single_tree, "single_tree"))
        if self._has_offset:
            warn("predict.gbm does not add the offset to the predicted values.")
        values = self.on_scale(values, scale).T
        if self.class_names:
            names = (None, labels(self.class_names), labels(label_texts(counts)))
            return wrap(Atomic(values, "double", names))
        return (
            make_matrix(values[:, 0], None, label_texts(counts))
            if counts[1:]
            else make_vector(values[:, 0, 0])
        )

    def _iteration_counts(self, n_trees: Any) -> list[int]:
        if n_trees is None:
            print(f"Using {self.default_iterations()} trees...\n", file=sys.stderr)
            return [self.default_iterations()]
        asked = numeric_vector(n_trees, "n_trees")
        if not len(asked) or asked.min() < 0:
            raise RlikeError("'n_trees' must hold counts of 0 or more")
        counts = np.minimum(asked, self.n_trees).astype(int).tolist()
        if asked.max() > self.n_trees:
            used = " ".join(map(str, counts))
            warn(f"Number of trees not specified or exceeded number fit so far. Using {used}.")
        return counts

    def on_scale(self, links: np.ndarray, scale: str) -> np.ndarray:
        """`links` has classes and rows as its last two axes."""
        if scale == "link" or self.loss == records.GAUSSIAN:
            return links
        with np.errstate(over="ignore"):
            if self.loss == records.POISSON:
                return np.exp(links)
            if self.loss == records.MULTINOMIAL:
                shares = np.exp(links - links.max(axis=-2, keepdims=True))
                return shares / shares.sum(axis=-2, keepdims=True)
            return 1 / (1 + np.exp(-2 * links if self.loss == records.ADABOOST else -links))

    @r_function
    def plot(
        self,
        i_var: Any = 1,
        n_trees: int | None = None,
        continuous_resolution: int = 100,
        return_grid: bool = False,
        type: str = "link",
        **graphical: Any,
    ) -> Any:
        """The partial dependence on the predictors `i_var`, given by name or position.

        It draws one or two of them; with `return_grid`, it gives the numbers for any.
        """
        variables = chosen_variables(i_var, self.coding)
        count = self.n_trees if n_trees is None else one_integer(n_trees, "n_trees", 0)
        if count > self.n_trees:
            warn(
                f"n.trees exceeds the number of tree(s) in the model: {self.n_trees}. "
                f"Using {self.n_trees} tree(s) instead."
            )
        resolution = one_integer(continuous_resolution, "continuous_resolution", 2)
        grid = grid_of(variables, self.coding, self.spans, resolution)
        links = self.ensemble.dependence(variables, grid.points, min(count, self.n_trees))
        values = self.on_scale(links, choose(type, ("link", "response"), "type"))
        if one_flag(return_grid, "return_grid"):
            return grid_frame(grid, values, self.class_names)
        from rlike.models.gbm.plot import draw_dependence

        return draw_dependence(grid, values, self.class_names, graphical)


class GbmFormula(Gbm, FormulaFit):
    """What `gbm` returns."""

    component_names = (*Gbm.component_names, "call")

    def printed(self, digits: int | None = None) -> list[str]:
        return [*self.call.lines(), *super().printed()]
