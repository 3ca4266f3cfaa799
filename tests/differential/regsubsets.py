"""regsubsets on random problems: every method's subsets, criteria and coefficients."""

from tests.reference.compare import compare_with_r

DOTTED = ["set.seed", "data.frame", "force.in", "force.out"]


def port(code):
    for name in DOTTED:
        code = code.replace(name, name.replace(".", "_"))
    for r, python in [("FALSE", "False"), ("$", "."), ("<-", "="), ("y ~ .", '"y ~ ."')]:
        code = code.replace(r, python)
    return code


def scripts(rng):
    rows, columns = rng.choice([(20, 4), (30, 7), (60, 12), (25, 18), (200, 24), (1600, 6)])
    forced = rng.sample(range(1, columns + 1), 2)
    sample = rng.choice(["y ~ ., d", "y ~ ., data = d", "x, y"])
    chances = [
        (0.7, f'method = "{rng.choice(["forward", "backward"])}"'),
        (0.7, f"nvmax = {rng.randint(3, columns + 2)}"),
        (0.3, f"nbest = {rng.randint(2, 4)}"),
        (0.3 * (sample == "x, y"), "nested = FALSE"),
        # With both, R measures a weighted fit against an unweighted total.
        (0.35, rng.choice(["weights = w", "intercept = FALSE"])),
        (0.2, f"force.in = {forced[0]}"),
        (0.2, f"force.out = {forced[1]}"),
    ]
    options = [option for chance, option in chances if rng.random() < chance]
    rng.shuffle(options)
    lines = [
        f"set.seed({rng.randrange(10**6)})",
        f"n <- {rows}",
        f"p <- {columns}",
        "x <- matrix(rnorm(n * p) * rep(runif(p, 0.3, 5), each = n), n) + 3 * rnorm(n) + 2",
        "y <- rowSums(x * rep(rnorm(p), each = n)) + 10 * rnorm(n)",
        "w <- runif(n)",
        "d <- data.frame(x, y)",
        f"fit <- regsubsets({', '.join([sample, *options])})",
        "s <- summary(fit)",
        "s",
        "cbind(s$rss, s$rsq, s$adjr2, s$cp, s$bic)",
        "coef(fit, 2)",
        "vcov(fit, 1)",
    ]
    code = "\n".join(lines)
    return "library(leaps)\n" + code, port(code)


if __name__ == "__main__":
    compare_with_r(scripts, 200)
