"""lda, qda, knn, knn_reg and naiveBayes on random problems, many of them full of ties."""

import re

from tests.reference.compare import compare_with_r

DOTTED = ["set.seed", "data.frame", "knn.cv", "knn.reg", "use.all"]
WORDS = [("TRUE", "True"), ("FALSE", "False"), ("$class", ".class_"), ("$", "."), ("<-", "=")]


def port(code):
    for r, python in [*((name, name.replace(".", "_")) for name in DOTTED), *WORDS, ("`", '"')]:
        code = code.replace(r, python)
    return re.sub(r"\b(\w+)\[", r"ix(\1)[", code).replace(", ]", ", :]").replace("[, ", "[:, ")


def some(rng, *chances):
    return "".join(f", {option}" for chance, option in chances if rng.random() < chance)


def problem(rng, rows, columns, classes, decimals):
    return [
        f"set.seed({rng.randrange(10**6)})",
        f"n <- {rows}",
        f"p <- {columns}",
        f"g <- sample(rep(seq(1, {classes}), n), n)",
        f"centres <- matrix(rnorm({classes} * p), {classes})",
        f"x <- matrix(rnorm(n * p), n) * {rng.choice([0.4, 1, 3])} + centres[g, ]",
        f"x <- round_(x + {rng.choice([0, 0, 50])}, {decimals})",
        "y <- factor(letters[g])",
    ]


def discriminant(rng):
    function, classes = rng.choice(["lda", "qda"]), rng.randint(2, 5)
    rows, columns = rng.choice([(45, 1), (60, 2), (90, 3), (200, 6), (700, 4), (2600, 9)])
    weights = ", ".join(map(str, shares := [rng.randint(1, 9) for _ in range(classes)]))
    prior = f"prior = c({weights}) / {sum(shares)}"
    options = some(rng, (0.3, prior), (0.2, 'method = "mle"'))
    inputs, new = rng.choice(
        [("`y ~ .`, data = d", "d"), ("`y ~ .`, d, subset = -c(2, 5)", "d"), ("x, y", "x")]
    )
    method = f'method = "{rng.choice(["predictive", "debiased"])}"'
    factor = some(rng, (0.4 * (rows > 100), "f = factor(rpois(n, 1) > 0)"))
    asked = some(rng, (0.3, prior), (0.4, method), (0.3 * (function == "lda"), "dimen = 1"))
    return [
        *problem(rng, rows, columns, classes, 6),
        f"d <- data.frame(x, y = y{factor})",
        f"fit <- {function}({inputs}{options})",
        "fit",
        "fit$svd" if function == "lda" else "fit$ldet",
        "fit$scaling",
        f"pred <- predict(fit, {new}{asked})",
        "table(pred$class, y)",
        "head(pred$posterior, 4)",
        "head(pred$x, 3)" if function == "lda" else "fit$counts",
        "tail(predict(fit)$posterior, 2)",
        f"cv <- {function}({inputs}{options}, CV = TRUE)",
        "table(cv$class)",
        "head(cv$posterior, 4)",
    ]


def neighbours(rng):
    rows, columns = rng.choice(
        [(30, 1), (60, 2), (200, 3), (900, 1), (900, 2), (800, 5), (1200, 12), (3400, 2)]
    )
    k = rng.choice([1, 2, 3, 4, 5, 10, 15])
    options = some(rng, (0.2, f"l = {rng.randint(1, k)}"), (0.3, "use.all = FALSE"))
    search = some(rng, (0.25, 'algorithm = "brute"'))
    return [
        *problem(rng, rows, columns, rng.randint(2, 4), rng.choice([0, 1, 1, 6])),
        "known <- sample(n, n / 2)",
        "train <- matrix(x[known, ], ncol = p)",
        "test <- matrix(x[-known, ], ncol = p)",
        f"knn(train, test, y[known], k = {k}{options}, prob = TRUE)",
        f"knn.cv(x, y, k = {k}{options}, prob = TRUE)",
        "z <- rnorm(n)",
        f"knn.reg(train, test, z[known], k = {k}{search})",
        f"knn.reg(x, y = z, k = {k}{search})",
    ]


def bayes(rng):
    rows, columns = rng.choice([(30, 1), (60, 2), (200, 3), (5000, 4)])
    inputs = rng.choice(["`y ~ .`, d", "`y ~ f + l + s`, data = d", "d[, -(p + 1)], d$y"])
    floors = some(rng, (0.3, "threshold = 0.02"), (0.3, "eps = 0.05"))
    return [
        *problem(rng, rows, columns, rng.randint(2, 3), rng.choice([0, 1, 6])),
        f"x[sample(n * p, {rng.choice([0, 3])})] <- NA",
        "f <- factor(rpois(n, g))",
        f"f[sample(n, {rng.choice([0, 2])})] <- NA",
        "s <- letters[rpois(n, 1) + 1]",
        "d <- data.frame(x, y = y, f = f, l = runif(n) < g / 4, s = s)",
        f"fit <- naiveBayes({inputs}{some(rng, (0.4, 'laplace = 1'))})",
        "fit",
        f"table(predict(fit, d{floors}), y)",
        f'head(predict(fit, d, type = "raw"{floors}))',
    ]


def scripts(rng):
    lines = rng.choice([discriminant, discriminant, neighbours, neighbours, bayes])(rng)
    code = "\n".join([*lines, "runif(1)"])
    setup = "library(MASS); library(class); library(e1071); knn.reg <- FNN::knn.reg\n"
    return setup + code.replace("`", "").replace("round_", "round"), port(code)


if __name__ == "__main__":
    compare_with_r(scripts, 300)
