"""Searching, replacing and splitting text by R's regular expressions, on Python's engine."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, repeat
from typing import Any

import numpy as np

from rlike.base.inputs import flat, one_text, texts_of
from rlike.base.strings import each_text
from rlike.errors import RlikeError
from rlike.language.arguments import r_function
from rlike.loading import collector_paused
from rlike.values.atomic import Atomic, label_texts, text_array
from rlike.values.checks import one_flag
from rlike.values.coercion import to_text
from rlike.values.containers import Array
from rlike.values.reading import read
from rlike.values.results import RList
from rlike.values.wrapping import wrap

_UPPER, _LOWER = "A-ZÀ-ÖØ-ÞΑ-ΩА-Я", "a-zß-öø-ÿα-ωа-я"
_LETTERS = "A-Za-zÀ-ÖØ-öø-\u1fff\u3040-\ud7ff"
_CLASSES = {"alpha": _LETTERS, "digit": "0-9", "alnum": "0-9" + _LETTERS, "xdigit": "0-9A-Fa-f"}
_CLASSES |= {"upper": _UPPER, "lower": _LOWER, "space": r"\s", "blank": r" \t"}
_CLASSES |= {"punct": r"!-/:-@\[-`{-~", "cntrl": r"\x00-\x1f\x7f", "print": " -~\xa0-\U0010ffff"}
_WORDS = re.compile(r"[^][(){}\\.*+?^$]*")
_LITERAL = re.compile(r"(?:[^][(){}\\.*+?^$|]|\\[][(){}.*+?^$|])+")
_LOOKS_AROUND = re.compile(r"\\[bB]|\(\?[=!<]")
_AT_START = re.compile(r"(?<!\[)\^|\\A")
_EDGES = {r"\<": r"\b(?=\w)", r"\>": r"\b(?<=\w)"}
# Inside brackets, a backslash escapes in Perl's syntax, and is itself in POSIX's.
_IN_BRACKETS = {True: r"\[:(\w+):\]|\\.|[\[&~|]", False: r"\[:(\w+):\]|[\\\[&~|]"}
_PARTS = {
    True: r"\\.|\[(\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*+)\]",
    False: r"\\.|\[(\^?\]?(?:\[:\w+:\]|[^\]])*+)\]",
}


def _in_python(pattern: str, perl: bool) -> str:
    """Spells out what Python lacks: POSIX classes, and the edges of words."""

    def in_brackets(found: re.Match[str]) -> str:
        if found[1] and found[1] not in _CLASSES:
            raise re.error(f"unknown character class {found[0]}")
        return _CLASSES[found[1]] if found[1] else found[0].rjust(2, "\\")

    def outside(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0] if perl else _EDGES.get(found[0], found[0])
        return f"[{re.sub(_IN_BRACKETS[perl], in_brackets, found[1])}]"

    return re.sub(_PARTS[perl], outside, pattern)


class _Pattern:
    def __init__(self, pattern: Any, ignore_case: Any, perl: Any, fixed: Any) -> None:
        text = one_text(pattern, "pattern")
        self.perl, self.fixed = one_flag(perl, "perl"), one_flag(fixed, "fixed")
        flags = re.NOFLAG if self.perl else re.DOTALL
        if one_flag(ignore_case, "ignore_case") and not self.fixed:
            flags |= re.IGNORECASE
        try:
            source = re.escape(text) if self.fixed else _in_python(text, self.perl)
            self.expression = re.compile(source, flags)
        except (re.error, OverflowError) as error:
            raise RlikeError(f"invalid regular expression '{text}': {error}") from None
        is_plain = self.perl or self.fixed or re.search(r"[*+?}(]\?", text)
        self.takes_longest = "|" in text and not is_plain
        if self.takes_longest and _WORDS.fullmatch(text):
            longest_first = sorted(text.split("|"), key=len, reverse=True)
            self.expression, self.takes_longest = re.compile("|".join(longest_first), flags), False
        may_be_empty = self.expression.match("") or _LOOKS_AROUND.search(source)
        self.matches_as_python = not (self.takes_longest or may_be_empty)
        self.literal = ""
        """The one text that matches, if there is only one: Python's strings find it sooner."""
        if self.fixed:
            self.literal = text
        elif _LITERAL.fullmatch(text) and not flags & re.IGNORECASE:
            self.literal = text.replace("\\", "")

    def search(self, text: str, start: int = 0) -> re.Match[str] | None:
        """Of alternatives that match in one place, POSIX takes the longest, not the first."""
        found = longer = self.expression.search(text, start)
        while self.takes_longest and longer:
            found = longer
            ends_later = f"(?:{self.expression.pattern})(?!.{{{len(text) - found.end()}}})"
            longer = re.compile(ends_later, self.expression.flags).match(text, found.start())
        return found

    def matches(self, text: str) -> Iterator[re.Match[str]]:
        """R takes no empty match where another has just ended."""
        start, end = 0, -1
        while start <= len(text) and (found := self.search(text, start)):
            if found.end() > end:
                yield found
            start, end = found.end() + (not found[0]), found.end()


@r_function
def grepl(
    pattern: str, x: Any, ignore_case: bool = False, perl: bool = False, fixed: bool = False
) -> Any:
    """R's `grepl`: whether each text in `x` holds a match for the regular expression `pattern`.

    `ignore_case` lets capitals match, `perl` asks for Perl's syntax, and `fixed` for plain text.

    >>> grepl("^Petal", names(data("iris")))
    [1] FALSE FALSE  TRUE  TRUE FALSE
    """
    search = _Pattern(pattern, ignore_case, perl, fixed).expression.search
    found = each_text(search, read(x).bare(), "logical")
    return wrap(found.but(values=found.values == 1))


