"""Where a statement's value goes. In R every statement has one; in Python it must be sent."""

from typing import NamedTuple


class Sink(NamedTuple):
    action: str
    variable: str = ""

    @property
    def keeps_value(self) -> bool:
        return self.action in ("return", "assign")


DISCARD, SHOW, RETURN = Sink("discard"), Sink("show"), Sink("return")


def into(variable: str) -> Sink:
    return Sink("assign", variable)
