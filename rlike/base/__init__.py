"""The base R that course code stands on, and the generics. It knows no model."""

from rlike.base.averages import IQR, fivenum, mad, mean, median, quantile, sd, weighted_mean
from rlike.base.binding import cbind, rbind
from rlike.base.c_formats import formatC, sprintf
from rlike.base.choosing import ifelse, pmax, pmin
from rlike.base.classes import (
    attr, attributes, class_, inherits, is_character, is_data_frame, is_double, is_factor,
    is_function, is_integer, is_list, is_logical, is_matrix, is_null, is_numeric, is_ordered,
    is_vector, mode, typeof, unclass,
)  # fmt: skip
from rlike.base.comparing import (
    all_equal, identical, isTRUE, message, stop, stopifnot, warning, xor,
)  # fmt: skip
from rlike.base.conversion import (
    as_character, as_double, as_integer, as_logical, as_matrix, as_numeric, as_vector, data_matrix,
)  # fmt: skip
from rlike.base.correlation import cor, cov, cov2cor, var
from rlike.base.dates import as_Date, month_abb, month_name
from rlike.base.distributions import (
    dbinom, dchisq, dexp, df, dlogis, dnorm, dpois, dt, dunif, pbinom, pchisq, pexp, pf, plogis,
    pnorm, ppois, pt, punif, qbinom, qchisq, qexp, qf, qlogis, qnorm, qpois, qt, qunif,
)  # fmt: skip
from rlike.base.elements import getElement, replace, set_element
from rlike.base.elementwise import (
    acos, asin, atan, atan2, ceiling, cos, cosh, exp, expm1, floor, log, log1p, log2, log10, round_,
    sign, signif, sin, sinh, sqrt, tan, tanh, trunc, zapsmall,
)  # fmt: skip
from rlike.base.factors import (
    as_factor, as_ordered, droplevels, factor, gl, interaction, levels, nlevels, ordered, relevel,
    set_levels,
)  # fmt: skip
from rlike.base.formatting import format_, format_pval
from rlike.base.framing import as_data_frame, as_data_frame_matrix, data_frame, expand_grid, stack
from rlike.base.functional import Negate, identity, match_arg
from rlike.base.generics import (
    anova, coef, coefficients, confint, deviance, df_residual, fitted, fitted_values, logLik, nobs,
    predict, resid, residuals, sigma, summary, vcov, weights,
)  # fmt: skip
from rlike.base.groups import ave, by, reorder, rowsum, split, tapply
from rlike.base.intervals import cut, findInterval
from rlike.base.linear_systems import (
    backsolve, chol, chol2inv, crossprod, det, forwardsolve, solve, tcrossprod,
)  # fmt: skip
from rlike.base.lists import as_list, do_call, each_of, lengths, list_, unlist
from rlike.base.mapping import Filter, Map, Reduce, lapply, mapply, replicate, sapply, vapply
from rlike.base.margins import apply, colMeans, colSums, outer, rowMeans, rowSums, sweep
from rlike.base.matrices import (
    aperm, array, col, diag, drop, lower_tri, matrix, row, set_diag, set_dim, t, upper_tri,
)  # fmt: skip
from rlike.base.merging import merge
from rlike.base.missing import (
    anyNA, complete_cases, is_finite, is_infinite, is_na, is_nan, na_exclude, na_fail, na_omit,
    na_pass,
)  # fmt: skip
from rlike.base.naming import (
    colnames, dimnames, names, row_names, rownames, setNames, set_colnames, set_dimnames, set_names,
    set_rownames, unname,
)  # fmt: skip
from rlike.base.ordering import order, rank, rev, sort
from rlike.base.output import cat, noquote, writeLines
from rlike.base.patterns import grep, grepl, gsub, strsplit, sub
from rlike.base.qr_decomposition import (
    qr, qr_Q, qr_R, qr_coef, qr_fitted, qr_qty, qr_qy, qr_resid, qr_solve,
)  # fmt: skip
from rlike.base.random_noise import jitter, mvrnorm
from rlike.base.random_numbers import rbinom, rchisq, rexp, rgamma, rnorm, rpois, rt, runif
from rlike.base.reductions import (
    all_, any_, cummax, cummin, cumprod, cumsum, diff, max_, min_, prod, range_, sum_,
)  # fmt: skip
from rlike.base.sampling import sample, sample_int, set_seed
from rlike.base.scaling import scale
from rlike.base.search_path import attach, detach
from rlike.base.searching import (
    anyDuplicated, duplicated, intersect, is_element, match, max_col, setdiff, setequal, union,
    unique, which, which_max, which_min,
)  # fmt: skip
from rlike.base.shapes import NCOL, NROW, dim, head, length, ncol, nrow, tail
from rlike.base.special import choose, combn, factorial, gamma, lgamma
from rlike.base.spectra import eigen, svd
from rlike.base.strings import (
    LETTERS, endsWith, letters, make_names, make_unique, nchar, paste, paste0, startsWith, strrep,
    substr, substring, toString, tolower, toupper, trimws,
)  # fmt: skip
from rlike.base.structure import str_
from rlike.base.tables import (
    addmargins, as_table, marginSums, margin_table, prop_table, proportions, table, tabulate,
)  # fmt: skip
from rlike.base.vectors import (
    append, c, character, integer, logical, numeric, rep, rep_len, seq, seq_along, seq_len, vector,
)  # fmt: skip

