"""`port`: a whole script, or the chunks of a page, as Python source."""

import ast
import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

from rlike.errors import RlikeError
from rlike.language.parser import MAX_SCRIPT_LENGTH, check_length, parse_script
from rlike.language.scope import R_CODE, R_NAMES
from rlike.porting import writer
from rlike.porting.draws import Draws
from rlike.porting.porter import Porter, Refusal
from rlike.porting.presence import Presence
from rlike.porting.scopes import Lessons
from rlike.porting.survey import Survey
from rlike.porting.writer import Line

_PATIENCE = 3
_TRANSCRIPT = re.compile(r"(?:[^\S\n]*(?:#.*)?\n)*[^\S\n]*>")
_PROMPT = re.compile(r"\s*([>+])")


class Ported(NamedTuple):
    header: str
    """The imports, which go before the first chunk."""
    chunks: list[str]
    refusals: list[Refusal]

    @property
    def code(self) -> str:
        return "\n".join(filter(None, (self.header, *self.chunks)))


def port_script(r_code: str) -> Ported:
    source = _without_prompts(normalised(r_code))
    return port_chunks(source, [(0, len(source))])


def normalised(text: str) -> str:
    if not isinstance(text, str):
        raise RlikeError(f"the R code must be a string, not a {type(text).__name__}")
    check_length(text, "script", MAX_SCRIPT_LENGTH)
    return re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))


def _without_prompts(source: str) -> str:
    """In a transcript, the prompts become spaces and R's output becomes comments."""
    if not _TRANSCRIPT.match(source):
        return source
    lines, is_code = [], False
    for line in source.split("\n"):
        prompt = _PROMPT.match(line)
        is_code = prompt is not None and (prompt[1] == ">" or is_code)
        if prompt and is_code:
            lines.append(" " * prompt.end() + line[prompt.end() :])
        else:
            lines.append(line if line.lstrip()[:1] in ("", "#") else f"# {line}")
    return "\n".join(lines)


def port_chunks(source: str, spans: Sequence[tuple[int, int]]) -> Ported:
    """Ports these stretches of `source` as one script."""
    scripts = [parse_script(source, *span) for span in spans]
    survey = Survey([node for script in scripts for node in script.statements])
    draws, presence, lessons = Draws(survey), Presence(survey), Lessons()
    for count in itertools.count(1):
        known = len(lessons)
        porter = Porter(source, survey, draws, presence, lessons)
        chunks = [porter.lines(script, end) for script, (_, end) in zip(scripts, spans)]
        porter.learn()
        if len(lessons) == known:
            break
        lessons.expects_frames = count >= _PATIENCE
    texts = [writer.text_of(lines) for lines in chunks]
    return Ported(writer.text_of(_header(porter)), texts, sorted(set(porter.refusals)))


def _header(porter: Porter) -> list[Line]:
    imports = [writer.statement(ast.Import([ast.alias(name)])) for name in sorted(porter.imports)]
    lines = [*imports, *[Line()] * bool(imports)]
    lines.append(writer.statement(ast.ImportFrom("rlike", [ast.alias("*")], 0)))
    code = {key: text for key, text in porter.r_code.items() if key in porter.respelled}
    lines += _table(R_NAMES, porter.r_names, "rlike prints these variables under their names in R.")
    return lines + _table(R_CODE, code, "rlike prints these arguments as they were written in R.")


def _table(name: str, entries: dict[str, str], purpose: str) -> list[Line]:
    if not entries:
        return []
    return [Line(), writer.comment(purpose), *writer.table(name, entries)]
