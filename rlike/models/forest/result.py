"""A fitted forest: R's components, and its generics."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rlike.errors import RlikeError
from rlike.formulas.predictors import PredictorCoding
from rlike.formulas.rows import Rows
from rlike.language.arguments import NEWDATA_HINT, argument_hints, choose, r_function
from rlike.language.calls import Call
from rlike.models.forest import layout, settings
from rlike.models.forest.components import (
    VOTES_CLASS,
    component_table,
    confusion_table,
    explained_shares,
    forest_list,
)
from rlike.models.forest.ensemble import Trees, shared_leaves
from rlike.models.forest.prediction import predict_rows
from rlike.models.forest.solver import Grown, Verdict
from rlike.printing.undefined import marked_undefined
from rlike.values.atomic import Atomic, labels
from rlike.values.checks import one_flag
from rlike.values.results import Result, RList
from rlike.values.wrapping import make_matrix, make_vector, wrap_copy

_MEASURES = (
    "importance",
    "importanceSD",
    "localImportance",
    "proximity",
    "ntree",
    "mtry",
    "forest",
)
_OF_REGRESSION = ("mse", "rsq", "oob.times", *_MEASURES, "coefs")
_OF_CLASSES = ("err.rate", "confusion", "votes", "oob.times", "classes", *_MEASURES)


@dataclass(repr=False, eq=False)
class Cases:
    """The training rows, or the test rows."""

    rows: Rows
    response: Atomic | None
    is_named: bool = True
    proximity: np.ndarray | None = None

    @property
    def names(self) -> Any:
        return self.rows.names if self.is_named else None

    def labelled(self, values: Atomic, pad: bool = False) -> Any:
        return wrap_copy(self.rows.label(values, pad) if self.is_named else values)


@dataclass(repr=False, eq=False)
class RandomForest(Result):
    """What `randomForest` returns. `predicted`, `votes` and the errors are out of bag."""

    call: Call
    coding: PredictorCoding
    training: Cases
    test_cases: Cases | None
    grown: Grown
    centre: float
    """The mean that was taken from a numeric response."""
    cutoffs: np.ndarray
    class_weights: np.ndarray
    mtry: int
    shows_shares: bool

    r_class = ("randomForest",)
    coefs = None

    def measure_proximity(
        self, values: np.ndarray, test_values: Any, only_out_of_bag: bool
    ) -> None:
        leaves = self.trees.add_up(values, keep_leaves=True)[1]
        counted = self.grown.in_bag == 0 if only_out_of_bag else None
        self.training.proximity = shared_leaves(leaves, leaves, counted)
        if self.test_cases is not None:
            others = self.trees.add_up(test_values, keep_leaves=True)[1]
            self.test_cases.proximity = shared_leaves(others, np.hstack([others, leaves]))

    def settle(self, keeps_trees: bool, keeps_bags: bool) -> None:
        """Drops what only the proximities needed, and gives the leaves their mean back."""
        if keeps_trees:
            self.trees.nodes["value"] += self.centre
        else:
            self.grown.trees = None
        if not keeps_bags:
            self.grown.in_bag = np.empty((0, 0), np.int32)

    def names(self) -> list[str]:
        own = _OF_CLASSES if self.class_names else _OF_REGRESSION
        has_terms = self.coding.blueprint is not None
        return ["call", "type", "predicted", *own, "y", "test", "inbag", *["terms"] * has_terms]

    def printed(self, digits: int | None = None) -> list[str]:
        return layout.forest_lines(self)

    @property
    def trees(self) -> Trees:
        if self.grown.trees is None:
            raise RlikeError("No forest component in the object: fit it with keep_forest=True")
        return self.grown.trees

    @property
    def response(self) -> Atomic:
        assert self.training.response is not None
        return self.training.response

    @property
    def class_names(self) -> tuple[str, ...]:
        return self.response.levels

    @property
    def type(self) -> str:
        return "classification" if self.class_names else "regression"

    @property
    def ntree(self) -> int:
        return len(self.grown.out_of_bag.errors)

    @property
    def terms(self) -> Any:
        return None if self.coding.blueprint is None else self.coding.blueprint.formula

    @property
    def classes(self) -> Any:
        return make_vector(self.class_names) if self.class_names else None

    @cached_property
    def y(self) -> Any:
        return wrap_copy(self.response)

    @cached_property
    def oob_times(self) -> Any:
        return make_vector(self.grown.out_of_bag.times)

    @cached_property
    def predicted(self) -> Any:
        return self._verdicts["predicted"]

    @cached_property
    def mse(self) -> Any:
        return self._verdicts.get("mse")

    @cached_property
    def rsq(self) -> Any:
        return self._verdicts.get("rsq")

    @cached_property
    def err_rate(self) -> Any:
        return self._verdicts.get("err.rate")

    @cached_property
    def confusion(self) -> Any:
        return self._verdicts.get("confusion")

    @cached_property
    def votes(self) -> Any:
        return self._verdicts.get("votes")

    @cached_property
    def proximity(self) -> Any:
        shares, names = self.training.proximity, self.training.rows.names
        return None if shares is None else make_matrix(shares, names, names)

    @cached_property
    def test(self) -> Any:
        if (cases := self.test_cases) is None or self.grown.test is None:
            return None
        proximity = None
        if cases.proximity is not None:
            names = [*cases.rows.names, *self.training.rows.names]
            proximity = make_matrix(cases.proximity, cases.rows.names, names)
        return RList(self._judged(cases, self.grown.test, "Test") | {"proximity": proximity})

    @cached_property
    def inbag(self) -> Any:
        counts = self.grown.in_bag
        return make_matrix(counts.T, self.training.names) if len(counts) else None

    @cached_property
    def forest(self) -> Any:
        trees = self.grown.trees
        return (
            None
            if trees is None
            else forest_list(trees, self.coding, self.cutoffs, self.class_weights)
        )

    @cached_property
    def _verdicts(self) -> dict[str, Any]:
        return self._judged(self.training, self.grown.out_of_bag, "OOB")

    def _judged(self, cases: Cases, verdict: Verdict, title: str) -> dict[str, Any]:
        parts = {"predicted": cases.labelled(self._outcomes(verdict))}
        truth, classes = cases.response, self.class_names
        if not classes:
            if truth is None:
                return parts | {"mse": None, "rsq": None}
            errors = marked_undefined(verdict.errors[:, 0])
            explained = explained_shares(errors, truth, len(self.response))
            return parts | {"mse": make_vector(errors), "rsq": make_vector(explained)}
        parts |= {"err.rate": None, "confusion": None}
        if truth is not None:
            parts["err.rate"] = make_matrix(
                marked_undefined(verdict.errors), None, [title, *classes]
            )
            parts["confusion"] = make_matrix(*confusion_table(truth, verdict.predicted))
        return parts | {"votes": cases.labelled(self._votes(verdict, self.shows_shares))}

    def _outcomes(self, verdict: Verdict) -> Atomic:
        if not self.class_names:
            return Atomic(verdict.predicted + self.centre, "double")
        codes = np.nan_to_num(verdict.predicted, nan=-1).astype(np.intp)
        return Atomic(codes, "factor", levels=self.class_names, ordered=self.response.ordered)

    def _votes(self, verdict: Verdict, as_shares: bool) -> Atomic:
        with np.errstate(invalid="ignore"):
            votes = verdict.votes / verdict.times[:, None] if as_shares else verdict.votes
        marks = VOTES_CLASS if self.shows_shares else None
        return Atomic(
            marked_undefined(votes), "double", (None, labels(self.class_names)), attributes=marks
        )

    def importances(self) -> tuple[np.ndarray, np.ndarray, list[str]]:
        """Variables by measures, the standard errors of all but the last, and their names."""
        grown, count = self.grown, self.ntree
        purity = "MeanDecreaseGini" if self.class_names else "IncNodePurity"
        if not grown.effects.size:
            return grown.purity[:, None] / count, grown.effects, [purity]
        effect = [*self.class_names, "MeanDecreaseAccuracy"] if self.class_names else ["%IncMSE"]
        effects = grown.effects / count
        errors = np.sqrt(np.maximum(grown.squared_effects / count - effects * effects, 0) / count)
        return np.column_stack([effects, grown.purity / count]), errors, [*effect, purity]

    @cached_property
    def importance(self) -> Any:
        measures, _, names = self.importances()
        return make_matrix(measures, self.coding.names, names)

    @cached_property
    def importanceSD(self) -> Any:
        _, errors, names = self.importances()
        if errors.shape[1] > 1:
            return make_matrix(errors, self.coding.names, names[:-1])
        return make_vector(errors[:, 0], self.coding.names) if errors.size else None

    @cached_property
    def localImportance(self) -> Any:
        if not len(effects := self.grown.row_effects):
            return None
        with np.errstate(invalid="ignore"):
            means = effects / self.grown.out_of_bag.times
        return make_matrix(marked_undefined(means), self.coding.names, self.training.names)

    @r_function
    def summary(self) -> Any:
        """As in R, only a list of the components."""
        return component_table(self.components())

    @r_function
    @argument_hints(newx=NEWDATA_HINT)
    def predict(
        self,
        newdata: Any = None,
        type: str = "response",
        norm_votes: bool = True,
        predict_all: bool = False,
        proximity: bool = False,
        nodes: bool = False,
        cutoff: Any = None,
    ) -> Any:
        """The "response", or each class's "prob" or "vote". Without `newdata`, out of bag.

        `predict_all` adds every tree's prediction, `proximity` the share of trees in which two rows
        meet, and `nodes` each row's leaves. `cutoff` replaces the fit's.
        """
        type = choose(type, ("response", "prob", "vote", "class"), "type").replace(
            "class", "response"
        )
        if type != "response" and not self.class_names:
            raise RlikeError("'prob' or 'vote' not meaningful for regression")
        as_shares = one_flag(norm_votes, "norm_votes") or type == "prob"
        flags = {"predict_all": predict_all, "proximity": proximity, "nodes": nodes}
        extras = {name for name, flag in flags.items() if one_flag(flag, name)}
        if newdata is not None:
            cutoffs = (
                self.cutoffs if cutoff is None else settings.vote_cutoffs(cutoff, self.class_names)
            )
            form = type if type == "response" else "shares" if as_shares else "counts"
            return predict_rows(
                self.trees, self.coding.new(newdata), self.response, cutoffs, form, extras
            )
        if extras or cutoff is not None:
            raise RlikeError(f"'{min(extras, default='cutoff')}' needs 'newdata'")
        verdict = self.grown.out_of_bag
        if type == "response":
            return self.training.labelled(self._outcomes(verdict), pad=True)
        return self.training.labelled(
            self._votes(verdict, as_shares or self.shows_shares), pad=True
        )

    @r_function
    def plot(self, type: str = "l", **options: Any) -> Any:
        """The out-of-bag error after each tree, with those of each class and of a test set."""
        from rlike.models.forest.plot import plot_errors

        return plot_errors(self, options | {"type": type})
