"""The naive Bayes classifier."""

from rlike.models.naive_bayes.fit import naiveBayes

__all__ = ["naiveBayes"]
