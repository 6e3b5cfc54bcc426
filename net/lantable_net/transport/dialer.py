"""Listening for guests, and dialling a host on all its addresses at once."""

import asyncio
import ipaddress
import logging
import socket
from collections.abc import Sequence

from lantable_net.transport.addresses import Endpoint
from lantable_net.transport.identity import client_context
from lantable_net.transport.interfaces import Ip, socket_address
from lantable_net.transport.tls_connection import TlsConnection
from lantable_rules.reason import Reason, Refused, because

log = logging.getLogger(__name__)
DIAL_SECONDS = 5.0
_HEAD_START = 0.05
_MOST_DIALS = 24

# When every address fails, the most telling failure is the one reported.
_FAILURES = (
    "link.different_table",
    "link.not_a_table",
    "link.nobody_there",
    "link.unreachable",
    "link.unknown_host",
    "link.outside_bind",
)


async def dial(
    endpoints: Sequence[Endpoint], pin: str | None, bind: Ip | None
) -> tuple[TlsConnection, Endpoint]:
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
        self._won: tuple[TlsConnection, Endpoint] | None = None

    def enter(self, endpoint: Endpoint, delay: float) -> None:
        self._running.add(asyncio.create_task(self._run(endpoint, delay)))

    async def winner(self, first: Endpoint) -> tuple[TlsConnection, Endpoint]:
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
        _, connection = await asyncio.get_running_loop().create_connection(
            lambda: TlsConnection(client_context()), *endpoint, local_addr=_source(bind)
        )
        try:
            if not await connection.secured:
                return "link.not_a_table"
            if self._pin not in (None, connection.fingerprint):
                return "link.different_table"
            self._won = self._won or (connection, endpoint)
            return None
        finally:
            if not self._won or self._won[0] is not connection:
                connection.abort()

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
