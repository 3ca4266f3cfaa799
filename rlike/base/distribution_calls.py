"""What all d, p and q functions share: pairing their arguments, and R's NaNs and warnings."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from rlike.errors import warn
from rlike.numerics.threads import map_blocks
from rlike.printing.undefined import UNDEFINED
from rlike.values.arithmetic import align
from rlike.values.checks import numeric, one_flag
from rlike.values.wrapping import wrap

if TYPE_CHECKING:
    from rlike.numerics.laws import Law


_BLOCK = 2**14


def density_of(name: str, log: bool, **arguments: Any) -> Any:
    def compute(law: "Law", x: np.ndarray) -> np.ndarray:
        logs = _log_mass(law, x) if law.is_discrete else law.log_density(x)
        return logs if one_flag(log, "log") else np.exp(logs)

    return _evaluate(name, compute, arguments)


def _log_mass(law: "Law", x: np.ndarray) -> np.ndarray:
    from rlike.numerics.laws import is_fractional

    fractional = is_fractional(x)
    for value in x[fractional][:50]:
        warn(f"non-integer x = {value:f}")
    return np.where(fractional, -np.inf, law.once_each(law.log_density, np.rint(x)))


def tail_of(name: str, lower_tail: bool, log_p: bool, **arguments: Any) -> Any:
    def compute(law: "Law", q: np.ndarray) -> np.ndarray:
        tail = law.log_tail if one_flag(log_p, "log_p") else law.tail
        lower, q = one_flag(lower_tail, "lower_tail"), np.floor(q + 1e-7) if law.is_discrete else q
        return law.once_each(lambda points: tail(points, lower), q)

    return _evaluate(name, partial(_in_blocks, compute), arguments)


def quantile_of(name: str, lower_tail: bool, log_p: bool, **arguments: Any) -> Any:
    def compute(law: "Law", p: np.ndarray) -> np.ndarray:
        lower = one_flag(lower_tail, "lower_tail")
        if one_flag(log_p, "log_p"):
            return np.where(p <= 0, law.quantile_of_log(p, lower), np.nan)
        quantiles = law.quantile(p, 1 - p) if lower else law.quantile(1 - p, p)
        return np.where((p >= 0) & (p <= 1), quantiles, np.nan)

    return _evaluate(name, partial(_in_blocks, compute), arguments)


def _in_blocks(
    compute: Callable[["Law", np.ndarray], np.ndarray], law: "Law", points: np.ndarray
) -> np.ndarray:
    if len(points) <= _BLOCK or not law.has_one_shape():
        return compute(law, points)
    blocks = [points[start : start + _BLOCK] for start in range(0, len(points), _BLOCK)]
    return np.concatenate(map_blocks(partial(compute, law), blocks))


def _evaluate(
    name: str, compute: Callable[["Law", np.ndarray], np.ndarray], arguments: dict[str, Any]
) -> Any:
    """`arguments` holds the points, then the parameters of the law of that `name`."""
    from rlike.numerics import laws

    arrays, model = align([numeric(value, what) for what, value in arguments.items()])
    if not model.values.size:
        return wrap(model.holding(np.empty(model.values.shape), "double"))
    points, *parameters = (array.astype(float, copy=False) for array in arrays)
    law: Law = getattr(laws, name)(*parameters)
    values, is_valid = compute(law, points), law.valid()
    if np.count_nonzero(absent := np.isnan(points)) or np.count_nonzero(~is_valid):
        values = np.where(absent, points, np.where(is_valid, values, np.nan))
    if np.count_nonzero(undefined := np.isnan(values)):
        for array in (points, *parameters):
            undefined &= ~np.isnan(array)
        if undefined.any():
            warn("NaNs produced")
            values = np.where(undefined, UNDEFINED, values)
    return wrap(model.holding(values, "double"))
