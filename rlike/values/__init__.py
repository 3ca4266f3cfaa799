"""The values that users hold, `ix`, `show`, and the one gate for pandas input."""

from rlike.values.display import show
from rlike.values.indexing import ix
from rlike.values.scalars import NA, Inf, NaN, pi

__all__ = [
    "NA", "Inf", "NaN", "ix", "pi", "show",
]  # fmt: skip
