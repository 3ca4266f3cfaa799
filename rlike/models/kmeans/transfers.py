"""The compiled stages of Hartigan and Wong's algorithm (Applied Statistics 28, 1979).

Each point has a home and a runner-up. It moves when joining another cluster costs less than leaving
its own saves. `changed_at` holds the visit, counted from 1, at which each cluster last changed.
"""

from typing import Any

import numpy as np

from rlike.models.kmeans.kernels import least_of, measure_all
from rlike.numerics.compiled import inner_kernel, kernel

_MOST_QUICK_CYCLES = 50
_ROUNDING_ALLOWANCE = 1 + 1e-9


@kernel
def assign_two(
    x: np.ndarray, centres: np.ndarray, count: int, homes: np.ndarray, runners_up: np.ndarray
) -> None:
    squares = np.empty(centres.shape[1])
    for row in range(len(x)):
        measure_all(x, row, centres, squares)
        homes[row] = home = least_of(squares, count, -1)
        runners_up[row] = least_of(squares, count, home)


@inner_kernel
def _leaving(size: int) -> float:
    return size / (size - 1.0)


@inner_kernel
def _joining(size: int) -> float:
    return size / (size + 1.0)


@inner_kernel
def _move(
    x: np.ndarray, row: int, old: int, new: int, centres: np.ndarray, sizes: np.ndarray
) -> None:
    left, joined = float(sizes[old]), float(sizes[new])
    for column in range(x.shape[1]):
        centres[column, old] = (centres[column, old] * left - x[row, column]) / (left - 1)
        centres[column, new] = (centres[column, new] * joined + x[row, column]) / (joined + 1)
    sizes[old] -= 1
    sizes[new] += 1


@kernel
def full_stage(
    x: np.ndarray,
    centres: np.ndarray,
    sizes: np.ndarray,
    homes: np.ndarray,
    runners_up: np.ndarray,
    live_until: np.ndarray,
    changed_at: np.ndarray,
    idle: int,
) -> int:
    """Offers each point to every live cluster. Returns the visits since the last move."""
    points, count = len(x), len(sizes)
    squares, joining = np.empty(centres.shape[1]), np.empty(count)
    for cluster in range(count):
        joining[cluster], changed_at[cluster] = _joining(sizes[cluster]), 0
    for row in range(points):
        visit = row + 1
        home: Any = np.int64(homes[row])
        runner_up: Any = np.int64(runners_up[row])
        idle += 1
        if sizes[home] > 1:
            measure_all(x, row, centres, squares)
            best, cost = runner_up, squares[runner_up] * joining[runner_up]
            is_live = visit < live_until[home]
            saving = squares[home] * _leaving(sizes[home])
            squares[home] = squares[runner_up] = np.inf
            for other in range(count):
                if squares[other] < cost / joining[other] and (
                    is_live or visit < live_until[other]
                ):
                    best, cost = other, squares[other] * joining[other]
            runners_up[row] = best
            if cost < saving:
                _move(x, row, home, best, centres, sizes)
                homes[row], runners_up[row], idle = best, home, 0
                for cluster in (home, best):
                    live_until[cluster], changed_at[cluster] = points + visit, visit
                    joining[cluster] = _joining(sizes[cluster])
        if idle == points:
            break
    for cluster in range(count):
        live_until[cluster] -= points
    return idle


