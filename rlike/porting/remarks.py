"""Carries the script's comments and blank lines over, and quotes what is refused."""

import bisect
import re
import textwrap

from rlike.language.parser import Script
from rlike.porting import writer
from rlike.porting.writer import Line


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
        lead = self.source[max(offset - 200, 0) : offset]
        return [Line()] if lead[len(lead.rstrip()) :].count("\n") > 1 else []

    def beside(self, end: int) -> str:
        """The comment that follows on the line where a statement ends."""
        if self.waiting and end <= (offset := self.waiting[-1].offset) < end + 200:
            if not self.source[end:offset].strip(" \t;"):
                return writer.comment_text(self.waiting.pop().text)
        return ""

    def quoted(self, start: int, end: int) -> list[Line]:
        """The source itself as comments, which takes in those inside it."""
        self.before(end)
        first, _, rest = self.source[start:end].partition("\n")
        further = textwrap.indent(textwrap.dedent(rest), "  ").split("\n") if rest else []
        return [writer.comment(f"# {text}") for text in (first, *further)]


class LineNumbers:
    def __init__(self, source: str) -> None:
        self.ends = [found.start() for found in re.finditer("\n", source)]

    def at(self, offset: int) -> int:
        return bisect.bisect_left(self.ends, offset) + 1
