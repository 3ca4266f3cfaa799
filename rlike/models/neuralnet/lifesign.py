"""What neuralnet says on standard error while it trains."""

import sys
import time

from rlike.models.neuralnet.solver import Repetition
from rlike.printing.numbers import number_text
from rlike.printing.rounding import round_number


class Lifesign:
    """The line of one repetition, which is begun when this is made."""

    def __init__(self, hidden: tuple[int, ...], threshold: float, number: int, count: int) -> None:
        heading = (
            f"hidden: {', '.join(map(str, hidden or (0,)))}    thresh: {number_text(threshold)}"
            f"    rep: {number:{len(str(count))}d}/{count}    steps: "
        )
        self._indent, self._started = " " * len(heading), time.monotonic()
        _say(heading)

    def note(self, steps: int, least: float) -> None:
        _say(f"{steps:7d}\tmin thresh: {number_text(least)}\n{self._indent}")

    def finish(self, repetition: Repetition, has_converged: bool) -> None:
        if not has_converged:
            _say(f"stepmax\tmin thresh: {number_text(repetition.least_steepest)}\n")
            return
        error = number_text(round_number(repetition.error, 5))
        seconds = number_text(round(time.monotonic() - self._started, 2))
        _say(f"{repetition.steps:7d}\terror: {error:<7}\ttime: {seconds} secs\n")


def _say(text: str) -> None:
    print(text, end="", file=sys.stderr, flush=True)
