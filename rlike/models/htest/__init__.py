"""The classical tests, which R returns and prints as an `htest`."""

from rlike.models.htest.association import cor_test
from rlike.models.htest.counts import chisq_test
from rlike.models.htest.means import t_test

__all__ = ["chisq_test", "cor_test", "t_test"]
