"""The compiled stages of Hartigan and Wong's algorithm (Applied Statistics 28, 1979).

Each point has a home and a runner-up. It moves when joining another cluster costs less than leaving
its own saves. `changed_at` holds the visit, counted from 1, at which each cluster last changed.
Rows and clusters are unsigned where it matters, which spares numba's test for negative positions.
"""

from typing import Any, NamedTuple

import numpy as np

from rlike.models.kmeans.lanes import LANES, least_of, mark_rivals, measure_all
from rlike.numerics.compiled import inner_kernel, kernel, prefetch
from rlike.numerics.lanes import first_mark
from rlike.numerics.node_kernels import WHOLE

_MOST_QUICK_CYCLES = 50
_ROUNDING_ALLOWANCE = 1 + 1e-9
_TINY = float(np.finfo(float).tiny)
# The quick stage chooses its visits for so many rows at a time.
_FEWEST_ROWS, _MOST_ROWS = 32, 512


class _State(NamedTuple):
    x: np.ndarray
    homes: np.ndarray
    runners_up: np.ndarray
    centres: np.ndarray
    sizes: np.ndarray
    squares: np.ndarray
    """The squared distances of the point in hand."""
    joining: np.ndarray
    """Times a squared distance, what it costs to join each cluster."""
    leaving: np.ndarray
    live_until: np.ndarray
    changed_at: np.ndarray


class _Drift(NamedTuple):
    """How far each centre may have moved in a quick stage, which lets most visits be skipped.

    A point that stays records its margin. By the triangle inequality it is safe until its two
    centres may have drifted that far.
    """

    safe_until: np.ndarray
    anchors: np.ndarray
    """The centres as this cycle began."""
    travelled: np.ndarray
    """The net displacements of past cycles, added up."""
    reach: np.ndarray
    """`travelled`, plus the displacement from the anchor."""
    foreseen: np.ndarray
    """The reach that was allowed for when the visits in hand were chosen."""
    floors: np.ndarray
    least_joining: np.ndarray
    """Bounds on the roots of the size factors, which hold while no size is under its floor."""
    most_leaving: np.ndarray


@kernel
def assign_two(
    x: np.ndarray, centres: np.ndarray, homes: np.ndarray, runners_up: np.ndarray
) -> None:
    squares = np.empty(centres.shape[1])
    for row in range(len(x)):
        measure_all(x, row, centres, squares)
        homes[row] = home = least_of(squares, -1)
        runners_up[row] = least_of(squares, home)


@kernel
def iterate(
    x: np.ndarray,
    homes: np.ndarray,
    runners_up: np.ndarray,
    centres: np.ndarray,
    sizes: np.ndarray,
    live_until: np.ndarray,
    idle: int,
) -> tuple[int, int]:
    """A full stage and, unless that ends the fit, a quick one. Returns what each returns."""
    count, by_centre = len(sizes), np.empty((9, centres.shape[1]))
    squares, joining, leaving = by_centre[0], by_centre[1], by_centre[2]
    joining.fill(1.0)
    changed_at = np.empty(count, np.int64)
    state = _State(
        x, homes, runners_up, centres, sizes, squares, joining, leaving, live_until, changed_at
    )
    idle = _full_stage(state, idle)
    if idle == len(x):
        return idle, 0
    bounds = by_centre[3], by_centre[4], by_centre[5], by_centre[6], by_centre[7], by_centre[8]
    drift = _Drift(np.empty(len(x)), np.empty(centres.shape), *bounds)
    return idle, _quick_stage(state, drift, np.empty(_MOST_ROWS, np.uint64))


@inner_kernel
def _set_factors(state: _State, cluster: Any) -> None:
    size = state.sizes[cluster]
    state.joining[cluster], state.leaving[cluster] = size / (size + 1.0), size / (size - 1.0)


@inner_kernel
def _move(state: _State, row: int, new: int) -> None:
    x, centres, sizes, old = state.x, state.centres, state.sizes, state.homes[row]
    left, joined = float(sizes[old]), float(sizes[new])
    for column in range(x.shape[1]):
        centres[column, old] = (centres[column, old] * left - x[row, column]) / (left - 1)
        centres[column, new] = (centres[column, new] * joined + x[row, column]) / (joined + 1)
    sizes[old] -= 1
    sizes[new] += 1
    state.homes[row], state.runners_up[row] = new, old
    for cluster in (old, new):
        _set_factors(state, cluster)


@inner_kernel
def _full_stage(state: _State, idle: int) -> int:
    """Offers each point to every live cluster. Returns the visits since the last move."""
    x, homes, runners_up, centres, sizes, squares, joining, leaving, live_until, changed_at = state
    points, count = len(x), len(sizes)
    for cluster in range(np.uint32(count)):
        _set_factors(state, np.uint32(cluster))
        changed_at[cluster] = 0
    for row in range(np.uint64(points)):
        visit, home, best = WHOLE(row) + 1, homes[row], runners_up[row]
        idle += 1
        if sizes[home] > 1:
            measure_all(x, row, centres, squares)
            cost, saving = squares[best] * joining[best], squares[home] * leaving[home]
            # The products pick out the few clusters that are worth R's test, which divides.
            near, known = cost * _ROUNDING_ALLOWANCE + _TINY, (home, best)
            for first in range(0, count, LANES):
                rivals = mark_rivals(squares, joining, first, near, known)
                while rivals:
                    other, rivals = np.uint32(first + first_mark(rivals)), rivals & (rivals - 1)
                    is_live = visit < max(live_until[home], live_until[other])
                    if is_live and squares[other] < cost / joining[other]:
                        best, cost = other, squares[other] * joining[other]
            runners_up[row] = best
            if cost < saving:
                _move(state, row, best)
                idle = 0
                for cluster in (home, best):
                    live_until[cluster], changed_at[cluster] = points + visit, visit
        if idle == points:
            break
    for cluster in range(count):
        live_until[cluster] -= points
    return idle


