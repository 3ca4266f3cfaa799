"""Distances between rows, and what is computed from distances alone."""

from rlike.models.distances.fit import as_dist, dist, mahalanobis
from rlike.models.distances.mixed import daisy
from rlike.models.distances.scaling import cmdscale
from rlike.models.distances.silhouettes import silhouette

__all__ = [
    "as_dist", "cmdscale", "daisy", "dist", "mahalanobis", "silhouette",
]  # fmt: skip
