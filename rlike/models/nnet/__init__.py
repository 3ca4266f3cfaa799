"""Networks with one hidden layer, as R's nnet package fits them."""

from rlike.models.nnet.fit import class_ind, nnet

__all__ = ["class_ind", "nnet"]
