"""The least and the greatest of many numbers."""

import math

import numpy as np


def extremes(values: np.ndarray) -> tuple[float, float]:
    """NaN if a value is, and an empty range for none. `argmin` has a fifth of `min`'s overhead."""
    if not (flat := values.ravel("K")).size:
        return math.inf, -math.inf
    return flat.item(flat.argmin()), flat.item(flat.argmax())
