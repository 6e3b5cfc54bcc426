"""Messages to frames and back. A frame is a four-byte big-endian length and that many bytes."""

from typing import Any, cast, get_args

from msgspec import Raw

from lantable_net.protocol.messages import PROTOCOL, Answer, Message, ToGuest, ToHost, Update
from lantable_net.protocol.serialization import Malformed, dumps, loads, typed

HEADER_BYTES = 4
_PLAIN = frozenset({Raw, tuple, dict})
_GREETINGS = ("hello", "welcome")


class OtherProtocol(Malformed):
    def __init__(self, protocol: int) -> None:
        super().__init__(f"protocol {protocol}")
        self.protocol = protocol


def encode(message: Message) -> bytes:
    """A whole frame. Game data must have been through `GameCodec`, which knows no state type."""
    if isinstance(message, Update):
        _require_packed(message.view, *message.events, *message.options)
    elif isinstance(message, Answer):
        _require_packed(message.action)
    return frame(dumps(message))


def decode_to_host(payload: bytes) -> ToHost:
    return cast(ToHost, _decode(payload, _TO_HOST))


def decode_to_guest(payload: bytes) -> ToGuest:
    return cast(ToGuest, _decode(payload, _TO_GUEST))


def _require_packed(*values: object) -> None:
    if not _PLAIN.issuperset(map(type, values)):
        raise TypeError("game data must be packed before it is sent")


def _decode(payload: bytes, kinds: dict[str, type[Message]]) -> Any:
    value = loads(payload)
    tag = value.get("t") if isinstance(value, dict) else None
    if not isinstance(tag, str) or tag not in kinds:
        raise Malformed("no such message")
    if tag in _GREETINGS:
        # Before the rest, which another version is free to shape differently.
        protocol = typed(value.get("protocol"), int)
        if protocol != PROTOCOL:
            raise OtherProtocol(protocol)
    return typed(value, kinds[tag])


def _by_tag(union: Any) -> dict[str, type[Message]]:
    return {kind.__struct_config__.tag: kind for kind in get_args(union)}


_TO_HOST = _by_tag(ToHost)
_TO_GUEST = _by_tag(ToGuest)


class Oversized(Malformed):
    """Known from the header alone, before any of the frame is kept."""


def frame(payload: bytes) -> bytes:
    return len(payload).to_bytes(HEADER_BYTES, "big") + payload


class Deframer:
    __slots__ = ("_buffer", "_largest")

    def __init__(self, largest: int) -> None:
        self._largest = largest
        self._buffer = bytearray()

    def feed(self, data: bytes) -> None:
        self._buffer += data

    def next_frame(self) -> bytes | None:
        """The next whole payload, or `None` until more has been fed."""
        buffer = self._buffer
        if len(buffer) < HEADER_BYTES:
            return None
        size = int.from_bytes(buffer[:HEADER_BYTES], "big")
        if size > self._largest:
            raise Oversized(f"a frame of {size} bytes")
        end = HEADER_BYTES + size
        if len(buffer) < end:
            return None
        payload = bytes(buffer[HEADER_BYTES:end])
        del buffer[:end]
        return payload
