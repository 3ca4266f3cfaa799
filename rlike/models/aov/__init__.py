"""Analysis of variance: an lm fit that prints by term, and Tukey's comparisons."""

from rlike.models.aov.fit import aov
from rlike.models.aov.tukey import TukeyHSD

__all__ = ["TukeyHSD", "aov"]
