"""The largest entry of each row, with near ties settled as R's `max.col` settles them."""

import numpy as np

from rlike.numerics import stream

_TOLERANCE = 1e-5


def leading_columns(scores: np.ndarray) -> np.ndarray:
    """Positions from 0, and -1 for a row with NaN. Each near tie met on the way spends a draw."""
    lead, winners = scores[:, 0], np.zeros(len(scores), np.intp)
    margin, is_clear = 2 * _TOLERANCE * np.abs(scores.T).max(axis=0), np.isfinite(lead)
    with np.errstate(all="ignore"):
        for at, column in enumerate(scores.T[1:], start=1):
            is_clear &= np.abs(column - lead) > margin
            winners, lead = np.maximum(winners, (column > lead) * at), np.maximum(lead, column)
    if len(close := np.flatnonzero(~is_clear)):
        winners[close] = _drawn_leaders(scores.T.take(close, axis=1).T)
    return winners


def _drawn_leaders(scores: np.ndarray) -> np.ndarray:
    columns, complete = scores.T, ~np.isnan(scores).any(axis=1)
    tolerance = _TOLERANCE * np.where(np.isfinite(columns), np.abs(columns), 0).max(axis=0)
    lead, winners = columns[0], np.zeros(len(scores), np.intp)
    rivals, contenders = np.ones(len(scores), np.intp), np.zeros(columns.shape, np.intp)
    for at in range(1, len(columns)):
        passes = columns[at] > lead + tolerance
        ties = ~passes & (columns[at] >= lead - tolerance) & complete
        lead, rivals = np.where(passes, columns[at], lead), np.where(passes, 1, rivals + ties)
        winners[passes], contenders[at] = at, rivals * ties
    rows, tied = contenders.T.nonzero()
    wins = contenders[tied, rows] * stream.uniforms(len(rows)) < 1
    np.maximum.at(winners, rows[wins], tied[wins])
    return np.where(complete, winners, -1)
