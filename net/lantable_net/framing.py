"""A byte stream as frames: a four-byte big-endian length, then that many bytes."""

from lantable_net.plain import Malformed

HEADER_BYTES = 4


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
