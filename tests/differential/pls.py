"""pcr and plsr on random problems: summaries, errors, coefficients, scores and predictions."""

from tests.reference.compare import compare_with_r

DOTTED = ["set.seed", "segment.type", "data.frame", "loading.weights"]


def port(code):
    for name in DOTTED:
        code = code.replace(name, name.replace(".", "_"))
    for r, python in [("TRUE", "True"), ("FALSE", "False"), ("$", "."), ("<-", "="), ("`", '"')]:
        code = code.replace(r, python)
    return code.replace("d[", "ix(d)[").replace(", ]", ", :]")


def scripts(rng):
    rows, columns = rng.choice([(12, 2), (25, 4), (60, 7), (14, 20), (200, 6), (1700, 3)])
    validation = rng.choice(["none", "CV", "CV", "LOO" if rows < 100 else "CV"])
    chances = [
        (0.5, f"ncomp = {rng.randint(1, min(columns, 5))}"),
        (0.5, "scale = TRUE"),
        (0.1, "center = FALSE"),
        (1, f'validation = "{validation}"'),
        (0.5 * (validation == "CV"), f"segments = {rng.randint(3, 12)}"),
        (0.3 * (validation == "CV"), f'segment.type = "{rng.choice(["cons", "interleaved"])}"'),
    ]
    options = "".join(f", {option}" for chance, option in chances if rng.random() < chance)
    if columns > rows and "ncomp" not in options:
        options += ", ncomp = 6"
    formula = rng.choice(["y ~ . - z", "y ~ . - z", "cbind(y, z) ~ ."])
    function = rng.choice(["pcr", "plsr"])
    lines = [
        f"set.seed({rng.randrange(10**6)})",
        f"n <- {rows}",
        f"p <- {columns}",
        "x <- matrix(rnorm(n * p) * rep(runif(p, 0.3, 5), each = n), n) + rnorm(n) + 2",
        "d <- data.frame(x)",
        "d <- cbind(d, y = d$X1 - d$X2 + rnorm(n), z = d$X2 + rnorm(n))",
        f"fit <- {function}(`{formula}`, data = d{options})",
        "fit",
        "summary(fit)",
        'MSEP(fit, estimate = "all", newdata = d[1:9, ])',
        "R2(fit, intercept = FALSE)",
        "coef(fit, intercept = TRUE)",
        "coef(fit, comps = 1)",
        "predict(fit, d[1:2, ], ncomp = 1)",
        "predict(fit, d[1:2, ], comps = 1)",
        'predict(fit, d[1:2, ], type = "scores")',
        "explvar(fit)",
        "loadings(fit)",
        "fit$Yloadings",
        "fit$Xmeans",
        "fit$Ymeans",
        "fit$validation$PRESS" if validation != "none" else "fit$Xtotvar",
        "head(fit$Yscores, 2)" if function == "plsr" else "head(scores(fit), 2)",
        "runif(1)",
    ]
    code = "\n".join(lines)
    return "library(pls)\n" + code.replace("`", ""), port(code)


if __name__ == "__main__":
    compare_with_r(scripts, 100)
