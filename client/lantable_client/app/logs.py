"""A small rotating log that is safe to attach to a bug report.

An exception's arguments, a library's message or an object's repr may hold a card or a token,
so none of them is written: only types, places in the code, and plain values that we logged.
"""

import logging
import os
import sys
import threading
from contextlib import suppress
from io import TextIOWrapper
from ipaddress import IPv4Address, IPv6Address
from logging.handlers import RotatingFileHandler
from pathlib import Path, PurePath
from traceback import walk_tb

from lantable_net.storage.paths import log_folder
from lantable_rules.reason import Reason, Refused

LOG_BYTES = 256 * 1024
_LONGEST_MESSAGE = 500
_DEEPEST_TRACE = 40

_log = logging.getLogger(__name__)


def start_logging() -> Path | None:
    """Sends all logging to the file, and returns its path unless it cannot be written.

    Calling it again is harmless.
    """
    root = logging.getLogger()
    for old in [h for h in root.handlers if isinstance(h, _PrivateFile | logging.NullHandler)]:
        root.removeHandler(old)
        old.close()
    root.setLevel(logging.INFO)
    threading.excepthook = lambda args: _log.error("a thread failed", exc_info=args.exc_value)
    sys.unraisablehook = lambda args: _log.error("a clean-up failed", exc_info=args.exc_value)
    try:
        path = log_folder() / "lantable.log"
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        handler = _PrivateFile(path, maxBytes=LOG_BYTES, backupCount=1)
    except OSError:
        # With no handler at all, logging would print whole tracebacks on the terminal.
        root.addHandler(logging.NullHandler())
        return None
    handler.setFormatter(_SecretFreeFormatter())
    handler.addFilter(lambda record: _ours(record) or record.levelno >= logging.WARNING)
    root.addHandler(handler)
    return path


class _PrivateFile(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        def owner_only(path: str, flags: int) -> int:
            return os.open(path, flags, 0o600)

        return open(self.baseFilename, "a", encoding="utf-8", opener=owner_only)

    def rotate(self, source: str, dest: str) -> None:
        # Windows cannot rename a file that a second Lantable has open; try at the next record.
        with suppress(OSError):
            super().rotate(source, dest)

    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk costs the record and nothing else."""


class _SecretFreeFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        head = f"{self.formatTime(record)} [{record.process}] {record.levelname} {record.name}"
        lines = [f"{head}: {_message(record)[:_LONGEST_MESSAGE]}"]
        if record.exc_info:
            lines += _trace(record.exc_info[1])
        return "\n".join(map(_escaped, lines))


def _ours(record: logging.LogRecord) -> bool:
    return record.name.startswith("lantable")


def _message(record: logging.LogRecord) -> str:
    if not _ours(record):
        # asyncio, for one, writes a failed callback's arguments into its message.
        return f"reported by {record.funcName}, line {record.lineno}"
    template = str(_plain(record.msg))
    values = tuple(map(_plain, record.args)) if isinstance(record.args, tuple) else ()
    try:
        return template % values
    except (TypeError, ValueError):
        return template


def _plain(value: object) -> object:
    """The value if it is plain, or else as much of it as cannot be a secret."""
    kind = type(value).__name__
    match value:
        case Refused(reason=reason):
            return f"{kind}({reason.key})"
        case Reason(key=key):
            return key
        case OSError(errno=int(number)):
            return f"{kind}(errno {number})"
        case ImportError(name=str(module)):
            return f"{kind}({module})"
        case BaseException():
            return kind
        case PurePath() | IPv4Address() | IPv6Address():
            return str(value)
    # Exact types, because a card may be an enum that derives from one of them.
    return value if value is None or type(value) in (str, int, float, bool) else f"<{kind}>"


def _trace(error: BaseException | None) -> list[str]:
    """An error and its causes, each with the calls that led to it."""
    lines: list[str] = []
    seen: set[int] = set()
    while error is not None and id(error) not in seen:
        lines.append(f"  {'caused by ' if seen else ''}{_plain(error)}")
        seen.add(id(error))
        for frame, line in list(walk_tb(error.__traceback__))[-_DEEPEST_TRACE:]:
            module = frame.f_globals.get("__name__")
            lines.append(f"    {module}:{line} in {frame.f_code.co_qualname}")
        error = error.__cause__ or error.__context__
    return lines


def _escaped(text: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
