"""Writing to a terminal that may be closed, unable to show Chinese, or open to escapes."""

import errno
import io
import os
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from lantable_client.i18n import LANGUAGES, Words, system_language
from lantable_net.storage.paths import home
from lantable_rules.reason import Reason


class Mistake(Exception):
    """Something the user can put right, in a sentence that says how."""


def prepare_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def nobody_reads_errors() -> bool:
    """A program that was started from the desktop has no error stream, or one that goes nowhere."""
    if sys.stderr is None:
        return True
    try:
        return os.name == "posix" and os.path.samefile(sys.stderr.fileno(), os.devnull)  # noqa: PTH121
    except (OSError, ValueError):
        return False


def say(*lines: str) -> None:
    """Prints at once. A reader that has gone away stops nothing: a table may be in play."""
    try:
        _write(sys.stdout, lines)
    except OSError as error:
        # Windows reports a closed pipe as EINVAL, and a closed terminal gives EIO.
        if error.errno not in (errno.EPIPE, errno.EINVAL, errno.EIO):
            raise Mistake(f"Cannot write the output: {error.strerror}.") from None


def warn(*lines: str) -> None:
    with suppress(OSError):
        _write(sys.stderr, lines)


def complain(sentence: str) -> None:
    warn(f"lantable: {sentence}")


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """Shows one line that keeps changing and is wiped at the end, if someone is watching."""
    shown = ""

    def show(line: str) -> None:
        nonlocal shown
        if line != shown and sys.stderr is not None and sys.stderr.isatty():
            padding = " " * (_width(shown) - _width(line))
            print(f"\r{line}{padding}\r{line}", end="", file=sys.stderr, flush=True)
            shown = line

    try:
        yield show
    finally:
        show("")


def explain(reason: Reason, names: Sequence[str] = (), language: str | None = None) -> str:
    return terminal_words(language or "en").reason(reason, names)


def in_file(path: Path, reason: Reason, words: Words) -> Mistake:
    """What is wrong with a file, in a line that names the file once."""
    sentence = words.reason(reason)
    return Mistake(sentence if "path" in reason.args else f"{path}: {sentence}")


def terminal_words(language: str | None) -> Words:
    """That language or the system's, unless the terminal can only print English."""
    language = language or system_language()
    return Words(language if can_print(LANGUAGES[language]) else "en")


def can_print(text: str, stream: TextIO | None = None) -> bool:
    try:
        text.encode(getattr(stream or sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def usable_path(path: Path) -> Path:
    """A path that still works once printed. Commands also look for a file in the data folder."""
    whole = can_print(str(path)) and can_print(str(path), sys.stderr)
    folder = home().resolve()
    if whole or not path.resolve().is_relative_to(folder):
        return path
    return path.resolve().relative_to(folder)


def columns(rows: Iterable[Sequence[object]], *, left: int = 1) -> list[str]:
    """Rows in aligned columns. The first `left` columns are text and the rest are numbers."""
    cells = [[_inert(str(cell)) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]

    def padded(index: int, cell: str) -> str:
        gap = " " * (widths[index] - _width(cell))
        return cell + gap if index < left else gap + cell

    return ["  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in cells]


def _write(stream: TextIO | None, lines: Iterable[str]) -> None:
    if stream is None:
        return
    try:
        stream.write("".join(f"{_inert(line)}\n" for line in lines))
        stream.flush()
    except OSError:
        # What is still buffered would otherwise fail again as Python exits, with a traceback.
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, stream.fileno())
        os.close(nowhere)
        raise


def _inert(text: str) -> str:
    """The text with nothing in it that a terminal would obey."""
    hidden = ("Cc", "Cf", "Cs", "Zl", "Zp")
    return "".join(ascii(c)[1:-1] if unicodedata.category(c) in hidden else c for c in text)


def _width(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(c) in "WF" else not unicodedata.combining(c) for c in text
    )
