"""K-means clustering."""

from rlike.models.kmeans.fit import kmeans

__all__ = ["kmeans"]
