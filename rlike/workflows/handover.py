"""`to_statsmodels`: the way out to what rlike lacks."""

import warnings
from typing import Any

import pandas as pd

from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.models.glm.result import GlmFit
from rlike.workflows.term_changes import linear_fit

_FAMILIES = {"constant": "Gaussian", "mu(1-mu)": "Binomial", "mu": "Poisson", "mu^2": "Gamma"}
_FAMILIES["mu^3"] = "InverseGaussian"
_LINKS = {"logit": "Logit", "probit": "Probit", "cauchit": "Cauchy", "cloglog": "CLogLog"}
_LINKS |= {"identity": "Identity", "log": "Log", "sqrt": "Sqrt", "inverse": "InversePower"}
_LINKS["1/mu^2"] = "InverseSquared"


@r_function
def to_statsmodels(fit: Any, **options: Any) -> Any:
    """The lm or glm `fit` as a statsmodels result, on rlike's design. It has no R counterpart.

    Aliased columns and rows of zero weight are left out, and an lm's offset is taken from its
    response. `options` go to statsmodels' `fit`, such as `cov_type="HC3"` for robust errors.

    >>> robust = to_statsmodels(lm("dist ~ speed", data("cars")), cov_type="HC3")
    >>> round(float(robust.bse["speed"]), 4)
    0.4275
    """
    import statsmodels.api as sm

    model = linear_fit(fit, "to_statsmodels")
    if not model.solution.rank:
        raise RlikeError("the fit has no coefficients to hand over")
    rows, kept = model.counted, model.solution.kept
    index = model.rows.names[rows]
    x = pd.DataFrame(model.design[rows][:, kept], index, model.kept_labels)
    y = pd.Series(model.response[rows], index, name=model.model_terms.variables[0].name, copy=True)
    weights, offset = (
        None if each is None else each[rows].copy()
        for each in (model.case_weights, model.offset_values)
    )
    if not isinstance(model, GlmFit):
        y = y if offset is None else y - offset
        return (sm.OLS(y, x) if weights is None else sm.WLS(y, x, weights)).fit(**options)
    link = getattr(sm.families.links, _LINKS[model.family.link])()
    family = getattr(sm.families, _FAMILIES[model.family.varfun])(link, check_link=False)
    scale = None if model.family.has_unit_dispersion else "X2"
    # It warns of every link that could leave the family's range, but this fit has stayed inside.
    with warnings.catch_warnings(action="ignore", category=sm.tools.sm_exceptions.DomainWarning):
        handed = sm.GLM(y, x, family, offset=offset, var_weights=weights)
    return handed.fit(**{"start_params": model.estimates[kept], "scale": scale} | options)
