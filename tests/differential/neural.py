"""nnet, multinom and neuralnet on random data, under their various options."""

import re

from tests.reference.compare import compare_with_r

RESPONSES = {
    "number": "x1 * x2 + rnorm({n})",
    "share": "pmin(1, pmax(0, 0.5 + (x1 + rnorm({n})) / 5))",
    "flag": "ifelse(x1 + x2 * x3 + rnorm({n}) > 0, 1, 0)",
    "two": "factor(ifelse(x1 + rnorm({n}) > 0, 1, 0))",
    "many": "factor(floor(pmin(2, pmax(-1, x1 + x2 + rnorm({n})))))",
}


def nnet_script(rng):
    kind = rng.choice(list(RESPONSES))
    options = {"size": rng.choice([1, 2, 5]), "decay": rng.choice([0, 0, 0.001, 0.1])}
    options |= {"maxit": rng.choice([20, 100, 300]), "skip": int(rng.random() < 0.25)}
    options |= {"linout": 1} if kind == "number" else {}
    options |= {"entropy": 1} if kind in ("share", "flag") and rng.random() < 0.6 else {}
    options |= {"weights": "w"} if rng.random() < 0.3 else {}
    shown = ["summary(fit)", "fit$wts", "predict(fit, head(d))"]
    shown += ['table(predict(fit, d, type = "class"))'] * (kind in ("two", "many"))
    return "nnet", kind, "x1 + x2 + x3 + g", options, shown


def multinom_script(rng):
    options = {"decay": rng.choice([0, 0, 0.1])} | ({"weights": "w"} if rng.random() < 0.3 else {})
    shown = ["summary(fit)", 'predict(fit, head(d), "probs")', "table(predict(fit))"]
    terms = rng.choice(["x1 + x2", "x1 * x2 + g", "x1 + I(100 * x3)"])
    return "multinom", rng.choice(["flag", "two", "many", "many"]), terms, options, shown


def neuralnet_script(rng):
    kind = rng.choice(list(RESPONSES))
    options = {"hidden": rng.choice([0, 1, 3, "c(3, 2)"]), "threshold": rng.choice([0.2, 0.5])}
    options |= {"algorithm": rng.choice(['"rprop+"', '"rprop+"', '"rprop-"']), "stepmax": 20000}
    if kind != "number" and rng.random() < 0.7:
        options["linear.output"] = "(1 < 0)"
        options |= {"err.fct": '"ce"'} if kind != "share" and rng.random() < 0.5 else {}
    elif rng.random() < 0.4:
        options["act.fct"] = '"tanh"'
    return (
        "neuralnet",
        kind,
        "x1 + x2 + x3",
        options,
        ["fit$result.matrix", "predict(fit, head(d))"],
    )


def scripts(rng):
    function, kind, terms, options, shown = rng.choice(
        [nnet_script, multinom_script, neuralnet_script]
    )(rng)
    n, seed = rng.choice([40, 120, 300]), rng.randrange(10**6)
    arguments = ", ".join(f"{name} = {value}" for name, value in options.items())
    lines = [
        f"set.seed({seed})",
        *(f"x{at} = rnorm({n})" for at in (1, 2, 3)),
        f"g = factor(sample(3, {n}, 1))",
        f"w = sample(4, {n}, 1) / 2",
        f"y = {RESPONSES[kind].format(n=n)}",
        "d = data.frame(y, x1, x2, x3, g, w)",
        f"fit = {function}(`y ~ {terms}`, d, {arguments})",
        *shown,
        "runif(1)",
    ]
    code = "\n".join(lines)
    port = re.sub(r"(?<=[a-z])\.(?=[a-z])", "_", code).replace("$", ".").replace("`", '"')
    return "library(nnet); suppressWarnings(library(neuralnet))\n" + code.replace("`", ""), port


if __name__ == "__main__":
    compare_with_r(scripts, 240)
