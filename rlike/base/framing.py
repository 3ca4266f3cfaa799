"""Making data frames: from columns, and from matrices, tables and lists."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.generics import own_method
from rlike.base.inputs import frame_of, items_of, shaped
from rlike.language.arguments import r_function
from rlike.language.calls import capture_call
from rlike.values.atomic import Atomic, label_texts, make_unique
from rlike.values.frames import make_frame
from rlike.values.reading import read


@r_function
def as_data_frame(x: Any) -> pd.DataFrame:
    """R's `as.data.frame`: a matrix, table, list or vector as a frame.

    >>> show(as_data_frame(diag(2)))
      V1 V2
    1  1  0
    2  0  1
    """
    if method := own_method("as_data_frame", x):
        return method()
    if (frame := frame_of(x)) is not None:
        return frame.copy()
    if (items := items_of(x)) is not None:
        return make_frame(items)
    given = shaped(read(x))
    if given.table:
        places = np.unravel_index(np.arange(given.values.size), given.values.shape, order="F")
        columns = [
            (title or f"Var{at + 1}", Atomic(places[at], "factor", (), tuple(label_texts(names))))
            for at, (title, names) in enumerate(zip(given.titles or [""] * 9, given.names))
        ]
        return make_frame([*columns, ("Freq", given.bare())])
    rows = given.names_of()
    index = (
        given.rows if rows is None else rows if rows.is_unique else make_unique(label_texts(rows))
    )
    if given.values.ndim == 1:
        return make_frame({capture_call(()).arguments["x"]: given}, index)
    own = [""] * given.values.shape[1] if given.names_of(1) is None else label_texts(given.names[1])
    names = [name or f"V{at + 1}" for at, name in enumerate(own)]
    return make_frame(zip(names, (Atomic(v, given.kind) for v in given.values.T)), index)
