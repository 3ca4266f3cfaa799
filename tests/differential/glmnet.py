"""glmnet and cv_glmnet on random problems: sweep counts, printed paths and coefficients."""

from tests.reference.compare import compare_with_r

FAMILIES = ["gaussian", "gaussian", "binomial", "poisson", "multinomial"]
MEASURES = {
    "gaussian": ["mse", "mae", "deviance"],
    "binomial": ["deviance", "class", "auc", "mse", "mae"],
    "poisson": ["deviance", "mse", "mae"],
    "multinomial": ["deviance", "class", "mse", "mae"],
}
RESPONSES = {
    "gaussian": "3 + 2 * signal + rnorm(n)",
    "binomial": "as.numeric(signal + rnorm(n) > 0.2)",
    "poisson": "floor(exp(signal / 2 + rnorm(n) / 2 + 1))",
    "multinomial": "as.numeric(signal + rnorm(n) > 0.6) + 2 * as.numeric(noise + rnorm(n) > 0)",
}


def port(code):
    for r, python in [("as.numeric", "as_numeric"), ("set.seed", "set_seed"), ("TRUE", "True")]:
        code = code.replace(r, python)
    for r, python in [("FALSE", "False"), ("$", "."), ("<-", "="), (" lambda =", " lambda_ =")]:
        code = code.replace(r, python)
    for name in ["cv.glmnet", "lambda.min.ratio", "penalty.factor", "lower.limits", "upper.limits"]:
        code = code.replace(name, name.replace(".", "_"))
    return code.replace("type.", "type_").replace("x[", "ix(x)[").replace(", ]", ", :]")


def options_of(rng, family, columns):
    chances = [
        (0.6, f"alpha = {rng.choice([0, 0, 0.05, 0.3, 0.5, 0.9])}"),
        (0.5, f"nlambda = {rng.choice([7, 20, 50])}"),
        (0.15, f"lambda.min.ratio = {rng.choice([0.1, 0.01, 0.001])}"),
        (0.15, "lambda = grid"),
        (0.3, "weights = w"),
        (0.2, "offset = o"),
        (0.2, "penalty.factor = factors"),
        (0.2, "standardize = FALSE"),
        (0.15, "intercept = FALSE"),
        (0.15, f"thresh = {rng.choice(['1e-05', '1e-10'])}"),
        (0.1, f"lower.limits = {rng.choice([0, -0.1, -0.5])}"),
        (0.1, f"upper.limits = {rng.choice([0.2, 1])}"),
        (0.1, f"exclude = {rng.randint(1, columns)}"),
        (0.05, f"dfmax = {rng.randint(1, columns)}"),
        (0.03, f"pmax = {rng.randint(2, columns)}"),
        (0.03, f"maxit = {rng.randint(30, 200)}"),
        (0.3 * (family == "gaussian"), f'type.gaussian = "{rng.choice(["naive", "covariance"])}"'),
        (0.1 * (family[-6:] == "nomial"), 'type.logistic = "modified.Newton"'),
    ]
    return "".join(f", {option}" for chance, option in chances if rng.random() < chance)


def scripts(rng):
    family = rng.choice(FAMILIES)
    rows, columns = rng.choice([(90, 3), (120, 8), (300, 20), (80, 30), (70, 110), (60, 520)])
    options = f'family = "{family}"{options_of(rng, family, columns)}'
    several = family == "multinomial"
    lines = [
        f"set.seed({rng.randrange(10**6)})",
        f"n <- {rows}",
        f"p <- {columns}",
        "x <- matrix(rnorm(n * p) * rep(runif(p, 0.5, 2), each = n), n)",
        f"x <- x + {rng.random():.1f} * rnorm(n) + 1",
        "signal <- (x[:, 1] - x[:, 2]) / 2",
        "noise <- x[:, 3] - 1",
        f"signal <- signal * {rng.choice([1, 1, 1, 3])}",
        rng.choice(["x <- x", "x <- x", "x <- floor(x / 2)", "x[:, p] <- 2", "x <- exp(x)"]),
        f"y <- {RESPONSES[family]}",
        "w <- runif(n, 0.2, 3)",
        f"o <- {'matrix(rnorm(4 * n), n)' if several else 'rnorm(n)'} / 3",
        "factors <- c(0, runif(p - 1, 0.5, 2))" if rng.random() < 0.5 else "factors <- runif(p)",
        "grid <- exp(seq(0, -4, length = 9))",
        f"fit <- glmnet(x, y, {options})",
        "fit$npasses",
        "fit",
        "fit$nulldev",
        f"signif(predict(fit, x[1:3, ], s = c(0.2, 0.03){_new_offset(options, several)}), 6)",
    ]
    if rng.random() < 0.4:
        measure = f'type.measure = "{rng.choice(MEASURES[family])}", nfolds = {rng.randint(3, 6)}'
        extra = rng.choice(["", "", ", grouped = FALSE", ', alignment = "fraction"'])
        lines += [f"cv <- cv.glmnet(x, y, {measure}, {options}{extra})", "cv"]
        lines += ["signif(c(mean(cv$cvm), mean(cv$cvsd), runif(1)), 6)"]
    code = "\n".join(lines)
    return "library(glmnet)\n" + code.replace("[:,", "[,"), port(code)


def _new_offset(options, several):
    if "offset" not in options:
        return ""
    return ", newoffset = " + ("matrix(0.1, 3, 4)" if several else "c(0.1, 0, 1)")


if __name__ == "__main__":
    compare_with_r(scripts, 200)
