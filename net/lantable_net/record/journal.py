"""The container of records and saves: a signature, a version, then checksummed entries."""

from collections.abc import Iterator
from enum import Enum
from struct import Struct
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

from lantable_net.protocol.serialization import Malformed, dumps, loads, typed
from lantable_rules.reason import Refused, because

T = TypeVar("T")

FORMAT = 2
"""The newest. A file is marked with the oldest format that can hold it."""
SIGNATURE = b"\x89LANTABLE\r\n"

# Length, the payload's CRC, and a CRC of those two: a damaged length must not pass for a torn tail.
_HEAD = Struct(">III")
_CHECKED_HEAD_BYTES = 8
# Never zero, so that zeros at the end of a file are never part of a whole entry.
_END = b"\n"


class Ending(Enum):
    CLEAN = "clean"
    TORN = "torn"
    """The last write did not finish."""
    DAMAGED = "damaged"


class Journal(NamedTuple):
    entries: list[dict[str, Any]]
    """Those before the first bad one."""
    ending: Ending

    def tagged(self, tag: str) -> list[dict[str, Any]]:
        return [value for value in self.entries if value["t"] == tag]

    def versioned(self, tag: str, kind: type[T], newest: int) -> T:
        """The first entry with that tag, which has a `format` of its own. Raises `Refused`."""
        found = next(iter(self.tagged(tag)), {})
        if isinstance(version := found.get("format"), int) and version > newest:
            raise Refused(because("net.newer_file", version=version))
        try:
            value: T = typed(found, kind)
        except Malformed:
            raise Refused(because("net.unreadable_file")) from None
        return value


def preamble(version: int) -> bytes:
    return SIGNATURE + version.to_bytes(2, "big")


PREAMBLE = preamble(1)


def entry(value: object) -> bytes:
    payload = dumps(value)
    head = _HEAD.pack(len(payload), crc32(payload), 0)[:_CHECKED_HEAD_BYTES]
    return head + crc32(head).to_bytes(4, "big") + payload + _END


def split_entries(data: bytes) -> Iterator[bytes]:
    """Entries that we have just written ourselves, each whole and still encoded."""
    at = 0
    while at < len(data):
        start, at = at, at + _HEAD.size + _HEAD.unpack_from(data, at)[0] + len(_END)
        yield data[start:at]


def read_journal(data: bytes) -> Journal:
    if not data.startswith(SIGNATURE) or len(data) < len(PREAMBLE):
        raise Refused(because("net.not_our_file"))
    version = int.from_bytes(data[len(SIGNATURE) : len(PREAMBLE)], "big")
    if version > FORMAT:
        raise Refused(because("net.newer_file", version=version))
    if version < 1:
        raise Refused(because("net.not_our_file"))
    # After a power cut a file can have its new length, with zeros where the data never arrived.
    written = len(data.rstrip(b"\0"))
    entries: list[dict[str, Any]] = []
    at = len(PREAMBLE)
    while at < len(data):
        start = at + _HEAD.size
        if start > written:
            return Journal(entries, Ending.TORN)
        size, checksum, head_checksum = _HEAD.unpack_from(data, at)
        if crc32(data[at : at + _CHECKED_HEAD_BYTES]) != head_checksum:
            return Journal(entries, Ending.DAMAGED)
        at = start + size + len(_END)
        if at > written:
            return Journal(entries, Ending.TORN)
        value = _checked(data[start:at], checksum)
        if value is None:
            return Journal(entries, Ending.DAMAGED)
        entries.append(value)
    return Journal(entries, Ending.CLEAN)


def _checked(body: bytes, checksum: int) -> dict[str, Any] | None:
    payload = body[: -len(_END)]
    if crc32(payload) != checksum or not body.endswith(_END):
        return None
    try:
        value = loads(payload)
    except Malformed:
        return None
    return value if isinstance(value, dict) and isinstance(value.get("t"), str) else None
