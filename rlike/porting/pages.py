"""R Markdown and Quarto pages: R chunks become Python chunks, and the prose stays."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rlike.errors import RlikeError
from rlike.language.syntax import Node
from rlike.porting import writer
from rlike.porting.chunk_options import later_defaults, port_options
from rlike.porting.porter import Refusal
from rlike.porting.remarks import LineNumbers
from rlike.porting.scripts import normalised, port_chunks

_FENCE = re.compile(r"^(?P<indent>[ \t]*)(?P<fence>`{3,}|~{3,})(?P<info>[^`\n]*)$\n?", re.MULTILINE)
_R_CHUNK = re.compile(r"\s*\{\s*[rR](?=[\s,}])")
_OPTION_LINES = re.compile(r"(?:[ \t]*#\|.*\n)*")
_NOT_RUN = re.compile(r"\beval\s*(?:=\s*F(?:ALSE)?|:\s*(?:false|FALSE))\b")
_INLINE = re.compile(r"(?<!`)`(?:r|\{r\}) [^`\n]+`")


class Chunk(NamedTuple):
    opening: re.Match[str]
    start: int
    """Where the code starts, after the `#|` options."""
    end: int

    @property
    def is_run(self) -> bool:
        return not _NOT_RUN.search(self.opening.string, self.opening.start(), self.start)


class Page(NamedTuple):
    text: str
    code: str
    """The chunks that are run, as one script."""
    refusals: list[Refusal]


def has_chunks(text: str) -> bool:
    return any(_R_CHUNK.match(fence["info"]) for fence in _FENCE.finditer(text))


def port_page(text: str) -> Page:
    source = normalised(text)
    chunks = list(_chunks(source))
    run = [chunk for chunk in chunks if chunk.is_run]
    ported = port_chunks(source, [(chunk.start, chunk.end) for chunk in run])
    codes = dict(zip(run, ported.chunks))
    pieces, prose, at, defaults = [], [], 0, dict[str, Node]()
    for chunk in chunks:
        opening = chunk.opening
        code = codes[chunk] if chunk in codes else _shown_only(source, chunk)
        own_lines = source[opening.end() : chunk.start]
        options = port_options(opening["info"], own_lines, defaults)
        if chunk in codes:
            defaults = later_defaults(source[chunk.start : chunk.end], defaults)
        header = ported.header if run and chunk == run[0] else ""
        code = "\n".join(filter(None, (header, options.around(code))))
        prose.append((at, opening.start()))
        pieces += [
            source[at : opening.start("info")],
            "{python}\n" + own_lines,
            re.sub(r"(?m)^(?=.)", opening["indent"], options.settings + code),
        ]
        at = chunk.end
    inline = _inline_code(source, [*prose, (at, len(source))])
    return Page("".join(pieces) + source[at:], ported.code, sorted(ported.refusals + inline))


def _chunks(source: str) -> Iterator[Chunk]:
    fences = _FENCE.finditer(source)
    for opening in fences:
        closing = next(
            (
                x
                for x in fences
                if x["fence"].startswith(opening["fence"]) and not x["info"].strip()
            ),
            None,
        )
        if _R_CHUNK.match(opening["info"]):
            if closing is None:
                line = LineNumbers(source).at(opening.start())
                raise RlikeError(f"the chunk that starts on line {line} is never closed")
            options = _OPTION_LINES.match(source, opening.end(), closing.start())
            yield Chunk(opening, options.end() if options else opening.end(), closing.start())


def _shown_only(source: str, chunk: Chunk) -> str:
    """A chunk that is not run sets nothing for the others, and need not even be R."""
    code = source[chunk.start : chunk.end]
    try:
        return port_chunks(code, [(0, len(code))]).chunks[0]
    except RlikeError:
        return writer.text_of([writer.comment(line) for line in code.splitlines()])


def _inline_code(source: str, prose: list[tuple[int, int]]) -> list[Refusal]:
    numbers = LineNumbers(source)
    return [
        Refusal(numbers.at(found.start()), f"the inline code {found[0]} is left as it is.")
        for start, end in prose
        for found in _INLINE.finditer(source, start, end)
    ]
