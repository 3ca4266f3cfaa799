"""Port R course code line by line: the same printed output, seeded results included."""

from typing import TYPE_CHECKING

from rlike import deferring, loading

with loading.long_lived_objects():
    from rlike.base import (
        IQR, LETTERS, NCOL, NROW, Filter, Map, Negate, Reduce, acos, addmargins, all_, all_equal,
        anova, anyDuplicated, anyNA, any_, aperm, append, apply, array, as_Date, as_character,
        as_data_frame, as_data_frame_matrix, as_double, as_factor, as_integer, as_list, as_logical,
        as_matrix, as_numeric, as_ordered, as_table, as_vector, asin, atan, atan2, attach, attr,
        attributes, ave, backsolve, by, c, cat, cbind, ceiling, character, chol, chol2inv, choose,
        class_, coef, coefficients, col, colMeans, colSums, colnames, combn, complete_cases,
        confint, cor, cos, cosh, cov, cov2cor, crossprod, cummax, cummin, cumprod, cumsum, cut,
        data_frame, data_matrix, dbinom, dchisq, det, detach, deviance, dexp, df, df_residual, diag,
        diff, dim, dimnames, dlogis, dnorm, do_call, dpois, drop, droplevels, dt, dunif, duplicated,
        each_of, eigen, endsWith, exp, expand_grid, expm1, factor, factorial, findInterval, fitted,
        fitted_values, fivenum, floor, formatC, format_, format_pval, forwardsolve, gamma,
        getElement, gl, grep, grepl, gsub, head, identical, identity, ifelse, inherits, integer,
        interaction, intersect, isTRUE, is_character, is_data_frame, is_double, is_element,
        is_factor, is_finite, is_function, is_infinite, is_integer, is_list, is_logical, is_matrix,
        is_na, is_nan, is_null, is_numeric, is_ordered, is_vector, jitter, lapply, length, lengths,
        letters, levels, lgamma, list_, log, log1p, log2, log10, logLik, logical, lower_tri, mad,
        make_names, make_unique, mapply, marginSums, margin_table, match, match_arg, matrix, max_,
        max_col, mean, median, merge, message, min_, mode, month_abb, month_name, mvrnorm,
        na_exclude, na_fail, na_omit, na_pass, names, nchar, ncol, nlevels, nobs, noquote, nrow,
        numeric, order, ordered, outer, paste, paste0, pbinom, pchisq, pexp, pf, plogis, pmax, pmin,
        pnorm, ppois, predict, prod, prop_table, proportions, pt, punif, qbinom, qchisq, qexp, qf,
        qlogis, qnorm, qpois, qr, qr_Q, qr_R, qr_coef, qr_fitted, qr_qty, qr_qy, qr_resid, qr_solve,
        qt, quantile, qunif, range_, rank, rbind, rbinom, rchisq, relevel, reorder, rep, rep_len,
        replace, replicate, resid, residuals, rev, rexp, rgamma, rnorm, round_, row, rowMeans,
        rowSums, row_names, rownames, rowsum, rpois, rt, runif, sample, sample_int, sapply, scale,
        sd, seq, seq_along, seq_len, setNames, set_colnames, set_diag, set_dim, set_dimnames,
        set_element, set_levels, set_names, set_rownames, set_seed, setdiff, setequal, sigma, sign,
        signif, sin, sinh, solve, sort, split, sprintf, sqrt, stack, startsWith, stop, stopifnot,
        str_, strrep, strsplit, sub, substr, substring, sum_, summary, svd, sweep, t, table,
        tabulate, tail, tan, tanh, tapply, tcrossprod, toString, tolower, toupper, trimws, trunc,
        typeof, unclass, union, unique, unlist, unname, upper_tri, vapply, var, vcov, vector,
        warning, weighted_mean, weights, which, which_max, which_min, writeLines, xor, zapsmall,
    )  # fmt: skip
    from rlike.datasets import (
        data, file_exists, read_csv, read_csv2, read_delim, read_table, write_csv,
    )  # fmt: skip
    from rlike.errors import RlikeError, RlikeWarning
    from rlike.formulas import (
        aggregate, all_vars, as_formula, bs, contr_SAS, contr_helmert, contr_poly, contr_sum,
        contr_treatment, contrasts, deparse, formula, model_frame, model_matrix, ns, poly,
        reformulate, set_contrasts, subset, terms, transform, update, with_, xtabs,
    )  # fmt: skip
    from rlike.values import NA, Inf, NaN, ix, pi, show

