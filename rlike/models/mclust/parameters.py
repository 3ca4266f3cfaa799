"""A mixture as mclust's list of `parameters`."""

from typing import Any

import numpy as np

from rlike.models.mclust.models import EQUAL, IDENTITY, VARIABLE, constraints_of
from rlike.models.mclust.solver import Mixture
from rlike.values.atomic import Atomic, label_texts, labels
from rlike.values.results import RList
from rlike.values.scalars import Integer
from rlike.values.wrapping import make_matrix, make_vector, wrap_copy


def parameter_list(mixture: Mixture, name: str, variables: list[str]) -> RList:
    count, width = mixture.means.shape
    variance = {"modelName": name, "d": Integer(width), "G": Integer(count)}
    if width > 1:
        means = make_matrix(mixture.means.T, variables)
        variance |= _covariances(mixture.sigmas, name, variables)
    else:
        numbers = label_texts(range(1, count + 1))
        means = make_vector(mixture.means[:, 0], numbers if count > 1 else None)
        variance["sigmasq"] = _per_component(mixture.sigmas[:, 0, 0], name != "V")
        if name == "V":
            variance["scale"] = variance["sigmasq"]
    return RList({"pro": make_vector(mixture.shares), "mean": means, "variance": RList(variance)})


def _per_component(values: np.ndarray, is_shared: bool, variables: Any = None) -> Any:
    """The value that the components share, or else all of them along the last dimension."""
    if is_shared and values.ndim == 1:
        return float(values[0])
    values = values[0] if is_shared else np.moveaxis(values, 0, -1)
    names = () if variables is None else (labels(variables), labels(variables), None)
    return wrap_copy(Atomic(values, "double", names[: values.ndim]))


def _covariances(sigmas: np.ndarray, name: str, variables: list[str]) -> dict[str, Any]:
    volume, shape, orientation = model = constraints_of(name)
    parts = {"sigma": _per_component(sigmas, False, variables)}
    if VARIABLE not in model:
        parts["Sigma"] = _per_component(sigmas, True, variables)
    if volume == shape == orientation:
        factors = np.linalg.cholesky(sigmas).transpose(0, 2, 1)
        key = "cholSigma" if volume == EQUAL else "cholsigma"
        return parts | {key: _per_component(factors, volume == EQUAL, variables)}
    axes = np.eye(len(variables))[None]
    if orientation != IDENTITY:
        axes = np.linalg.eigh(sigmas[:1] if orientation == EQUAL else sigmas)[1][:, :, ::-1]
    variances = (sigmas @ axes * axes).sum(axis=1)
    volumes = np.exp(np.log(variances).mean(axis=1))
    if shape == IDENTITY:
        parts["sigmasq"] = _per_component(volumes, volume == EQUAL)
    parts["scale"] = _per_component(volumes, volume == EQUAL)
    if shape != IDENTITY:
        parts["shape"] = _per_component(variances / volumes[:, None], shape == EQUAL)
    if orientation != IDENTITY:
        parts["orientation"] = _per_component(axes, orientation == EQUAL, variables)
    return parts
