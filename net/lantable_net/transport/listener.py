"""Opens a table's port and accepts connections on it, within limits."""

import asyncio
import errno
import socket
import ssl
from collections.abc import Callable

from lantable_net.transport.interfaces import Ip, socket_address
from lantable_net.transport.loop import spawn
from lantable_net.transport.tls_connection import TlsConnection
from lantable_rules.reason import Refused, because

MOST_SOCKETS = 400
MOST_HANDSHAKES = 64
_FREE_PORT_TRIES = 5


def open_port(bind: Ip | None, port: int, *, or_any: bool) -> list[socket.socket]:
    """Listening sockets on one port: that of `bind`, or one for each IP version."""
    failure = OSError()
    for candidate in (port, *[0] * (_FREE_PORT_TRIES if or_any else 0)):
        try:
            return _listen(bind, candidate)
        except OSError as error:
            failure = error
    if failure.errno == errno.EADDRINUSE:
        raise Refused(because("link.port_in_use", port=port))
    raise Refused(because("link.cannot_listen", port=port, detail=failure.strerror or ""))


def _listen(bind: Ip | None, port: int) -> list[socket.socket]:
    if bind is not None:
        family = socket.AF_INET if bind.version == 4 else socket.AF_INET6
        return [socket.create_server(socket_address(bind, port), family=family)]
    first = socket.create_server(("0.0.0.0", port))
    try:
        return [first, socket.create_server(("::", first.getsockname()[1]), family=socket.AF_INET6)]
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            return [first]  # IPv6 is switched off.
        first.close()
        raise


class Listener:
    """Hands over each connection that completes a TLS handshake."""

    def __init__(
        self,
        sockets: list[socket.socket],
        context: ssl.SSLContext,
        arrive: Callable[[TlsConnection], None],
    ) -> None:
        self._sockets = sockets
        self._context = context
        self._arrive = arrive
        self._servers: list[asyncio.Server] = []
        self._connections: set[TlsConnection] = set()
        self._handshakes: list[TlsConnection] = []

    async def start(self) -> None:
        loop = asyncio.get_running_loop()
        for sock in self._sockets:
            server = await loop.create_server(lambda: TlsConnection(self._accept), sock=sock)
            self._servers.append(server)

    async def close(self, *, wait: bool = True) -> None:
        for server in self._servers:
            server.close()
        for connection in self._connections:
            connection.close()
        if wait and self._connections:
            await asyncio.wait([connection.closed for connection in self._connections])

    def _accept(self, connection: TlsConnection) -> None:
        if len(self._connections) >= MOST_SOCKETS:
            connection.abort("there are too many connections")
            return
        self._connections.add(connection)
        connection.closed.add_done_callback(lambda _: self._connections.discard(connection))
        self._handshakes.append(connection)
        spawn(self._handshake(connection))
        if len(self._handshakes) > MOST_HANDSHAKES:
            # The busiest address loses its oldest, so idle sockets cannot keep a guest out.
            peers = [waiting.peer for waiting in self._handshakes]
            oldest = self._handshakes.pop(peers.index(max(peers, key=peers.count)))
            oldest.abort("there are too many handshakes")

    async def _handshake(self, connection: TlsConnection) -> None:
        secured = await connection.handshake(self._context)
        if connection in self._handshakes:
            self._handshakes.remove(connection)
        if secured:
            self._arrive(connection)
