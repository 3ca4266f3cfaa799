"""Dates, and the names of the months."""

from typing import Any

import numpy as np
import pandas as pd

from rlike.base.inputs import one_text, text_vector
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.values.atomic import Atomic
from rlike.values.coercion import to_datetimes, to_text
from rlike.values.reading import read
from rlike.values.wrapping import wrap

_MONTHS = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
)  # fmt: skip
_USUAL_FORMATS = ("%Y-%m-%d", "%Y/%m/%d")

month_name = text_vector(_MONTHS)
month_abb = text_vector(month[:3] for month in _MONTHS)


@r_function
def as_Date(x: Any, format: str | None = None) -> Any:
    """R's `as.Date`: text as dates, or numbers as days since 1970. Text that is no date gives NA.

    Args:
        x: Text, a factor, numbers or dates.
        format: How the text is laid out, as in "%d.%m.%Y". By default year-month-day or
            year/month/day, whichever the first text has.

    >>> as_Date("28.02.2024", format="%d.%m.%Y") + 2
    [1] "2024-03-01"
    """
    given = read(x).but(scalar=False)
    if given.is_numeric:
        return wrap(given.holding(np.floor(given.values.astype(float)), "date"))
    texts = to_text(given).ravel()
    layout = _usual_format(texts) if format is None else one_text(format, "format")
    return wrap(given.holding(_days(texts, layout).reshape(given.values.shape), "date"))


def date_texts(dates: Atomic, layout: str) -> np.ndarray:
    times = pd.DatetimeIndex(to_datetimes(dates.values.ravel()))
    return times.strftime(layout).to_numpy(object, na_value=None).reshape(dates.values.shape)


def _days(texts: np.ndarray, layout: str) -> np.ndarray:
    try:
        # As in R, whatever follows the date is passed over.
        times = pd.to_datetime(texts, format=layout, errors="coerce", exact=False)
    except ValueError as error:
        raise RlikeError(f"invalid 'format': {error}") from None
    return np.floor(read(times).values)


def _usual_format(texts: np.ndarray) -> str:
    first = texts[~pd.isna(texts) & (texts != "")][:1]
    for layout in _USUAL_FORMATS:
        if not np.isnan(_days(first, layout)).any():
            return layout
    raise RlikeError(f'"{first[0]}" is not in a standard unambiguous format: give format=')
