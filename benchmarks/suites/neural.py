"""nnet, multinom and neuralnet. Each side starts from the same seed, so does the same work."""

import numpy as np
import pandas as pd

from benchmarks.harness import Benchmark

R_SETUP = "library(nnet); library(neuralnet)"
BOSTON = """
b = data("Boston", package="MASS")
lows, highs = apply(b, 2, min_), apply(b, 2, max_)
set_seed(500)
d = ix(as_data_frame(scale(b, lows, highs - lows)))[sample(506, 379), :]
"""
R_BOSTON = """
b <- MASS::Boston; lows <- apply(b, 2, min); highs <- apply(b, 2, max)
set.seed(500)
d <- as.data.frame(scale(b, lows, highs - lows))[sample(506, 379), ]
"""


def problem(rows, columns, classes=0):
    def make(rng):
        x = rng.normal(size=(rows, columns))
        scores = np.tanh(x) @ rng.normal(size=(columns, max(classes, 1))) / np.sqrt(columns) * 2
        scores += rng.gumbel(size=scores.shape)
        y = pd.Categorical(scores.argmax(axis=1)) if classes else scores[:, 0]
        frame = pd.DataFrame({f"x{at}": x[:, at] for at in range(columns)} | {"y": y})
        return {"d": frame, "x": x, "target": scores[:, 0]}

    return make


def in_r(port):
    code = (
        port.replace('"y ~ ."', "y ~ .")
        .replace('"medv ~ ."', "medv ~ .")
        .replace(").net", ")$net")
        .replace("_", ".")
    )
    return code.replace("True", "TRUE").replace("False", "FALSE").replace("show(", "print(")


def row(name, data, code, setup="", r_setup=None):
    r_setup = f"{R_SETUP}\n{r_setup or in_r(setup)}"
    quiet = setup.replace("decay=", "trace=False, decay=").replace('", d)', '", d, trace=False)')
    return Benchmark(name, data, code, in_r(code), setup=quiet, r_setup=r_setup)


CLASSIFY = 'set_seed(1); fit = nnet("y ~ .", d, size=5, decay=0.01)'
REGRESS = "set_seed(1); fit = nnet(x, target, size=10, linout=True, decay=0.01)"
MULTINOM = 'fit = multinom("y ~ .", d)'
LAYERED = 'set_seed(1); fit = neuralnet("y ~ .", d, hidden=c(5, 3), threshold={})'

BENCHMARKS = [
    row(
        "neuralnet, the course's Boston network",
        lambda rng: {},
        'set_seed(1); neuralnet("medv ~ .", d, hidden=c(5, 3))',
        setup=BOSTON,
        r_setup=R_BOSTON,
    ),
    row("neuralnet, 10,000 x 10", problem(10_000, 10), LAYERED.format(20)),
    row(
        "neuralnet, compute, 500 x 10",
        problem(500, 10),
        "compute(fit, d).net_result",
        LAYERED.format(5),
    ),
    row(
        "neuralnet, predict, 10,000 x 10",
        problem(10_000, 10),
        "predict(fit, d)",
        LAYERED.format(50),
    ),
    row("nnet, 3 classes, 150 x 4", problem(150, 4, 3), CLASSIFY),
    row("nnet, 3 classes, 20,000 x 10", problem(20_000, 10, 3), CLASSIFY),
    row("nnet, by matrix, 500 x 13", problem(500, 13), REGRESS),
    row("nnet, by matrix, 10,000 x 20", problem(10_000, 20), REGRESS),
    row("nnet, predict, 500 x 10", problem(500, 10, 3), "predict(fit, d)", CLASSIFY),
    row("nnet, print", problem(500, 10, 3), "show(fit)", CLASSIFY),
    row("nnet, summary", problem(500, 10, 3), "show(summary(fit))", CLASSIFY),
    row("multinom, 3 classes, 400 x 4", problem(400, 4, 3), f"{MULTINOM}; show(fit)"),
    row("multinom, 2 classes, 10,000 x 5", problem(10_000, 5, 2), f"{MULTINOM}; show(fit)"),
    row("multinom, 5 classes, 50,000 x 20", problem(50_000, 20, 5), f"{MULTINOM}; show(fit)"),
    row("multinom and summary, 400 x 4", problem(400, 4, 3), f"{MULTINOM}; show(summary(fit))"),
    row("multinom, predict, 400 x 4", problem(400, 4, 3), "predict(fit, d)", MULTINOM),
    row("multinom, predict, 20,000 x 10", problem(20_000, 10, 3), "predict(fit, d)", MULTINOM),
]
