"""The base R that course code stands on, and the generics. It knows no model."""

from rlike.base.averages import IQR, fivenum, mad, mean, median, quantile, sd, weighted_mean
from rlike.base.binding import cbind, data_frame, rbind
from rlike.base.choosing import ifelse, pmax, pmin
from rlike.base.conversion import (
    as_character,
    as_double,
    as_integer,
    as_logical,
    as_matrix,
    as_numeric,
    as_vector,
    data_matrix,
)
from rlike.base.correlation import cor, cov, cov2cor, var
from rlike.base.distributions import (
    dbinom,
    dchisq,
    dexp,
    df,
    dlogis,
    dnorm,
    dpois,
    dt,
    dunif,
    pbinom,
    pchisq,
    pexp,
    pf,
    plogis,
    pnorm,
    ppois,
    pt,
    punif,
    qbinom,
    qchisq,
    qexp,
    qf,
    qlogis,
    qnorm,
    qpois,
    qt,
    qunif,
)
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
from rlike.base.framing import as_data_frame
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
from rlike.base.linear_systems import (
    backsolve,
    chol,
    chol2inv,
    crossprod,
    det,
    forwardsolve,
    solve,
    tcrossprod,
)
from rlike.base.margins import apply, colMeans, colSums, outer, rowMeans, rowSums, sweep
from rlike.base.matrices import (
    aperm,
    array,
    col,
    diag,
    drop,
    lower_tri,
    matrix,
    row,
    set_diag,
    set_dim,
    t,
    upper_tri,
)
from rlike.base.missing import complete_cases, is_na, na_exclude, na_fail, na_omit, na_pass
from rlike.base.naming import (
    colnames,
    dimnames,
    names,
    row_names,
    rownames,
    set_colnames,
    set_dimnames,
    set_names,
    set_rownames,
    setNames,
    unname,
)
from rlike.base.ordering import order, rank, rev, sort
from rlike.base.qr_decomposition import (
    qr,
    qr_coef,
    qr_fitted,
    qr_Q,
    qr_qty,
    qr_qy,
    qr_R,
    qr_resid,
    qr_solve,
)
from rlike.base.random_noise import jitter, mvrnorm
from rlike.base.random_numbers import rbinom, rchisq, rexp, rgamma, rnorm, rpois, rt, runif
from rlike.base.reductions import (
    all_,
    any_,
    cummax,
    cummin,
    cumprod,
    cumsum,
    diff,
    max_,
    min_,
    prod,
    range_,
    sum_,
)
from rlike.base.sampling import sample, sample_int, set_seed
from rlike.base.scaling import scale
from rlike.base.search_path import attach, detach
from rlike.base.searching import (
    anyDuplicated,
    duplicated,
    intersect,
    is_element,
    match,
    setdiff,
    setequal,
    union,
    unique,
    which,
    which_max,
    which_min,
)
from rlike.base.shapes import NCOL, NROW, dim, head, length, ncol, nrow, tail
from rlike.base.spectra import eigen, svd
from rlike.base.tables import (
    addmargins,
    as_table,
    margin_table,
    marginSums,
    prop_table,
    proportions,
    table,
    tabulate,
)
from rlike.base.vectors import c, rep, seq

__all__ = [
    "IQR", "NCOL", "NROW", "acos", "addmargins", "all_", "anova", "anyDuplicated", "any_", "aperm",
    "apply", "array", "as_character", "as_data_frame", "as_double", "as_factor", "as_integer",
    "as_logical", "as_matrix", "as_numeric", "as_table", "as_vector", "asin", "atan", "attach",
    "backsolve", "c", "cbind", "ceiling", "chol", "chol2inv", "coef", "coefficients", "col",
    "colMeans", "colSums", "colnames", "complete_cases", "confint", "cor", "cos", "cov", "cov2cor",
    "crossprod", "cummax", "cummin", "cumprod", "cumsum", "cut", "data_frame", "data_matrix",
    "dbinom", "dchisq", "det", "detach", "deviance", "dexp", "df", "df_residual", "diag", "diff",
    "dim", "dimnames", "dlogis", "dnorm", "dpois", "drop", "dt", "dunif", "duplicated", "eigen",
    "exp", "expm1", "factor", "fitted", "fitted_values", "fivenum", "floor", "forwardsolve", "head",
    "ifelse", "interaction", "intersect", "is_element", "is_na", "jitter", "length", "levels",
    "log", "log1p", "log2", "log10", "logLik", "lower_tri", "mad", "marginSums", "margin_table",
    "match", "matrix", "max_", "mean", "median", "min_", "mvrnorm", "na_exclude", "na_fail",
    "na_omit", "na_pass", "names", "ncol", "nobs", "nrow", "order", "ordered", "outer", "pbinom",
    "pchisq", "pexp", "pf", "plogis", "pmax", "pmin", "pnorm", "ppois", "predict", "prod",
    "prop_table", "proportions", "pt", "punif", "qbinom", "qchisq", "qexp", "qf", "qlogis", "qnorm",
    "qpois", "qr", "qr_Q", "qr_R", "qr_coef", "qr_fitted", "qr_qty", "qr_qy", "qr_resid",
    "qr_solve", "qt", "quantile", "qunif", "range_", "rank", "rbind", "rbinom", "rchisq", "relevel",
    "rep", "resid", "residuals", "rev", "rexp", "rgamma", "rnorm", "round_", "row", "rowMeans",
    "rowSums", "row_names", "rownames", "rpois", "rt", "runif", "sample", "sample_int", "scale",
    "sd", "seq", "setNames", "set_colnames", "set_diag", "set_dim", "set_dimnames", "set_names",
    "set_rownames", "set_seed", "setdiff", "setequal", "sigma", "sign", "signif", "sin", "solve",
    "sort", "sqrt", "sum_", "summary", "svd", "sweep", "t", "table", "tabulate", "tail", "tan",
    "tanh", "tcrossprod", "trunc", "union", "unique", "unname", "upper_tri", "var", "vcov",
    "weighted_mean", "weights", "which", "which_max", "which_min",
]  # fmt: skip
