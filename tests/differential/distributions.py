"""The d, p and q functions at ordinary points, in far tails and on their boundaries."""

from tests.reference.compare import compare_with_r


def degrees(rng):
    return rng.choice([1, 2, 3, 7.5, 30, 0.6, 500, 20000, 1e6])


PARAMETERS = {
    "norm": lambda rng: [rng.randint(-3, 3), rng.choice([1, 0.2, 15, 0])],
    "t": lambda rng: [rng.choice([degrees(rng)] * 5 + ["Inf"])],
    "f": lambda rng: [degrees(rng), rng.choice([degrees(rng)] * 5 + ["Inf"])],
    "chisq": lambda rng: [degrees(rng)],
    "binom": lambda rng: [rng.choice([0, 1, 2, 10, 75, 10**6]), rng.choice([0, 0.01, 0.5, 0.8, 1])],
    "pois": lambda rng: [rng.choice([0, 0.01, 1, 12.5, 300, 1e7])],
    "logis": lambda rng: [rng.randint(-3, 3), rng.choice([1, 0.2, 15])],
    "unif": lambda rng: [rng.randint(-3, 0), rng.choice([1, 2.5, 40])],
    "exp": lambda rng: [rng.choice([1, 0.01, 7])],
}


def point(rng, kind, name):
    if kind == "q":
        return rng.choice([0, 1, 0.5, 0.25, 0.975, 1e-12, *[round(rng.random(), 4)] * 5])
    value = rng.choice([0, 1, 2, 60, -1, "Inf", "-Inf", *[round(rng.gauss(2, 3), 3)] * 7])
    return (
        int(value) if kind == "d" and name in ("binom", "pois") and type(value) is float else value
    )


def scripts(rng):
    name, kind = rng.choice(list(PARAMETERS)), rng.choice("dpq")
    logged = rng.random() < 0.3
    flags = {"log": logged} if kind == "d" else {"lower.tail": rng.random() < 0.6, "log.p": logged}
    parameters = ", ".join(map(str, PARAMETERS[name](rng)))
    points = [point(rng, kind, name) for _ in range(4)]
    points = [f"log({each})" if kind == "q" and logged else each for each in points]
    r_flags = ", ".join(f"{flag} = {str(on).upper()}" for flag, on in flags.items())
    py_flags = ", ".join(f"{flag.replace('.', '_')}={on}" for flag, on in flags.items())
    return tuple(
        "\n".join(f"{kind}{name}({each}, {parameters}, {words})" for each in points)
        for words in (r_flags, py_flags)
    )


if __name__ == "__main__":
    compare_with_r(scripts, 2000)
