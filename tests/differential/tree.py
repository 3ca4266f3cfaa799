"""Random trees, pruned and cross-validated: python -m tests.differential.tree"""

from tests.differential.tree_data import data_set, scripts
from tests.reference.compare import compare_with_r

CONTROLS = [
    "",
    "",
    ", mindev=0.002",
    ", mincut=2, minsize=4, mindev=0",
    ", mincut=8",
    ", minsize=6",
]


def make_scripts(rng):
    lines, rows, names, classes = data_set(rng, 9)
    options = rng.choice(CONTROLS)
    if rng.random() < 0.2:
        lines.append(f'ix(d)[sample({rows}, {rows // 8}), "{rng.choice(names)}"] = NA')
        options += rng.choice(["", ", na_action=na_pass", ", na_action=na_pass"])
    elif classes and rng.random() < 0.4:
        options += ', split="gini"'
    prune = rng.choice(["prune_tree", "prune_misclass"]) if classes else "prune_tree"
    lines += [
        f"train = sample({rows}, {rows * 4 // 5})",
        f'fit = tree("y ~ .", data=d, subset=train{options})',
        "fit",
        "summary(fit)",
        "show(head(predict(fit, ix(d)[-train, :]), 20), digits=12)",
        'head(predict(fit, d, type="where"), 30)',
        *['head(predict(fit, d, type="class"), 50)'] * bool(classes),
        'predict(fit, ix(d)[-train, :], type="tree")',
        f"{prune}(fit)",
        f"{prune}(fit, newdata=ix(d)[-train, :])",
        f"small = {prune}(fit, best={rng.choice([2, 3, 5, 12, 20])})",
        f"show(small, pretty={rng.choice([0, None])})",
        "summary(small)",
        f"cv_tree(fit, FUN={prune}, K={rng.choice([10, 10, 4])})",
        "runif(1)",
    ]
    return scripts("tree", lines)


if __name__ == "__main__":
    compare_with_r(make_scripts, 100)
