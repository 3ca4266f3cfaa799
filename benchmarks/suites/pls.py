"""pcr and plsr."""

from benchmarks.harness import Benchmark
from benchmarks.suites.linear import regression

R_SETUP = "suppressMessages(library(pls))"
PEERS = """
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
x = d.drop(columns="y").to_numpy()
pcr = make_pipeline(StandardScaler(), PCA(), LinearRegression())
plsr = PLSRegression(x.shape[1])
"""


def fit(function, rows, columns, validation):
    """scikit-learn validates one number of components, where the others validate them all."""
    arguments = f'data=d, scale=True, validation="{validation}"'
    peer = f"{function}.fit(x, d.y)"
    if validation != "none":
        peer += f"; cross_val_predict({function}, x, d.y, cv={10 if validation == 'CV' else rows})"
    return Benchmark(
        f"{function} and its printed summary, validation {validation}, {rows:,} x {columns}",
        regression(rows, columns),
        rlike=f'show(summary({function}("y ~ .", {arguments})))',
        r=f"summary({function}(y ~ ., {arguments.replace('True', 'TRUE')}))",
        peers={"scikit-learn": peer},
        r_setup=R_SETUP,
        peer_setup=PEERS,
    )


def prediction(rows, columns):
    return Benchmark(
        f"predict of a plsr, {rows:,} x {columns}",
        regression(rows, columns),
        rlike="predict(fit, d, ncomp=5)",
        r="predict(fit, d, ncomp = 5)",
        setup='fit = plsr("y ~ .", 5, data=d)',
        r_setup=f"{R_SETUP}; fit <- plsr(y ~ ., 5, data = d)",
    )


SIZES = [(260, 19, "none"), (260, 19, "CV"), (260, 19, "LOO"), (20_000, 50, "CV")]
BENCHMARKS = [fit(function, *size) for function in ("pcr", "plsr") for size in SIZES]
BENCHMARKS += [prediction(260, 19), prediction(100_000, 50)]
