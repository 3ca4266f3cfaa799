"""The QR decomposition as R's `qr` stores it, which is LINPACK's form. Import it on first use.

LAPACK leaves a column that is already reduced as it is, where R flips its sign. Going column
by column on the same BLAS calls also leaves R's rounding errors, which courses print.
"""

import numpy as np
from scipy.linalg import blas

from rlike.loading import record
from rlike.numerics.threads import one_blas_thread

# With more columns than this left, they are reflected all at once.
_FEW_COLUMNS = 32


@record
class Householder:
    packed: np.ndarray
    """R on and above the diagonal; below it, each reflection's vector without its head."""
    heads: np.ndarray
    pivot: np.ndarray
    rank: int

    @one_blas_thread
    def rotated(self, columns: np.ndarray, transposed: bool) -> np.ndarray:
        """Q, or its transpose, times `columns`."""
        columns = np.array(columns, float, order="F")
        heads, height = self.heads.tolist(), len(self.packed)
        steps = [step for step in range(min(self.rank, height - 1)) if heads[step]]
        vectors = self.packed[:, : self.rank].flatten("F")
        vectors[: self.rank * (height + 1) : height + 1] = self.heads[: self.rank]
        cells = columns.ravel("F")
        for step in steps if transposed else reversed(steps):
            _reflect(vectors, height, step, cells, 0)
        return columns

    @one_blas_thread
    def coefficients(self, responses: np.ndarray) -> np.ndarray:
        """Least squares, in the columns' first order, with NaN for those that were set aside."""
        found = np.full((len(self.pivot), responses.shape[1]), np.nan)
        effects = self.rotated(responses, True)
        for step in reversed(range(self.rank)):
            found[self.pivot[step]] = solved = effects[step] / self.packed[step, step]
            if step:
                effects = blas.dger(-1.0, self.packed[:step, step], solved, a=effects[:step])
        return found

    def projected(self, responses: np.ndarray, onto_columns: bool) -> np.ndarray:
        effects = self.rotated(responses, True)
        effects[slice(self.rank, None) if onto_columns else slice(self.rank)] = 0
        return self.rotated(effects, False)


@one_blas_thread
def decompose(matrix: np.ndarray, tolerance: float) -> Householder:
    """A column that has shrunk to under `tolerance` of its length moves to the end."""
    packed = np.array(matrix, float, order="F")
    height, width = packed.shape
    cells = packed.ravel("F")
    floors = [tolerance * (blas.dnrm2(column) or 1) for column in packed.T]
    heads, pivot, kept = np.zeros(width), list(range(width)), width
    for step in range(min(height, width)):
        vector = packed[step:, step]
        while (length := blas.dnrm2(vector)) < floors[pivot[step]] and step < kept:
            packed[:, step:] = np.roll(packed[:, step:], -1, axis=1)
            pivot.append(pivot.pop(step))
            kept -= 1
        if step == height - 1:
            heads[step:] = np.abs(packed[step, step:])
        elif length:
            length = -length if vector.item(0) < 0 else length
            blas.dscal(1 / length, vector)
            heads[step] = vector[0] = vector.item(0) + 1
            _reflect(cells, height, step, cells, step + 1)
            vector[0] = -length
    return Householder(packed, heads, np.array(pivot, np.intp), min(kept, height))


def _reflect(vectors: np.ndarray, height: int, step: int, cells: np.ndarray, first: int) -> None:
    """One step, in place, on the columns from `first`. Both matrices are flat, column by column."""
    diagonal, length = step * (height + 1), height - step
    head, starts = vectors.item(diagonal), range(first * height + step, len(cells), height)
    if len(starts) > _FEW_COLUMNS:
        vector, columns = vectors[diagonal:][:length], cells.reshape(-1, height)[first:, step:]
        columns -= np.outer(vector @ columns.T / head, vector)
        return
    for start in starts:
        # After the count, each array takes an offset and a stride.
        product = blas.ddot(vectors, cells, length, diagonal, 1, start)
        blas.daxpy(vectors, cells, length, -product / head, diagonal, 1, start)
