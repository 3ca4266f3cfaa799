"""Carries the script's comments and blank lines over, and quotes what is refused."""

import bisect
import re
import textwrap

from rlike.language.parser import Script
from rlike.porting import writer
from rlike.porting.writer import Line

_NEAR = 200
"""How far to look around a statement, so that one huge line takes no more than linear time."""


class Remarks:
    """Hands out each comment once, in the order of the source."""

    def __init__(self, source: str, script: Script) -> None:
        self.source = source
        self.spans = script.spans
        self.waiting = script.comments[::-1]

    def before(self, offset: int) -> list[Line]:
        lines = []
        while self.waiting and self.waiting[-1].offset < offset:
            token = self.waiting.pop()
            lines += [*self.gap(token.offset), writer.comment(token.text)]
        return lines

    def gap(self, offset: int) -> list[Line]:
        """One blank line, if the source has any before `offset`."""
        lead = self._lead(offset)
        return [Line()] if lead[len(lead.rstrip()) :].count("\n") > 1 else []

    def beside(self, end: int) -> str:
        """The comment that follows on the line where a statement ends."""
        offset = self.waiting[-1].offset if self.waiting else -1
        is_beside = end <= offset < end + _NEAR and not self.source[end:offset].strip(" \t;")
        return writer.comment_text(self.waiting.pop().text) if is_beside else ""

    def quoted(self, start: int, end: int) -> list[Line]:
        """The source itself as comments, which takes in those inside it."""
        self.before(end)
        lead = self._lead(start).rpartition("\n")[2]
        indent = lead[: len(lead) - len(lead.lstrip())]
        code = textwrap.dedent(indent + self.source[start:end])
        return [writer.comment(f"# {text}") for text in code.split("\n")]

    def _lead(self, offset: int) -> str:
        return self.source[max(offset - _NEAR, 0) : offset]


class LineNumbers:
    def __init__(self, source: str) -> None:
        self.ends = [found.start() for found in re.finditer("\n", source)]

    def at(self, offset: int) -> int:
        return bisect.bisect_left(self.ends, offset) + 1
