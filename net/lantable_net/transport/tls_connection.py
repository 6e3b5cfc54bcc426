"""One connection: asyncio's TLS over TCP, with limits on a peer that is slow or frozen."""

import asyncio
import asyncio.sslproto
import logging
import socket
import ssl
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from lantable_net.transport.identity import OFFER, fingerprint_of

log = logging.getLogger(__name__)

HANDSHAKE_SECONDS = 10.0
SEND_QUEUE_BYTES = 2 * 2**20
SEND_STALL_SECONDS = 15.0
LINGER_SECONDS = 1.0
_SYSTEM_SEND_BYTES = 2**16

# asyncio keeps a 256 KiB read buffer for each connection, and a TLS record is 16 KiB at most.
asyncio.sslproto.SSLProtocol.max_size = 2**15


class TlsConnection(asyncio.Protocol):
    """Starts as TCP. Call `handshake`, then `listen`."""

    _tcp: asyncio.Transport
    _tls: asyncio.Transport | None = None
    _timer: asyncio.TimerHandle | None = None

    def __init__(self, connected: Callable[["TlsConnection"], object] | None = None) -> None:
        self._loop = asyncio.get_running_loop()
        self.peer = ""
        self.fingerprint = ""
        self.is_offer = False
        self.closed: asyncio.Future[None] = self._loop.create_future()
        self._connected = connected
        self._unread = bytearray()
        self._receive: Callable[[bytes], None] = self._unread.extend
        self._closing = False

    async def handshake(self, context: ssl.SSLContext) -> bool:
        """Whether it succeeded. If not, the connection is closed."""
        self._unread.clear()  # Nothing that came before TLS may pass for a message.
        try:
            if not self._closing:
                self._tls = await self._loop.start_tls(
                    self._tcp,
                    self,
                    context,
                    server_side=context.protocol == ssl.PROTOCOL_TLS_SERVER,
                    ssl_handshake_timeout=HANDSHAKE_SECONDS,
                )
        except OSError as error:
            log.info("The handshake with %s failed: %r", self.peer, error)
        if self._closing or not self._tls:
            self.abort()
            return False
        self._tls.pause_reading()
        tls = self._tls.get_extra_info("ssl_object")
        self.fingerprint = fingerprint_of(tls.getpeercert(binary_form=True) or b"")
        self.is_offer = tls.selected_alpn_protocol() == OFFER
        return True

    def listen(self, receive: Callable[[bytes], None]) -> None:
        self._receive = receive
        if self._tls and not self._closing:
            self._tls.resume_reading()
        if self._unread:
            receive(bytes(self._unread))

    def send(self, data: bytes) -> None:
        if self._closing or self._tcp.is_closing() or not self._tls:
            return
        backlog = self._tcp.get_write_buffer_size()
        if backlog > SEND_QUEUE_BYTES:
            self.abort("its send queue is full")
            return
        self._tls.write(data)
        if not backlog and self._tcp.get_write_buffer_size():
            if self._timer:
                self._timer.cancel()
            self._timer = self._loop.call_later(SEND_STALL_SECONDS, self._abort_if_stalled)

    def close(self) -> None:
        """Closes when the peer has read everything and closed too, or after a short wait."""
        if not self._tls:
            self.abort()
        elif not self._closing:
            self._closing = True
            self._loop.call_later(LINGER_SECONDS, self.abort, "it did not close")
            # Only TCP's sending half is closed. TLS's own close fails when a message from the
            # peer crosses it, and then throws away what we have yet to send.
            self._tls.resume_reading()
            with suppress(OSError):
                self._tcp.write_eof()

    def abort(self, why: str = "") -> None:
        if not self.closed.done():
            if why:
                log.info("Dropped %s: %s", self.peer, why)
            (self._tls or self._tcp).abort()
            self.connection_lost(None)  # asyncio does not report a loss during the handshake.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._tcp = cast(asyncio.Transport, transport)
        self.peer = (transport.get_extra_info("peername") or ("",))[0]
        sock = transport.get_extra_info("socket")
        with suppress(OSError):
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            # Left alone, the system would hide megabytes of a stalled peer's backlog from us.
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SYSTEM_SEND_BYTES)
        # With no limit TLS holds nothing back, so the whole backlog is in this one buffer.
        self._tcp.set_write_buffer_limits(high=sys.maxsize)
        self._tcp.pause_reading()
        if self._connected:
            self._connected(self)

    def data_received(self, data: bytes) -> None:
        if not self._closing:
            self._receive(data)

    def eof_received(self) -> None:
        if self._closing:
            self.abort()  # Both ends have closed, and TLS could no longer send its reply.

    def connection_lost(self, exc: Exception | None) -> None:
        self._closing = True
        if not self.closed.done():
            self.closed.set_result(None)

    def _abort_if_stalled(self) -> None:
        if self._tcp.get_write_buffer_size():
            self.abort("it stopped reading")
