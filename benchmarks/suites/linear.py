"""lm and glm."""

import numpy as np
import pandas as pd

from benchmarks.harness import Benchmark
from rlike import port

PEERS = """
import statsmodels.api as sm, statsmodels.formula.api as smf
from glum import GeneralizedLinearRegressor
formula = "y ~ " + " + ".join(d.columns.drop("y"))
def glum(family):
    x = d.drop(columns="y")
    fit = GeneralizedLinearRegressor(family=family, alpha=0).fit(x, d.y)
    print(fit.coef_table(x, d.y, robust=False))
"""


def regression(rows, columns, binary=False):
    def make(rng):
        x = rng.normal(size=(rows, columns)) + rng.normal(size=columns)
        signal = (x - x.mean(axis=0)) @ rng.normal(size=columns) / np.sqrt(columns)
        y = (signal > rng.logistic(size=rows)) * 1.0 if binary else signal + rng.normal(size=rows)
        return {"d": pd.DataFrame({f"x{at}": x[:, at] for at in range(columns)} | {"y": y})}

    return make


def with_idle_columns(rng):
    frame = regression(2000, 25)(rng)["d"]
    return {"d": frame.assign(y=frame.iloc[:, :8].sum(axis=1) + rng.normal(size=2000))}


def lm_summary(rows, columns, r_target, peer_target):
    return Benchmark(
        f"lm and its printed summary, {rows:,} x {columns}",
        regression(rows, columns),
        rlike='show(summary(lm("y ~ .", data=d)))',
        r="print(summary(lm(y ~ ., data = d)))",
        peers={
            "statsmodels": "print(smf.ols(formula, d).fit().summary())",
            "glum": "glum('normal')",
        },
        peer_setup=PEERS,
        r_target=r_target,
        peer_target=peer_target,
    )


def glm_summary(rows, columns, r_target, peer_target):
    return Benchmark(
        f"logistic glm and its printed summary, {rows:,} x {columns}",
        regression(rows, columns, binary=True),
        rlike='show(summary(glm("y ~ .", data=d, family=binomial)))',
        r="print(summary(glm(y ~ ., data = d, family = binomial)))",
        peers={
            "statsmodels": "print(smf.logit(formula, d).fit(disp=0).summary())",
            "glum": "glum('binomial')",
        },
        peer_setup=PEERS,
        r_target=r_target,
        peer_target=peer_target,
    )


def survey(rows):
    """Factors, weights, missing rows and columns far from zero."""

    def make(rng):
        frame = pd.DataFrame(
            {
                "age": rng.integers(18, 90, rows),
                "year": rng.integers(1990, 2020, rows),
                "income": np.where(rng.random(rows) < 0.05, np.nan, rng.lognormal(10, 1, rows)),
                "region": pd.Categorical(rng.integers(0, 40, rows).astype(str)),
                "sex": pd.Categorical(rng.choice(["f", "m"], rows)),
                "w": rng.uniform(0.5, 2, rows),
            }
        )
        return {"d": frame.assign(y=rng.poisson(np.exp(frame.age / 50)))}

    return make


def on_survey(name, rows, rlike, r, fitter="lm({}, data = d, weights = {})"):
    model = "y ~ age * sex + year + log(income) + region"
    ours, theirs = fitter.format(f'"{model}"', '"w"'), fitter.format(model, "w")
    return Benchmark(
        f"{name}, {rows:,} x 45 with factors, weights and gaps",
        survey(rows),
        rlike.format(ours),
        r.format(theirs),
        setup=f"fit = {ours}",
        r_setup=f"fit <- {theirs}",
    )


def loop(name, rlike, r):
    setup = 'fit = lm("y ~ x0 + x1", data=d); one = ix(d)[1, :]'
    r_setup = "fit <- lm(y ~ x0 + x1, data = d); one <- d[1, ]"
    return Benchmark(name, regression(400, 8), rlike, r, setup=setup, r_setup=r_setup)


def study(rows):
    def make(rng):
        x, z = rng.normal(size=(2, rows)).round(2)
        g, h = (pd.Categorical(rng.choice(list(levels), rows)) for levels in ("abc", "uv"))
        y, b = (x + z + rng.normal(size=rows)).round(1), (x > rng.logistic(size=rows)) * 1
        frame = pd.DataFrame({"x": x, "z": z, "g": g, "h": h, "y": y, "b": b})
        return {"d": frame, "m": np.c_[x, z], "y": y}

    return make


def with_text(rows):
    return lambda rng: {"d": study(rows)(rng)["d"].assign(s=rng.choice(["lo", "mid", "hi"], rows))}


