"""ksmooth, lowess, density, loess and smooth_spline on random data, with random arguments."""

import json
import math
import re

from tests.reference.compare import compare_with_r


def column(rng, rows):
    """Skewed or not, and heavily tied or not."""
    scale, decimals = rng.choice([1, 10, 200]), rng.choice([1, 3, 6])
    draw = rng.choice([rng.random, lambda: rng.gauss(0, 1), lambda: rng.expovariate(1)])
    return [round(round(3 * draw(), decimals) * scale, 6) for _ in range(rows)]


def vector(values):
    return f"c({', '.join(map(repr, values))})"


def some(rng, **choices):
    """Each argument is passed half the time."""
    picked = {name: rng.choice(values) for name, values in choices.items() if rng.random() < 0.5}
    return "".join(f", {name}={json.dumps(value)}" for name, value in picked.items())


def translated(code):
    """R and Python from one text, in which a formula stands between angle brackets."""
    r_code = re.sub("[<>]", "", code).replace("true", "TRUE").replace("false", "FALSE")
    port = re.sub("[<>]", '"', code).replace("true", "True").replace("false", "False")
    port = re.sub(r"(?<=[a-z])\.(?=[a-z])", "_", port).replace("$", ".").replace("sum(", "sum_(")
    return r_code, port


def ksmooth_lines(rng, x):
    width = round((max(x) - min(x)) * rng.uniform(0.02, 0.5), 4)
    return [f"ksmooth(a, y, bandwidth={width}, n.points=23{some(rng, kernel=['box', 'normal'])})"]


def lowess_lines(rng, x):
    return [f"lowess(a, y{some(rng, f=[0.3, 0.5, 1.5], iter=[0, 1, 5], delta=[0, 0.7])})"]


def density_lines(rng, x):
    kernels = ["epanechnikov", "rectangular", "triangular", "biweight", "cosine", "optcosine"]
    rules = ["nrd", "SJ", "SJ-dpi", "ucv", "bcv", 0.8]
    options = some(rng, bw=rules, adjust=[0.6, 2], kernel=kernels, n=[30, 1000], cut=[0, 2])
    return [f"f = density(a{options})", "f", "f$bw", "sum(f$y * f$x)"]


def loess_lines(rng, x):
    names = list("abde"[: rng.choice([1, 1, 1, 2, 2, 3, 4] if len(x) > 60 else [1, 1, 2])])
    options = some(
        rng,
        span=[0.5, 0.6, 1, 2.5],
        degree=[0, 1, 2],
        family=["gaussian", "symmetric"],
        surface=["interpolate", "direct"],
        statistics=["approximate", "approximate", "exact"],
        normalize=[True, True, False],
        cell=[0.1, 0.2, 0.4],
        **{"trace.hat": ["exact", "exact", "approximate"]},
    )
    if len(names) > 1 and "degree" not in options:
        options += some(rng, parametric=names, **{"drop.square": names})
    options += ", weights=w" * (rng.random() < 0.3)
    # In this one case R's prediction with errors is not its prediction without them.
    se = "false" if all(word in options for word in ("direct", "symmetric", "weights")) else "true"
    new = ", ".join(f"{name}=head({name}) * 0.9" for name in names)
    fit = f"f = loess(<y ~ {' + '.join(names)}>{options})"
    if "degree=0" in options:
        # R warns of its own workings, at length, when asked for the statistics of local constants.
        fit = re.sub(r', statistics="\w+"', "", fit)[:-1] + ', statistics="none")'
        return [fit, "head(fitted(f))"]
    return [fit, "summary(f)", "head(fitted(f))", f"predict(f, data.frame({new}), se={se})"]


def spline_lines(rng, x):
    smoothness = rng.choice(["", ", df=4", ", df=7.5", ", spar=0.6", ", cv=true"])
    fit = f"f = smooth.spline(a, y{smoothness}{', w=w' * (rng.random() < 0.3)})"
    return [fit, "f", f"predict(f, head(a) * 1.3{some(rng, deriv=[0, 1, 2])})"]


def make_scripts(rng):
    rows = rng.choice([25, 40, 90, 200, 600])
    data = {name: column(rng, rows) for name in "abde"}
    top = max(data["a"])
    noise = [rng.gauss(0, 0.4) * rng.choice([1] * 9 + [6]) for _ in range(rows)]
    data["y"] = [round(math.sin(5 * a / top) + e, 4) for a, e in zip(data["a"], noise)]
    data["w"] = [rng.choice([0.5, 1, 3]) for _ in range(rows)]
    makers = [ksmooth_lines, lowess_lines, density_lines, loess_lines, loess_lines, spline_lines]
    calls = "\n".join(rng.choice(makers)(rng, data["a"]))
    head = "".join(f"{n} = {vector(v)}\n" for n, v in data.items() if re.search(rf"\b{n}\b", calls))
    return translated(head + calls)


if __name__ == "__main__":
    compare_with_r(make_scripts, 600)
