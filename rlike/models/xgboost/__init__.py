"""R's interface to XGBoost, on the Python package of the same library."""

from rlike.models.xgboost.fit import xgb_train, xgboost
from rlike.models.xgboost.importance import xgb_importance, xgb_plot_importance
from rlike.models.xgboost.matrix import getinfo, xgb_DMatrix
from rlike.models.xgboost.validation import xgb_cv

__all__ = [
    "getinfo", "xgb_DMatrix", "xgb_cv", "xgb_importance", "xgb_plot_importance", "xgb_train",
    "xgboost",
]  # fmt: skip
