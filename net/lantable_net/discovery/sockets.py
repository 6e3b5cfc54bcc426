"""One zeroconf instance for each network we are on, kept in step as networks come and go."""

import asyncio
import logging
import socket
import struct
import sys
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from dataclasses import dataclass
from ipaddress import IPv4Address
from typing import Any

from zeroconf import Zeroconf
from zeroconf.asyncio import AsyncZeroconf

from lantable_net.transport.interfaces import RESCAN_SECONDS, Adapter, Ip, adapters
from lantable_rules.reason import Reason, because

log = logging.getLogger(__name__)

_PORT = 5353
_GROUPS = {4: "224.0.0.251", 6: "ff02::fb"}
_IP_MULTICAST_ALL = 49  # Linux only, and missing from the socket module.


@dataclass(frozen=True, slots=True)
class Network:
    """An adapter, and the address we send from on it."""

    adapter: Adapter
    ip: Ip


def networks(bind: Ip | None) -> list[Network]:
    found = []
    for adapter in adapters(bind):
        if not adapter.connected:
            continue
        if any(ip.is_loopback for ip in adapter.ips):
            # IPv6 has no multicast on loopback.
            found.append(Network(adapter, IPv4Address("127.0.0.1")))
            continue
        version_6 = sorted(
            (ip for ip in adapter.ips if ip.version == 6), key=lambda ip: not ip.is_link_local
        )
        version_4 = [ip for ip in adapter.ips if ip.version == 4]
        found += [Network(adapter, ip) for ip in version_4 + version_6[:1]]
    return found


class MdnsNetworks:
    """Calls `opened` with a zeroconf for each network, now and whenever one appears."""

    def __init__(
        self,
        bind: Ip | None,
        opened: Callable[[Network, Zeroconf], Awaitable[None]],
        *,
        answering: bool,
    ) -> None:
        self.open: dict[Network, Zeroconf] = {}
        self.trouble: Reason | None = None
        self._bind = bind
        self._opened = opened
        self._answering = answering

    async def run(self) -> None:
        """Until cancelled, when it withdraws whatever was advertised."""
        try:
            while True:
                await self._rescan()
                await asyncio.sleep(RESCAN_SECONDS)
        finally:
            await self._close(list(self.open))

    async def _rescan(self) -> None:
        failure: Exception | None = None
        try:
            # Listing adapters takes Windows tens of milliseconds.
            wanted = await asyncio.to_thread(networks, self._bind)
        except OSError as error:
            wanted, failure = list(self.open), error
        except RuntimeError:
            return  # The interpreter is shutting down.
        await self._close([network for network in self.open if network not in wanted])
        for network in wanted:
            if network not in self.open:
                try:
                    self.open[network] = _ConfinedZeroconf(*_sockets(network, self._answering))
                    await self.open[network].async_wait_for_start()
                    await self._opened(network, self.open[network])
                    log.info("Using mDNS on %s", network.ip)
                except Exception as error:  # Joining by address must outlive any fault here.
                    log.debug("No mDNS on %s: %r", network.ip, error)
                    await self._close([network])
                    failure = error
        trouble = None
        if not any(self._bind or not network.ip.is_loopback for network in self.open):
            trouble = because("link.no_discovery" if failure else "link.no_network")
        if trouble and trouble != self.trouble:
            log.warning("Discovery is not working: %s %r", trouble.key, failure)
        self.trouble = trouble

    async def _close(self, gone: list[Network]) -> None:
        closing = [AsyncZeroconf(zc=self.open.pop(each)) for each in gone if each in self.open]
        await asyncio.gather(*(each.async_close() for each in closing), return_exceptions=True)


class _ConfinedZeroconf(Zeroconf):
    """Zeroconf on our own sockets. Its own listen on every interface, whichever it is given."""

    def __init__(self, listener: socket.socket | None, sender: socket.socket) -> None:
        self._sockets = listener, [sender]
        super().__init__(interfaces=[], unicast=True)

    def start(self) -> None:
        self.unicast = False
        self.engine = type(self.engine)(self, *self._sockets)
        super().start()

    def async_send(
        self,
        out: Any,
        addr: str | None = None,
        port: int = _PORT,
        v6_flow_scope: tuple[()] | tuple[int, int] = (),
        transport: object = None,
    ) -> None:
        # Always from the sender: a socket that is bound to the group has no address to reply from.
        super().async_send(out, addr, port, v6_flow_scope)


def _sockets(network: Network, answering: bool) -> tuple[socket.socket | None, socket.socket]:
    """A socket that receives from the mDNS group on this network alone, and one that sends.

    A browser sends from a port of its own. Hosts answer such a question at once and directly,
    where they may hold back a multicast answer for a second; it also works when another program
    has the mDNS port to itself.
    """
    family = socket.AF_INET if network.ip.version == 4 else socket.AF_INET6
    with ExitStack() as cleanup:
        sender = cleanup.enter_context(socket.socket(family, socket.SOCK_DGRAM))
        _set_up_sender(sender, network, _PORT if answering else 0)
        listener = cleanup.enter_context(socket.socket(family, socket.SOCK_DGRAM))
        try:
            _join_group(listener, network)
        except OSError:
            if answering:
                raise
            listener.close()
        cleanup.pop_all()
        return (listener if listener.fileno() >= 0 else None), sender


def _bind(sock: socket.socket, network: Network, host: str, port: int) -> None:
    if port:
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        # Linux would then hand one network's packets to another network's socket.
        if sys.platform != "win32" and sys.platform != "linux":
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    if network.ip.version == 4:
        sock.bind((host, port))
    else:
        scoped = host == _GROUPS[6] or network.ip.is_link_local
        sock.bind((host, port, 0, network.adapter.index if scoped else 0))


def _set_up_sender(sock: socket.socket, network: Network, port: int) -> None:
    _bind(sock, network, str(network.ip), port)
    if network.ip.version == 4:
        sock.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, network.ip.packed)
        sock.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_TTL, 255)
    else:
        sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_MULTICAST_IF, network.adapter.index)
        sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_MULTICAST_HOPS, 255)


def _join_group(sock: socket.socket, network: Network) -> None:
    group = _GROUPS[network.ip.version]
    if sys.platform == "linux" and network.ip.version == 4:
        sock.setsockopt(socket.IPPROTO_IP, _IP_MULTICAST_ALL, 0)
    # Windows cannot bind to a group. There a socket on the adapter's own address hears it.
    _bind(sock, network, str(network.ip) if sys.platform == "win32" else group, _PORT)
    packed = socket.inet_pton(sock.family, group)
    if network.ip.version == 4:
        sock.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, packed + network.ip.packed)
    else:
        index = struct.pack("@I", network.adapter.index)
        sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_JOIN_GROUP, packed + index)
