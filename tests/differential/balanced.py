"""Balanced designs, which often give exact ties: python -m tests.differential.balanced"""

from tests.differential.linear import vector
from tests.reference.compare import compare_with_r


def scripts(rng):
    first, second, repeats = rng.choice([2, 3, 4]), rng.choice([2, 3]), rng.choice([2, 4, 5, 10])
    cells = [(a, b) for a in range(first) for b in range(second) for _ in range(repeats)]
    y = vector(round(rng.gauss(20 + 2 * a - b, 4), rng.choice([0, 1])) for a, b in cells)
    a, b = (vector(column) for column in zip(*cells))
    frame, formula = f"y = {y}, a = factor({a}), b = factor({b})", f"y ~ a {rng.choice('+*')} b"
    calls = "summary(lm({0}, d))\nanova(lm({0}, d))\nsummary(aov({0}, d))\ndrop1(lm({0}, d))\n"
    calls += "TukeyHSD(aov({0}, d))\n"
    return (
        f"d <- data.frame({frame})\n" + calls.format(formula),
        f"d = data_frame({frame})\n" + calls.format(f'"{formula}"'),
    )


if __name__ == "__main__":
    compare_with_r(scripts, 200)
