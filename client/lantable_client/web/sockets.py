"""Accepts browsers' connections within limits, which the HTTP library does not keep."""

import asyncio
import socket
import ssl
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from lantable_client.web import limits
from lantable_net.transport.loop import spawn


@dataclass(slots=True)
class _Client:
    socket: socket.socket
    used_at: float


class Sockets:
    def __init__(
        self, protocol: Callable[[], asyncio.Protocol], context: ssl.SSLContext | None
    ) -> None:
        self._protocol = protocol
        self._context = context
        self._loop = asyncio.get_running_loop()
        self._clients: dict[tuple[str, int], _Client] = {}

    async def accept_from(self, listener: socket.socket) -> None:
        """Until it is cancelled."""
        listener.setblocking(False)
        while True:
            try:
                client, address = await self._loop.sock_accept(listener)
            except OSError:
                await asyncio.sleep(0.1)  # Out of descriptors, or the client has already gone.
                continue
            self._make_room()
            self._clients[address[:2]] = _Client(client, self._loop.time())
            spawn(self._serve(client))
            await asyncio.sleep(0)

    def used(self, address: tuple[str, int]) -> None:
        if client := self._clients.get(address):
            client.used_at = self._loop.time()

    def drop_idle(self, seconds: float = limits.IDLE_SOCKET_SECONDS) -> None:
        for address, client in list(self._clients.items()):
            if client.socket.fileno() < 0 or self._loop.time() - client.used_at >= seconds:
                self.drop(address)

    def drop(self, address: tuple[str, int]) -> None:
        if client := self._clients.pop(address, None):
            # Its transport sees the end, and closes it.
            with suppress(OSError):
                client.socket.shutdown(socket.SHUT_RDWR)

    def _make_room(self) -> None:
        """The busiest address loses its idlest, so that it cannot keep a phone out."""
        if len(self._clients) >= limits.SOCKETS:
            self.drop_idle()
        if len(self._clients) >= limits.SOCKETS:
            busiest = Counter(peer for peer, _ in self._clients).most_common(1)[0][0]
            its = (address for address in self._clients if address[0] == busiest)
            self.drop(min(its, key=lambda address: self._clients[address].used_at))

    async def _serve(self, client: socket.socket) -> None:
        patience = limits.REQUEST_SECONDS if self._context else None
        try:
            await self._loop.connect_accepted_socket(
                self._protocol, client, ssl=self._context, ssl_handshake_timeout=patience
            )
        except OSError:
            client.close()
