"""broom's tables for glmnet, clusterings, principal components and bootstraps."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.generics import coef, predict
from rlike.errors import RlikeError
from rlike.language.arguments import choose, r_function
from rlike.printing.rounding import round_array
from rlike.values.atomic import label_texts, text_array
from rlike.values.checks import one_flag
from rlike.values.frames import make_frame
from rlike.values.reading import read
from rlike.values.results import list_items
from rlike.values.wrapping import make_factor
from rlike.workflows.bootstrap_intervals import boot_ci
from rlike.workflows.tidying.frames import beside

_PRCOMP_MATRICES = dict.fromkeys(("u", "samples", "scores", "x"), "scores")
_PRCOMP_MATRICES |= dict.fromkeys(("v", "rotation", "loadings", "variables"), "rotation")
_PRCOMP_MATRICES |= dict.fromkeys(("d", "pcs", "eigenvalues"), "eigenvalues")
_BOOT_INTERVALS = {"perc": "percent", "bca": "bca", "basic": "basic", "norm": "normal"}


def _labelled(value: Any) -> tuple[np.ndarray, list[str] | None, list[str] | None]:
    matrix = read(value).as_matrix()
    rows, columns = (None if n is None else label_texts(n) for n in map(matrix.names_of, (0, 1)))
    return matrix.values, rows, columns


def _counting(count: int) -> np.ndarray:
    return np.arange(1, count + 1)


@r_function
def tidy_glmnet(x: Any, return_zeros: bool = False) -> pd.DataFrame:
    coefficients = coef(x)
    by_class = list_items(coefficients)
    paths = [_labelled(each) for _, each in by_class or [("", coefficients)]]
    values = np.array([path for path, _, _ in paths])
    shown = (values != 0) | one_flag(return_zeros, "return_zeros")
    classes, terms, steps = np.nonzero(shown)
    leading = {"class": text_array([name for name, _ in by_class])[classes]} if by_class else {}
    columns = {
        "term": text_array(paths[0][1] or ())[terms],
        "step": steps + 1.0,
        "estimate": values[shown],
    }
    along = {"lambda": np.asarray(x.lambda_)[steps], "dev.ratio": np.asarray(x.dev_ratio)[steps]}
    return make_frame(leading | columns | along)


def glance_glmnet(x: Any) -> pd.DataFrame:
    return make_frame({"nulldev": x.nulldev, "npasses": x.npasses, "nobs": x.nobs})


@r_function
def tidy_cv_glmnet(x: Any) -> pd.DataFrame:
    errors = {"estimate": x.cvm, "std.error": x.cvsd, "conf.low": x.cvlo, "conf.high": x.cvup}
    return make_frame({"lambda": x.lambda_} | errors | {"nzero": x.nzero})


def glance_cv_glmnet(x: Any) -> pd.DataFrame:
    return make_frame(
        {"lambda.min": x.lambda_min, "lambda.1se": x.lambda_1se, "nobs": x.glmnet_fit.nobs}
    )


@r_function
def tidy_kmeans(x: Any) -> pd.DataFrame:
    centres, _, names = _labelled(x.centers)
    names = names or [f"x{at}" for at in _counting(centres.shape[1])]
    sizes = {
        "size": x.size,
        "withinss": x.withinss,
        "cluster": _clusters(_counting(len(centres)), len(centres)),
    }
    return make_frame([*zip(names, centres.T), *sizes.items()])


def _clusters(numbers: Any, count: int) -> Any:
    return make_factor(np.asarray(numbers).astype(np.intp) - 1, label_texts(range(1, count + 1)))


def glance_kmeans(x: Any) -> pd.DataFrame:
    return make_frame({name: x[name] for name in ("totss", "tot.withinss", "betweenss", "iter")})


@r_function
def augment_kmeans(x: Any, data: Any) -> pd.DataFrame:
    return beside(data, {".cluster": _clusters(x.cluster, len(x.size))})


@r_function
def tidy_prcomp(x: Any, matrix: str = "u") -> pd.DataFrame:
    kind = _PRCOMP_MATRICES[choose(matrix, _PRCOMP_MATRICES, "matrix")]
    if kind == "eigenvalues":
        spreads = np.asarray(x.sdev)
        shares = spreads**2 / (spreads**2).sum()
        rounded = {"percent": round_array(shares, 5), "cumulative": round_array(shares.cumsum(), 5)}
        return make_frame({"PC": _counting(len(spreads)), "std.dev": spreads} | rounded)
    values, names, _ = _labelled(_scores(x) if kind == "scores" else x.rotation)
    rows, components = np.indices(values.shape).reshape(2, -1)
    labels = rows + 1 if names is None else text_array(names)[rows]
    key = "row" if kind == "scores" else "column"
    return make_frame({key: labels, "PC": components + 1.0, "value": values.ravel()})


def _scores(x: Any) -> Any:
    if x.x is None:
        raise RlikeError("the fit kept no scores: refit with retx=True")
    return x.x


@r_function
def augment_prcomp(x: Any, data: Any = None, newdata: Any = None) -> pd.DataFrame:
    scores, rows, names = _labelled(_scores(x) if newdata is None else predict(x, newdata))
    added = {f".fitted{name}": column for name, column in zip(names or (), scores.T)}
    if data is None and newdata is None:
        return make_frame({".rownames": rows or label_texts(range(1, len(scores) + 1))} | added)
    return beside(data if newdata is None else newdata, added)


@r_function
def tidy_boot(
    x: Any, conf_int: bool = False, conf_level: float = 0.95, conf_method: str = "perc"
) -> pd.DataFrame:
    original, draws = read(x.t0), np.asarray(x.t, float).reshape(x.R, -1)
    names = original.names_of()
    columns: dict[str, Any] = {} if names is None else {"term": label_texts(names)}
    columns["statistic"] = statistic = original.values.ravel(order="F")
    columns["bias"] = np.nanmean(draws, axis=0) - statistic
    columns["std.error"] = np.nanstd(draws, axis=0, ddof=1)
    if one_flag(conf_int, "conf_int"):
        method = choose(conf_method, _BOOT_INTERVALS, "conf_method")
        each = (boot_ci(x, conf_level, method, index=at + 1) for at in range(len(statistic)))
        limits = np.array([np.asarray(ci[_BOOT_INTERVALS[method]]).ravel()[-2:] for ci in each])
        columns["conf.low"], columns["conf.high"] = limits.T
    return make_frame(columns)


@r_function
def tidy_mclust(x: Any) -> pd.DataFrame:
    sizes = np.bincount(np.asarray(x.classification).astype(np.intp) - 1, minlength=x.G)
    columns = {"component": _counting(x.G), "size": sizes, "proportion": x.parameters.pro}
    if x.d == 1:
        return make_frame(
            columns | {"variance": x.parameters.variance.sigmasq, "mean": x.parameters.mean}
        )
    means, names, _ = _labelled(x.parameters.mean)
    labels = names or label_texts(range(1, len(means) + 1))
    return make_frame(columns | {f"mean.{name}": row for name, row in zip(labels, means)})


def glance_mclust(x: Any) -> pd.DataFrame:
    figures = {"BIC": x.bic, "logLik": x.loglik, "df": x.df, "hypvol": np.nan, "nobs": x.n}
    return make_frame({"model": x.modelName, "G": x.G} | figures)


@r_function
def augment_mclust(x: Any, data: Any = None) -> pd.DataFrame:
    added = {".class": _clusters(x.classification, x.G), ".uncertainty": x.uncertainty}
    return beside(x.data if data is None else data, added)
