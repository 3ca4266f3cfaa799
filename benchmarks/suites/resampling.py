"""boot, cv_glm, splits and metrics."""

import pandas as pd

from benchmarks.harness import Benchmark
from benchmarks.suites.linear import regression

SLOPES = 'slopes = lambda d, i: coef(lm("y ~ x0 + x1", data=d, subset=i))'
R_SLOPES = "library(boot); slopes <- function(d, i) coef(lm(y ~ x0 + x1, data = d, subset = i))"
SKLEARN = """
from sklearn.linear_model import LinearRegression
from sklearn.metrics import classification_report, confusion_matrix
from sklearn.model_selection import LeaveOneOut, cross_val_score
"""


def classes(rng):
    return {name: pd.Categorical(rng.choice(["No", "Yes"], 100_000)) for name in ("pred", "truth")}


def validation(name, family, folds, r_target, peers):
    return Benchmark(
        f"cv_glm, {name}, 400 x 3",
        regression(400, 3, binary=family == "binomial"),
        rlike=f"cv_glm(d, fit, K={folds})",
        r=f"cv.glm(d, fit, K = {folds})",
        peers=peers,
        setup=f'fit = glm("y ~ .", family={family}, data=d)',
        r_setup=f"library(boot); fit <- glm(y ~ ., family = {family}, data = d)",
        peer_setup=SKLEARN,
        r_target=r_target,
    )


LEAVE_ONE_OUT = """cross_val_score(
    LinearRegression(), d.values[:, :-1], d.y, cv=LeaveOneOut(), scoring="neg_mean_squared_error"
)"""

BENCHMARKS = [
    Benchmark(
        "boot, 500 refits of lm, 400 x 2",
        regression(400, 2),
        rlike="show(boot(d, slopes, R=500))",
        r="print(boot(d, slopes, R = 500))",
        setup=SLOPES,
        r_setup=R_SLOPES,
    ),
    Benchmark(
        "boot_ci, four kinds, 1,000 resamples of 200",
        regression(200, 2),
        rlike='show(boot_ci(b, type=c("norm", "basic", "perc", "bca"), index=2))',
        r='print(boot.ci(b, type = c("norm", "basic", "perc", "bca"), index = 2))',
        setup=f"{SLOPES}; b = boot(d, slopes, R=1000)",
        r_setup=f"{R_SLOPES}; b <- boot(d, slopes, R = 1000)",
    ),
    validation("leave-one-out", "gaussian", 400, 20, {"scikit-learn": LEAVE_ONE_OUT}),
    validation("logistic leave-one-out", "binomial", 400, 2, {}),
    validation("logistic 10-fold", "binomial", 10, 2, {}),
    Benchmark(
        "initial_split with strata, 100,000 x 10",
        regression(100_000, 10),
        rlike='training(initial_split(d, strata="y"))',
        r='training(initial_split(d, strata = "y"))',
        r_setup="library(rsample)",
    ),
    Benchmark(
        "confusionMatrix printed, 100,000",
        classes,
        rlike="show(confusionMatrix(pred, truth))",
        r="print(confusionMatrix(pred, truth))",
        peers={"scikit-learn": "confusion_matrix(truth, pred), classification_report(truth, pred)"},
        r_setup="library(caret)",
        peer_setup=SKLEARN,
    ),
]
