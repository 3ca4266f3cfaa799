"""What all d, p and q functions share: pairing their arguments, and R's NaNs and warnings."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from rlike.errors import warn
from rlike.printing.undefined import UNDEFINED
from rlike.values.arithmetic import align
from rlike.values.checks import numeric, one_flag
from rlike.values.wrapping import wrap

if TYPE_CHECKING:
    from rlike.numerics.laws import Law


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
    return np.where(fractional, -np.inf, law.log_density(np.rint(x)))


def tail_of(name: str, lower_tail: bool, log_p: bool, **arguments: Any) -> Any:
    def compute(law: "Law", q: np.ndarray) -> np.ndarray:
        tail = law.log_tail if one_flag(log_p, "log_p") else law.tail
        return tail(
            np.floor(q + 1e-7) if law.is_discrete else q, one_flag(lower_tail, "lower_tail")
        )

    return _evaluate(name, compute, arguments)


def quantile_of(name: str, lower_tail: bool, log_p: bool, **arguments: Any) -> Any:
    def compute(law: "Law", p: np.ndarray) -> np.ndarray:
        lower = one_flag(lower_tail, "lower_tail")
        if one_flag(log_p, "log_p"):
            return np.where(p <= 0, law.quantile_of_log(p, lower), np.nan)
        quantiles = law.quantile(p, 1 - p) if lower else law.quantile(1 - p, p)
        return np.where((p >= 0) & (p <= 1), quantiles, np.nan)

    return _evaluate(name, compute, arguments)


def _evaluate(
    name: str, compute: Callable[["Law", np.ndarray], np.ndarray], arguments: dict[str, Any]
) -> Any:
    """`arguments` holds the points, then the parameters of the law of that `name`."""
    from rlike.numerics import laws

    arrays, model = align([numeric(value, what) for what, value in arguments.items()])
    points, *parameters = (array.astype(float, copy=False) for array in arrays)
    law: Law = getattr(laws, name)(*parameters)
    with np.errstate(all="ignore"):
        values, absent = compute(law, points), np.isnan(points)
        if absent.any() or not law.valid().all():
            values = np.where(law.valid() & ~absent, values, np.nan)
    if (undefined := np.isnan(values)).any():
        for array in (points, *parameters):
            undefined &= ~np.isnan(array)
        if undefined.any():
            warn("NaNs produced")
            values = np.where(undefined, UNDEFINED, values)
    return wrap(model.holding(values, "double"))
