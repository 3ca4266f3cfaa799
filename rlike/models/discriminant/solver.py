"""Group means, and the maps that make the scatter within groups spherical, with R's signs."""

import numpy as np

from rlike.errors import RlikeError, listing, warn
from rlike.loading import record
from rlike.models.prcomp.solver import stand_in
from rlike.numerics.least_squares import RANK_TOLERANCE, triangle_of
from rlike.numerics.sums import EXTENDED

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
        return [self.x.T.compress(self.homes == at, axis=1).T for at in range(len(self.counts))]


def means_of(sample: Sample) -> np.ndarray:
    """Groups by variables. As in R, a second pass adds the mean of what the first left over."""
    x, sizes = sample.x, sample.counts[:, None]
    if x.size * len(sizes) > _MOST_EXTENDED_PRODUCTS:
        return np.array([rows.mean(axis=0) for rows in sample.groups()])
    members = (sample.homes == np.arange(len(sizes))[:, None]).astype(EXTENDED)
    first = members.dot(x) / sizes
    return (first + members.dot(x - first[sample.homes]) / sizes).astype(float)


def pooled_whitener(
    sample: Sample, means: np.ndarray, freedom: int, tolerance: float, names: list[str] | None
) -> np.ndarray:
    """Its columns have unit variance within groups. Directions that barely vary are left out."""
    residuals = means.T.take(sample.homes, axis=1).T
    residuals = stand_in(np.subtract(sample.x, residuals, out=residuals))
    spreads = np.sqrt(np.einsum("ij,ij->j", residuals, residuals) / (len(sample.x) - 1))
    _check_varying(np.flatnonzero(spreads < tolerance), names)
    _, lengths, axes = np.linalg.svd(residuals / (spreads * freedom**0.5), full_matrices=False)
    rank = int((lengths > tolerance).sum())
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
    _, ratios, axes = np.linalg.svd(between, full_matrices=False)
    rank = int((ratios > tolerance * ratios[0]).sum())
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
    """For each group, a triangular root of its covariance matrix."""
    roots = np.array([triangle_of(stand_in(rows - mean)) for rows, mean in zip(groups, means)])
    is_flat = np.abs(roots.diagonal(0, 1, 2)) <= RANK_TOLERANCE * np.hypot.reduce(roots, axis=1)
    if is_flat.any():
        group, column = np.argwhere(is_flat)[0]
        culprit = f"'{columns[column]}'" if columns else f"variable {column + 1}"
        raise RlikeError(
            f"rank deficiency in group {names[group]}: there, {culprit} is constant "
            "or follows from those before it. Leave it out, or use lda()"
        )
    return roots / np.sqrt(freedoms)[:, None, None]
