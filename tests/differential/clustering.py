"""dist, daisy, hclust, silhouette and kmeans on random data, half of it full of ties.

Heights and sums of squares are printed to 17 digits, so they must agree to the last bit.
"""

from tests.reference.compare import compare_with_r

LINKAGES = ["ward.D", "ward.D2", "single", "complete", "average", "mcquitty", "median", "centroid"]
METRICS = ["euclidean", "maximum", "manhattan", "canberra", "binary", "minkowski"]
R_SETUP = 'library(cluster)\nbits <- function(v) cat(sprintf("%.17g", v), "\\n")\n'
PY_SETUP = 'def bits(v): print(*(f"{each:.17g}" for each in np.ravel(v, "F")))\n'


def ported(code):
    """The scripts here are written so that these replacements port them."""
    for r_word, python_word in [
        ("set.seed", "set_seed"),
        ("iter.max", "iter_max"),
        ("scale.=", "scale_="),
        ("rank.=", "rank_="),
        ("as.matrix", "as_matrix"),
        ("data.frame", "data_frame"),
        ("round(", "round_("),
        ("list(", "dict("),
        ("TRUE", "True"),
        ("FALSE", "False"),
        ("$", "."),
    ]:
        code = code.replace(r_word, python_word)
    return code


def random_matrix(rng, rows, columns, tied):
    """R code for `x`, with some clusters in it."""
    shifts = f"rnorm({columns * 3}, 0, {rng.choice([0, 1, 4])})"
    centres = f"rep(rep({shifts}, each={rows // 3 + 1}), length={rows * columns})"
    values = f"rnorm({rows * columns}, {centres})"
    if tied:
        values = f"round({values}, {rng.choice([0, 0, 1])})"
    return f"set.seed({rng.randrange(10**6)})\nx = matrix({values}, {rows})\n"


def tree_lines(rng, rows):
    lines = [f'd = dist(x, "{rng.choice(METRICS[:3] + METRICS[:1] * 2)}")']
    for linkage in LINKAGES:
        lines += [f'h = hclust(d, "{linkage}")', "bits(h$merge); bits(h$height); bits(h$order)"]
        lines += [f"bits(cutree(h, {rng.randint(1, rows)}))"]
    lines += ['h = hclust(d, "average")', "bits(cutree(h, h=c(1, 2.5)))", "sum(cophenetic(h))"]
    return [*lines, f"summary(silhouette(cutree(h, {rng.randint(2, min(rows - 1, 6))}), d))"]


def kmeans_lines(rng, rows):
    lines = []
    for algorithm in ["Hartigan-Wong"] * 3 + ["Lloyd", "MacQueen"]:
        settings = f"{rng.randint(1, min(rows // 3, 12))}, iter.max={rng.choice([2, 10, 50])}"
        lines += [
            f'k = kmeans(x, {settings}, nstart={rng.choice([1, 1, 5])}, algorithm="{algorithm}")'
        ]
        lines += [
            "bits(k$cluster); bits(k$withinss); bits(k$totss); k$iter; print(k$ifault); k$centers"
        ]
    return [*lines, "k", "runif(1)"]


def distance_lines(rng):
    gaps = "ifelse(runif(24) < 0.2, NA, round(rnorm(24), 0))"
    lines = [f"y = matrix({gaps} * {10.0 ** rng.randint(-3, 3)}, 6)"]
    lines += [f'dist(y, "{metric}", p={rng.choice([0.5, 3])})' for metric in METRICS]
    lines += [f'daisy(y, "{rng.choice(METRICS[:3:2])}", stand={rng.choice(["TRUE", "FALSE"])})']
    columns = (
        "a=rnorm(12), b=ifelse(runif(12) < 0.2, NA, rbinom(12, 1, 0.4)), e=rexp(12), "
        "f=factor(sample(4, 12, TRUE)), o=ordered(sample(5, 12, TRUE)), l=runif(12) < 0.5"
    )
    kinds = rng.choice(['asymm="b"', "symm=2, logratio=3", 'ordratio="e"', "symm=c(2, 6)"])
    weights = rng.choice(["", ", weights=runif(6)"])
    return [
        *lines,
        f"g = daisy(data.frame({columns}), type=list({kinds}){weights})",
        "g; summary(g)",
    ]


def make_scripts(rng):
    rows, columns = rng.choice([7, 20, 60, 150, 400]), rng.choice([1, 2, 3, 5, 11])
    lines = [*tree_lines(rng, rows), *distance_lines(rng), *kmeans_lines(rng, rows)]
    code = random_matrix(rng, rows, columns, tied=rng.random() < 0.5) + "\n".join(lines)
    return R_SETUP + code, PY_SETUP + ported(code).replace("sum(", "sum_(").replace(
        "print(", "show("
    )


if __name__ == "__main__":
    compare_with_r(make_scripts, 200)
