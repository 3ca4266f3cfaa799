"""The base R that course code stands on, and the generics. It knows no model."""

from rlike.base.binding import cbind, data_frame, rbind
from rlike.base.choosing import ifelse, pmax, pmin
from rlike.base.elementwise import (
    acos,
    asin,
    atan,
    ceiling,
    cos,
    exp,
    expm1,
    floor,
    log,
    log1p,
    log2,
    log10,
    round_,
    sign,
    signif,
    sin,
    sqrt,
    tan,
    tanh,
    trunc,
)
from rlike.base.factors import as_factor, factor, interaction, levels, ordered, relevel
from rlike.base.generics import (
    anova,
    coef,
    coefficients,
    confint,
    deviance,
    df_residual,
    fitted,
    fitted_values,
    logLik,
    nobs,
    predict,
    resid,
    residuals,
    sigma,
    summary,
    vcov,
    weights,
)
from rlike.base.intervals import cut
from rlike.base.missing import complete_cases, is_na, na_exclude, na_fail, na_omit, na_pass
from rlike.base.random_numbers import rbinom, rchisq, rexp, rgamma, rnorm, rpois, rt, runif
from rlike.base.sampling import sample, sample_int, set_seed
from rlike.base.scaling import scale
from rlike.base.search_path import attach, detach
from rlike.base.vectors import c, rep, seq

__all__ = [
    "acos", "anova", "as_factor", "asin", "atan", "attach", "c", "cbind", "ceiling", "coef",
    "coefficients", "complete_cases", "confint", "cos", "cut", "data_frame", "detach", "deviance",
    "df_residual", "exp", "expm1", "factor", "fitted", "fitted_values", "floor", "ifelse",
    "interaction", "is_na", "levels", "log", "log1p", "log2", "log10", "logLik", "na_exclude",
    "na_fail", "na_omit", "na_pass", "nobs", "ordered", "pmax", "pmin", "predict", "rbind",
    "rbinom", "rchisq", "relevel", "rep", "resid", "residuals", "rexp", "rgamma", "rnorm", "round_",
    "rpois", "rt", "runif", "sample", "sample_int", "scale", "seq", "set_seed", "sigma", "sign",
    "signif", "sin", "sqrt", "summary", "tan", "tanh", "trunc", "vcov", "weights",
]  # fmt: skip
