"""Analysis of variance: an lm fit that prints by term, and Tukey's comparisons."""

from rlike.models.aov.fit import aov, summary_lm
from rlike.models.aov.tukey import TukeyHSD

__all__ = ["TukeyHSD", "aov", "summary_lm"]
