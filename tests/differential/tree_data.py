"""Random data sets for tree models, as R code and its port: ties, factors and rare classes."""

import re


def both(port):
    """The R side of a ported line, for the few forms that these scripts use."""
    code = re.sub(r'\("([^"]*~[^"]*)"', r"(\1", port).replace("round_(", "round(")
    code = re.sub(r'\bd\["(\w+)"\]', r"d$\1", re.sub(r"\bix\(([\w.]+)\)", r"\1", code))
    code = re.sub(r"\b(fit|cv|small|d)\.(?=[a-z])", r"\1$", code)
    code = re.sub(r"(?<=[a-z])_(?=[a-z])", ".", code).replace("show(", "print(")
    for python, r in {"True": "TRUE", "False": "FALSE", "None": "NULL", ", :]": ", ]"}.items():
        code = code.replace(python, r)
    return code.replace("[:, ", "[, ")


def scripts(package, lines):
    r_code = "\n".join([f"suppressMessages(library({package}))", *map(both, lines)])
    return r_code, "\n".join(lines)


def predictor(rng, rows, most_levels, earlier):
    kind = rng.choice(
        ["normal", "normal", "rounded", "few", "factor", "factor", "ordered", "mirror"]
    )
    if kind in ("factor", "ordered"):
        count = rng.choice([2, 3, 4, 6, most_levels])
        codes = f"sample({count}, {rows}, replace=True, prob=runif({count}))"
        return f"factor({codes}, levels=seq(1, {count}), ordered={kind == 'ordered'})"
    if kind == "mirror" and earlier:
        return f"-as_numeric(d.{rng.choice(earlier)})"
    if kind == "few":
        return f"sample({rng.choice([2, 3, 8])}, {rows}, replace=True)"
    return f"round_(rnorm({rows}), {1 if kind == 'rounded' else 8})"


def data_set(rng, most_levels):
    """The lines that make `d`, its rows, its predictors, and the classes of `y` (0 for numbers)."""
    rows = rng.choice([25, 40, 70, 150, 300, 700])
    lines = [f"set_seed({rng.randrange(10**6)})", f"d = data_frame(y=rnorm({rows}))"]
    names = ["a"]
    lines.append(f'd["a"] = round_(runif({rows}), {rng.choice([1, 2, 6])})')
    for name in "bcefghij"[: rng.randint(1, 8)]:
        lines.append(f'd["{name}"] = {predictor(rng, rows, most_levels, names)}')
        names.append(name)
    signal = " + ".join(f"sin(2 * as_numeric(d.{name}))" for name in names[:3])
    lines.append(f'd["y"] = {rng.choice([0.2, 1])} * d.y + {signal}')
    classes = rng.choice([0, 0, 0, 2, 2, 3, 5])
    if classes:
        power = rng.choice([1, 1, 4])
        shares = sorted(
            {
                max(at / classes * (at / classes) ** (power - 1), at * 2 / rows)
                for at in range(1, classes)
            }
        )
        steps = " + ".join(f"(rank(d.y) > {int(share * rows)}) * 1" for share in shares)
        lines.append(f'd["y"] = factor({steps})')
    else:
        scale = rng.choice(["", "", " * 1e-09", " * 1e+06", " + 1000"])
        shape = rng.choice(["d.y", "round_(d.y, 1)", "round_(d.y)", "(d.y > median(d.y)) * 1"])
        lines.append(f'd["y"] = {shape}{scale}')
    return lines, rows, names, classes
