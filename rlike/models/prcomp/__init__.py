"""Principal components."""

from rlike.models.prcomp.fit import prcomp

__all__ = ["prcomp"]
