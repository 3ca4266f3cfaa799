"""How a text file marks its fields, and its rewriting into the plain CSV that pandas reads."""

import csv
import itertools
import re
from dataclasses import dataclass

import numpy as np

from rlike.errors import RlikeError

_SEPARATORS = ",;\t|"
_SNIFFED_LINES = 12
_SNIFFED_CHARACTERS = 200_000
# Control characters that stand for blanks between fields, and for a quoted field set aside.
_GAP, _ASIDE = "\x1f", "\0"
_LINE = re.compile(r"^(.*)\n", re.MULTILINE)
_BLANKS = re.compile("  +")
_LIKE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


@dataclass(frozen=True)
class Dialect:
    """An empty `separator` means any run of blanks."""

    separator: str
    quotes: str
    comment: str
    strips: bool = False

    @property
    def delimiter(self) -> str:
        """What parts the fields of `plain` text."""
        return self.separator or _GAP

    def simplest_for(self, text: str) -> "Dialect":
        """What `write.table` writes has single blanks and double quotes, and needs no rewriting."""
        if self.separator or '"' not in self.quotes or text.startswith(" "):
            return self
        marks = ["\t", "\\", "  ", " \n", "\n ", *self.quotes.replace('"', ""), *self.comment]
        return self if any(mark in text for mark in marks) else Dialect(" ", '"', "")

    def plain(self, text: str) -> str:
        """The same lines with no comments, double quotes only, and empty rows left empty."""
        if self._is_plain(text):
            return text
        pattern = self._quoted_or_comment()
        if self.comment and self.comment in text:
            text = pattern.sub(lambda found: "" if found[0][0] == self.comment else found[0], text)
        pieces = pattern.split(text)
        rest = self._without_blanks(_ASIDE.join(pieces[::2]))
        pieces[::2] = rest.split(_ASIDE)
        pieces[1::2] = map(self._requoted, pieces[1::2])
        return "".join(pieces)

    def _is_plain(self, text: str) -> bool:
        if not self.separator or self.strips or self.quotes != '"':
            return False
        if self.comment and self.comment in text:
            return False
        lines = f"\n{text}"
        codes = np.frombuffer(lines.encode(errors="replace"), np.uint8)
        if '"' in text and _has_pair(codes, " ", '"') and f'{self.separator} "' in text:
            return False
        may_be_empty = _has_pair(codes, "\n", f" \t{self.separator}")
        return not (may_be_empty and self._empty_row().search(lines))

    def _empty_row(self) -> re.Pattern[str]:
        return re.compile(rf"\n[ \t{re.escape(self.delimiter)}]+(?=\n)")

    def _quoted_or_comment(self) -> re.Pattern[str]:
        """A quote opens only at the start of a field, so that `5" disk` and `it's` are text."""
        ends = re.escape(self.separator) or r" \t"

        def opening(mark: str) -> str:
            if self.separator in ("", " "):  # A pattern that starts with its mark is found sooner.
                return rf"{mark}(?<![^\n{ends}]{mark})"
            return rf"(?<![^\n{ends}]) *+{mark}"

        backslash, escapes = ("", "") if self.separator else (r"\\", r"\\.?|")
        choices = [
            rf"{opening(mark)}(?:[^{mark}{backslash}]++|{escapes}{mark}{mark})*+{mark}"
            for mark in map(re.escape, self.quotes)
        ]
        if '"' not in self.quotes:
            choices.append(opening('"') + rf"[^\n{ends}]*")
        if self.comment:
            choices.append(rf"{re.escape(self.comment)}[^\n]*")
        return re.compile(f"({'|'.join(choices)})")

    def _without_blanks(self, text: str) -> str:
        if not self.separator:
            text = _BLANKS.sub(" ", text.replace("\t", " ")).strip(" ")
            return text.replace(" \n", "\n").replace("\n ", "\n").replace(" ", _GAP)
        if self.strips:
            blank = "[ ]" if self.separator == "\t" else "[ \t]"
            text = re.sub(rf"{blank}*([\n{re.escape(self.separator)}]){blank}*", r"\1", text)
        return self._empty_row().sub("\n", f"\n{text}")[1:]

    def _requoted(self, piece: str) -> str:
        if piece[0] == '"' and '"' in self.quotes and "\\" not in piece:
            return piece
        field = piece.lstrip(" ")
        if (mark := field[0]) in self.quotes:
            indent = "" if self.strips else piece[: -len(field)]
            inside = field[1:-1].replace(mark * 2, mark)
            piece = indent + (inside if self.separator else inside.replace(f"\\{mark}", mark))
        return '"' + piece.replace('"', '""') + '"'


def _has_pair(codes: np.ndarray, first: str, seconds: str) -> bool:
    """Whether one of `seconds` comes after `first`. Python's own search takes longer to say no."""
    following = codes[1:][codes[:-1] == ord(first)].tobytes()
    return any(ord(second) in following for second in seconds)


def is_spaced(text: str, separator: str) -> bool:
    """Whether the first line is typed as `a, b, c`, whose blanks are no part of the values."""
    first = text[:_SNIFFED_CHARACTERS].lstrip("\n").partition("\n")[0]
    return bool(separator.strip()) and 0 < first.count(separator) == first.count(f"{separator} ")


def likely_separator(text: str, usual: str) -> str:
    """`usual`, unless csv.Sniffer finds another separator that parts the rows evenly."""
    ended = (found[1] for found in _LINE.finditer(text, 0, _SNIFFED_CHARACTERS))
    lines = list(itertools.islice(filter(str.strip, ended), _SNIFFED_LINES))
    opening = "".join(lines)
    others = "".join(mark for mark in _SEPARATORS if mark != usual and mark in opening)
    if not others:
        return usual
    # The later lines, so that a title does not decide.
    body = lines[len(lines) // 3 :]
    try:
        found = csv.Sniffer().sniff("\n".join(line[:2000] for line in body), others).delimiter
    except csv.Error:
        return usual
    if _even_width(body, found) < 2:
        return usual
    if _even_width(lines, usual) < 2:
        return found
    if _even_width(lines, found) < 2:
        return usual
    raise RlikeError(
        f"both {usual!r} and {found!r} part every line evenly, starting with {lines[0][:60]!r}: "
        f"pass sep={usual!r} or sep={found!r}, and dec=',' for decimal commas"
    )


def _even_width(lines: list[str], separator: str) -> int:
    """How many fields every line has; 0 if they differ."""
    try:
        widths = {len(fields) for fields in csv.reader(lines, delimiter=separator)}
    except csv.Error:
        return 0
    return widths.pop() if len(widths) == 1 else 0


def likely_decimal_mark(text: str, separator: str) -> str:
    """The mark of the first number that leaves no doubt. `1,234` may be a thousand and more."""
    if separator == ",":
        return "."
    ends = re.escape(separator)
    doubtful = None
    for found in re.finditer(rf'[\n{ends}][ "]*([-+]?\d*([.,])\d+)[ "]*(?=[\n{ends}])', text):
        if not _LIKE_THOUSANDS.fullmatch(found[1]):
            return found[2]
        doubtful = doubtful or found
    if doubtful is None:
        return "."
    line = text.count("\n", 0, doubtful.end()) + 1
    raise RlikeError(
        f"line {line} has {doubtful[1]}, where '{doubtful[2]}' may mark decimals or thousands: "
        f"pass dec='{doubtful[2]}' if it marks decimals"
    )
