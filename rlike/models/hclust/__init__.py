"""Hierarchical clustering."""

from rlike.models.hclust.fit import cophenetic, cutree, hclust

__all__ = ["cophenetic", "cutree", "hclust"]
