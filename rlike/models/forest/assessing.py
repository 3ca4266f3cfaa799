"""What follows each tree: its out-of-bag and test errors, and the importance of its variables."""

import numpy as np

from rlike.models.forest.descent import find_leaves
from rlike.models.forest.drawing import pick, top_class
from rlike.models.forest.records import LEAF, Bag, Harvest, Shuffling, Tally, Task
from rlike.numerics.compiled import inlined_kernel, inner_kernel
from rlike.numerics.node_kernels import ROW


@inlined_kernel
def assess_tree(
    state: np.ndarray,
    task: Task,
    bag: Bag,
    out_of_bag: Tally,
    test: Tally,
    shuffling: Shuffling,
    harvest: Harvest,
    tree: np.ndarray,
    number: int,
) -> None:
    count = 0
    for row in range(len(bag.times)):
        out_of_bag.rows[ROW(count)] = row
        count += not bag.times[row]
        if len(harvest.in_bag):
            harvest.in_bag[number, row] = bag.times[row]
    if len(test.rows):
        _tally(state, task.level_counts, test, tree, test.rows, number)
    _tally(state, task.level_counts, out_of_bag, tree, out_of_bag.rows[:count], number)
    if shuffling.repeats and count:
        _measure_importance(state, task, out_of_bag, shuffling, tree, out_of_bag.rows[:count])


@inner_kernel
def _tally(
    state: np.ndarray,
    level_counts: np.ndarray,
    tally: Tally,
    tree: np.ndarray,
    rows: np.ndarray,
    number: int,
) -> None:
    find_leaves(tree, tally.values, level_counts, rows, tally.leaves, tally.moving)
    for row in rows:
        value, behind = tree[tally.leaves[row]]["value"], tally.times[row]
        if len(tally.cutoffs):
            tally.votes[row, ROW(value)] += 1
        else:
            tally.predicted[row] = (behind * tally.predicted[row] + value) / (behind + 1)
        tally.times[row] += 1
    if len(tally.cutoffs):
        _hold_elections(state, tally, tally.errors[number])
        return
    squares, count = 0.0, 0
    for row in range(len(tally.times)):
        if tally.times[row]:
            error = tally.response[row] - tally.predicted[row]
            squares += error * error
            count += 1
    tally.errors[number, 0] = squares / count


@inlined_kernel
def _hold_elections(state: np.ndarray, tally: Tally, errors: np.ndarray) -> None:
    """Every row that has ever had a vote holds its election again, and draws for it."""
    scores, sizes = tally.by_class[0], tally.by_class[1]
    for own in range(len(sizes)):
        sizes[own] = 0.0
    for row in range(len(tally.times)):
        if tally.times[row]:
            for own in range(len(scores)):
                scores[own] = tally.votes[row, own] / tally.times[row] / tally.cutoffs[own]
            winner = tally.predicted[row] = top_class(state, scores, False)
            truth = ROW(tally.response[row])
            sizes[truth] += 1
            errors[truth + 1] += winner != truth
    size = 0.0
    for own in range(len(sizes)):
        size += sizes[own]
        errors[0] += errors[own + 1]
        errors[own + 1] /= sizes[own]
    errors[0] /= size


@inner_kernel
def _measure_importance(
    state: np.ndarray,
    task: Task,
    tally: Tally,
    shuffling: Shuffling,
    tree: np.ndarray,
    rows: np.ndarray,
) -> None:
    """Shuffles each variable of the tree among the out-of-bag rows, and notes the rise in error."""
    _trace_paths(tree, shuffling)
    classes, response = len(task.class_weights), task.response
    sizes, before, after = shuffling.losses[0], shuffling.losses[1], shuffling.losses[2]
    for group in range(len(sizes)):
        sizes[group] = before[group] = 0.0
    for row in rows:
        _count_for(classes, response, row, 1.0, sizes)
        _count_for(
            classes,
            response,
            row,
            _loss(classes, response, row, tree[tally.leaves[row]]["value"]),
            before,
        )
    for variable in range(len(task.values)):
        if not shuffling.used[variable]:
            continue
        shuffling.used[variable] = False
        for group in range(len(sizes)):
            after[group] = 0.0
        _add_shuffled_losses(state, task, tally, shuffling, tree, rows, variable)
        for group in range(len(sizes)):
            if sizes[group]:
                effect = (after[group] / shuffling.repeats - before[group]) / sizes[group]
                shuffling.effects[variable, group] += effect
                shuffling.squared_effects[variable, group] += effect * effect


@inlined_kernel
def _trace_paths(tree: np.ndarray, shuffling: Shuffling) -> None:
    """Gives each node one bit for every variable above it. Past 64 variables, bits are shared."""
    paths = shuffling.paths
    paths[0] = 0
    for at in range(len(tree)):
        variable, left = tree[at]["variable"], tree[at]["left"]
        if variable != LEAF:
            paths[left] = paths[left + 1] = paths[at] | 1 << (variable & 63)
            shuffling.used[variable] = True


@inlined_kernel
def _add_shuffled_losses(
    state: np.ndarray,
    task: Task,
    tally: Tally,
    shuffling: Shuffling,
    tree: np.ndarray,
    rows: np.ndarray,
    variable: int,
) -> None:
    """Only the rows whose path meets the variable go down the tree again."""
    values, leaves, count = task.values[variable], shuffling.leaves, 0
    for row in rows:
        shuffling.kept[row], leaves[row] = values[row], tally.leaves[row]
        shuffling.affected[ROW(count)] = row
        count += shuffling.paths[leaves[row]] >> (variable & 63) & 1
    affected, classes, response = shuffling.affected[:count], len(task.class_weights), task.response
    for _ in range(shuffling.repeats):
        for remaining in range(len(rows), 0, -1):
            last, other = rows[ROW(remaining - 1)], rows[ROW(pick(state, remaining))]
            values[last], values[other] = values[other], values[last]
        find_leaves(tree, task.values, task.level_counts, affected, leaves, tally.moving)
        for row in rows:
            value, unshuffled = tree[leaves[row]]["value"], tree[tally.leaves[row]]["value"]
            loss = _loss(classes, response, row, value)
            _count_for(classes, response, row, loss, shuffling.losses[2])
            if len(shuffling.row_effects) and value != unshuffled:
                # As in R, a change from one wrong class to another counts as a new error.
                rise = 2 * loss - 1 if classes else loss - _loss(classes, response, row, unshuffled)
                shuffling.row_effects[variable, row] += rise / shuffling.repeats
    for row in rows:
        values[row] = shuffling.kept[row]


@inner_kernel
def _loss(classes: int, response: np.ndarray, row: int, value: float) -> float:
    error = value - response[row]
    return (error != 0) * 1.0 if classes else error * error


@inner_kernel
def _count_for(
    classes: int, response: np.ndarray, row: int, amount: float, groups: np.ndarray
) -> None:
    """Adds to the row's class, if it has one, and to the last group, which is all rows."""
    groups[classes] += amount
    if classes:
        groups[ROW(response[row])] += amount
