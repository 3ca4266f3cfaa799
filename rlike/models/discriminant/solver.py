"""Group means, and the maps that make the scatter within groups spherical, with R's signs."""

from itertools import accumulate

import numpy as np

from rlike.errors import RlikeError, listing, warn
from rlike.loading import record
from rlike.models.prcomp.solver import stand_in
from rlike.numerics.least_squares import RANK_TOLERANCE
from rlike.numerics.singular import thin_svd
from rlike.numerics.sums import run_means

# Past this many products, a group's mean may differ from R's in its last bit.
_MOST_EXTENDED_PRODUCTS = 40_000


@record
class Sample:
    x: np.ndarray
    homes: np.ndarray
    """Each row's group, from 0. No group is empty."""
    counts: np.ndarray

    def groups(self) -> list[np.ndarray]:
        """A copy of each group's rows, in column order."""
        # NumPy sorts integers this short by radix.
        columns = self.x.T.take(self.homes.astype(np.int16).argsort(kind="stable"), axis=1)
        ends = list(accumulate(self.counts.tolist()))
        return [columns[:, start:end].T for start, end in zip([0, *ends], ends)]


def means_of(sample: Sample, are_shown: bool, groups: list[np.ndarray] | None = None) -> np.ndarray:
    """Groups by variables. Only means that are shown need R's last bit."""
    x, sizes = sample.x, sample.counts[:, None]
    if x.size * len(sizes) > _MOST_EXTENDED_PRODUCTS:
        return np.array([_column_means(rows) for rows in groups or sample.groups()])
    if are_shown:
        runs = np.concatenate([rows.T for rows in groups or sample.groups()], axis=None)
        return run_means(runs, sample.counts.repeat(x.shape[1])).reshape(len(sizes), -1)
    # A second pass adds what the first left over, so that a constant column centres to zeros.
    members = (sample.homes == np.arange(len(sizes))[:, None]).astype(float)
    first = members.dot(x) / sizes
    return first + members.dot(x - first.take(sample.homes, axis=0)) / sizes


def _column_means(rows: np.ndarray) -> np.ndarray:
    """A constant column must centre to zeros exactly."""
    means = rows.sum(axis=0) / len(rows)
    for at in (np.abs(means - rows[0]) < 1e-9 * np.abs(means)).nonzero()[0]:
        means[at] = (rows[:, at] - rows[0, at]).mean() + rows[0, at]
    return means


def residuals_of(sample: Sample, means: np.ndarray) -> np.ndarray:
    centres = means.T.take(sample.homes, axis=1).T
    return np.subtract(sample.x, centres, out=centres)


def pooled_whitener(
    residuals: np.ndarray, freedom: int, tolerance: float, names: list[str] | None
) -> np.ndarray:
    """Its columns have unit variance within groups. Directions that barely vary are left out."""
    short = stand_in(residuals)
    spreads = np.sqrt(np.vecdot(short.T, short.T) / (len(residuals) - 1))
    _check_varying((spreads < tolerance).nonzero()[0], names)
    _, lengths, axes = thin_svd(short / (spreads * freedom**0.5))
    rank = np.count_nonzero(lengths > tolerance)
    if not rank:
        raise RlikeError("rank = 0: variables are numerically constant; lower 'tol'")
    if rank < len(spreads):
        warn("variables are collinear")
    return axes[:rank].T / lengths[:rank] / spreads[:, None]


def _check_varying(constant: np.ndarray, names: list[str] | None) -> None:
    if len(constant):
        subject = "variable {} appears" if len(constant) == 1 else "variables {} appear"
        culprits = f" ({listing(names[at] for at in constant)})" if names else ""
        raise RlikeError(
            f"{subject.format(' '.join(map(str, constant + 1)))} to be constant within groups"
            f"{culprits}: leave out what is constant, or rescale what is tiny"
        )


def discriminants(
    means: np.ndarray, prior: np.ndarray, whitener: np.ndarray, weight: float, tolerance: float
) -> tuple[np.ndarray, np.ndarray]:
    """The directions that part the means most, and the ratio of between to within spread."""
    between = np.sqrt(weight * prior)[:, None] * (means - prior @ means) @ whitener
    _, ratios, axes = thin_svd(between)
    rank = np.count_nonzero(ratios > tolerance * ratios[0])
    if not rank:
        raise RlikeError("group means are numerically identical")
    return whitener @ axes[:rank].T, ratios[:rank]


def group_triangles(
    groups: list[np.ndarray],
    means: np.ndarray,
    freedoms: np.ndarray,
    names: list[str],
    columns: list[str] | None,
) -> np.ndarray:
    """For each group, a triangular root of its covariance matrix. It centres `groups`."""
    shorts = [stand_in(np.subtract(rows, mean, out=rows)) for rows, mean in zip(groups, means)]
    # Rows of zeros change no triangle, and let one call serve all the groups.
    stack = np.zeros((len(shorts), max(map(len, shorts)), means.shape[1]))
    for layer, short in zip(stack, shorts):
        layer[: len(short)] = short
    roots = np.asarray(np.linalg.qr(stack, "r"))
    is_flat = np.abs(roots.diagonal(0, 1, 2)) <= RANK_TOLERANCE * np.hypot.reduce(roots, axis=1)
    if np.count_nonzero(is_flat):
        group, column = np.argwhere(is_flat)[0]
        culprit = f"'{columns[column]}'" if columns else f"variable {column + 1}"
        raise RlikeError(
            f"rank deficiency in group {names[group]}: there, {culprit} is constant "
            "or follows from those before it. Leave it out, or use lda()"
        )
    return roots / np.sqrt(freedoms)[:, None, None]
