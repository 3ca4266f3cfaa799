import re

import numpy as np
import pytest

import rlike as r


def text_of(fit, **options):
    return " ".join(r.interpret(fit, **options).sentences)


@pytest.fixture
def iris():
    r.set_seed(1)
    return r.data("iris")


def test_a_leafs_rule_selects_exactly_its_rows():
    seats = r.data("Carseats")
    fit = r.tree("Sales ~ Price + ShelveLoc + Age", seats)
    for rule, count, value in r.interpret(fit).figures[["rule", "n", "prediction"]].to_numpy():
        code = re.sub(r"is one of \((\w+), (\w+)\)", r'%in% c("\1", "\2")', rule)
        code = re.sub(r" is (\w+)", r' == "\1"', re.sub(r", (?!\")| and ", " & ", code))
        chosen = r.model_frame("~ Sales", seats, subset=code).Sales
        assert (len(chosen), chosen.mean()) == (count, pytest.approx(value))


def test_a_path_ends_at_the_prediction(iris):
    fit, new = r.tree("Species ~ .", iris), r.ix(iris)[r.c(1, 60, 120), :]
    reading = r.interpret(fit, newdata=new)
    assert list(reading.figures.prediction) == list(r.predict(fit, new, type="class"))
    assert "Take the branch where Petal.Length < 2.45 (it is 1.4)." in reading.sentences


def test_the_lasso_lists_what_it_keeps():
    cars = r.data("mtcars")
    r.set_seed(1)
    fit = r.cv_glmnet(r.as_matrix(r.ix(cars)[:, -1]), cars.mpg)
    kept = r.interpret(fit).figures.query("choice == 'lambda.1se' and estimate != 0").term
    assert len(kept) == r.ix(fit.nzero)[r.which(fit.lambda_ == fit.lambda_1se)].item()
    assert f"It keeps {len(kept)} of 10 predictors: {kept.iloc[0]} (" in text_of(fit)
    with pytest.raises(r.RlikeError, match="s="):
        r.interpret(fit.glmnet_fit)


def test_ensembles_report_their_honest_error(iris):
    forest = r.randomForest("Species ~ .", iris, ntree=30, importance=True)
    assert f"error rate is {100 * r.mean(forest.predicted != iris.Species):.4g}%" in text_of(forest)
    assert r.interpret(forest).figures.variable.iloc[0].startswith("Petal")
    boosted = r.gbm("Petal.Width ~ .", "gaussian", iris, n_trees=40, cv_folds=3)
    best = r.gbm_perf(boosted, method="cv", plot_it=False)
    assert f"cross-validated mean squared error is lowest after {best} rounds" in text_of(boosted)


def test_components_are_counted_both_ways():
    said = text_of(r.prcomp(r.data("USArrests"), scale_=True))
    assert "takes 2 components, which together hold 86.75%" in said
    assert "Kaiser's criterion keeps 1 component: those whose variance exceeds 1." in said
    assert "PC2 holds 24.74% of the variance, and loads most on UrbanPop" in said


def test_clusterings_give_their_groups(iris):
    geyser = r.scale(r.data("faithful"))
    assert "leaves 2 groups, of sizes 175 and 97" in text_of(r.hclust(r.dist(geyser), "single"))
    assert "account for 88.43%" in text_of(r.kmeans(r.ix(iris)[:, 1:4], 3, nstart=10))
    assert "BIC prefers VEV (ellipsoidal, equal shape) with 2" in text_of(
        r.Mclust(r.ix(iris)[:, 1:4], verbose=False)
    )


@pytest.mark.parametrize(("size", "skip"), [(2, False), (2, True), (0, True)])
def test_the_parameter_count_is_the_number_of_weights(iris, size, skip):
    fit = r.nnet("Species ~ .", iris, size=size, skip=skip, maxit=2, trace=False)
    assert r.interpret(fit).figures.parameters.sum() == len(fit.wts)


def test_a_deep_network_is_counted_layer_by_layer(iris):
    fit = r.neuralnet("Petal.Width ~ Petal.Length + Sepal.Width", iris, hidden=[3, 2], threshold=9)
    assert list(r.interpret(fit).figures.parameters) == [9, 8, 3]


def test_each_metric_is_its_fraction():
    matrix = r.confusionMatrix(r.factor(list("aabbbab")), r.factor(list("abbbaab")), positive="b")
    stated = r.interpret(matrix).figures.set_index("metric").value
    names = ["Sensitivity", "Specificity", "Precision", "Neg Pred Value", "F1"]
    assert stated.to_numpy()[2:] == pytest.approx(np.asarray(matrix.byClass[names]))
    assert "predicted correctly, is 5/7 = 0.7143" in text_of(matrix)
