"""Linear and quadratic discriminant analysis."""

from rlike.models.discriminant.fit import lda, qda
from rlike.models.discriminant.histograms import ldahist

__all__ = ["lda", "ldahist", "qda"]
