"""Every model of the library: how to fit it to a small frame, and how to predict with it.

A frame holds the response `y` and the predictors. To put a new model under all the tests of this
folder, give it a row in `MODELS`.
"""

import importlib.util
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest

import rlike as r
from rlike.values.coercion import to_double, to_text
from rlike.values.reading import read

ROWS = 60


@dataclass(frozen=True)
class Model:
    name: str
    function: Callable
    response: str | None
    """"number", "count", "binary" or "class"; None for a model that has none."""
    options: dict
    predictor: Callable | None = r.predict
    """From the fit and new predictors to one value or row for each. None if it cannot predict."""
    by_formula: bool = True
    takes_factors: bool = True
    component: str = ""
    """What holds the answer of a model that cannot predict."""

    def data(self):
        """Whole numbers below 100, which every column type holds exactly."""
        rng = np.random.default_rng(1)
        frame = pd.DataFrame(rng.integers(1, 100, (ROWS, 2)) * 1.0, columns=["a", "b"])
        frame["flag"] = rng.integers(0, 2, ROWS) * 1.0
        if self.takes_factors:
            frame["g"] = pd.Categorical(rng.choice(["u", "v", "w"], ROWS))
        y = np.round(frame.a / 3 + frame.b / 5 + rng.uniform(0, 30, ROWS))
        if self.response == "class":
            frame["y"] = pd.Categorical(np.where(y > y.median(), "yes", "no"))
        elif self.response:
            frame["y"] = (y > y.median()) * 1.0 if self.response == "binary" else y
        return frame

    def fit(self, frame, formula=None, **changes):
        r.set_seed(1)
        options = self.options | changes
        if self.by_formula:
            return self.function(
                formula or "y ~ ." if self.response else "~ .", data=frame, **options
            )
        if self.response:
            return self.function(predictors(frame), frame["y"], **options)
        return self.function(frame, **options)

    def predict(self, fit, frame):
        r.set_seed(1)
        return self.predictor(fit, predictors(frame))

    def answer(self, fit, frame):
        """What `fit` says of the rows of `frame`, as a bare array."""
        given = read(self.predict(fit, frame) if self.predictor else fit[self.component])
        return np.array(to_double(given) if given.is_numeric else to_text(given))

    def result(self, frame):
        return self.answer(self.fit(frame), frame)


def predictors(frame):
    if isinstance(frame, pd.DataFrame):
        return frame.loc[:, [name != "y" for name in frame.columns]]
    names = getattr(frame, "column_names", frame.columns)
    return frame.select([name for name in names if name != "y"])


def assert_same(actual, expected):
    if expected.dtype == object:
        assert actual.tolist() == expected.tolist()
    else:
        np.testing.assert_allclose(actual, expected, rtol=1e-7, atol=1e-9)


def predicting(component=None, **options):
    def predictor(fit, new):
        predicted = r.predict(fit, new, **options)
        return predicted if component is None else predicted[component]

    return predictor


def _knn(x, y, **options):
    """It has no fit: the training rows stand for one."""
    r.knn(x, x, y, **options)
    return r.list_(train=np.array(x) if isinstance(x, list) else r.as_data_frame(x), cl=r.factor(y))


def _knn_reg(x, y, **options):
    return r.knn_reg(x, y=y, **options)


def _hclust(x, **options):
    return r.hclust(r.dist(x), **options)


def _xgb_train(x, y, **options):
    return r.xgb_train({"max_depth": 2, "nthread": 1}, r.xgb_DMatrix(x, label=y), **options)


def on_matrix(name, function, response, options, predictor=r.predict, **traits):
    traits = {"by_formula": False, "takes_factors": False} | traits
    return Model(name, function, response, options, predictor, **traits)


