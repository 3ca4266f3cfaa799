"""The largest entry of each row, with near ties settled as R's `max.col` settles them."""

import math

import numpy as np

from rlike.numerics import stream

_TOLERANCE = 1e-5
_FEW_ROWS = 8


def leading_columns(scores: np.ndarray) -> np.ndarray:
    """Positions from 0, and -1 for a row with NaN. Each near tie met on the way spends a draw."""
    if len(scores) <= _FEW_ROWS:
        return np.array([_leader(row) for row in scores.tolist()], np.intp)
    columns = scores.T
    largest, is_absent = np.maximum.reduce(np.abs(columns)), None
    if not largest[largest.argmax()] < np.inf:
        is_absent = np.isnan(largest)
        largest = np.where(np.isfinite(columns), np.abs(columns), 0).max(axis=0)
        largest[is_absent] = np.nan
    tolerance, lead = _TOLERANCE * largest, columns[0].copy()
    winners, ties = np.zeros(len(scores), np.intp), np.zeros(columns.shape, bool)
    for at, column in enumerate(columns[1:], start=1):
        passes = column > lead + tolerance
        np.logical_xor(column >= lead - tolerance, passes, out=ties[at])
        np.maximum(winners, passes * at, out=winners)
        np.maximum(lead, column, out=lead, where=~ties[at])
    if np.count_nonzero(ties):
        _draw_among(ties, winners)
    return winners if is_absent is None else np.where(is_absent, -1, winners)


def _leader(row: list[float]) -> int:
    if any(map(math.isnan, row)):
        return -1
    tolerance = _TOLERANCE * max(map(abs, filter(math.isfinite, row)), default=0)
    winner, rivals, lead = 0, 1, row[0]
    for at, score in enumerate(row[1:], start=1):
        if score > lead + tolerance:
            winner, rivals, lead = at, 1, score
        elif score >= lead - tolerance:
            rivals += 1
            winner = at if rivals * stream.next_uniform() < 1 else winner
    return winner


def _draw_among(ties: np.ndarray, winners: np.ndarray) -> None:
    """The nth to tie with the last leader takes its place, with a chance of one in n + 1."""
    rows, tied = np.divmod(ties.T.ravel().nonzero()[0], len(ties))
    draws = stream.uniforms(len(rows))
    if np.count_nonzero(matters := tied > winners[rows]):
        rows, tied = rows[matters], tied[matters]
        contenders = np.arange(len(rows)) - rows.searchsorted(rows) + 2
        wins = contenders * draws[matters] < 1
        np.maximum.at(winners, rows[wins], tied[wins])
