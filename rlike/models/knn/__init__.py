"""Nearest neighbours, for classes and for numbers."""

from rlike.models.knn.fit import knn, knn_cv
from rlike.models.knn.regression import knn_reg

__all__ = ["knn", "knn_cv", "knn_reg"]
