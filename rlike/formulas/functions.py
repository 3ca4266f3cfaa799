"""The only functions that a formula may call, and what each must remember for new data."""

from collections.abc import Callable
from typing import Any

from rlike import base
from rlike.base.intervals import cut_points
from rlike.errors import RlikeError, did_you_mean
from rlike.formulas.polynomials import poly
from rlike.formulas.splines import bs, ns
from rlike.values.arithmetic import operate_unary
from rlike.values.atomic import Atomic
from rlike.values.coercion import drop_unused_levels, to_factor
from rlike.values.reading import read

AGGREGATES = frozenset(
    {"mean", "median", "sd", "var", "sum", "min", "max", "range", "quantile", "IQR", "length"}
    | {"nrow", "ncol", "levels", "unique", "colMeans", "names", "colnames", "weighted.mean"}
)
"""Their results belong to the fit, even where they happen to be as long as the data."""

_FROM_BASE = AGGREGATES | (
    {"log", "log2", "log10", "log1p", "exp", "expm1", "sqrt", "sign", "floor", "ceiling", "trunc"}
    | {"round", "signif", "sin", "cos", "tan", "asin", "acos", "atan", "tanh", "pmin", "pmax"}
    | {"c", "seq", "seq_along", "seq_len", "rep", "rev", "sort", "rank", "cumsum", "diff", "which"}
    | {"factor", "as.factor", "ordered", "relevel", "droplevels", "interaction", "cut", "ifelse"}
    | {"as.numeric", "as.integer", "as.character", "as.logical", "as.matrix", "as.vector", "is.na"}
    | {"scale", "cbind", "matrix", "rowSums", "rowMeans", "paste", "paste0", "complete.cases"}
    | {"residuals", "resid", "fitted", "predict", "coef"}
    | {"sample", "jitter", "plogis", "qlogis", "pnorm", "qnorm", "order", "head", "tail"}
)
_OWN: dict[str, Callable[..., Any]] = {"poly": poly, "bs": bs, "ns": ns}
_OWN["abs"] = lambda x: operate_unary("abs", read(x))


def allowed_function(name: str) -> Callable[..., Any]:
    if name in _OWN:
        return _OWN[name]
    if name not in _FROM_BASE:
        hint = did_you_mean(name, (*_OWN, *_FROM_BASE, "I", "offset"))
        hint = hint or " Compute the column first, and name it in the formula."
        raise RlikeError(f'could not find function "{name}" among those a formula may call.{hint}')
    spelled = name.replace(".", "_")
    return getattr(base, spelled, None) or getattr(base, spelled + "_")


def learnt_arguments(name: str, arguments: dict[str, Any], result: Atomic) -> dict[str, Any]:
    """The arguments that make `name` treat new data as it treated the fit's."""
    attributes = result.attributes or {}
    if name == "poly" and "coefs" in attributes:
        return {"coefs": attributes["coefs"]}
    if name in ("bs", "ns"):
        return {"knots": attributes["knots"], "Boundary_knots": attributes["Boundary.knots"]}
    if name == "scale":
        return {part: attributes.get(f"scaled:{part}", False) for part in ("center", "scale")}
    if name == "cut":
        return {"breaks": cut_points(arguments["x"], arguments["breaks"])}
    if name in ("factor", "as.factor", "ordered") and arguments.get("levels") is None:
        given = result if arguments.keys() == {"x"} else to_factor(read(arguments["x"]))
        return {"levels": (given if name == "as.factor" else drop_unused_levels(given)).levels}
    return {}


LEARNERS = frozenset({"poly", "bs", "ns", "scale", "cut", "factor", "as.factor", "ordered"})