# Each of these packages loads when one of its functions is first used.
if TYPE_CHECKING:
    from rlike.graphics import (
        current_axes, dev_new, dev_off, graphics_off, jpeg, layout, par, pdf, png, svg,
    )  # fmt: skip
    from rlike.models.aov import TukeyHSD, aov, summary_lm
    from rlike.models.discriminant import lda, ldahist, qda
    from rlike.models.distances import as_dist, cmdscale, daisy, dist, mahalanobis, silhouette
    from rlike.models.forest import (
        getTree, importance, partialPlot, randomForest, treesize, varImpPlot, varUsed,
    )  # fmt: skip
    from rlike.models.gbm import gbm, gbm_fit, gbm_perf, pretty_gbm_tree, relative_influence
    from rlike.models.glm import (
        Gamma, binomial, family, gaussian, glm, glm_control, inverse_gaussian, poisson, quasi,
        quasibinomial, quasipoisson,
    )  # fmt: skip
    from rlike.models.glmnet import cv_glmnet, glmnet
    from rlike.models.hclust import cophenetic, cutree, hclust, rect_hclust
    from rlike.models.htest import chisq_test, cor_test, p_adjust, shapiro_test, t_test
    from rlike.models.kmeans import kmeans
    from rlike.models.knn import knn, knn_cv, knn_reg
    from rlike.models.lm import (
        AIC, BIC, confint_default, cooks_distance, covratio, dfbeta, dfbetas, dffits, extractAIC,
        hatvalues, influence, lm, rstandard, rstudent, vif,
    )  # fmt: skip
    from rlike.models.loess import loess, loess_control
    from rlike.models.mclust import Mclust, adjustedRandIndex, mclustBIC
    from rlike.models.multinom import multinom
    from rlike.models.naive_bayes import naiveBayes
    from rlike.models.neuralnet import compute, neuralnet
    from rlike.models.nnet import class_ind, nnet
    from rlike.models.pls import MSEP, RMSEP, explvar, loadings, pcr, plsr, scores, validationplot
    from rlike.models.prcomp import biplot, prcomp, screeplot
    from rlike.models.regsubsets import regsubsets
    from rlike.models.smooth_spline import smooth_spline
    from rlike.models.smoothers import (
        bw_SJ, bw_bcv, bw_nrd, bw_nrd0, bw_ucv, density, ksmooth, lowess, panel_smooth,
    )  # fmt: skip
    from rlike.models.tree import (
        cv_tree, misclass_tree, prune_misclass, prune_tree, snip_tree, tree, tree_control,
    )  # fmt: skip
    from rlike.models.xgboost import (
        getinfo, xgb_DMatrix, xgb_cv, xgb_importance, xgb_plot_importance, xgb_train, xgboost,
    )  # fmt: skip
    from rlike.plots import (
        abline, adjustcolor, arrows, axis, barplot, box, boxplot, boxplot_stats, cm_colors,
        colorRampPalette, contour, curve, gray, gray_colors, grey, grey_colors, grid, heat_colors,
        hist, image, legend, lines, matlines, matplot, matpoints, mosaicplot, mtext, pairs, palette,
        persp, pie, plot, plot_new, points, polygon, ppoints, pretty, qqline, qqnorm, qqplot,
        rainbow, rect, rgb, rug, segments, terrain_colors, text, title, topo_colors,
    )  # fmt: skip
    from rlike.porting import port
    from rlike.workflows import (
        AUC, MAE, MSE, R2, RMSE, Accuracy, F1_Score, LogLoss, Precision, Recall, Sensitivity,
        Specificity, add1, boot, boot_array, boot_ci, confusionMatrix, createDataPartition,
        createFolds, cv_glm, drop1, initial_split, kable, postResample, step, stepAIC, testing,
        to_statsmodels, training,
    )  # fmt: skip
    from rlike.workflows.reading import equation, interpret
    from rlike.workflows.tidying import augment, glance, tidy
