"""Listening for guests, and dialling a host on all its addresses at once."""

import asyncio
import errno
import ipaddress
import logging
import socket
import ssl
from collections.abc import Callable, Sequence
from contextlib import suppress

from lantable_net.address import Endpoint
from lantable_net.interfaces import Ip, socket_address
from lantable_net.tls import client_context
from lantable_net.wire import Wire
from lantable_rules.reason import Reason, Refused, because

log = logging.getLogger(__name__)

MOST_SOCKETS = 400
MOST_HANDSHAKES = 64
DIAL_SECONDS = 5.0
_HEAD_START = 0.05
_MOST_DIALS = 24
_FREE_PORT_TRIES = 5

# When every address fails, the most telling failure is the one reported.
_FAILURES = (
    "link.different_table",
    "link.not_a_table",
    "link.nobody_there",
    "link.unreachable",
    "link.unknown_host",
    "link.outside_bind",
)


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
        self, sockets: list[socket.socket], context: ssl.SSLContext, arrive: Callable[[Wire], None]
    ) -> None:
        self._sockets = sockets
        self._context = context
        self._arrive = arrive
        self._servers: list[asyncio.Server] = []
        self._wires: set[Wire] = set()
        self._handshakes: list[Wire] = []

    async def start(self) -> None:
        loop = asyncio.get_running_loop()
        for sock in self._sockets:
            server = await loop.create_server(
                lambda: Wire(self._context, self._accepted), sock=sock
            )
            self._servers.append(server)

    async def close(self) -> None:
        for server in self._servers:
            server.close()
        for wire in self._wires:
            wire.close()
        if self._wires:
            await asyncio.wait([wire.closed for wire in self._wires])

    def _accepted(self, wire: Wire) -> None:
        if len(self._wires) >= MOST_SOCKETS:
            wire.abort("there are too many connections")
            return
        self._wires.add(wire)
        wire.closed.add_done_callback(lambda _: self._wires.discard(wire))
        self._handshakes.append(wire)
        wire.secured.add_done_callback(lambda _: self._shook_hands(wire))
        if len(self._handshakes) > MOST_HANDSHAKES:
            # The busiest address loses its oldest, so idle sockets cannot keep a guest out.
            peers = [waiting.peer for waiting in self._handshakes]
            oldest = self._handshakes.pop(peers.index(max(peers, key=peers.count)))
            oldest.abort("there are too many handshakes")

    def _shook_hands(self, wire: Wire) -> None:
        with suppress(ValueError):
            self._handshakes.remove(wire)
        if wire.secured.result() and not wire.closed.done():
            self._arrive(wire)


async def dial(
    endpoints: Sequence[Endpoint], pin: str | None, bind: Ip | None
) -> tuple[Wire, Endpoint]:
    """The first connection whose certificate matches `pin`. Nothing has been sent on it yet."""
    race = _Race(pin, bind)
    for place, endpoint in enumerate(endpoints[:_MOST_DIALS]):
        race.enter(endpoint, place * _HEAD_START)
    return await race.winner(endpoints[0])


class _Race:
    def __init__(self, pin: str | None, bind: Ip | None) -> None:
        self._pin = pin
        self._bind = bind
        self._running: set[asyncio.Task[None]] = set()
        self._failures: list[Reason] = []
        self._won: tuple[Wire, Endpoint] | None = None

    def enter(self, endpoint: Endpoint, delay: float) -> None:
        self._running.add(asyncio.create_task(self._run(endpoint, delay)))

    async def winner(self, first: Endpoint) -> tuple[Wire, Endpoint]:
        try:
            while self._running and not self._won:
                done, _ = await asyncio.wait(self._running, return_when=asyncio.FIRST_COMPLETED)
                self._running -= done
        except asyncio.CancelledError:
            if self._won:
                self._won[0].abort()
            raise
        finally:
            for task in self._running:
                task.cancel()
        if self._won:
            return self._won
        unreachable = because("link.unreachable", address=str(first))
        raise Refused(
            min(self._failures, key=lambda each: _FAILURES.index(each.key), default=unreachable)
        )

    async def _run(self, endpoint: Endpoint, delay: float) -> None:
        await asyncio.sleep(delay)
        try:
            async with asyncio.timeout(DIAL_SECONDS):
                failure = await self._reach(endpoint)
        except socket.gaierror:
            failure = "link.unknown_host"
        except ConnectionRefusedError:
            failure = "link.nobody_there"
        except OSError:
            failure = "link.unreachable"
        if failure:
            log.debug("Dialling %s: %s", endpoint, failure)
            self._failures.append(because(failure, address=str(endpoint)))

    async def _reach(self, endpoint: Endpoint) -> str | None:
        try:
            ip = ipaddress.ip_address(endpoint.host)
        except ValueError:
            return await self._enter_addresses_of(endpoint)
        bind = self._bind
        if bind and (ip.version != bind.version or (bind.is_loopback and not ip.is_loopback)):
            return "link.outside_bind"
        _, wire = await asyncio.get_running_loop().create_connection(
            lambda: Wire(client_context()), *endpoint, local_addr=_source(bind)
        )
        try:
            if not await wire.secured:
                return "link.not_a_table"
            if self._pin not in (None, wire.fingerprint):
                return "link.different_table"
            self._won = self._won or (wire, endpoint)
            return None
        finally:
            if not self._won or self._won[0] is not wire:
                wire.abort()

    async def _enter_addresses_of(self, endpoint: Endpoint) -> str | None:
        if self._bind and self._bind.is_loopback and endpoint.host != "localhost":
            return "link.outside_bind"
        found = await asyncio.get_running_loop().getaddrinfo(*endpoint, type=socket.SOCK_STREAM)
        for place, (*_, address) in enumerate(found[:_MOST_DIALS]):
            self.enter(Endpoint(_with_scope(address), endpoint.port), place * _HEAD_START)
        return None


def _source(bind: Ip | None) -> tuple[str, int] | None:
    return None if bind is None else (_with_scope(socket_address(bind, 0)), 0)


def _with_scope(address: Sequence[object]) -> str:
    return f"{address[0]}%{address[3]}" if len(address) == 4 and address[3] else str(address[0])
