"""Summaries, tables, orders and joins of random frames against R."""

import json

from tests.reference.compare import compare_with_r

WORDS = ["a", "B", "b", "No", "yes", "x10", "x2", "é", "a longer label", "Z z", "_", "10", "9"]
LINES = [
    ("summary(d)", "summary(d)"),
    ("summary(d$x)", "summary(d.x)"),
    ("str(d)", "str_(d)"),
    ("str(d$x)", "str_(d.x)"),
    ("str(d$s)", "str_(d.s)"),
    ("tail(d)", "tail(d)"),
    ("as.matrix(head(d, 3))", "as_matrix(head(d, 3))"),
    ('table(d$f, k = d$k, useNA = "ifany")', 'table(d.f, k=d.k, useNA="ifany")'),
    ("addmargins(table(d$s, d$x > 0))", "addmargins(table(d.s, d.x > 0))"),
    ("order(d$s, -d$k, d$x)", "order(d.s, -d.k, d.x)"),
    ("rank(d$k)", "rank(d.k)"),
    ("tapply(d$x, d$f, median, na.rm = TRUE)", "tapply(d.x, d.f, median, na_rm=True)"),
    ("aggregate(x ~ s + k, d, sum)", 'aggregate("x ~ s + k", d, sum_)'),
    ("unique(d[, 2:3])", "unique(ix(d)[:, 2:3])"),
    ("rbind(d[2:3, ], head(d, 2))", "rbind(ix(d)[2:3, :], head(d, 2))"),
    ('merge(d[, 1:2], d[1:4, 2:3], by = "k")', 'merge(ix(d)[:, 1:2], ix(d)[1:4, 2:3], by="k")'),
    ("merge(d[, 2:4], d[1:4, 1:3], all = TRUE)", "merge(ix(d)[:, 2:4], ix(d)[1:4, 1:3], all=True)"),
    ("merge(d[, 2:4], d[1:4, 1:3])", "merge(ix(d)[:, 2:4], ix(d)[1:4, 1:3])"),
    (
        'sprintf("%.17g", c(sum(v), mean(v), var(v), sd(v), scale(v)[2], quantile(v, 0.3)))',
        'sprintf("%.17g", c(sum_(v), mean(v), var(v), sd(v), ix(scale(v))[2], quantile(v, 0.3)))',
    ),
]


def with_gaps(rng, texts):
    share = rng.choice([0, 0, 0.15])
    return [text if at < 3 or rng.random() > share else "NA" for at, text in enumerate(texts)]


def scripts(rng):
    count, size, digits = rng.randint(4, 45), 10.0 ** rng.randint(-6, 9), rng.choice([2, 3, 5, 12])
    numbers = [float(f"{rng.gauss(rng.choice([0, 3]), 1) * size:.{digits}g}") for _ in range(count)]
    words = [rng.choices(rng.sample(WORDS, rng.randint(2, 10)), k=count) for _ in range(2)]
    x = with_gaps(rng, numbers)
    k = ", ".join(with_gaps(rng, [str(rng.randint(1, 12)) for _ in range(count)]))
    s, f = (
        ", ".join(with_gaps(rng, [json.dumps(w, ensure_ascii=False) for w in x])) for x in words
    )
    plain = ", ".join(map(str, x))
    exact = ", ".join(value if value == "NA" else value.hex() for value in x)
    r_lines = [
        f"d <- data.frame(x = c({exact}), k = as.integer(c({k})), s = c({s}), f = factor(c({f})))",
        "v <- d$x[!is.na(d$x)]",
    ]
    ported = [
        f"d = data_frame(x=c({plain}), k=as_integer(c({k})), s=c({s}), f=factor(c({f})))",
        "v = ix(d.x)[~is_na(d.x)]",
    ]
    return "\n".join([*r_lines, *(r for r, _ in LINES), ""]), "\n".join(
        [*ported, *(p for _, p in LINES)]
    )


if __name__ == "__main__":
    compare_with_r(scripts, 200)
