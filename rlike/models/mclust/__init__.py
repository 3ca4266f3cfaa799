"""Gaussian mixtures."""

from rlike.models.mclust.agreement import adjustedRandIndex
from rlike.models.mclust.fit import Mclust, mclustBIC

__all__ = ["Mclust", "adjustedRandIndex", "mclustBIC"]
