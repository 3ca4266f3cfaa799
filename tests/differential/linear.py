"""Random formulas and frames through lm and glm: python -m tests.differential.linear"""

from tests.reference.compare import compare_with_r

NUMERIC = ["a", "b", "u", "log(u)", "I(a^2)", "poly(b, 2)", "scale(u)", "sqrt(u)", "I(a * b)"]
NUMERIC += ["ns(a, 2)", "bs(u, df = 4)", "poly(u, 2, raw = TRUE)", "pmax(a, 0)"]
FACTORS = ["f", "g", "o", "s", "l", "factor(k)", "cut(a, 3)", "I(b > 0)"]
FAMILIES = {
    "yb": ["binomial", 'binomial("probit")', 'binomial("cloglog")', 'binomial("cauchit")'],
    "cbind(yc, 12 - pmin(yc, 11))": ["binomial", "quasibinomial"],
    "yc": ["poisson", "quasipoisson", 'poisson("sqrt")'],
    "yp": ["gaussian", 'Gamma("log")', "Gamma", 'inverse.gaussian("log")', 'gaussian("log")'],
}
# Each follow-up in R and in Python.
ANY_FIT = [
    ("fit", "fit"),
    ("anova(fit)", "anova(fit)"),
    ('drop1(fit, test = "F")', 'drop1(fit, test="F")'),
    ('drop1(fit, test = "Chisq")', 'drop1(fit, test="Chisq")'),
    ('add1(fit, ~ . + z + h, test = "F")', 'add1(fit, "~ . + z + h", test="F")'),
    ("anova(fit, update(fit, . ~ . + z))", 'anova(fit, update(fit, ". ~ . + z"))'),
    ("confint(fit)", "confint(fit)"),
    ("c(AIC(fit), BIC(fit), deviance(fit))", "c(AIC(fit), BIC(fit), deviance(fit))"),
    ("predict(fit, se.fit = TRUE)$se.fit[1:4]", "ix(predict(fit, se_fit=True).se_fit)[1:4]"),
    ('head(predict(fit, type = "terms"), 2)', 'head(predict(fit, type="terms"), 2)'),
    ('head(residuals(fit, "pearson"))', 'head(residuals(fit, "pearson"))'),
    *[
        (f"head({name}(fit), 4)", f"head({name.replace('.', '_')}(fit), 4)")
        for name in ("hatvalues", "rstandard", "rstudent", "cooks.distance", "dffits")
    ],
    ("round(head(dfbetas(fit), 3), 7)", "round_(head(dfbetas(fit), 3), 7)"),
    ("step(fit, ~ . + z + h)$anova", 'step(fit, "~ . + z + h").anova'),
]


def vector(values):
    items = ("NA" if v is None else f'"{v}"' if isinstance(v, str) else str(v) for v in values)
    return f"c({', '.join(items)})"


def columns_of(rng, count):
    def draw(make, gaps=0.0):
        return vector(None if rng.random() < gaps else make(row) for row in range(count))

    gaps, unit = rng.choice([0, 0, 0.04]), 10 ** rng.choice([0, 0, 0, -3, 2, 5])
    a = [round(rng.gauss(0, 1), 4) for _ in range(count)]
    return {
        "a": vector(a),
        "b": draw(lambda _: round(rng.gauss(0.3, 1), 4) * unit),
        "u": draw(lambda _: round(rng.uniform(1, 50), 2)),
        "z": draw(lambda _: round(rng.gauss(100, 15), 1)),
        "k": draw(lambda _: rng.choice([2, 5, 10])),
        "w": draw(lambda _: rng.choice([1, 2, 3])),
        "f": f"factor({draw(lambda _: rng.choice('pqR'), gaps)})",
        "g": f"factor({draw(lambda _: rng.choice(['no', 'yes']))})",
        "h": f"factor({draw(lambda _: rng.choice('xyz'))})",
        "o": f"ordered({draw(lambda _: rng.choice([1, 2, 3]))})",
        "s": draw(lambda _: rng.choice(["East", "west"])),
        "l": f"{draw(lambda _: rng.choice([0, 1]))} > 0",
        "y": draw(lambda row: round(3 + 2 * a[row] + rng.gauss(0, 2), 3), gaps),
        "yb": draw(lambda row: int(a[row] + rng.gauss(0, 2) > 0)),
        "yc": draw(lambda row: max(0, round(5 + a[row] + rng.gauss(0, 2)))),
        "yp": draw(lambda row: round(2.718 ** (2 + a[row] / 9 + rng.gauss(0, 0.2)), 3), gaps),
    }


def right_side(rng, atoms, depth):
    if depth == 0 or rng.random() < 0.2:
        return rng.choice(atoms)
    operator = rng.choice(["+", "+", "+", "+", "*", "*", ":", "/", "%in%", "-", "^"])
    left, right = right_side(rng, atoms, depth - 1), right_side(rng, atoms, depth - 1)
    if operator == "^":
        return f"({' + '.join(rng.sample(atoms, 2))} + {rng.choice(atoms)})^2"
    wrap = "({})".format if rng.random() < 0.5 else str
    return f"{wrap(left)} {operator} {wrap(right)}"


def scripts(rng):
    is_glm = rng.random() < 0.4
    columns = columns_of(rng, rng.randint(150, 300) if is_glm else rng.choice([60, 120, 2000]))
    atoms = rng.sample(NUMERIC, 2) + rng.sample(FACTORS, 2)
    response = rng.choice(list(FAMILIES)) if is_glm else "y"
    ending = rng.choice(["", "", "", "", " - 1", " + offset(u/100)"])
    formula = f"{response} ~ {right_side(rng, atoms, 2)} + {atoms[0]}{ending}"
    options = rng.sample([("weights", "w"), ("subset", "z > 85")], rng.choice([0, 0, 1, 2]))
    family = f", family = {rng.choice(FAMILIES[response])}" if is_glm else ""
    r_options = "".join(f", {name} = {code}" for name, code in options)
    py_options = "".join(f', {name}="{code}"' for name, code in options)
    frame = ", ".join(f"{name} = {code}" for name, code in columns.items())
    function, (r_after, py_after) = "glm" if is_glm else "lm", rng.choice(ANY_FIT)
    return (
        f"library(splines)\nd <- data.frame({frame})\n"
        f"fit <- {function}({formula}, data = d{family}{r_options})\nsummary(fit)\n{r_after}\n",
        f"d = data_frame({frame})\n"
        f'fit = {function}("{formula}", data=d{family.replace(".", "_")}{py_options})\n'
        f"summary(fit)\n{py_after}\n",
    )


if __name__ == "__main__":
    compare_with_r(scripts, 500)
