"""Ridge, lasso and elastic-net paths, and their cross-validation."""

from rlike.models.glmnet.cv_fit import cv_glmnet
from rlike.models.glmnet.fit import glmnet

__all__ = ["cv_glmnet", "glmnet"]
