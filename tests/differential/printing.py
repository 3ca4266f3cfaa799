"""Number printing against R. Each script prints 500 vectors or matrices, and a run 100,000."""

from tests.reference.compare import compare_with_r

VALUES_PER_SCRIPT = 500
NAMES = ["a", "%s", "two words", "a much longer name than most", "é", "日本", "x\\ty"]


def number(rng, centre, spread):
    """Few digits or many, often at a tie or just under a power of ten."""
    if rng.random() < 0.05:
        return rng.choice([0.0, float("nan"), float("inf"), -float("inf")])
    count = rng.randint(1, 17)
    digits = str(rng.randrange(10 ** (count - 1), 10**count))
    digits = rng.choice([digits, digits, digits[:-1] + "5", "9" * count + digits[:2]])
    exponent = centre + rng.randint(-spread, spread)
    return float(f"{rng.choice('++-')}0.{digits}e{exponent}")


def spellings(value):
    """R reads hexadecimal exactly, and decimals only nearly so."""
    special = {"nan": "NA_real_", "inf": "Inf", "-inf": "-Inf"}.get(repr(value))
    return (special, special.removesuffix("_real_")) if special else (value.hex(), repr(value))


def vector(rng, size):
    """The same numbers in R and in Python."""
    centre = rng.choice([rng.randint(-4, 8), rng.randint(-20, 20), rng.randint(-250, 250)])
    spread = rng.choice([0, 1, 3, 8])
    in_r, in_python = zip(*(spellings(number(rng, centre, spread)) for _ in range(size)))
    return f"c({', '.join(in_r)})", f"[{', '.join(in_python)}]"


def matrix(rng):
    shape = rng.randint(1, 4), rng.randint(1, 8)
    in_r, in_python = (f"matrix({each}, {shape[0]})" for each in vector(rng, shape[0] * shape[1]))
    for setter, count in zip(("rownames", "colnames"), shape):
        if rng.random() < 0.6:
            names = ", ".join(f'"{rng.choice(NAMES)}"' for _ in range(count))
            in_r = f"`{setter}<-`({in_r}, c({names}))"
            in_python = f"set_{setter}({in_python}, [{names}])"
    return in_r, in_python


def scripts(rng):
    r_lines, ported = [], []
    for _ in range(VALUES_PER_SCRIPT):
        in_r, in_python = matrix(rng) if rng.random() < 0.2 else vector(rng, rng.randint(1, 6))
        digits = rng.choice([7, 7, rng.randint(1, 15)])
        r_lines.append(f"print({in_r}, digits = {digits})")
        ported.append(f"show({in_python}, digits={digits})")
    return "\n".join(r_lines) + "\n", "\n".join(ported)


if __name__ == "__main__":
    compare_with_r(scripts, 200)
