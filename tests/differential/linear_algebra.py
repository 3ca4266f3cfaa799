"""Decompositions and solvers on small matrices: whole or not, named or not, of any rank."""

from tests.reference.compare import compare_with_r

ANY_SHAPE = [
    "qr(A)$pivot", "qr(A)$rank", "qr.R(qr(A))", "qr.Q(qr(A))", "qr.Q(qr(A), TRUE)",
    "qr.coef(qr(A), y)", "qr.coef(qr(A), Y)", "qr.resid(qr(A), y)", "qr.fitted(qr(A), Y)",
    "qr.qty(qr(A), y)", "qr.qy(qr(A), Y)", "qr.solve(A, y)", "svd(A)", "svd(A, 0, 1)",
    "crossprod(A)", "tcrossprod(A)", "crossprod(A, y)", "crossprod(y, A)", "crossprod(A, Y)",
    "eigen(crossprod(A))", "chol(crossprod(A))", "mvrnorm(3, crossprod(A, y), crossprod(A))",
    "jitter(A)", "jitter(y, 2, 0)",
]  # fmt: skip
SQUARE = [
    "solve(A)", "solve(A, y)", "solve(A, Y)", "solve(qr(A), y)", "qr.solve(A)", "det(A)",
    "backsolve(A, y)", "forwardsolve(A, Y)", "backsolve(A, Y, transpose = TRUE)", "chol2inv(A)",
    "eigen(abs(A) + 1 + 9 * diag(seq(1, nrow(A))))",
]  # fmt: skip


def scripts(rng):
    height = rng.randint(2, 6)
    width = rng.choice([height, rng.randint(1, 6)])
    draw = rng.choice([lambda: rng.randint(-4, 4), lambda: round(rng.gauss(0, 3), 2)])

    def vector():
        return f"c({', '.join(str(draw()) for _ in range(height))})"

    columns = [vector() for _ in range(width)]
    call = rng.choice(ANY_SHAPE + SQUARE * 2 * (width == height))
    # A zero singular value or eigenvalue and its vectors are rounding noise of the BLAS build.
    if rng.random() < 0.2 and not call.startswith(("svd", "eigen")):
        columns[-1 if rng.random() < 0.5 else width // 2] = f"2 * {columns[0]}"
    if rng.random() < 0.5:
        columns = [f"{name} = {column}" for name, column in zip("abdefg", columns)]
    lines = [f"A = cbind({', '.join(columns)})", f"y = {vector()}"]
    lines += [f"Y = cbind(u = {vector()}, v = {vector()})", f"set.seed({rng.randrange(999)})"]
    code = "\n".join([*lines, call])
    port = code.replace("qr.", "qr_").replace("set.", "set_").replace("$", ".")
    return "library(MASS)\n" + code, port.replace("TRUE", "True")


if __name__ == "__main__":
    compare_with_r(scripts, 1000)
