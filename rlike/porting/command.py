"""The `rlike` command: `rlike port` writes the Python for an R file, and `rlike run` runs it."""

import argparse
import linecache
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path

from rlike.datasets.sources import detected_text
from rlike.errors import RlikeError
from rlike.language.parser import MAX_SCRIPT_LENGTH
from rlike.porting.pages import Page, has_chunks, port_page
from rlike.porting.scripts import port_script

_MOST_BYTES = 4 * MAX_SCRIPT_LENGTH + 4
_PAGE_SUFFIXES = (".rmd", ".qmd")
_NOT_ALL_PORTED, _FAILED = 1, 2


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status: 1 if some statement is not ported or fails, 2 if nothing is done."""
    options = _parser().parse_args(arguments)
    label = "<stdin>" if options.file == "-" else options.file
    try:
        page = _ported(options.file)
        if options.verb == "port":
            _write(page.text, options.output, options.force)
    except RlikeError as error:
        print(f"{label}: {error}", file=sys.stderr)
        return _FAILED
    except OSError as error:
        print(f"{error.filename or label}: {error.strerror}", file=sys.stderr)
        return _FAILED
    for line, reason in page.refusals:
        print(f"{label}:{line}: not ported: {reason}", file=sys.stderr)
    has_failed = options.verb == "run" and not _run(page.code, label)
    return _NOT_ALL_PORTED if page.refusals or has_failed else 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="rlike", description="Port R course code to Python.")
    verbs = parser.add_subparsers(dest="verb", required=True)
    port = verbs.add_parser("port", help="write the Python for an R script or page")
    run = verbs.add_parser("run", help="port an R script or page, and run it")
    for verb in (port, run):
        verb.add_argument("file", help="an .R, .Rmd or .qmd file, or - for standard input")
    port.add_argument("-o", "--output", help="the file to write, instead of standard output")
    port.add_argument("-f", "--force", action="store_true", help="overwrite that file if it exists")
    return parser


def _ported(file: str) -> Page:
    with open(sys.stdin.fileno() if file == "-" else file, "rb", closefd=file != "-") as stream:
        text = _decoded(stream.read(_MOST_BYTES))
    if file.lower().endswith(_PAGE_SUFFIXES) or (file == "-" and has_chunks(text)):
        return port_page(text)
    script = port_script(text)
    return Page(script.code, script.code, script.refusals)


def _decoded(raw: bytes) -> str:
    if (text := detected_text(raw)) is None:
        raise RlikeError("the file is not UTF-8, UTF-16 or Windows text")
    return text


def _write(text: str, output: str | None, force: bool) -> None:
    if output is None or output == "-":
        sys.stdout.buffer.write(text.encode())
        sys.stdout.flush()
        return
    try:
        with Path(output).open("w" if force else "x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise RlikeError(f"{output} exists already; --force overwrites it") from None


def _run(code: str, label: str) -> bool:
    """Runs the port as a script of its own, and says whether it reached its end."""
    name = f"<port of {label}>"
    # `Call:` lines are read from the source.
    linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
    try:
        exec(compile(code, name, "exec"), {"__name__": "__main__"})
    except Exception as error:
        sys.stdout.flush()
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == name]
        kind = "" if isinstance(error, RlikeError) else f"{type(error).__name__}: "
        where = f"  in: {frames[-1].line}" if frames else ""
        print(f"Error: {kind}{error}", where, sep="\n", file=sys.stderr)
        return False
    if "matplotlib.pyplot" in sys.modules and sys.stdout.isatty():
        sys.modules["matplotlib.pyplot"].show()
    return True
