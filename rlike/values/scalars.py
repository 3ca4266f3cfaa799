"""R's constants, and the Python numbers that remember what R would."""

import math
from typing import Any

NA = math.nan
Inf = math.inf
pi = math.pi


class Integer(int):
    """A count or position. A plain `int` is a literal, which R takes for a double."""

    name: str | None = None
    is_position = False

    def __repr__(self) -> str:
        return int.__repr__(self) if self.name is None else _shown(self)

    __str__ = int.__repr__


class NamedFloat(float):
    """One element of a named vector."""

    name: str | None = None

    def __repr__(self) -> str:
        return _shown(self)

    __str__ = float.__repr__


def _shown(value: Any) -> str:
    from rlike.values.display import printed

    return "\n".join(printed(value))
