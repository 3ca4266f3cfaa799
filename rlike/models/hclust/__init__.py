"""Hierarchical clustering."""

from rlike.models.hclust.fit import cophenetic, cutree, hclust, rect_hclust

__all__ = ["cophenetic", "cutree", "hclust", "rect_hclust"]
