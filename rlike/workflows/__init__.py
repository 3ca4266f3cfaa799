"""What takes a fit or refits one."""

from rlike.workflows.bootstrap import boot, boot_array
from rlike.workflows.bootstrap_intervals import boot_ci
from rlike.workflows.confusion import confusionMatrix
from rlike.workflows.cross_validation import cv_glm
from rlike.workflows.handover import to_statsmodels
from rlike.workflows.kable_tables import kable
from rlike.workflows.metrics import (
    AUC, MAE, MSE, R2, RMSE, Accuracy, F1_Score, LogLoss, Precision, Recall, Sensitivity,
    Specificity, postResample,
)  # fmt: skip
from rlike.workflows.splits import (
    createDataPartition, createFolds, initial_split, testing, training,
)  # fmt: skip
from rlike.workflows.stepwise import step, stepAIC
from rlike.workflows.term_changes import add1, drop1

__all__ = [
    "AUC", "MAE", "MSE", "R2", "RMSE", "Accuracy", "F1_Score", "LogLoss", "Precision", "Recall",
    "Sensitivity", "Specificity", "add1", "boot", "boot_array", "boot_ci", "confusionMatrix",
    "createDataPartition", "createFolds", "cv_glm", "drop1", "initial_split", "kable",
    "postResample", "step", "stepAIC", "testing", "to_statsmodels", "training",
]  # fmt: skip
