"""The numbers behind the base plots on random data: breaks, boxes, bars, limits, ticks, colours."""

from tests.differential.smooth import column, some, translated, vector
from tests.reference.compare import compare_with_r

PALETTES = ["rainbow", "heat.colors", "terrain.colors", "topo.colors", "cm.colors", "gray.colors"]


def make_scripts(rng):
    rows, scale, shift = (
        rng.choice([1, 6, 30, 200]),
        10 ** rng.randint(-4, 3),
        rng.choice([0, 0, 50]),
    )
    a = [float(f"{(value + shift) * scale:.6g}") for value in column(rng, rows)]
    g = [rng.randint(1, 3) for _ in range(rows)]
    rules = ["Scott", "FD", 3, 12, 40] if rows > 1 else [3]
    bars = rng.choice(
        ["", ", beside=true", ", beside=true, space=c(0.1, 2)", ", space=0.5, width=2"]
    )
    calls = [
        f"hist(a, plot=false{some(rng, breaks=rules, right=[False])})",
        f"pretty(a{some(rng, n=[2, 10, 17])})",
        f"b = boxplot(<a ~ g>{some(rng, range=[0, 0.5], horizontal=[True])}); b",
        f"m = barplot(matrix(abs(rep(a, length.out=6)), 2){bars}); m",
        "q = qqnorm(a); q",
        f"{rng.choice(PALETTES)}({rng.randint(1, 30)})",
        f'plot(g, a{some(rng, yaxs=["i"])}); par("usr")',
    ]
    r_code, port = translated(f"pdf(NULL)\na = {vector(a)}\ng = {vector(g)}\n" + "\n".join(calls))
    ticks = "\nmake_vector(current_axes().get_yticks())"
    setup = "from rlike.values.wrapping import make_vector\n"
    return r_code + "\naxTicks(2)", setup + port.replace("NULL", "None") + ticks


if __name__ == "__main__":
    compare_with_r(make_scripts, 200)
