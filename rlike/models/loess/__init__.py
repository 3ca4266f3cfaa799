"""Local polynomial regression."""

from rlike.models.loess.fit import loess, loess_control

__all__ = ["loess", "loess_control"]
