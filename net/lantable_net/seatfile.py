"""A guest's memory of its seat, on disk, so that a restarted client gets the seat back.

The file is a run of checksummed entries, of which the last whole one counts. Appending keeps
the cost of a move small, and a torn entry costs only that entry.
"""

import logging
import secrets
import struct
import time
import zlib
from collections.abc import Iterator
from pathlib import Path

import msgspec

from lantable_net.disk import HeldFile, in_use, newest_first, remove_unless_held
from lantable_net.saves import home, read_file
from lantable_rules.reason import Refused

log = logging.getLogger(__name__)

KEEP_SECONDS = 30 * 24 * 3600
_MAGIC = b"Lantable seat 1\n"
_HEADER = struct.Struct("!II")
_REWRITE_BYTES = 2**20
_PROBE_SECONDS = 0.03
"""Another client may hold a seat for an instant, only to look at it."""


class _Entry(msgspec.Struct, array_like=True):
    name: str
    memory: bytes


class SeatFile:
    """Held by one client at a time, which keeps two on one machine distinct."""

    def __init__(self, file: HeldFile, name: str, memory: bytes | None) -> None:
        self.name = name
        self.memory = memory
        self._file = file
        self._appended = 0
        self._failing = False

    @classmethod
    def new(cls, table: str, name: str) -> "SeatFile":
        """`table` is a certificate's fingerprint, so a token goes back only where it came from."""
        for path, modified in _seats("*"):
            if time.time() - modified > KEEP_SECONDS:
                remove_unless_held(path)
        path = home() / "seats" / f"{table}.{secrets.token_hex(4)}.seat"
        return cls(HeldFile(path), name, None)

    @classmethod
    def unused(cls, table: str, name: str | None = None) -> "SeatFile | None":
        """The latest seat at that table that no client holds, under that name if one is given."""
        held = [path for path, _ in _seats(table)]
        for pause in (0, _PROBE_SECONDS):
            paths, held = held, []
            if paths:
                time.sleep(pause)
            for path in paths:
                file = HeldFile(path)
                if not file.claim():
                    held.append(path)
                elif (entry := _last_entry(path)) and name in (None, entry.name):
                    return cls(file, entry.name, entry.memory)
                else:
                    file.release()
        return None

    def remember(self, memory: bytes, *, sync: bool = False) -> None:
        """A disk that fails costs only the way back after a restart, so play goes on.

        An empty memory means that the seat is no longer ours.
        """
        self.memory = memory
        if not memory:
            self.release(forget=True)
            return
        body = msgspec.msgpack.encode(_Entry(self.name, memory))
        entry = _HEADER.pack(len(body), zlib.crc32(body)) + body
        try:
            if self._file.appendable and self._appended < _REWRITE_BYTES:
                self._file.append(entry, sync=sync)
                self._appended += len(entry)
            else:
                self._file.rewrite(_MAGIC + entry)
                self._appended = 0
        except OSError as error:
            if not self._failing:
                log.warning("The seat cannot be saved: %s", error.strerror)
            self._failing = True
        else:
            self._failing = False

    def rename(self, name: str) -> None:
        self.name = name
        if self.memory:
            self.remember(self.memory)

    def release(self, *, forget: bool = False) -> None:
        self._file.release(delete=forget)


def is_free_seat(table: str) -> bool:
    return any(not in_use(path) for path, _ in _seats(table))


def _seats(table: str) -> list[tuple[Path, float]]:
    return newest_first((home() / "seats").glob(f"{table}.*.seat"))


def _last_entry(path: Path) -> _Entry | None:
    try:
        bodies = list(_bodies(read_file(path)))
        return msgspec.msgpack.decode(bodies[-1], type=_Entry) if bodies else None
    except (Refused, msgspec.DecodeError):
        return None


def _bodies(data: bytes) -> Iterator[bytes]:
    at = len(_MAGIC)
    while data.startswith(_MAGIC) and at + _HEADER.size < len(data):
        size, checksum = _HEADER.unpack_from(data, at)
        at += _HEADER.size + size
        body = data[at - size : at]
        if not body or zlib.crc32(body) != checksum:
            return
        yield body
