"""The way to the xgboost package: its import, its complaints, and the names of its parameters."""

import os
import re
import threading
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

from rlike.errors import RlikeError, did_you_mean, warn
from rlike.forking import hold_across_fork
from rlike.values.coercion import to_text
from rlike.values.reading import read
from rlike.values.results import list_items

PARAMETERS = """
    objective eval_metric booster nthread seed seed_per_iteration verbosity device base_score
    num_class disable_default_eval_metric learning_rate min_split_loss max_depth min_child_weight
    max_delta_step subsample sampling_method colsample_bytree colsample_bylevel colsample_bynode
    reg_lambda reg_alpha tree_method scale_pos_weight updater refresh_leaf grow_policy max_leaves
    max_bin num_parallel_tree monotone_constraints multi_strategy max_cached_hist_node
    max_cat_to_onehot max_cat_threshold sample_type normalize_type rate_drop one_drop skip_drop
    feature_selector top_k tweedie_variance_power huber_slope quantile_alpha
""".split()  # noqa: SIM905
_ALIASES = {"eta": "learning_rate", "gamma": "min_split_loss", "nthreads": "nthread"}
_ALIASES |= {"lambda": "reg_lambda", "alpha": "reg_alpha"}
_LOG_PREFIX = re.compile(r"^\[[\d:]+\] (WARNING: )?\S+:\d+:\s*")
_OMP_PAUSE_HARD = 2
_lock = threading.RLock()
"""`catch_warnings` swaps the whole process's filters, so threads take turns."""
hold_across_fork(_lock)


@cache
def _end_threads_before_a_fork() -> None:
    """In a forked child, GNU OpenMP waits for ever on the threads that its parent had started."""
    from threadpoolctl import ThreadpoolController

    for runtime in ThreadpoolController().select(prefix="libgomp").lib_controllers:
        pause = getattr(runtime.dynlib, "omp_pause_resource_all", None)  # from OpenMP 5
        if pause is not None and hasattr(os, "register_at_fork"):
            os.register_at_fork(before=partial(pause, _OMP_PAUSE_HARD))


@contextmanager
def library() -> Iterator[Any]:
    """Lends the package, and turns its errors and warnings into rlike's."""
    try:
        import xgboost
    except ImportError:
        raise RlikeError("this needs the xgboost package: pip install 'rlike[xgboost]'") from None
    _end_threads_before_a_fork()
    with _lock, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            yield xgboost
        except xgboost.core.XGBoostError as error:
            raise RlikeError(f"xgboost: {_bare(error)}") from None
    for message in dict.fromkeys(_bare(each.message) for each in caught):
        warn(message)


def _bare(problem: object) -> str:
    return _LOG_PREFIX.sub("", str(problem).partition("Stack trace:")[0]).strip()


def read_parameters(params: Any, more: Mapping[str, Any]) -> dict[str, Any]:
    """The list `params` and loose arguments, under the library's names. None means its default."""
    items = [] if params is None else list_items(params)
    if items is None:
        raise RlikeError("'params' must be a dict, as in dict(max_depth=3, eta=0.1)")
    parameters: dict[str, Any] = {}
    for given, value in [*items, *more.items()]:
        name = given.replace(".", "_").removesuffix("_")
        if (name := _ALIASES.get(name, name)) not in PARAMETERS:
            hint = did_you_mean(given, [*PARAMETERS, *_ALIASES])
            raise RlikeError(f"xgboost has no parameter '{given}'.{hint}")
        if value is None:
            continue
        if name in parameters:
            raise RlikeError(f"the parameter '{name}' is given twice, once as '{given}'")
        parameters[name] = _plain(name, value)
    return parameters


def _plain(name: str, value: Any) -> Any:
    """As text, which is how the library reads every parameter. Metrics stay a list."""
    if callable(value):
        raise RlikeError(f"'{name}' must name one of xgboost's own; a function is not supported")
    atomic = read(value, name).bare()
    if atomic.missing().any() or not len(atomic):
        raise RlikeError(f"the parameter '{name}' is empty or NA")
    if atomic.is_numeric:
        numbers = atomic.values.astype(float).tolist()
        texts = [str(int(number) if number.is_integer() else number) for number in numbers]
    else:
        texts = to_text(atomic).tolist()
    if name == "eval_metric":
        return texts
    return f"({','.join(texts)})" if texts[1:] or name == "monotone_constraints" else texts[0]