@r_function
def grep(
    pattern: str,
    x: Any,
    ignore_case: bool = False,
    perl: bool = False,
    value: bool = False,
    fixed: bool = False,
    *,
    invert: bool = False,
) -> Any:
    """R's `grep`: the positions in `x` where `grepl` holds, or with `value` the texts there.

    `invert` gives those where it does not hold.

    >>> grep("Width", names(data("iris")))
    [1] 2 4
    """
    given = flat(read(x))
    matches = read(grepl(pattern, given, ignore_case, perl, fixed)).values
    found = np.flatnonzero(matches != one_flag(invert, "invert"))
    if one_flag(value, "value"):
        return wrap(Atomic(to_text(given), "character", given.names).take(found))
    return wrap(Atomic(found + 1, "integer", positions=True))


def _filler(template: str, expression: _Pattern) -> str | Callable[[re.Match[str]], str]:
    """R's replacement as Python's: `\\1` is a group, whose case Perl's `\\U` and `\\L` change."""
    if expression.fixed or "\\" not in template:
        return template.replace("\\", "\\\\")
    pieces, groups, change = [], [], str
    for escaped, plain in re.findall(r"\\(.)|([^\\]+)", template, re.DOTALL):
        if escaped and escaped in "123456789":
            if int(escaped) <= expression.expression.groups:
                pieces.append("%s")
                groups.append((int(escaped), change))
        elif expression.perl and escaped in ("U", "L", "E"):
            change = {"U": str.upper, "L": str.lower, "E": str}[escaped]  # type: ignore[assignment]
        else:
            pieces.append((escaped or plain).replace("%", "%%"))
    form = "".join(pieces)
    return lambda found: form % tuple([change(found[group] or "") for group, change in groups])


def _replaced(
    pattern: Any, replacement: Any, x: Any, ignore_case: Any, perl: Any, fixed: Any, once: bool
) -> Any:
    expression = _Pattern(pattern, ignore_case, perl, fixed)
    if texts_of(replacement) == [None]:
        return wrap(each_text(lambda text: None if expression.search(text) else text, x))
    fill = _filler(template := one_text(replacement, "replacement"), expression)
    if (old := expression.literal) and not callable(fill):
        return wrap(each_text(lambda text: text.replace(old, template, 1 if once else -1), x))
    if expression.matches_as_python:
        substitute = partial(expression.expression.sub, fill)
        return wrap(each_text(partial(substitute, count=1) if once else substitute, x))

    def replace(text: str) -> str:
        pieces, end = [], 0
        for found in islice(expression.matches(text), 1 if once else None):
            pieces += [text[end : found.start()], fill(found) if callable(fill) else template]
            end = found.end()
        return "".join(pieces) + text[end:]

    return wrap(each_text(replace, x))


@r_function
def sub(
    pattern: str,
    replacement: str,
    x: Any,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
) -> Any:
    """R's `sub`: the texts `x` with `replacement` for the first match of `pattern`. See `grepl`.

    >>> sub("a", "o", "banana")
    'bonana'
    """
    return _replaced(pattern, replacement, x, ignore_case, perl, fixed, once=True)


@r_function
def gsub(
    pattern: str,
    replacement: str,
    x: Any,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
) -> Any:
    """R's `gsub`: the texts `x` with `replacement` for every match of `pattern`. See `grepl`.

    >>> gsub("[[:digit:]]", "", "a1b22")
    'ab'
    """
    return _replaced(pattern, replacement, x, ignore_case, perl, fixed, once=False)


@r_function
def strsplit(x: Any, split: str | None, fixed: bool = False, perl: bool = False) -> RList:
    """R's `strsplit`: a list of the pieces of each text in `x` between matches of `split`.

    An empty `split` gives the characters. `fixed` and `perl` are as in `grepl`.

    >>> unlist(strsplit("a,b", ","))
    [1] "a" "b"
    """
    given = flat(read(x))
    if given.kind != "character":
        raise RlikeError("non-character argument: use as_character() first")
    expression = _Pattern("" if split is None else split, False, perl, fixed)
    names = [""] * len(given) if (own := given.names_of()) is None else label_texts(own)
    parted, pieces, ends = _splitter(expression), list[Any](), [0]
    for text in given.values.tolist():
        pieces += [None] if text is None else parted(text)
        ends.append(len(pieces))
    # Slices of one array are made several times sooner than as many arrays.
    whole, spans = text_array(pieces).view(Array), map(slice, ends, ends[1:])
    with collector_paused():
        return RList(zip(names, map(np.ndarray.__getitem__, repeat(whole), spans)))


def _splitter(expression: _Pattern) -> Callable[[str], list[Any]]:
    """Python's splitting serves unless the pattern has groups, or asks where the text starts."""
    compiled, literal = expression.expression, expression.literal
    if not compiled.pattern:
        return list
    if not expression.matches_as_python or compiled.groups or _AT_START.search(compiled.pattern):
        return partial(_split, expression=expression)

    def parted(text: str) -> list[Any]:
        pieces = text.split(literal) if literal else compiled.split(text)
        return pieces if pieces[-1] else pieces[:-1]

    return parted


def _split(text: str, expression: _Pattern) -> list[Any]:
    """Each search sees only what is left, and an empty match at its start takes one character."""
    pieces = []
    while text and (found := expression.search(text)):
        pieces.append(text[: found.start() if found.end() else 1])
        text = text[found.end() or 1 :]
    return pieces + [text] * bool(text)
