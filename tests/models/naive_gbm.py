"""gbm's rules followed to the letter, with no thought for speed: the oracle for the kernels."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from rlike.numerics import stream


@dataclass
class Node:
    rows: list
    total: float
    size: int
    gain: float = 0.0
    variable: int = 0
    goes_left: object = None
    sums: tuple = ()
    children: list = field(default_factory=list)
    value: float = 0.0


def boost(x, is_factor, y, loss, trees, depth, least, shrinkage, share):
    """The fit of each row, for "gaussian" or "bernoulli". Factors have fewer than 9 levels."""
    count, total = len(y), plain_sum(y)
    fit = [total / count if loss == "gaussian" else math.log(total / (count - total))] * count
    for _ in range(trees):
        means = fit if loss == "gaussian" else [1 / (1 + math.exp(-link)) for link in fit]
        z = [observed - mean for observed, mean in zip(y, means)]
        bag = draw_bag(count, math.floor(share * count))
        root = grow(x, is_factor, z, bag, depth, least)
        set_values(root, y, z, loss, least)
        fit = [link + shrinkage * leaf_of(root, x, row).value for row, link in enumerate(fit)]
    return np.array(fit)


def plain_sum(numbers):
    total = 0.0
    for number in numbers:
        total += number
    return total


def draw_bag(count, wanted):
    bag = []
    for row, draw in enumerate(stream.uniforms(count)):
        if draw * (count - row) < wanted - len(bag):
            bag.append(row)
    return bag


def grow(x, is_factor, z, bag, depth, least):
    root = search(Node(bag, plain_sum(z[row] for row in bag), len(bag)), x, is_factor, z, least)
    leaves = [root]
    for _ in range(depth):
        at = max(range(len(leaves)), key=lambda at: leaves[at].gain)
        if not (node := leaves[at]).gain:
            break
        for side, (total, size) in enumerate(node.sums):
            rows = [row for row in node.rows if side_of(node, x, row) == side]
            child = Node(rows, total, size) if size else Node([], node.total, node.size)
            node.children.append(search(child, x, is_factor, z, least))
        leaves[at] = node.children[0]
        leaves += node.children[1:]
    return root


def search(node, x, is_factor, z, least):
    for variable, values in enumerate(x):
        left, right, missing = (0.0, 0), (node.total, node.size), (0.0, 0)
        for row in node.rows:
            if math.isnan(values[row]):
                right, missing = moved(right, missing, z[row], 1)
        present = [row for row in node.rows if not math.isnan(values[row])]
        moves = level_moves if is_factor[variable] else number_moves
        for total, size, goes_left in moves(present, values, z):
            right, left = moved(right, left, total, size)
            if goes_left and min(left[1], right[1]) >= least:
                gain = gain_of(left, right, missing)
                if gain > node.gain:
                    node.gain, node.variable, node.goes_left = gain, variable, goes_left
                    node.sums = (left, right, missing)
    return node


def moved(source, target, total, size):
    return (source[0] - total, source[1] - size), (target[0] + total, target[1] + size)


def number_moves(rows, values, z):
    rows = sorted(rows, key=values.__getitem__)
    for row, following in pairwise(rows):
        cut = 0.5 * (values[row] + values[following])
        yield (
            z[row],
            1,
            (lambda value, cut=cut: value < cut) if values[row] != values[following] else None,
        )


def level_moves(rows, values, z):
    groups = {
        level: [z[row] for row in rows if values[row] == level]
        for level in sorted({values[row] for row in rows})
    }
    order = sorted(groups, key=lambda level: plain_sum(groups[level]) / len(groups[level]))
    for at, level in enumerate(order[:-1]):
        yield plain_sum(groups[level]), len(groups[level]), order[: at + 1].__contains__


def gain_of(left, right, missing):
    pairs = [(left, right), (left, missing), (right, missing)][: 3 if missing[1] else 1]
    gaps = [(a[1] * b[1], a[0] / a[1] - b[0] / b[1]) for a, b in pairs]
    return plain_sum(sizes * gap * gap for sizes, gap in gaps) / (left[1] + right[1] + missing[1])


def side_of(node, x, row):
    value = x[node.variable][row]
    return 2 if math.isnan(value) else 1 - node.goes_left(value)


def leaf_of(node, x, row):
    return leaf_of(node.children[side_of(node, x, row)], x, row) if node.children else node


def set_values(node, y, z, loss, least):
    for child in node.children:
        set_values(child, y, z, loss, least)
    if node.children:
        missing = node.children[2]
        counted = node.children[: 3 if len(missing.rows) >= least else 2]
        node.value = plain_sum(c.size * c.value for c in counted) / sum(c.size for c in counted)
        missing.value = missing.value if len(counted) == 3 else node.value
    elif loss == "gaussian":
        node.value = node.total / node.size
    else:
        curvature = plain_sum((y[row] - z[row]) * (1 - y[row] + z[row]) for row in node.rows)
        node.value = plain_sum(z[row] for row in node.rows) / curvature if curvature else 0.0
