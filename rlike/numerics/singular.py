"""The singular value decomposition, with R's signs."""

import numpy as np

from rlike.numerics.threads import one_blas_thread

Decomposition = tuple[np.ndarray, np.ndarray, np.ndarray]
"""The left vectors as columns, the singular values, and the right vectors as rows."""

LARGEST_UNDIVIDED = 25
"""Up to this many rows or columns, R's LAPACK and NumPy's take the same steps."""


def thin_svd(x: np.ndarray) -> Decomposition:
    """As `np.linalg.svd(x, full_matrices=False)`, for a finite matrix."""
    if min(x.shape) <= LARGEST_UNDIVIDED or not x.any():
        with one_blas_thread:
            return np.linalg.svd(x, full_matrices=False)
    from rlike.numerics.singular_parts import divided_svd

    return divided_svd(x)
