"""broom's tables for lm, glm and analyses of variance."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.formulas.lookup import Columns
from rlike.language.arguments import choose, r_function
from rlike.language.syntax import variable_names
from rlike.models.glm.result import GlmFit
from rlike.models.lm.criteria import AIC, BIC
from rlike.models.lm.leverage import Influence
from rlike.models.lm.result import LmFit
from rlike.models.lm.tables import AnovaTable
from rlike.values.atomic import Atomic
from rlike.values.checks import one_flag
from rlike.values.frames import make_frame
from rlike.values.results import RList
from rlike.workflows.tidying.frames import beside

_ANOVA_NAMES = {"Df": "df", "Sum Sq": "sumsq", "Sum of Sq": "sumsq", "Mean Sq": "meansq"}
_ANOVA_NAMES |= {"F value": "statistic", "F": "statistic", "Pr(>F)": "p.value", "RSS": "rss"}
_ANOVA_NAMES |= {"Pr(>Chi)": "p.value", "Res.Df": "df.residual", "Resid. Df": "df.residual"}
_ANOVA_NAMES |= {"Deviance": "deviance", "Resid. Dev": "residual.deviance"}


@r_function
def tidy_linear(
    x: LmFit | GlmFit, conf_int: bool = False, conf_level: float = 0.95, exponentiate: bool = False
) -> pd.DataFrame:
    estimates, errors, statistics, p_values = x.solution.spread(x.summary().table).T
    rescaled = np.exp if one_flag(exponentiate, "exponentiate") else np.asarray
    with np.errstate(over="ignore"):
        columns = {"term": x.coding.column_names, "estimate": rescaled(estimates)}
        columns |= {"std.error": errors, "statistic": statistics, "p.value": p_values}
        if one_flag(conf_int, "conf_int"):
            low, high = rescaled(np.asarray(x.confint(level=conf_level)).reshape(-1, 2).T)
            columns |= {"conf.low": low, "conf.high": high}
    return make_frame(columns)


@r_function
def tidy_anova(x: AnovaTable) -> pd.DataFrame:
    columns = {_ANOVA_NAMES.get(name, name): column for name, column in x.components()}
    return make_frame({"term": x.terms()} | columns)


@r_function
def tidy_aov(x: Any) -> pd.DataFrame:
    return tidy_anova(x.summary())


@r_function
def tidy_tukey(x: RList) -> pd.DataFrame:
    terms = [term for term, table in x.components() for _ in table.index]
    columns = {"term": terms, "contrast": [name for table in x for name in table.index]}
    figures = zip(("estimate", "conf.low", "conf.high", "adj.p.value"), np.vstack(list(x)).T)
    return make_frame(columns | {"null.value": 0.0} | dict(figures))


def _likelihoods(x: LmFit | GlmFit) -> dict[str, float]:
    return {
        "logLik": float(x.logLik()),
        "AIC": AIC(x),
        "BIC": BIC(x),
        "deviance": x.residual_deviance,
    }


def glance_lm(x: LmFit) -> pd.DataFrame:
    summary = x.summary()
    shares = {"r.squared": summary.r_squared, "adj.r.squared": summary.adj_r_squared}
    test = {
        "statistic": summary.f_value,
        "p.value": summary.f_p_value,
        "df": summary.model_df or np.nan,
    }
    counts = {"df.residual": x.df_residual, "nobs": x.nobs()}
    return make_frame(shares | {"sigma": summary.sigma} | test | _likelihoods(x) | counts)


def glance_glm(x: GlmFit) -> pd.DataFrame:
    null = {"null.deviance": x.null_deviance, "df.null": x.df_null}
    return make_frame(null | _likelihoods(x) | {"df.residual": x.df_residual, "nobs": x.nobs()})


def glance_aov(x: LmFit) -> pd.DataFrame:
    return make_frame(_likelihoods(x) | {"nobs": x.nobs(), "r.squared": LmFit.summary(x).r_squared})


def glance_anova(x: AnovaTable) -> pd.DataFrame:
    """The largest of the lm fits that were compared; no column for any other table."""
    if "Res.Df" not in x.names():
        return make_frame({})
    return make_frame({"deviance": x["RSS"].min(), "df.residual": x["Res.Df"].min()})


@r_function
def augment_lm(
    x: LmFit,
    data: Any = None,
    newdata: Any = None,
    se_fit: bool = False,
    interval: str = "none",
    conf_level: float = 0.95,
) -> pd.DataFrame:
    kind = choose(interval, ("none", "confidence", "prediction"), "interval")
    predicted = x.predict(newdata, True, interval=kind, level=conf_level)
    values = np.asarray(predicted.fit).reshape(len(predicted.se_fit), -1).T
    added = dict(zip((".fitted", ".lower", ".upper"), values))
    added |= {".se.fit": predicted.se_fit} if one_flag(se_fit, "se_fit") else {}
    if newdata is None:
        return _with_influence(x, data, added | {".resid": x.get_residuals()}, x.deviance_residuals)
    columns = Columns(newdata)
    if all(name in columns.positions for name in variable_names(x.model_terms.variables[0].node)):
        added[".resid"] = x.blueprint.new_frame(newdata, True).response.values - values[0]
    return beside(newdata, added)


@r_function
def augment_glm(
    x: GlmFit,
    data: Any = None,
    newdata: Any = None,
    type_predict: str = "link",
    type_residuals: str = "deviance",
    se_fit: bool = False,
) -> pd.DataFrame:
    predicted = x.predict(newdata, choose(type_predict, ("link", "response"), "type_predict"), True)
    added = {".fitted": predicted.fit}
    added |= {".se.fit": predicted.se_fit} if one_flag(se_fit, "se_fit") else {}
    if newdata is not None:
        return beside(newdata, added)
    kind = choose(type_residuals, ("deviance", "pearson"), "type_residuals")
    residuals = x.deviance_residuals if kind == "deviance" else x.pearson_residuals
    return _with_influence(x, data, added | {".resid": x.get_residuals(kind)}, residuals)


def _with_influence(
    x: Influence, data: Any, added: dict[str, Any], residuals: np.ndarray
) -> pd.DataFrame:
    measures = {".hat": (x.leverages, 0.0), ".sigma": (x.deleted_sigmas, x.deviance_sigma)}
    measures |= {".cooksd": (x.cooks_distances, np.nan)}
    measures |= {".std.resid": (x.standardized(residuals), np.nan)}
    complete = x.rows.complete if x.rows.pads else None
    for name, (values, gap) in measures.items():
        padded = x.rows.label(Atomic(values, "double")).values
        added[name] = padded if complete is None else np.where(complete, padded, gap)
    if data is None and complete is not None:
        added = {name: np.asarray(column)[complete] for name, column in added.items()}
    return beside(x.model if data is None else data, added)
