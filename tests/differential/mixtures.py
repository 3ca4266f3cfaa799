"""Mclust on random data: the whole table of BIC values, and the chosen model's summary.

Fits in which a component has no more rows than columns can differ: there R's own result rests on
rounding error.
"""

from tests.differential.clustering import ported, random_matrix
from tests.reference.compare import compare_with_r


def make_scripts(rng):
    rows, columns = rng.choice([25, 60, 150, 150, 300, 2100]), rng.choice([1, 2, 2, 3, 5])
    code = random_matrix(rng, rows, columns, tied=False)
    if rng.random() < 0.3:
        code += "x = round(x, 1)\n"
    # R itself can run for minutes on many components of a large set.
    counts = ", ".join(map(str, [rng.randint(1, 4)] if rows > 2000 else rng.sample(range(1, 8), 3)))
    code += f"fit = Mclust(x, G=c({counts}))\nfit$BIC\nsummary(fit, parameters=TRUE)\n"
    code += "round(predict(fit, head(x, 3))$z, 5)\nrunif(1)"
    return "suppressMessages(library(mclust))\n" + code, ported(code)


if __name__ == "__main__":
    compare_with_r(make_scripts, 100)
