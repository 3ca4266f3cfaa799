"""`data`: the course data sets, bit for bit as R holds them."""

import json
import lzma
from functools import cache
from typing import Any

import numpy as np

from rlike.datasets.catalogue import CATALOGUE, NUMBERS_AS_ROW_NAMES, file_of
from rlike.errors import RlikeError, did_you_mean, listing
from rlike.language.arguments import choose, r_function
from rlike.values.atomic import Atomic, labels, text_array
from rlike.values.frames import make_frame
from rlike.values.reading import ROW_NAMES
from rlike.values.results import RList
from rlike.values.wrapping import wrap_copy


@r_function
def data(name: str | None = None, package: str | None = None) -> Any:
    """R's `data`: returns a fresh copy of a shipped data set, or with no name, lists them all.

    Args:
        name: The data set's name in R.
        package: The R package that holds it; needed only for a name that two packages hold.

    >>> show(ix(data("cars"))[1:2, :])
      speed dist
    1     4    2
    2     4   10
    """
    packages = list(CATALOGUE) if package is None else [choose(package, CATALOGUE, "package")]
    shipped = [(holder, item) for holder in packages for item in CATALOGUE[holder]]
    if name is None:
        return make_frame(zip(("Package", "Item"), map(list, zip(*shipped))))
    if not isinstance(name, str):
        raise RlikeError('data() takes a name in quotes, as in data("mtcars")')
    found = [(holder, item) for holder, item in shipped if name in (item, item.replace(".", "_"))]
    if not found:
        hint = did_you_mean(name, (item for _, item in shipped)) or " data() lists what ships."
        raise RlikeError(f"data set '{name}' not found.{hint}")
    if len(found) > 1:
        holders = listing(f'package="{holder}"' for holder, _ in found)
        raise RlikeError(f"two packages hold a data set '{name}'; give one of {holders}")
    columns, rows = _load(*found[0])
    if rows is None:
        return RList({part: wrap_copy(values) for part, values in columns.items()})
    counted = rows == [str(row) for row in range(1, len(rows) + 1)]
    frame = make_frame(columns, None if counted else rows)
    if found[0][1] in NUMBERS_AS_ROW_NAMES.get(found[0][0], ()):
        frame.index = frame.index.rename(ROW_NAMES)
    return frame


@cache
def _load(package: str, name: str) -> tuple[dict[str, Atomic], list[str] | None]:
    stored = json.loads(lzma.decompress(file_of(package, name).read_bytes()))
    return {key: _column(**column) for key, column in stored["columns"].items()}, stored.get("rows")


def _column(
    kind: Any, values: list[Any], levels: Any = (), ordered: bool = False, dimnames: Any = None
) -> Atomic:
    if kind == "character":
        return Atomic(text_array(values), kind)
    numbers = np.array(values, float)
    if kind == "factor":
        return Atomic(np.nan_to_num(numbers, nan=-1).astype(np.intp), kind, (), (*levels,), ordered)
    if dimnames:
        shaped = numbers.reshape(len(dimnames[0]), -1, order="F")
        return Atomic(shaped, kind, tuple(map(labels, dimnames)))
    return Atomic(numbers, kind)