@inner_kernel
def _set_floors(
    sizes: np.ndarray, floors: np.ndarray, least_joining: np.ndarray, most_leaving: np.ndarray
) -> None:
    """Bounds on the roots of the size factors, which hold while no cluster is under its floor."""
    for cluster in range(len(sizes)):
        floors[cluster] = floor = max(sizes[cluster] // 2, 1)
        least_joining[cluster] = np.sqrt(_joining(floor))
        most_leaving[cluster] = np.sqrt(_leaving(max(floor, 2))) * _ROUNDING_ALLOWANCE


@inner_kernel
def _displacement(centres: np.ndarray, anchors: np.ndarray, cluster: int) -> float:
    total = 0.0
    for column in range(len(centres)):
        total += (centres[column, cluster] - anchors[column, cluster]) ** 2
    return np.sqrt(total) * _ROUNDING_ALLOWANCE


@inner_kernel
def _next_unsafe(
    start: int,
    end: int,
    homes: np.ndarray,
    runners_up: np.ndarray,
    reach: np.ndarray,
    safe_until: np.ndarray,
) -> int:
    # Unsigned positions spare numba's test for negative ones.
    for row in range(np.uint64(start), np.uint64(end)):
        if reach[homes[row]] + reach[runners_up[row]] >= safe_until[row]:
            return np.int64(row)  # type: ignore[return-value]
    return end


@kernel
def quick_stage(
    x: np.ndarray,
    centres: np.ndarray,
    sizes: np.ndarray,
    homes: np.ndarray,
    runners_up: np.ndarray,
    live_until: np.ndarray,
    changed_at: np.ndarray,
) -> int:
    """Offers the points to their runners-up until none moves. Returns the moves; -1 on giving up.

    Most visits are skipped by the triangle inequality. A point that stays records its margin, and
    is safe until its two centres may have drifted that far. A centre's `reach` bounds its drift:
    the net displacements of past cycles (`travelled`), plus that since this cycle's `anchors`.
    """
    points, count = len(x), len(sizes)
    squares, safe_until, anchors = np.empty(centres.shape[1]), np.empty(points), centres.copy()
    travelled, reach = np.empty(count), np.empty(count)
    floors, least_joining, most_leaving = (
        np.empty(count, np.int64),
        np.empty(count),
        np.empty(count),
    )
    _set_floors(sizes, floors, least_joining, most_leaving)
    for blank in (safe_until, travelled, reach):
        blank.fill(0.0)
    moves, last_move = 0, 0
    for cycle in range(_MOST_QUICK_CYCLES):
        passed = cycle * points
        row, end = -1, points - (cycle == _MOST_QUICK_CYCLES - 1)
        while True:
            row = _next_unsafe(row + 1, end, homes, runners_up, reach, safe_until)
            if row == end:
                break
            visit, home, other = passed + row + 1, homes[row], runners_up[row]
            if visit > last_move + points:
                return moves
            if sizes[home] == 1 or visit >= max(changed_at[home], changed_at[other]):
                continue
            measure_all(x, row, centres, squares)
            if squares[other] < squares[home] * _leaving(sizes[home]) / _joining(sizes[other]):
                _move(x, row, home, other, centres, sizes)
                homes[row], runners_up[row], safe_until[row] = other, home, 0.0
                moves, last_move = moves + 1, visit
                if sizes[home] < floors[home]:
                    _set_floors(sizes, floors, least_joining, most_leaving)
                    safe_until.fill(0.0)
                    for cluster in range(count):
                        drift = most_leaving[cluster] * _displacement(centres, anchors, cluster)
                        reach[cluster] = travelled[cluster] + drift
                for cluster in (home, other):
                    live_until[cluster], changed_at[cluster] = points + 1, visit + points
                    drift = most_leaving[cluster] * _displacement(centres, anchors, cluster)
                    reach[cluster] = travelled[cluster] + drift
            else:
                margin = np.sqrt(squares[other]) * least_joining[other]
                margin -= np.sqrt(squares[home]) * most_leaving[home]
                # The centres may yet return past their anchors, so this cycle's drift counts twice.
                credit = 2 * (travelled[home] + travelled[other]) - reach[home] - reach[other]
                safe_until[row] = (margin + credit) / _ROUNDING_ALLOWANCE
        if last_move + points <= passed + end:
            return moves
        for cluster in range(count):
            travelled[cluster] = reach[cluster]
            for column in range(len(centres)):
                anchors[column, cluster] = centres[column, cluster]
    return -1
