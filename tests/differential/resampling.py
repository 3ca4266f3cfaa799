"""boot and its intervals, cv_glm, the splits, and caret's metrics."""

from tests.reference.compare import compare_with_r
from tests.reference.porting import plain_port

FORMULAS = [
    "mpg ~ wt + hp", "mpg ~ poly(hp, 2) + factor(cyl)", "mpg ~ poly(hp, 2):wt", "mpg ~ .",
    "mpg ~ factor(carb)", "mpg ~ ns(hp, df = 3)",
    "mpg ~ scale(wt) - 1", "log(mpg) ~ wt + offset(log(drat))",
]  # fmt: skip
FAMILIES = ["gaussian", "gaussian", 'Gamma("log")', "gaussian, weights = `gear`"]


def bootstrap(rng):
    size = rng.choice([8, 25, 60])
    r_body, py_body, options = rng.choice(
        [
            ("mean(d[i])", "mean(ix(d)[i])", ""),
            ("median(d[i])", "median(ix(d)[i])", ""),
            ("sd(d[i])", "sd(ix(d)[i])", f", strata = rep(c(2, 1), length.out = {size})"),
            ("c(m = mean(d[i]), v = var(d[i]))", "c(m=mean(ix(d)[i]), v=var(ix(d)[i]))", ""),
            ("sum(d * d * i)", "sum_(d * d * i)", ', stype = "w"'),
            ("mean(d * i)", "mean(d * i)", ', stype = "f"'),
        ]
    )
    kinds = ", ".join(
        rng.sample(['"norm"', '"basic"', '"stud"', '"perc"', '"bca"'], rng.randint(1, 5))
    )
    levels = rng.choice([0.95, 0.975, "c(0.8, 0.99)"])
    code = f"""x = (rexp({size}) - {rng.choice([0, 1, 3])}) * {10 ** rng.randint(-3, 5)}
b = boot(x, f, R = {rng.choice([20, 199, 500])}{options})
b
boot.ci(b, conf = {levels}, type = c({kinds}))"""
    return f"f = function(d, i) {r_body}\n{code}", f"f = lambda d, i: {py_body}\n{plain_port(code)}"


def validation(rng):
    formula, family = rng.choice(FORMULAS), rng.choice(FAMILIES)
    if rng.random() < 0.2:
        formula, family = rng.choice([("vs ~ mpg", "binomial"), ("carb ~ hp + wt", "poisson")])
    folds = rng.choice(["", "", ", K = 2", ", K = 5", ", K = 10"])
    code = f"fit = glm(`{formula}`, family = {family}, data = mtcars)\n"
    code += f"cv.glm(mtcars, fit{folds})$delta"
    return code.replace("`", ""), 'mtcars = data("mtcars")\n' + plain_port(code).replace("`", '"')


def split(rng):
    size, share = rng.choice([12, 45, 130]), rng.choice([0.5, 0.7, 0.85])
    column = rng.choice(
        [
            f"rnorm({size})",
            f"rpois({size}, {rng.choice([0.6, 3])})",
            f'factor(sample(c("b", "a", "C", "d"), {size}, TRUE, c(9, 5, 3, 1)))',
        ]
    )
    call = rng.choice(
        [
            f'training(initial_split(d, {share}, strata = "y"))$id',
            f"testing(initial_split(d, {share}))$id",
            f"createDataPartition(y, p = {share}, list = {rng.choice(['TRUE', 'FALSE'])})",
            f"createFolds(y, k = {rng.choice([3, 10])}, list = {rng.choice(['TRUE', 'FALSE'])})",
        ]
    )
    code = f"y = {column}\nd = data.frame(y = y, id = seq(1, {size}))\n{call}"
    return code, plain_port(code)


def scoring(rng):
    size = rng.choice([4, 15, 400])
    classes = rng.choice(['c("No", "Yes")', 'c("cat", "dog", "Fox")', "c(1, 2, 3, 4, 5, 6, 7)"])
    mode = rng.choice(["sens_spec", "prec_recall", "everything"])
    code = f"""truth = sample({classes}, {size}, TRUE)
guess = sample({classes}, {size}, TRUE)
pred = ifelse(runif({size}) < {rng.choice([0, 0.5, 1])}, truth, guess)
confusionMatrix(factor(pred, {classes}), factor(truth, {classes}), mode = "{mode}")
x = rnorm({size})
y = x + rnorm({size})
c(postResample(x, y), RMSE(x, y), MAE(x, y), R2(x, y), R2(x, y, formula = "traditional"))"""
    return code, plain_port(code)


def scripts(rng):
    r_code, port = rng.choice([bootstrap, bootstrap, validation, split, scoring])(rng)
    seed = rng.randrange(10**6)
    packages = "library(boot); library(splines); library(caret); library(rsample)"
    return (
        f"{packages}\nset.seed({seed})\n{r_code}\nrunif(1)",
        f"set_seed({seed})\n{port}\nrunif(1)",
    )


if __name__ == "__main__":
    compare_with_r(scripts, 500)
