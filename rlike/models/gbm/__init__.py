"""Gradient boosting, as R's gbm package does it."""

from rlike.models.gbm.fit import gbm, gbm_fit
from rlike.models.gbm.inspection import gbm_perf, pretty_gbm_tree, relative_influence

__all__ = ["gbm", "gbm_fit", "gbm_perf", "pretty_gbm_tree", "relative_influence"]
