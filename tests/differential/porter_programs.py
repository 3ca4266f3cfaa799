"""Random programs that share, change and grow values, in R and through the porter."""

from rlike import port
from tests.reference.compare import compare_with_r

START = """a <- rep(0, 4); b <- c(1.5, 2, 3, 4); v <- numeric(4); k <- 2
d <- cars[1:4, ]; e <- cars[11:14, ]; l <- list(p = 1, q = c(1, 2, 3, 4))
same <- function(x) x
bump <- function(x, by = 1) { x[2] <- x[2] + by; x }
mark <- function(f) { f$dist[1] <- -1; f }
"""
END = "\na; b; v; k; d; e; l\n"
VECTORS = [
    "{V}", "{V}", "({V})", "rep({N}, 4)", "same({V})", "bump({V})", "bump(by = {N}, {V})", "l$q",
    "{D}$dist", "{D}[, 1]", '{D}[["speed"]]', "{X} + {X}", "{X} * {N}", "-{X}", "rev({X})",
    "as.numeric({V})", "as.vector({V})", "unname({V})", "ifelse({X} > {N}, {X}, {N})",
    "(if ({N} > 2) {V} else {V})", "sapply({X}, function(z) z - k)", "with({D}, dist - k)",
    "(({D}$dist > 9) + ({D}$speed > 5))", "as.numeric(!({X} > {N}))", "({X} |> cumsum())",
]  # fmt: skip
NUMBERS = ["1", "2.5", "k", "{V}[{I}]", "mean({X})", "l$p", "{D}$dist[{I}]", "-k^2", "k %% 3"]
STATEMENTS = [
    "{V} <- {X}", "{V} <- {X}", "{V}[{I}] <- {N}", "{V}[{I}] <- {N}", "{V}[-{I}] <- {N}",
    "{V}[{X} > {N}] <- {N}", "{V} <- {V} <- {X}", "k <- {I} + 0.5", "{D} <- {D}",
    "{D} <- same({D})", "{D} <- mark({D})", "{D} <- {D}[4:1, ]", "{D}$dist <- {X}",
    "{D}$dist[{I}] <- {N}", "{D}[{I}, 2] <- {N}", "{D} <- {D} - {D}", "l$q <- {X}",
    "l$q[{I}] <- {N}", 'l[["p"]] <- unname({N})', "l <- list(p = 2, q = {V})", "print({X})",
    "for (i in 1:2) {{ {S}; {S} }}", "if ({N} > 2) {{ {S} }} else {{ {S} }}",
    "g <- function() {{ {S}; {S}; {X} }}; print(g())",
    "h <- function() {V}[{I}] <<- {N}; h()",
]  # fmt: skip
CHOICES = {"V": "abv", "D": "de", "I": "1234", "X": VECTORS, "N": NUMBERS, "S": STATEMENTS}


class Filler(dict):
    def __init__(self, rng, depth):
        self.rng, self.depth = rng, depth

    def __missing__(self, slot):
        choices = CHOICES[slot][:3] if self.depth > 2 else CHOICES[slot]
        if slot == "S" and self.depth:
            choices = choices[:-2]
        return self.rng.choice(choices).format_map(Filler(self.rng, self.depth + 1))


def make_scripts(rng):
    code = START + "\n".join(Filler(rng, 0)["S"] for _ in range(10)) + END
    return code, port(code)


if __name__ == "__main__":
    compare_with_r(make_scripts, 500)
