"""regsubsets. No Python peer searches subsets."""

from benchmarks.harness import Benchmark
from benchmarks.suites.linear import regression

R_SETUP = "library(leaps)"


def search(method, rows, columns, largest):
    arguments = f'data=d, nvmax={largest}, method="{method}"'
    return Benchmark(
        f"{method} regsubsets and its printed summary, {rows:,} x {columns}, up to {largest}",
        regression(rows, columns),
        rlike=f'show(summary(regsubsets("y ~ .", {arguments})))',
        r=f"print(summary(regsubsets(y ~ ., {arguments})))",
        r_setup=R_SETUP,
    )


BENCHMARKS = [
    search("exhaustive", 260, 19, 19),
    search("exhaustive", 200, 36, 36),
    search("exhaustive", 200, 45, 8),
    search("forward", 260, 19, 19),
    search("backward", 260, 19, 19),
    search("forward", 20_000, 100, 50),
    search("backward", 20_000, 100, 50),
    Benchmark(
        "regsubsets by matrix, 200 x 5",
        regression(200, 5),
        rlike="regsubsets(x, y)",
        r="regsubsets(x, y)",
        setup="x = as_matrix(ix(d)[:, 1:5]); y = d.y",
        r_setup=f"{R_SETUP}; x <- as.matrix(d[, 1:5]); y <- d$y",
    ),
    Benchmark(
        "coef of a regsubsets, 260 x 19",
        regression(260, 19),
        rlike="coef(fit, 6)",
        r="coef(fit, 6)",
        setup='fit = regsubsets("y ~ .", data=d)',
        r_setup=f"{R_SETUP}; fit <- regsubsets(y ~ ., data = d)",
    ),
]