STUDY_FITS = """
library(splines); one <- d[1, ]; null <- lm(y ~ 1, d); fit <- lm(y ~ x + z + g, d)
logistic <- glm(b ~ x + z + g, binomial, d); groups <- aov(y ~ g * h, d)
"""


def on_study(name, r, sizes=(40,)):
    """rlike's side is the porter's."""
    return [
        Benchmark(f"{name}, {n:,} rows", study(n), ported(r), r, {}, ported(STUDY_FITS), STUDY_FITS)
        for n in sizes
    ]


def ported(r):
    return port("d <- data.frame()\n" + r).partition("d = data_frame()\n")[2]


POISSON = "glm({}, poisson, data = d, weights = {})"
BENCHMARKS = [
    lm_summary(500, 12, 3, 10),
    lm_summary(1_000_000, 20, 8, 3),
    glm_summary(10_000, 3, 3, 2),
    glm_summary(500_000, 20, 8, 2),
    *on_study("lm and its printed summary", "print(summary(lm(y ~ x + z + g, d)))"),
    *on_study("lm on a matrix", "r <- lm(y ~ m)", (40, 50_000)),
    *on_study("lm on a B-spline basis", "r <- lm(y ~ bs(x, df = 5), d)", (40, 50_000)),
    *on_study(
        "logistic glm and its printed summary", "print(summary(glm(b ~ x + g, binomial, d)))"
    ),
    *on_study("coef of lm", "b <- coef(fit)"),
    *on_study("print of lm", "print(fit)"),
    *on_study("print of glm", "print(logistic)"),
    *on_study("predict of glm for one row", 'p <- predict(logistic, one, type = "response")'),
    *on_study("aov and its printed summary", "print(summary(aov(y ~ g * h, d)))", (40, 50_000)),
    *on_study("TukeyHSD, printed", "print(TukeyHSD(groups))", (40, 50_000)),
    *on_study("drop1 of glm, printed", "print(drop1(logistic))", (40, 50_000)),
    *on_study("forward step", 'r <- step(null, ~ x + z + g + h, 0, "forward")', (40, 50_000)),
    on_survey("lm, printed", 300, "show({})", "print({})"),
    on_survey("lm, printed", 100_000, "show({})", "print({})"),
    on_survey("Poisson glm, printed", 300, "show({})", "print({})", POISSON),
    on_survey("Poisson glm, printed", 100_000, "show({})", "print({})", POISSON),
    on_survey(
        "predict of lm with intervals",
        100_000,
        'predict(fit, d, interval="confidence")',
        'predict(fit, d, interval = "confidence")',
    ),
    on_survey("predict of glm", 100_000, "predict(fit, d)", "predict(fit, d)", POISSON),
    on_survey("anova of lm, printed", 300, "show(anova(fit))", "print(anova(fit))"),
    on_survey("anova of glm, printed", 10_000, "show(anova(fit))", "print(anova(fit))", POISSON),
    on_survey("profile confint", 300, "confint(fit)", "confint(fit)", POISSON),
    on_survey("cooks_distance of lm", 100_000, "cooks_distance({})", "cooks.distance({})"),
    *(
        Benchmark(
            f"lm on text and an ordered factor, {rows:,} rows",
            with_text(rows),
            'lm("y ~ x * ordered(g) + s", d)',
            "lm(y ~ x * ordered(g) + s, d)",
        )
        for rows in (3000, 200_000)
    ),
    Benchmark(
        "lm on spline and polynomial bases, 3,000 rows",
        regression(3000, 3),
        'show(lm("y ~ poly(x0, 4) + bs(x1, df = 6) + ns(x2, 4)", data=d))',
        "print(lm(y ~ poly(x0, 4) + bs(x1, df = 6) + ns(x2, 4), data = d))",
        r_setup="library(splines)",
    ),
    Benchmark(
        "step with its trace, 2,000 x 25",
        with_idle_columns,
        'step(lm("y ~ .", data=d))',
        "step(lm(y ~ ., data = d))",
        r_target=10,
    ),
    loop(
        "1,000 refits of lm with subset=, 400 rows",
        'for _ in range(1000): coef(lm("y ~ x0 + x1", data=d, subset=sample(400, 400, True)))',
        "for (i in 1:1000) coef(lm(y ~ x0 + x1, data = d, subset = sample(400, 400, TRUE)))",
    ),
    loop(
        "1,000 one-row predictions of lm",
        "for _ in range(1000): predict(fit, one)",
        "for (i in 1:1000) predict(fit, one)",
    ),
    loop(
        "leave-one-out of lm with ix, 400 rows",
        'for i in seq(1, 400): predict(lm("y ~ x0 + x1", data=ix(d)[-i, :]), ix(d)[i, :])',
        "for (i in 1:400) predict(lm(y ~ x0 + x1, data = d[-i, ]), d[i, ])",
    ),
]