@inner_kernel
def _quick_stage(state: _State, drift: _Drift, chosen: np.ndarray) -> int:
    """Offers the points to their runners-up until none moves. Returns the moves; -1 to give up."""
    x, homes, runners_up, centres, sizes, squares, joining, leaving, live_until, changed_at = state
    points, moves, last_move, slack, span = len(x), 0, 0, 0.0, _FEWEST_ROWS
    _forget_margins(state, drift)
    for cycle in range(_MOST_QUICK_CYCLES):
        passed, start, end = cycle * points, WHOLE(0), points - (cycle == _MOST_QUICK_CYCLES - 1)
        while start < end:
            stop, slack, span = min(start + span, end), slack * 0.9, min(2 * span, _MOST_ROWS)
            for row in chosen[: _choose_visits(state, drift, slack, start, stop, chosen)]:
                visit, home, other = passed + WHOLE(row) + 1, homes[row], runners_up[row]
                if visit > last_move + points:
                    return moves
                if len(squares) == LANES:
                    measure_all(x, row, centres, squares)
                else:
                    _measure_pair(state, row, home, other)
                if (
                    squares[other] < squares[home] * leaving[home] / joining[other]
                    and sizes[home] > 1
                    and visit < max(changed_at[home], changed_at[other])
                ):
                    _move(state, row, other)
                    moves, last_move, drift.safe_until[row] = moves + 1, visit, 0.0
                    excess = 0.0
                    for cluster in (home, other):
                        live_until[cluster], changed_at[cluster] = points + 1, visit + points
                        excess = max(excess, _follow(state, drift, cluster))
                    is_under_floor = sizes[home] < drift.floors[home]
                    if is_under_floor:
                        _forget_margins(state, drift)
                    if is_under_floor or excess > 0:
                        stop, slack, span = (WHOLE(row) + 1, 2 * (slack + excess), _FEWEST_ROWS)
                        break
                else:
                    drift.safe_until[row] = _safe_reach(drift, squares, home, other)
            start = stop
        if last_move + points <= passed + end:
            return moves
        _drop_anchors(state, drift)
    return -1


@inner_kernel
def _measure_pair(state: _State, row: int, home: int, other: int) -> None:
    from_home = from_other = 0.0
    for column in range(len(state.centres)):
        from_home += (state.x[row, column] - state.centres[column, home]) ** 2
        from_other += (state.x[row, column] - state.centres[column, other]) ** 2
    state.squares[home], state.squares[other] = from_home, from_other


@inner_kernel
def _choose_visits(
    state: _State, drift: _Drift, slack: float, start: int, stop: int, chosen: np.ndarray
) -> int:
    """Lists the rows that are not safe if each reach grows by `slack`, and returns their count."""
    foreseen, width = drift.foreseen, np.uint64(state.x.shape[1])
    for cluster in range(len(state.sizes)):
        foreseen[cluster] = drift.reach[cluster] + slack
    count: Any = np.uint64(0)
    for row in range(np.uint64(start), np.uint64(stop)):
        chosen[count] = row
        both = foreseen[state.homes[row]] + foreseen[state.runners_up[row]]
        count += np.uint64(both >= drift.safe_until[row])
    for row in chosen[:count]:
        prefetch(state.x, row * width)
        prefetch(state.x, row * width + width - np.uint64(1))
    return count


@inner_kernel
def _safe_reach(drift: _Drift, squares: np.ndarray, home: int, other: int) -> float:
    margin = np.sqrt(squares[other]) * drift.least_joining[other]
    margin -= np.sqrt(squares[home]) * drift.most_leaving[home]
    # The centres may yet return past their anchors, so this cycle's drift counts twice.
    travelled = drift.travelled[home] + drift.travelled[other]
    credit = 2 * travelled - drift.reach[home] - drift.reach[other]
    return (margin + credit) * (1 / _ROUNDING_ALLOWANCE)


@inner_kernel
def _follow(state: _State, drift: _Drift, cluster: int) -> float:
    """Brings a centre's reach up to date, and returns how far that is past what was foreseen."""
    total = 0.0
    for column in range(len(state.centres)):
        total += (state.centres[column, cluster] - drift.anchors[column, cluster]) ** 2
    displacement = np.sqrt(total) * _ROUNDING_ALLOWANCE
    drift.reach[cluster] = drift.travelled[cluster] + drift.most_leaving[cluster] * displacement
    return drift.reach[cluster] - drift.foreseen[cluster]


@inner_kernel
def _forget_margins(state: _State, drift: _Drift) -> None:
    drift.safe_until.fill(0.0)
    for cluster in range(len(state.sizes)):
        drift.floors[cluster] = floor = max(state.sizes[cluster] // 2, 1)
        drift.least_joining[cluster] = np.sqrt(floor / (floor + 1))
        drift.most_leaving[cluster] = np.sqrt(1 + 1 / max(floor - 1, 1)) * _ROUNDING_ALLOWANCE
        drift.reach[cluster] = 0.0
    _drop_anchors(state, drift)


@inner_kernel
def _drop_anchors(state: _State, drift: _Drift) -> None:
    for cluster in range(len(state.sizes)):
        drift.travelled[cluster] = drift.reach[cluster]
        for column in range(len(state.centres)):
            drift.anchors[column, cluster] = state.centres[column, cluster]
