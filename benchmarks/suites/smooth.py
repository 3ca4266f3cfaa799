"""The smoothers, and the plots of large data."""

import numpy as np
import pandas as pd

from benchmarks.harness import Benchmark

PEERS = """
import statsmodels.api as sm
"""
FILE = "import tempfile; file = tempfile.NamedTemporaryFile(suffix='.png')"


def wave(rows):
    def make(rng):
        x, z = rng.normal(size=(2, rows))
        y = np.sin(2 * x) + z / 2 + rng.normal(size=rows)
        return {"x": x, "y": y, "d": pd.DataFrame({"x": x, "z": z, "y": y})}

    return make


def row(name, rows, rlike, r, **options):
    return Benchmark(f"{name}, {rows:,} rows", wave(rows), rlike, r, peer_setup=PEERS, **options)


def at_sizes(name, large, rlike, r, **options):
    return [row(name, rows, rlike, r, **options) for rows in (500, large)]


LOESS = {"setup": 'fit = loess("y ~ x", d)', "r_setup": "fit <- loess(y ~ x, d)"}
LOWESS_PEER = {"statsmodels": "sm.nonparametric.lowess(y, x, delta=0.01 * np.ptp(x))"}
DENSITY_PEER = {"statsmodels": "sm.nonparametric.KDEUnivariate(x).fit(gridsize=512)"}

BENCHMARKS = [
    *at_sizes("ksmooth, box", 20_000, "ksmooth(x, y)", "ksmooth(x, y)"),
    row("ksmooth, normal", 5_000, 'ksmooth(x, y, "normal")', 'ksmooth(x, y, "normal")'),
    *at_sizes("lowess", 50_000, "lowess(x, y)", "lowess(x, y)", peers=LOWESS_PEER),
    *at_sizes(
        "loess and its printed summary",
        5_000,
        'show(summary(loess("y ~ x", d)))',
        "print(summary(loess(y ~ x, d)))",
    ),
    row("loess on two predictors", 2_000, 'loess("y ~ x + z", d)', "loess(y ~ x + z, d)"),
    row(
        "robust loess on two predictors, span 0.3",
        500,
        'loess("y ~ x + z", d, span=0.3, family="symmetric")',
        'loess(y ~ x + z, d, span = 0.3, family = "symmetric")',
    ),
    row("predict of loess", 5_000, "predict(fit, d)", "predict(fit, d)", **LOESS),
    row(
        "predict of loess with errors",
        500,
        "predict(fit, d, se=True)",
        "predict(fit, d, se = TRUE)",
        **LOESS,
    ),
    *at_sizes("density", 1_000_000, "density(x)", "density(x)", peers=DENSITY_PEER),
    row("density and its print", 500, "show(density(x))", "print(density(x))"),
    *at_sizes(
        "smooth_spline and its print",
        100_000,
        "show(smooth_spline(x, y))",
        "print(smooth.spline(x, y))",
    ),
    row(
        "predict of smooth_spline for one value",
        500,
        "predict(fit, 0.5)",
        "predict(fit, 0.5)",
        setup="fit = smooth_spline(x, y)",
        r_setup="fit <- smooth.spline(x, y)",
    ),
    row(
        "plot of lm, saved",
        200_000,
        "png(file.name); par(mfrow=c(2, 2)); plot(fit); dev_off()",
        "png(tempfile()); par(mfrow = c(2, 2)); plot(fit); dev.off()",
        setup=FILE + '; fit = lm("y ~ x + z", d)',
        r_setup="fit <- lm(y ~ x + z, d)",
    ),
]
