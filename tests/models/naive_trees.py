"""R's rules for trees and forests, followed literally in plain Python: the kernels' oracle.

Predictors are numeric, as a list of columns.
"""

import math

import numpy as np

from rlike.numerics.stream import next_uniform


def pick(count):
    return int(next_uniform() * count)


def variables_in_turn(count, tries):
    untried = list(range(count))
    for _ in range(tries):
        at = pick(len(untried))
        yield untried[at]
        untried[at] = untried[-1]
        untried.pop()


class Contest:
    def __init__(self, best=0.0, precision=float):
        self.best, self.ties, self.precision = best, 1, precision

    def is_led_by(self, score):
        if score < self.best:
            return False
        chance = next_uniform()
        if score > self.best:
            self.best, self.ties = score, 2
            return True
        self.ties += 1
        return chance < float(self.precision(1 / self.ties))


def singleton_order(keys):
    order, fraction = list(range(len(keys))), [0.375]

    def swap_if_greater(first, second):
        if swaps := keys[order[first]] > keys[order[second]]:
            order[first], order[second] = order[second], order[first]
        return swaps

    def sort(first, last, is_start=False):
        is_short = last - first < 11
        if last <= first or (is_short and first):
            order[first : last + 1] = sorted(order[first : last + 1], key=keys.__getitem__)
            return
        if is_start or is_short:
            fraction[0] += 0.0390625 if fraction[0] < 0.5898437 else -0.21875
        middle = first + int((last - first) * fraction[0])
        swap_if_greater(first, middle)
        if swap_if_greater(middle, last):
            swap_if_greater(first, middle)
        pivot, up, down = keys[order[middle]], first, last
        while True:
            down = next(at for at in range(down - 1, -1, -1) if keys[order[at]] <= pivot)
            up = next(at for at in range(up + 1, len(keys)) if keys[order[at]] >= pivot)
            if up > down:
                break
            order[up], order[down] = order[down], order[up]
        for piece in sorted([(first, down), (up, last)], key=lambda ends: ends[1] - ends[0]):
            sort(*piece)

    sort(0, len(keys) - 1, is_start=True)
    return order


def regression_forest_tree(columns, y, tries, node_size):
    """One tree, as (variable, cut, mean) for each node; a leaf's variable is -1."""
    drawn = [pick(len(y)) for _ in y]
    waiting, nodes = [(0, drawn)], []
    for start, rows in waiting:
        mean, size = 0.0, len(rows)
        for behind, row in enumerate(rows):
            mean = (behind * mean + y[row]) / (behind + 1)
        variable, cut, pending, between, total = -1, 0.0, 0.0, Contest(), size * mean
        for tried in variables_in_turn(len(columns), tries * (size > node_size or not nodes)):
            order = singleton_order([columns[tried][row] for row in rows])
            x = [columns[tried][rows[at]] for at in order]
            if x[0] == x[-1]:
                continue
            left, right, within = 0.0, total, Contest()
            for at in range(1, size):
                left, right = left + y[rows[order[at - 1]]], right - y[rows[order[at - 1]]]
                score = left * left / at + right * right / (size - at) - total * total / size
                if x[at - 1] < x[at] and within.is_led_by(score):
                    pending = (x[at - 1] + x[at]) / 2
            if between.is_led_by(within.best):
                variable, cut = tried, pending
        nodes.append((variable, cut, mean))
        if variable >= 0:
            lower = [row for row in rows if columns[variable][row] <= cut]
            upper = [row for row in rows if columns[variable][row] > cut]
            if not upper:
                lower, upper = rows[:-1], rows[-1:]
            elif not lower:
                lower, upper = [drawn[start + order[0]]], rows[:-1]
            waiting += [(start, lower), (start + len(lower), upper)]
    return nodes


