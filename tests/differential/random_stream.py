"""Every kind of draw, compared bit for bit, and with the stream's place afterwards."""

from tests.reference.compare import compare_with_r


def draw(rng):
    n = rng.choice([1, 7, 90, 3000, 40000])
    items = rng.choice([2, 9, 150, 260, 2000])
    weights = rng.choice([f"runif({items})", f"rpois({items}, 2) + 1", f"rexp({items}) ** 4"])
    choices = [
        f"runif({n}, -2, c(1, -2, 40))",
        f"rnorm({n})",
        f"rnorm({n}, c(1, 5), c(2, 0, 0.1))",
        f"rexp({n}, {rng.choice([1, 0.3, 'c(2, 7)'])})",
        f"rbinom({n}, {rng.choice([1, 12, 70, 300, 5000, 1e6])}, {rng.choice([0.5, 0.02, 0.83])})",
        f"rbinom({n}, rpois({n}, 90), runif({n}))",
        f"rpois({n}, {rng.choice([0.2, 4, 9.9, 10, 17.5, 800, f'rexp({n}, 0.1)'])})",
        f"rgamma({n}, {rng.choice([0.05, 0.7, 1, 2.5, 6, 40])}, {rng.choice([1, 0.3])})",
        f"rchisq({n}, {rng.choice([1, 2, 5, 'c(0, 3, 60)'])})",
        f"rt({n}, {rng.choice([1, 3, 29.5, 'c(Inf, 2)'])})",
        f"sample({n + rng.choice([0, 5, 32768, 10**5, 3 * 10**7])}, {n})",
        f"sample({rng.choice([1, 6, 32769, 10**9])}, {n}, TRUE)",
        f"sample({items}, {n}, TRUE, {weights})",
        f"sample({items}, {rng.randint(1, items)}, FALSE, {weights})",
    ]
    return rng.choice(choices)


def scripts(rng):
    seed, code = rng.randint(-(10**9), 10**9), draw(rng)
    # The remainder of a scaled draw is exact, and rests on its last bits.
    bits = "((abs(x) {0} 1) * 2**45) {0} 1"
    return (
        f"set.seed({seed})\nx <- {code}\nc(sum(x), sum({bits.format('%%')}), x[1])\nrunif(1)",
        f"set_seed({seed})\nx = {code.replace('TRUE', 'True').replace('FALSE', 'False')}\n"
        f"c(sum_(x), sum_({bits.format('%')}), ix(x)[1])\nrunif(1)",
    )


if __name__ == "__main__":
    compare_with_r(scripts, 600)
