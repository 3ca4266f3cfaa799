"""prcomp, cmdscale and mahalanobis on random data, signs included.

A few scripts differ in the sign of a column of cmdscale, where R's own rests on the last bit.
"""

from tests.differential.clustering import ported, random_matrix
from tests.reference.compare import compare_with_r


def make_scripts(rng):
    rows, columns = rng.choice([45, 70, 200, 600, 12_000]), rng.choice([1, 2, 4, 9, 30])
    options = rng.sample(["scale.=TRUE", "center=FALSE", "rank.=2", "tol=0.4"], rng.randint(0, 2))
    code = random_matrix(rng, rows, columns, tied=rng.random() < 0.3)
    code += f"p = prcomp({', '.join(['x', *options])})\np\nsummary(p)\nhead(p$x, 2)\n"
    code += "predict(p, tail(x, 2, keepnums=FALSE))\nhead(mahalanobis(x, colMeans(x), cov(x)))\n"
    metric = rng.choice(["euclidean", "manhattan"])
    code += f'm = cmdscale(dist(head(x, 60), "{metric}"), {min(columns, 3)}, eig=TRUE)\n'
    code += "round(head(m$points), 6); m$GOF; round(head(m$eig), 4)"
    return code, ported(code)


if __name__ == "__main__":
    compare_with_r(make_scripts, 200)
