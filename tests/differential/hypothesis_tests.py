"""t_test, cor_test and chisq_test on small samples, with and without ties and gaps."""

from tests.reference.compare import compare_with_r
from tests.reference.porting import plain_port


def scripts(rng):
    size, digits = rng.choice([3, 5, 8, 12, 30, 60]), rng.choice([0, 1, 5, 5])
    side = f'alternative = "{rng.choice(["two.sided", "less", "greater"])}"'
    level = f"conf.level = {rng.choice([0.95, 0.9, 0.995])}"
    flag = rng.choice(["TRUE", "FALSE"])
    method = f'method = "{rng.choice(["pearson", "kendall", "spearman"])}"'
    call = rng.choice(
        [
            f"t.test(x, mu = 0.25, {side}, {level})",
            f"t.test(x, y, {side}, var.equal = {flag}, {level})",
            f"t.test(x, y, paired = TRUE, mu = -1, {side})",
            f't.test("x ~ g", var.equal = {flag}, {side})',
            f"cor.test(x, y, {method}, {side}, {level})",
            f"cor.test(x, y, {method}, {side}, exact = {flag})",
            f'cor.test("~ x + y", {method})',
            f"chisq.test(g, h, correct = {flag})",
            f"chisq.test(table(g, h))${rng.choice(['expected', 'residuals', 'stdres'])}",
            "chisq.test(table(g), p = c(1, 3), rescale.p = TRUE)",
            f"chisq.test(table(h))${rng.choice(['expected', 'residuals', 'p.value'])}",
        ]
    )
    code = f"""set.seed({rng.randrange(10**6)})
x = c(round(rnorm({size}), {digits}), {rng.choice(["NA", 0.123456])})
y = c(round(rnorm({size + 1}), {digits})) + {rng.choice([0, 1, -3])} * x
g = sample(c("a", "b"), {size + 1}, TRUE)
h = sample({rng.choice([2, 3])}, {size + 1}, TRUE)
{call}"""
    return code.replace('"x ~ g"', "x ~ g").replace('"~ x + y"', "~ x + y"), plain_port(code)


if __name__ == "__main__":
    compare_with_r(scripts, 600)
