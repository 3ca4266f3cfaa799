"""Multinomial logistic regression, fitted as a network without hidden units."""

from rlike.models.multinom.fit import multinom

__all__ = ["multinom"]
