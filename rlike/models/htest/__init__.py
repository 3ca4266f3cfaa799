"""The classical tests, which R returns and prints as an `htest`."""

from rlike.models.htest.adjustment import p_adjust
from rlike.models.htest.association import cor_test
from rlike.models.htest.counts import chisq_test
from rlike.models.htest.means import t_test
from rlike.models.htest.normality import shapiro_test

__all__ = ["chisq_test", "cor_test", "p_adjust", "shapiro_test", "t_test"]
