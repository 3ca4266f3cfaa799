"""Cubic smoothing splines."""

from rlike.models.smooth_spline.fit import smooth_spline

__all__ = ["smooth_spline"]
