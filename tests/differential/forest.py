"""Random forests on random data: python -m tests.differential.forest"""

from tests.differential.tree_data import data_set, scripts
from tests.reference.compare import compare_with_r


def random_options(rng, rows, variables, classes):
    offered = [
        f"mtry={rng.randint(1, variables)}",
        f"nodesize={rng.choice([1, 2, 3, 10])}",
        f"maxnodes={rng.choice([2, 5, 11])}",
        "replace=False",
        "importance=True",
        "localImp=True",
        "keep_inbag=True",
        "proximity=True",
        "xtest=ix(d)[1:15, -1], ytest=ix(d.y)[1:15], keep_forest=True",
    ]
    sampling = [f"sampsize={rows * 2 // 3}", "weights=w"]
    if classes:
        offered += ["classwt=shares", "cutoff=shares / nlevels(d.y)"]
        sampling += ["sampsize=ceiling(as_numeric(table(d.y)) / 2)"]
        sampling += [f"strata=factor(rep(c(1, 2), length_out={rows})), sampsize=c(9, 11)"]
    else:
        offered.append("nPerm=2")
    return [option for option in [*offered, rng.choice(sampling)] if rng.random() < 0.25]


def make_scripts(rng):
    lines, rows, names, classes = data_set(rng, rng.choice([10, 14]))
    options = [f"ntree={rng.choice([4, 10, 25])}", *random_options(rng, rows, len(names), classes)]
    rng.shuffle(options)
    # R's formula method refuses a test set that holds an ordered factor.
    is_plain = rng.random() < 0.4 or any("xtest" in option for option in options)
    inputs = "ix(d)[:, -1], d.y" if is_plain else '"y ~ .", data=d'
    lines += [
        f"w = runif({rows})",
        *["shares = runif(nlevels(d.y))"] * bool(classes),
        f"fit = randomForest({inputs}, {', '.join(options)})",
        "fit",
        f"show(fit.{'err_rate' if classes else 'mse'}, digits=13)",
        "treesize(fit)",
        "head(getTree(fit, 3), 25)",
        "show(round_(importance(fit), 6))",
        "head(predict(fit), 30)",
        "show(head(predict(fit, d), 60), digits=13)",
        *['predict(fit, ix(d)[1:9, :], type="prob")', "head(predict(fit, d), 60)"] * bool(classes),
        *["round_(rowSums(fit.localImportance, na_rm=True), 6)"] * ("localImp=True" in options),
        *["ix(fit.proximity)[1:9, 1:9]"] * ("proximity=True" in options),
        *["head(fit.inbag)"] * ("keep_inbag=True" in options),
        "runif(1)",
    ]
    return scripts("randomForest", lines)


if __name__ == "__main__":
    compare_with_r(make_scripts, 100)
