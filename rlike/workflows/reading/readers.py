"""How each class of fit is read. Import it on first use."""

from typing import Any

from rlike.workflows.reading import classifiers, penalised, trees, unsupervised
from rlike.workflows.reading.linear import read_linear

READERS: dict[str, Any] = {
    "lm": read_linear,
    "glmnet": penalised.read_path,
    "cv.glmnet": penalised.read_cross_validation,
    "tree": trees.read_tree,
    "randomForest": trees.read_forest,
    "gbm": trees.read_boosting,
    "prcomp": unsupervised.read_components,
    "hclust": unsupervised.read_dendrogram,
    "kmeans": unsupervised.read_kmeans,
    "Mclust": unsupervised.read_mixture,
    "nn": classifiers.read_neuralnet,
    "nnet": classifiers.read_nnet,
    "confusionMatrix": classifiers.read_confusion,
}
