"""gbm on random data with ties, factors, gaps and rare classes, under every loss and option."""

from tests.reference.compare import compare_with_r

COLUMNS = [
    ("rnorm({n})",) * 2,
    ("round(rnorm({n}), 1)", "round_(rnorm({n}), 1)"),
    ("rexp({n}) * 1000",) * 2,
    ("sample(5, {n}, TRUE)", "sample(5, {n}, True)"),
    ("rbinom({n}, 1, 0.2)",) * 2,
    ("-x0",) * 2,
    ("factor(sample(3, {n}, TRUE))", "factor(sample(3, {n}, True))"),
    ("factor(rpois({n}, 12))",) * 2,
    ("factor(rpois({n}, 3), ordered = TRUE)", "factor(rpois({n}, 3), ordered=True)"),
    (
        "ifelse(runif({n}) < 0.25, NA, round(x0 + rnorm({n})))",
        "ifelse(runif({n}) < 0.25, NA, round_(x0 + rnorm({n})))",
    ),
    ("ifelse(runif({n}) < 0.03, NA, rnorm({n}))",) * 2,
    ("factor(ifelse(x0 > 0.8, NA, rpois({n}, 2)))",) * 2,
]
RESPONSES = {
    "gaussian": ["signal + rnorm({n})", "floor(signal)", "1e6 + signal * 1e-3", "rexp({n}) * 1e-9"],
    "bernoulli": ["ifelse(signal + rnorm({n}) > 0, 1, 0)", "ifelse(signal > 1.5, 1, 0)"],
    "adaboost": ["ifelse(signal + rnorm({n}) > 1, 1, 0)"],
    "poisson": ["rpois({n}, exp(signal / 2))", "rpois({n}, exp(signal - 2))"],
    "multinomial": ["factor(floor(pmin(2, pmax(-1, signal + rnorm({n})))))"],
}


def random_options(rng, loss, columns):
    options = {
        "n.trees": rng.choice([5, 30, 60]),
        "interaction.depth": rng.choice([1, 2, 3, 4, 8]),
        "n.minobsinnode": rng.choice([0, 1, 3, 5, 10]),
        "shrinkage": rng.choice([0.01, 0.1, 0.3]),
        "bag.fraction": rng.choice([0.5, 0.5, 0.8, 1]),
    }
    if rng.random() < 0.25:
        options["train.fraction"] = 0.8
    if rng.random() < 0.25:
        options["weights"] = "w"
    if rng.random() < 0.25:
        options |= {"cv.folds": rng.choice([2, 3]), "n.cores": 1}
        if loss == "bernoulli" and rng.random() < 0.5:
            options["class.stratify.cv"] = 1
    if rng.random() < 0.15:
        directions = [0 if "factor" in r else rng.choice([-1, 0, 1]) for r, _ in columns]
        options["var.monotone"] = f"c(1, {', '.join(map(str, directions))})"
    return options


def scripts(rng):
    n, loss = rng.choice([90, 150, 400, 2600]), rng.choice(["gaussian", *RESPONSES])
    columns = rng.choices(COLUMNS, k=rng.randint(1, 5))
    response = rng.choice(RESPONSES[loss])
    options = random_options(rng, loss, columns)
    names = [f"x{at}" for at in range(len(columns) + 1)]
    has_offset = loss != "multinomial" and "cv.folds" not in options and rng.random() < 0.15
    formula = "y ~ " + " + ".join(names) + " + offset(w / 4)" * has_offset
    seed, count = rng.randrange(10**6), options["n.trees"]

    def script(side):
        dot = (lambda name: name, lambda name: name.replace(".", "_"))[side]
        part = (lambda name: f"fit${name}", lambda name: f"fit.{dot(name)}")[side]
        false = ("FALSE", "False")[side]
        arguments = ", ".join(f"{dot(name)} = {value}" for name, value in options.items())
        call = f'gbm({(formula, repr(formula))[side]}, "{loss}", d, {arguments})'
        lines = [
            ("suppressMessages(library(gbm))", "")[side],
            f"{dot('set.seed')}({seed})",
            "x0 = rnorm({n})",
            *(f"{name} = {column[side]}" for name, column in zip(names[1:], columns)),
            "w = sample(4, {n}, 1) / 2",
            "signal = x0 + sin(3 * x0) / 2",
            f"y = {response}",
            f"d = {dot('data.frame')}(y, w, {', '.join(names)})",
            f"fit = suppressWarnings({call})"
            if loss == "multinomial" and not side
            else f"fit = {call}",
            *map(part, ["initF", "train.error"]),
            part("valid.error") * ("train.fraction" in options),
            part("cv.error") * ("cv.folds" in options),
            f"{('round', 'round_')[side]}({part('oobag.improve')}, 9)"
            * (options["bag.fraction"] < 1),
            f"summary(fit, plotit = {false})",
            f"{dot('pretty.gbm.tree')}(fit, {count})",
            f'predict(fit, head(d, 12), c(2, {count}), "response")',
            f"grid = plot(fit, c(1, 2), {count}, 3, {dot('return.grid')} = 1)",
            ("c(as.matrix(grid$y)[, 1])", "c(ix(grid)[:, 3])")[side],
            "runif(1)",
        ]
        return "\n".join(lines).format(n=n)

    return script(0), script(1)


if __name__ == "__main__":
    compare_with_r(scripts, 200)
