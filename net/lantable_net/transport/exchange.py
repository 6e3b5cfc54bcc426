"""A connection that carries a frame or two and then closes."""

import asyncio

from lantable_net.protocol.codec import Deframer, frame
from lantable_net.protocol.limits import HANDSHAKE_SECONDS, HOST_FRAME_BYTES
from lantable_net.transport.tls_connection import TlsConnection


class Exchange:
    def __init__(self, connection: TlsConnection) -> None:
        self._connection = connection
        self._frames = Deframer(HOST_FRAME_BYTES)
        self._news = asyncio.Event()

    async def __aenter__(self) -> "Exchange":
        self._connection.closed.add_done_callback(lambda _: self._news.set())
        self._connection.listen(self._received)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._connection.close()

    def send(self, payload: bytes) -> None:
        self._connection.send(frame(payload))

    async def receive(self) -> bytes:
        """Raises `OSError` if the peer closes or is slow, and `Malformed` for too large a frame."""
        async with asyncio.timeout(HANDSHAKE_SECONDS):
            while (payload := self._frames.next_frame()) is None:
                if self._connection.closed.done():
                    raise ConnectionResetError
                self._news.clear()
                await self._news.wait()
        return payload

    def _received(self, data: bytes) -> None:
        self._frames.feed(data)
        self._news.set()
