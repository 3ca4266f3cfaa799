"""`attach` and `detach`: frames whose columns formulas can name without `data=`."""

import weakref
from typing import Any, NamedTuple

import pandas as pd

from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.language.calls import capture_call
from rlike.values.frames import read_frame, snapshot


class Attached(NamedTuple):
    name: str
    frame: pd.DataFrame
    original: "weakref.ref[pd.DataFrame]"


attached_frames: list[Attached] = []
"""The latest comes first."""


@r_function
def attach(what: Any) -> None:
    """R's `attach`: lets formulas name the columns of the frame `what`, as they are now.

    >>> attach(data("cars"))
    >>> coef(lm("dist ~ speed"))
    (Intercept)       speed
     -17.579095    3.932409
    """
    frame = read_frame(what, "what")
    name = capture_call(()).arguments["what"]
    attached_frames.insert(0, Attached(name, snapshot(frame), weakref.ref(frame)))


@r_function
def detach(name: Any = None) -> None:
    """R's `detach`: takes the frame `name`, or else the latest one, out of formulas' sight.

    >>> cars = data("cars")
    >>> attach(cars)
    >>> detach(cars)
    """
    code = name if isinstance(name, str) else capture_call(()).arguments.get("name")
    for at, each in enumerate(attached_frames):
        if name is None or each.name == code or each.original() is name:
            del attached_frames[at]
            return
    raise RlikeError(f"{code or 'nothing'} is {'not ' * bool(code)}attached")
