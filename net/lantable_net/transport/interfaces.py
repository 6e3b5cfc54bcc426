"""This machine's own addresses, read from the system and never learned by connecting out."""

import ipaddress
import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address
from typing import TypeAlias

import ifaddr
import psutil

from lantable_net.protocol.text import clean_text
from lantable_rules.reason import Refused, because

Ip: TypeAlias = IPv4Address | IPv6Address

RESCAN_SECONDS = 2.0
"""How often the adapters are read again, since a network may come or go at any time."""

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|tun|tap|utun|wg|zt|awdl|llw)"
    # Windows calls the laptop's own hotspot virtual too, but friends do reach that one.
    r"|(?<!wi-fi direct )(?<!hosted network )virtual|vmware|vpn|tailscale|hyper-v",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Adapter:
    index: int
    ips: tuple[Ip, ...]
    virtual: bool = False
    """A VPN or a container bridge, which friends in the room are unlikely to reach."""
    connected: bool = True
    """An adapter that is unplugged or switched off may keep its address."""


def check_bind(bind: str | None) -> Ip | None:
    """The local address that `--bind` names. `None` stands for all of them."""
    if bind is None:
        return None
    text = bind.strip().strip("[]")
    try:
        ip = ipaddress.ip_address("127.0.0.1" if text == "localhost" else text.partition("%")[0])
    except ValueError:
        raise Refused(because("link.bad_bind", address=clean_text(bind, 60))) from None
    if ip.is_unspecified:
        return None
    if not adapters(ip):
        raise Refused(because("link.bad_bind", address=str(ip)))
    return ip


def adapters(bind: Ip | None = None) -> list[Adapter]:
    """Every adapter with an address; or the one that holds `bind`, with that address alone."""
    found, dead = [], _disconnected_ips()
    for adapter in ifaddr.get_adapters():
        ips = tuple(
            ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            for each in adapter.ips
        )
        if bind is not None:
            holds = bind in ips or (bind.is_loopback and any(ip.is_loopback for ip in ips))
            ips = (bind,) if holds else ()
        if ips:
            virtual = _VIRTUAL.search(adapter.nice_name) is not None
            found.append(Adapter(adapter.index or 0, ips, virtual, not dead.issuperset(ips)))
    return found


def _disconnected_ips() -> set[Ip]:
    """ifaddr does not say which adapters are up, and psutil names them differently on Windows."""
    try:
        states, addresses = psutil.net_if_stats(), psutil.net_if_addrs()
    except OSError:
        return set()

    def ips(*, up: bool) -> set[Ip]:
        return {
            ipaddress.ip_address(each.address.partition("%")[0])
            for name, state in states.items()
            if state.isup == up
            for each in addresses.get(name, ())
            if each.family in (socket.AF_INET, socket.AF_INET6)
        }

    return ips(up=False) - ips(up=True)


def preference(ip: Ip) -> tuple[bool, bool, int, bool]:
    """Sorts first the address most likely to work from across the room."""
    return ip.is_loopback, ip.is_link_local, ip.version, not ip.is_private


def addresses_to_show(among: list[Adapter]) -> list[Ip]:
    """What a guest could type, best first.

    Link-local IPv6 is long, and no use to a browser or to Lantable 1.0, so it is a last resort.
    After it comes loopback, for guests on this machine.
    """
    ranked = sorted(
        ((ip.is_loopback, adapter.virtual, preference(ip)), ip)
        for adapter in among
        if adapter.connected
        for ip in adapter.ips
    )
    ips = [ip for _, ip in ranked]
    return [ip for ip in ips if not (ip.is_loopback or needs_scope(ip))] or ips[:1]


def needs_scope(ip: Ip) -> bool:
    """Whether it is link-local IPv6 that does not say on which adapter it is to be found."""
    return isinstance(ip, IPv6Address) and ip.is_link_local and not ip.scope_id


def with_each_scope(ip: Ip, bind: Ip | None) -> list[Ip]:
    """A link-local address as it would be reached through each of this machine's networks."""
    return [
        ipaddress.ip_address(f"{ip}%{adapter.index}")
        for adapter in adapters(bind)
        if adapter.connected and any(map(needs_scope, adapter.ips))
    ]


def socket_address(ip: Ip, port: int) -> tuple[str, int] | tuple[str, int, int, int]:
    """A local address in the form that `bind` takes."""
    if ip.version == 4:
        return str(ip), port
    holders = adapters(ip) if ip.is_link_local else []
    return str(ip), port, 0, holders[0].index if holders else 0
