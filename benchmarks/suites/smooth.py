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


def rows_at(small_or_large):
    size = dict(zip(("ksmooth", "lowess", "loess", "density", "spline"), small_or_large))
    fitted = {"setup": 'fit = loess("y ~ x", d)', "r_setup": "fit <- loess(y ~ x, d)"}
    lowess_peer = "sm.nonparametric.lowess(y, x, delta=0.01 * np.ptp(x))"
    return [
        row("ksmooth, box", size["ksmooth"], "ksmooth(x, y)", "ksmooth(x, y)"),
        row(
            "ksmooth, normal", size["ksmooth"], 'ksmooth(x, y, "normal")', 'ksmooth(x, y, "normal")'
        ),
        row(
            "lowess",
            size["lowess"],
            "lowess(x, y)",
            "lowess(x, y)",
            peers={"statsmodels": lowess_peer},
        ),
        row(
            "loess and its printed summary",
            size["loess"],
            'show(summary(loess("y ~ x", d)))',
            "print(summary(loess(y ~ x, d)))",
        ),
        row(
            "loess on two predictors", size["loess"], 'loess("y ~ x + z", d)', "loess(y ~ x + z, d)"
        ),
        row("predict of loess", size["loess"], "predict(fit, d)", "predict(fit, d)", **fitted),
        row(
            "predict of loess with errors",
            size["loess"],
            "predict(fit, d, se=True)",
            "predict(fit, d, se = TRUE)",
            **fitted,
        ),
        row(
            "density",
            size["density"],
            "density(x)",
            "density(x)",
            peers={"statsmodels": "sm.nonparametric.KDEUnivariate(x).fit(gridsize=512)"},
        ),
        row("density and its print", size["density"], "show(density(x))", "print(density(x))"),
        row(
            "smooth_spline and its print",
            size["spline"],
            "show(smooth_spline(x, y))",
            "print(smooth.spline(x, y))",
        ),
    ]


BENCHMARKS = [
    *rows_at([500] * 5),
    *rows_at([20_000, 200_000, 5_000, 1_000_000, 100_000]),
    row(
        "plot of lm, saved",
        200_000,
        "png(file.name); par(mfrow=c(2, 2)); plot(fit); dev_off()",
        "png(tempfile()); par(mfrow = c(2, 2)); plot(fit); dev.off()",
        setup=FILE + '; fit = lm("y ~ x + z", d)',
        r_setup="fit <- lm(y ~ x + z, d)",
    ),
]