SMALL_NET = {"size": 2, "maxit": 3, "trace": False, "rang": 0.01}
FEW_TREES = {"n_trees": 5, "n_minobsinnode": 3, "distribution": "gaussian", "verbose": False}
MODELS = [
    Model("lm", r.lm, "number", {}),
    Model("aov", r.aov, "number", {}),
    Model("glm-binomial", r.glm, "binary", {"family": r.binomial}),
    Model("glm-poisson", r.glm, "count", {"family": r.poisson}),
    Model("multinom", r.multinom, "class", {"trace": False}, predicting(type="probs")),
    Model(
        "loess",
        r.loess,
        "number",
        {"degree": 1, "span": 1, "normalize": False},
        takes_factors=False,
    ),
    Model("pcr", r.pcr, "number", {"ncomp": 2}, predicting(ncomp=2)),
    Model("plsr", r.plsr, "number", {"ncomp": 2, "validation": "CV"}, predicting(ncomp=2)),
    Model("regsubsets", r.regsubsets, "number", {}, predicting(id=2)),
    Model("lda", r.lda, "class", {}, predicting("posterior")),
    Model("qda", r.qda, "class", {}, predicting("posterior")),
    Model("naiveBayes", r.naiveBayes, "class", {}, predicting(type="raw")),
    Model("tree", r.tree, "number", {}),
    Model("tree-class", r.tree, "class", {}),
    Model("randomForest", r.randomForest, "number", {"ntree": 5}),
    Model("randomForest-class", r.randomForest, "class", {"ntree": 5}),
    Model("gbm", r.gbm, "number", FEW_TREES, predicting(n_trees=5)),
    Model("nnet", r.nnet, "class", SMALL_NET),
    Model("neuralnet", r.neuralnet, "number", {"threshold": 50}, takes_factors=False),
    Model("prcomp", r.prcomp, None, {}, takes_factors=False),
    on_matrix("glmnet", r.glmnet, "number", {"nlambda": 5}),
    on_matrix("glmnet-class", r.glmnet, "class", {"nlambda": 5, "family": "binomial"}),
    on_matrix("cv_glmnet", r.cv_glmnet, "number", {"nlambda": 5, "nfolds": 3}),
    on_matrix("regsubsets-matrix", r.regsubsets, "number", {}, predicting(id=2)),
    on_matrix("lda-matrix", r.lda, "class", {}, predicting("posterior")),
    on_matrix("qda-matrix", r.qda, "class", {}, predicting("posterior")),
    on_matrix(
        "naiveBayes-matrix", r.naiveBayes, "class", {}, predicting(type="raw"), takes_factors=True
    ),
    on_matrix("knn", _knn, "class", {}, lambda fit, new: r.knn(fit.train, new, fit.cl, 3)),
    on_matrix("knn_reg", _knn_reg, "number", {}, None, component="pred"),
    on_matrix("randomForest-matrix", r.randomForest, "number", {"ntree": 5}, takes_factors=True),
    on_matrix("gbm_fit", r.gbm_fit, "number", FEW_TREES, predicting(n_trees=5), takes_factors=True),
    on_matrix("nnet-matrix", r.nnet, "number", SMALL_NET | {"linout": True}),
    on_matrix("xgboost", r.xgboost, "number", {"nrounds": 2, "nthreads": 1}),
    on_matrix("xgb_train", _xgb_train, "number", {"nrounds": 2}),
    on_matrix("prcomp-matrix", r.prcomp, None, {}),
    on_matrix("kmeans", r.kmeans, None, {"centers": 2}),
    on_matrix("hclust", _hclust, None, {}, None, component="height"),
    on_matrix("Mclust", r.Mclust, None, {"G": 2, "modelNames": "EII"}, predicting("z")),
]
if importlib.util.find_spec("xgboost") is None:
    MODELS = [model for model in MODELS if not model.name.startswith("xgb")]
BY_NAME = {model.name: model for model in MODELS}


def for_models(condition=lambda model: True):
    """Runs a test once for each model that meets the condition."""
    chosen = [model for model in MODELS if condition(model)]
    return pytest.mark.parametrize("model", chosen, ids=[model.name for model in chosen])


def for_each(name, table):
    """Runs a test once for each value of a dict, under its key."""
    return pytest.mark.parametrize(name, table.values(), ids=table)
