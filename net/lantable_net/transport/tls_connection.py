"""One TLS connection.

It drives `ssl` itself, because asyncio's layer keeps 256 KiB for each connection and waits
half a minute to close against a frozen peer.
"""

import asyncio
import logging
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from lantable_net.transport.identity import fingerprint_of

log = logging.getLogger(__name__)

HANDSHAKE_SECONDS = 10.0
SEND_QUEUE_BYTES = 2 * 2**20
SEND_STALL_SECONDS = 15.0
LINGER_SECONDS = 1.0
_SYSTEM_SEND_BYTES = 2**16
_RECORD_BYTES = 2**14

# Shared, since one thread reads every socket and empties this before the next read.
_read_buffer = memoryview(bytearray(2**15))


class TlsConnection(asyncio.BufferedProtocol):
    """Reads nothing past the handshake until `listen` is called."""

    _transport: asyncio.Transport

    def __init__(
        self, context: ssl.SSLContext, accepted: Callable[["TlsConnection"], None] | None = None
    ) -> None:
        """`accepted` makes this the server's end, and is told as soon as TCP is up."""
        self._loop = asyncio.get_running_loop()
        self.peer = ""
        self.secured: asyncio.Future[bool] = self._loop.create_future()
        """Whether the handshake succeeded."""
        self.closed: asyncio.Future[None] = self._loop.create_future()
        self._accepted = accepted
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, accepted is not None)
        self._receive: Callable[[bytes], None] | None = None
        self._shaking_hands = True
        self._closing = False
        self._deadline: asyncio.TimerHandle | None = None

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(self._tls.getpeercert(binary_form=True) or b"")

    def listen(self, receive: Callable[[bytes], None]) -> None:
        self._receive = receive
        self._transport.resume_reading()
        self._decrypt()

    def send(self, data: bytes) -> None:
        if self._closing or self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > SEND_QUEUE_BYTES:
            self.abort("its send queue is full")
            return
        try:
            self._tls.write(data)
        except ssl.SSLError as error:
            self.abort(f"TLS failed ({error.reason})")
        else:
            self._flush()

    def close(self) -> None:
        """Closes when the peer has read everything and closed too, or after a short wait."""
        if self.closed.done():
            return
        self._closing = True
        self._abort_in(LINGER_SECONDS, "it did not close")
        # Closing outright with unread input resets the connection and loses our last words.
        self._transport.resume_reading()
        with suppress(OSError):
            self._transport.write_eof()

    def abort(self, why: str = "") -> None:
        if why:
            log.info("Dropped %s: %s", self.peer, why)
        self._closing = True
        if not self.closed.done():
            self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.peer = (transport.get_extra_info("peername") or ("",))[0]
        sock = transport.get_extra_info("socket")
        with suppress(OSError):
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            # Left alone, the system would hide megabytes of a stalled peer's backlog from us.
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SYSTEM_SEND_BYTES)
        self._transport.set_write_buffer_limits(high=0)
        self._abort_in(HANDSHAKE_SECONDS, "its handshake took too long")
        if self._accepted:
            self._accepted(self)
        else:
            self._shake_hands()

    def get_buffer(self, sizehint: int) -> memoryview:
        return _read_buffer

    def buffer_updated(self, nbytes: int) -> None:
        if self._closing:
            return
        self._incoming.write(_read_buffer[:nbytes])
        if self._shaking_hands:
            self._shake_hands()
        else:
            self._decrypt()

    def pause_writing(self) -> None:
        if not (self._closing or self._shaking_hands):
            self._abort_in(SEND_STALL_SECONDS, "it stopped reading")

    def resume_writing(self) -> None:
        if not (self._closing or self._shaking_hands):
            self._cancel_deadline()

    def connection_lost(self, exc: Exception | None) -> None:
        self._closing = True
        self._receive = None
        self._cancel_deadline()
        if not self.secured.done():
            self.secured.set_result(False)
        if not self.closed.done():
            self.closed.set_result(None)

    def _shake_hands(self) -> None:
        try:
            self._tls.do_handshake()
        except ssl.SSLWantReadError:
            self._flush()
        except ssl.SSLError as error:
            self._flush()
            self.abort(f"its handshake failed ({error.reason})")
        else:
            self._flush()
            self._shaking_hands = False
            self._cancel_deadline()
            self._transport.pause_reading()
            if not self.secured.done():
                self.secured.set_result(True)

    def _decrypt(self) -> None:
        while self._receive and self._incoming.pending and not self._closing:
            try:
                data = self._tls.read(_RECORD_BYTES)
            except ssl.SSLWantReadError:
                return
            except ssl.SSLError as error:
                self.abort(f"TLS failed ({error.reason})")
                return
            if data:
                self._receive(data)
            else:
                self.close()

    def _flush(self) -> None:
        self._transport.write(self._outgoing.read())

    def _abort_in(self, seconds: float, why: str) -> None:
        self._cancel_deadline()
        self._deadline = self._loop.call_later(seconds, self.abort, why)

    def _cancel_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None