def classification_forest_tree(columns, y, tries):
    """One tree, as (variable, cut, class), where every class has the weight 1."""
    waiting, nodes, classes = [[pick(len(y)) for _ in y]], [], range(max(y) + 1)

    def totals(rows):
        return [sum(y[row] == own for row in rows) for own in classes]

    def purity(rows):
        return sum(total * total for total in totals(rows)) / len(rows)

    for rows in waiting:
        variable, cut, contest = -1, 0.0, Contest(-1e25, np.float32)
        for tried in variables_in_turn(len(columns), tries * (max(totals(rows)) < len(rows))):
            ordered, contest.ties = sorted(rows, key=columns[tried].__getitem__), 1
            x = [columns[tried][row] for row in ordered]
            for at in range(1, len(x)):
                if x[at - 1] < x[at] and contest.is_led_by(
                    purity(ordered[:at]) + purity(ordered[at:])
                ):
                    variable, cut, sides = (
                        tried,
                        0.5 * (x[at - 1] + x[at]),
                        [ordered[:at], ordered[at:]],
                    )
        nodes.append((variable, cut))
        waiting += sides if variable >= 0 else []

    def leaf_class(rows):
        contest = Contest(0.0, np.float32)
        return [own for own, total in enumerate(totals(rows)) if contest.is_led_by(total)][-1]

    return [(*node, leaf_class(rows) if node[0] < 0 else -1) for node, rows in zip(nodes, waiting)]


def shell_order(keys):
    order, gap = list(range(len(keys))), 1
    while gap <= len(keys) // 9:
        gap = 3 * gap + 1
    while gap:
        for start in range(gap):
            order[start::gap] = sorted(order[start::gap], key=keys.__getitem__)
        gap //= 3
    return order


def in_order(terms):
    """Python's own `sum` corrects its rounding."""
    total = 0.0
    for term in terms:
        total += term
    return total


def _squares_score(values, at):
    squares, total, left = in_order(v * v for v in values), in_order(values), in_order(values[:at])
    return squares - left * left / at - (total - left) * (total - left) / (len(values) - at)


def _class_score(values, at):
    def entropy(count):
        return count * math.log(count) if count else 0.0

    score = entropy(at) + entropy(len(values) - at)
    for own in sorted(set(values)):
        score -= entropy(values[:at].count(own)) + entropy(values[at:].count(own))
    return 2 * score


def single_tree(columns, y, is_classes, mincut, mindev):
    """A `tree`, as (number, variable, count) for each node, depth first."""
    score_of = _class_score if is_classes else _squares_score

    def deviance(rows):
        values = [y[row] for row in rows]
        if is_classes:
            return -2 * in_order(math.log(values.count(v) / len(values)) for v in values)
        mean = in_order(values) / len(values)
        return in_order((v - mean) * (v - mean) for v in values)

    def grow(number, rows):
        best, variable = deviance(rows) - mindev * root, -1
        for tried, column in enumerate(columns * (len(rows) >= 2 * mincut and best > 1e-6 * root)):
            ordered = [rows[at] for at in shell_order([column[row] for row in rows])]
            for at in range(mincut, len(rows) - mincut + 1):
                score = score_of([y[row] for row in ordered], at)
                if column[ordered[at - 1]] < column[ordered[at]] and score < best:
                    best, variable, sides = score, tried, (ordered[:at], ordered[at:])
        yield number, variable, len(rows)
        for child, side in enumerate(sides if variable >= 0 else ()):
            yield from grow(2 * number + child, sorted(side))

    root = deviance(range(len(y)))
    return list(grow(1, list(range(len(y)))))


def awkward_data(seed, rows):
    """Columns with ties and a mirror image, and a response with many equal values."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(rows, 4))
    x[:, 1], x[:, 2] = x[:, 1].round(), x[:, 2].round(1)
    x[:, 3] = -x[:, rng.integers(3)]
    y = (x[:, 0] + x[:, 1] + rng.normal(size=rows)).round(rng.integers(3))
    return x, y * rng.choice([1e-9, 1, 1e6]) + rng.choice([0, 0, 1e-3])


def three_classes(y):
    return y.argsort(kind="stable").argsort() * 3 // len(y)