__all__ = [
    "IQR", "LETTERS", "NCOL", "NROW", "Filter", "Map", "Negate", "Reduce", "acos", "addmargins",
    "all_", "all_equal", "anova", "anyDuplicated", "anyNA", "any_", "aperm", "append", "apply",
    "array", "as_Date", "as_character", "as_data_frame", "as_data_frame_matrix", "as_double",
    "as_factor", "as_integer", "as_list", "as_logical", "as_matrix", "as_numeric", "as_ordered",
    "as_table", "as_vector", "asin", "atan", "atan2", "attach", "attr", "attributes", "ave",
    "backsolve", "by", "c", "cat", "cbind", "ceiling", "character", "chol", "chol2inv", "choose",
    "class_", "coef", "coefficients", "col", "colMeans", "colSums", "colnames", "combn",
    "complete_cases", "confint", "cor", "cos", "cosh", "cov", "cov2cor", "crossprod", "cummax",
    "cummin", "cumprod", "cumsum", "cut", "data_frame", "data_matrix", "dbinom", "dchisq", "det",
    "detach", "deviance", "dexp", "df", "df_residual", "diag", "diff", "dim", "dimnames", "dlogis",
    "dnorm", "do_call", "dpois", "drop", "droplevels", "dt", "dunif", "duplicated", "each_of",
    "eigen", "endsWith", "exp", "expand_grid", "expm1", "factor", "factorial", "findInterval",
    "fitted", "fitted_values", "fivenum", "floor", "formatC", "format_", "format_pval",
    "forwardsolve", "gamma", "getElement", "gl", "grep", "grepl", "gsub", "head", "identical",
    "identity", "ifelse", "inherits", "integer", "interaction", "intersect", "isTRUE",
    "is_character", "is_data_frame", "is_double", "is_element", "is_factor", "is_finite",
    "is_function", "is_infinite", "is_integer", "is_list", "is_logical", "is_matrix", "is_na",
    "is_nan", "is_null", "is_numeric", "is_ordered", "is_vector", "jitter", "lapply", "length",
    "lengths", "letters", "levels", "lgamma", "list_", "log", "log1p", "log2", "log10", "logLik",
    "logical", "lower_tri", "mad", "make_names", "make_unique", "mapply", "marginSums",
    "margin_table", "match", "match_arg", "matrix", "max_", "max_col", "mean", "median", "merge",
    "message", "min_", "mode", "month_abb", "month_name", "mvrnorm", "na_exclude", "na_fail",
    "na_omit", "na_pass", "names", "nchar", "ncol", "nlevels", "nobs", "noquote", "nrow", "numeric",
    "order", "ordered", "outer", "paste", "paste0", "pbinom", "pchisq", "pexp", "pf", "plogis",
    "pmax", "pmin", "pnorm", "ppois", "predict", "prod", "prop_table", "proportions", "pt", "punif",
    "qbinom", "qchisq", "qexp", "qf", "qlogis", "qnorm", "qpois", "qr", "qr_Q", "qr_R", "qr_coef",
    "qr_fitted", "qr_qty", "qr_qy", "qr_resid", "qr_solve", "qt", "quantile", "qunif", "range_",
    "rank", "rbind", "rbinom", "rchisq", "relevel", "reorder", "rep", "rep_len", "replace",
    "replicate", "resid", "residuals", "rev", "rexp", "rgamma", "rnorm", "round_", "row",
    "rowMeans", "rowSums", "row_names", "rownames", "rowsum", "rpois", "rt", "runif", "sample",
    "sample_int", "sapply", "scale", "sd", "seq", "seq_along", "seq_len", "setNames",
    "set_colnames", "set_diag", "set_dim", "set_dimnames", "set_element", "set_levels", "set_names",
    "set_rownames", "set_seed", "setdiff", "setequal", "sigma", "sign", "signif", "sin", "sinh",
    "solve", "sort", "split", "sprintf", "sqrt", "stack", "startsWith", "stop", "stopifnot", "str_",
    "strrep", "strsplit", "sub", "substr", "substring", "sum_", "summary", "svd", "sweep", "t",
    "table", "tabulate", "tail", "tan", "tanh", "tapply", "tcrossprod", "toString", "tolower",
    "toupper", "trimws", "trunc", "typeof", "unclass", "union", "unique", "unlist", "unname",
    "upper_tri", "vapply", "var", "vcov", "vector", "warning", "weighted_mean", "weights", "which",
    "which_max", "which_min", "writeLines", "xor", "zapsmall",
]  # fmt: skip
