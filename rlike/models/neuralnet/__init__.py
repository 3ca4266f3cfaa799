"""Networks with several hidden layers, as R's neuralnet package trains them."""

from rlike.models.neuralnet.fit import neuralnet
from rlike.models.neuralnet.result import compute

__all__ = ["compute", "neuralnet"]