else:
    globals().update(deferring.deferred_imports(__file__))

__all__ = [
    "AIC", "AUC", "BIC", "IQR", "LETTERS", "MAE", "MSE", "MSEP", "NA", "NCOL", "NROW", "R2", "RMSE",
    "RMSEP", "Accuracy", "F1_Score", "Filter", "Gamma", "Inf", "LogLoss", "Map", "Mclust", "NaN",
    "Negate", "Precision", "Recall", "Reduce", "RlikeError", "RlikeWarning", "Sensitivity",
    "Specificity", "TukeyHSD", "abline", "acos", "add1", "addmargins", "adjustcolor",
    "adjustedRandIndex", "aggregate", "all_", "all_equal", "all_vars", "anova", "anyDuplicated",
    "anyNA", "any_", "aov", "aperm", "append", "apply", "array", "arrows", "as_Date",
    "as_character", "as_data_frame", "as_data_frame_matrix", "as_dist", "as_double", "as_factor",
    "as_formula", "as_integer", "as_list", "as_logical", "as_matrix", "as_numeric", "as_ordered",
    "as_table", "as_vector", "asin", "atan", "atan2", "attach", "attr", "attributes", "augment",
    "ave", "axis", "backsolve", "barplot", "binomial", "biplot", "boot", "boot_array", "boot_ci",
    "box", "boxplot", "boxplot_stats", "bs", "bw_SJ", "bw_bcv", "bw_nrd", "bw_nrd0", "bw_ucv", "by",
    "c", "cat", "cbind", "ceiling", "character", "chisq_test", "chol", "chol2inv", "choose",
    "class_", "class_ind", "cm_colors", "cmdscale", "coef", "coefficients", "col", "colMeans",
    "colSums", "colnames", "colorRampPalette", "combn", "complete_cases", "compute", "confint",
    "confint_default", "confusionMatrix", "contour", "contr_SAS", "contr_helmert", "contr_poly",
    "contr_sum", "contr_treatment", "contrasts", "cooks_distance", "cophenetic", "cor", "cor_test",
    "cos", "cosh", "cov", "cov2cor", "covratio", "createDataPartition", "createFolds", "crossprod",
    "cummax", "cummin", "cumprod", "cumsum", "current_axes", "curve", "cut", "cutree", "cv_glm",
    "cv_glmnet", "cv_tree", "daisy", "data", "data_frame", "data_matrix", "dbinom", "dchisq",
    "density", "deparse", "det", "detach", "dev_new", "dev_off", "deviance", "dexp", "df",
    "df_residual", "dfbeta", "dfbetas", "dffits", "diag", "diff", "dim", "dimnames", "dist",
    "dlogis", "dnorm", "do_call", "dpois", "drop", "drop1", "droplevels", "dt", "dunif",
    "duplicated", "each_of", "eigen", "endsWith", "equation", "exp", "expand_grid", "explvar",
    "expm1", "extractAIC", "factor", "factorial", "family", "file_exists", "findInterval", "fitted",
    "fitted_values", "fivenum", "floor", "formatC", "format_", "format_pval", "formula",
    "forwardsolve", "gamma", "gaussian", "gbm", "gbm_fit", "gbm_perf", "getElement", "getTree",
    "getinfo", "gl", "glance", "glm", "glm_control", "glmnet", "graphics_off", "gray",
    "gray_colors", "grep", "grepl", "grey", "grey_colors", "grid", "gsub", "hatvalues", "hclust",
    "head", "heat_colors", "hist", "identical", "identity", "ifelse", "image", "importance",
    "influence", "inherits", "initial_split", "integer", "interaction", "interpret", "intersect",
    "inverse_gaussian", "isTRUE", "is_character", "is_data_frame", "is_double", "is_element",
    "is_factor", "is_finite", "is_function", "is_infinite", "is_integer", "is_list", "is_logical",
    "is_matrix", "is_na", "is_nan", "is_null", "is_numeric", "is_ordered", "is_vector", "ix",
    "jitter", "jpeg", "kable", "kmeans", "knn", "knn_cv", "knn_reg", "ksmooth", "lapply", "layout",
    "lda", "ldahist", "legend", "length", "lengths", "letters", "levels", "lgamma", "lines",
    "list_", "lm", "loadings", "loess", "loess_control", "log", "log1p", "log2", "log10", "logLik",
    "logical", "lower_tri", "lowess", "mad", "mahalanobis", "make_names", "make_unique", "mapply",
    "marginSums", "margin_table", "match", "match_arg", "matlines", "matplot", "matpoints",
    "matrix", "max_", "max_col", "mclustBIC", "mean", "median", "merge", "message", "min_",
    "misclass_tree", "mode", "model_frame", "model_matrix", "month_abb", "month_name", "mosaicplot",
    "mtext", "multinom", "mvrnorm", "na_exclude", "na_fail", "na_omit", "na_pass", "naiveBayes",
    "names", "nchar", "ncol", "neuralnet", "nlevels", "nnet", "nobs", "noquote", "nrow", "ns",
    "numeric", "order", "ordered", "outer", "p_adjust", "pairs", "palette", "panel_smooth", "par",
    "partialPlot", "paste", "paste0", "pbinom", "pchisq", "pcr", "pdf", "persp", "pexp", "pf", "pi",
    "pie", "plogis", "plot", "plot_new", "plsr", "pmax", "pmin", "png", "pnorm", "points",
    "poisson", "poly", "polygon", "port", "postResample", "ppoints", "ppois", "prcomp", "predict",
    "pretty", "pretty_gbm_tree", "prod", "prop_table", "proportions", "prune_misclass",
    "prune_tree", "pt", "punif", "qbinom", "qchisq", "qda", "qexp", "qf", "qlogis", "qnorm",
    "qpois", "qqline", "qqnorm", "qqplot", "qr", "qr_Q", "qr_R", "qr_coef", "qr_fitted", "qr_qty",
    "qr_qy", "qr_resid", "qr_solve", "qt", "quantile", "quasi", "quasibinomial", "quasipoisson",
    "qunif", "rainbow", "randomForest", "range_", "rank", "rbind", "rbinom", "rchisq", "read_csv",
    "read_csv2", "read_delim", "read_table", "rect", "rect_hclust", "reformulate", "regsubsets",
    "relative_influence", "relevel", "reorder", "rep", "rep_len", "replace", "replicate", "resid",
    "residuals", "rev", "rexp", "rgamma", "rgb", "rnorm", "round_", "row", "rowMeans", "rowSums",
    "row_names", "rownames", "rowsum", "rpois", "rstandard", "rstudent", "rt", "rug", "runif",
    "sample", "sample_int", "sapply", "scale", "scores", "screeplot", "sd", "segments", "seq",
    "seq_along", "seq_len", "setNames", "set_colnames", "set_contrasts", "set_diag", "set_dim",
    "set_dimnames", "set_element", "set_levels", "set_names", "set_rownames", "set_seed", "setdiff",
    "setequal", "shapiro_test", "show", "sigma", "sign", "signif", "silhouette", "sin", "sinh",
    "smooth_spline", "snip_tree", "solve", "sort", "split", "sprintf", "sqrt", "stack",
    "startsWith", "step", "stepAIC", "stop", "stopifnot", "str_", "strrep", "strsplit", "sub",
    "subset", "substr", "substring", "sum_", "summary", "summary_lm", "svd", "svg", "sweep", "t",
    "t_test", "table", "tabulate", "tail", "tan", "tanh", "tapply", "tcrossprod", "terms",
    "terrain_colors", "testing", "text", "tidy", "title", "toString", "to_statsmodels", "tolower",
    "topo_colors", "toupper", "training", "transform", "tree", "tree_control", "treesize", "trimws",
    "trunc", "typeof", "unclass", "union", "unique", "unlist", "unname", "update", "upper_tri",
    "validationplot", "vapply", "var", "varImpPlot", "varUsed", "vcov", "vector", "vif", "warning",
    "weighted_mean", "weights", "which", "which_max", "which_min", "with_", "writeLines",
    "write_csv", "xgb_DMatrix", "xgb_cv", "xgb_importance", "xgb_plot_importance", "xgb_train",
    "xgboost", "xor", "xtabs", "zapsmall",
]  # fmt: skip
