"""Connects to a host by trying all its addresses at once."""

import asyncio
import ipaddress
import logging
import socket
from collections.abc import Sequence
from typing import Any

from lantable_net.transport.addresses import Endpoint
from lantable_net.transport.identity import client_context
from lantable_net.transport.interfaces import Ip, needs_scope, socket_address, with_each_scope
from lantable_net.transport.tls_connection import TlsConnection
from lantable_rules.reason import Refused, because

log = logging.getLogger(__name__)

DIAL_SECONDS = 5.0
_STAGGER_SECONDS = 0.05
_MOST_DIALS = 24

# When every address fails, the failure that stands first here is the one reported.
_FAILURES = (
    "link.choosing_host",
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
    attempts = [
        asyncio.create_task(_attempt(endpoint, pin, bind, place * _STAGGER_SECONDS))
        for place, endpoint in enumerate(endpoints[:_MOST_DIALS])
    ]
    first, failures = None, []
    try:
        for next_done in asyncio.as_completed(attempts):
            try:
                first = await next_done
                return first
            except Refused as refused:
                log.debug("Dialling failed: %s", refused.reason)
                failures.append(refused.reason)
        raise Refused(min(failures, key=lambda reason: _FAILURES.index(reason.key)))
    finally:
        for attempt in attempts:
            if not attempt.done():
                attempt.cancel()
            elif not (attempt.cancelled() or attempt.exception() or attempt.result() is first):
                attempt.result()[0].abort()


async def _attempt(
    endpoint: Endpoint, pin: str | None, bind: Ip | None, delay: float
) -> tuple[TlsConnection, Endpoint]:
    await asyncio.sleep(delay)
    try:
        async with asyncio.timeout(DIAL_SECONDS):
            if not endpoint.numeric:
                found = await _look_up(endpoint, bind)
            elif not (found := _on_each_network(endpoint, bind)):
                return await _connect(endpoint, pin, bind), endpoint
    except socket.gaierror:
        raise _failure("link.unknown_host", endpoint) from None
    except ConnectionRefusedError:
        raise _failure("link.nobody_there", endpoint) from None
    except (OSError, UnicodeError):
        raise _failure("link.unreachable", endpoint) from None
    return await dial(found, pin, bind)


def _on_each_network(endpoint: Endpoint, bind: Ip | None) -> list[Endpoint]:
    """A typed link-local address does not say which network it is on. Empty for any other."""
    ip = ipaddress.ip_address(endpoint.host)
    scoped = with_each_scope(ip, bind) if needs_scope(ip) else []
    return [Endpoint(str(each), endpoint.port) for each in scoped]


async def _connect(endpoint: Endpoint, pin: str | None, bind: Ip | None) -> TlsConnection:
    ip = ipaddress.ip_address(endpoint.host)
    if bind and (ip.version != bind.version or (bind.is_loopback and not ip.is_loopback)):
        raise _failure("link.outside_bind", endpoint)
    source: Any = bind and socket_address(bind, 0)  # asyncio's types leave out IPv6's form.
    loop = asyncio.get_running_loop()
    _, connection = await loop.create_connection(TlsConnection, *endpoint, local_addr=source)
    if not await connection.handshake(client_context()):
        raise _failure("link.not_a_table", endpoint)
    if pin not in (None, connection.fingerprint):
        connection.abort()
        raise _failure(
            "link.choosing_host" if connection.is_offer else "link.different_table", endpoint
        )
    return connection


async def _look_up(name: Endpoint, bind: Ip | None) -> list[Endpoint]:
    if bind and bind.is_loopback and name.host != "localhost":
        raise _failure("link.outside_bind", name)
    found = await asyncio.get_running_loop().getaddrinfo(*name, type=socket.SOCK_STREAM)
    return [Endpoint(_with_scope(address), name.port) for *_, address in found]


def _with_scope(address: Sequence[object]) -> str:
    """A link-local IPv6 address needs its adapter's number, as in "fe80::1%3"."""
    return f"{address[0]}%{address[3]}" if len(address) == 4 and address[3] else str(address[0])


def _failure(key: str, endpoint: Endpoint) -> Refused:
    return Refused(because(key, address=str(endpoint)))
