"""The values that users hold, `ix`, `show`, and the one gate for pandas input."""

from rlike.values.display import show
from rlike.values.indexing import ix
from rlike.values.scalars import NA, Inf, pi

__all__ = ["NA", "Inf", "ix", "pi", "show"]
