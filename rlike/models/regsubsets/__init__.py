"""Best-subset, forward and backward selection of a linear model's columns."""

from rlike.models.regsubsets.fit import regsubsets

__all__ = ["regsubsets"]
