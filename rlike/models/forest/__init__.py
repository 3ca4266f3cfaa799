"""Bagging and random forests: R's randomForest package."""

from rlike.models.forest.fit import randomForest
from rlike.models.forest.inspection import (
    getTree, importance, partialPlot, treesize, varImpPlot, varUsed,
)  # fmt: skip

__all__ = [
    "getTree", "importance", "partialPlot", "randomForest", "treesize", "varImpPlot", "varUsed",
]  # fmt: skip
