"""`tidy`, `glance` and `augment`."""

from typing import Any

import pandas as pd

from rlike.language.arguments import r_function
from rlike.values.results import also_a_method
from rlike.workflows.by_class import method_for
from rlike.workflows.tidying import linear, others

_TIDY: dict[str, Any] = {
    "aov": linear.tidy_aov,
    "lm": linear.tidy_linear,
    "anova": linear.tidy_anova,
    "TukeyHSD": linear.tidy_tukey,
    "glmnet": others.tidy_glmnet,
    "cv.glmnet": others.tidy_cv_glmnet,
    "kmeans": others.tidy_kmeans,
    "prcomp": others.tidy_prcomp,
    "boot": others.tidy_boot,
    "Mclust": others.tidy_mclust,
}
_GLANCE: dict[str, Any] = {
    "aov": linear.glance_aov,
    "glm": linear.glance_glm,
    "lm": linear.glance_lm,
    "anova": linear.glance_anova,
    "glmnet": others.glance_glmnet,
    "cv.glmnet": others.glance_cv_glmnet,
    "kmeans": others.glance_kmeans,
    "Mclust": others.glance_mclust,
}
_AUGMENT: dict[str, Any] = {
    "glm": linear.augment_glm,
    "lm": linear.augment_lm,
    "kmeans": others.augment_kmeans,
    "prcomp": others.augment_prcomp,
    "Mclust": others.augment_mclust,
}


@also_a_method
@r_function
def tidy(x: Any, *args: Any, **options: Any) -> pd.DataFrame:
    """broom's `tidy`: a row for each term or component of the fit `x`.

    lm, glm and boot take `conf_int` and `conf_level`, and glm also `exponentiate`. glmnet takes
    `return_zeros`, and prcomp takes `matrix`: "scores", "rotation" or "eigenvalues".

    >>> show(tidy(lm("dist ~ speed", data("cars"))))
             term   estimate std.error statistic      p.value
    1 (Intercept) -17.579095 6.7584402 -2.601058 1.231882e-02
    2       speed   3.932409 0.4155128  9.463990 1.489836e-12
    """
    return method_for("tidy", x, _TIDY)(x, *args, **options)


@also_a_method
@r_function
def glance(x: Any) -> pd.DataFrame:
    """broom's `glance`: one row of figures about the whole fit `x`.

    >>> show(glance(lm("dist ~ speed", data("cars")))["r.squared"])
    [1] 0.6510794
    """
    return method_for("glance", x, _GLANCE)(x)


@also_a_method
@r_function
def augment(x: Any, *args: Any, **options: Any) -> pd.DataFrame:
    """broom's `augment`: the rows of `data` or `newdata`, with what the fit `x` says of each.

    lm takes `se_fit`, `interval` and `conf_level`; glm takes `se_fit`, `type_predict` and
    `type_residuals`.

    >>> show(augment(lm("dist ~ speed", data("cars")), newdata=data_frame(speed=10)))
      speed  .fitted
    1    10 21.74499
    """
    return method_for("augment", x, _AUGMENT)(x, *args, **options)
