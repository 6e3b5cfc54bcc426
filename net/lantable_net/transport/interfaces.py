"""This machine's own addresses, read from the system and never learned by connecting out."""

import ipaddress
import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address
from typing import TypeAlias

import ifaddr

from lantable_net.protocol.text import clean_text
from lantable_rules.reason import Refused, because

Ip: TypeAlias = IPv4Address | IPv6Address

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|tun|tap|utun|wg|zt|awdl|llw)"
    r"|virtual|vmware|vpn|tailscale|hyper-v",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Adapter:
    index: int
    ips: tuple[Ip, ...]
    virtual: bool = False
    """A VPN or a container bridge, which friends in the room are unlikely to reach."""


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
    found = []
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
            found.append(Adapter(adapter.index or 0, ips, virtual))
    return found


def preference(ip: Ip) -> tuple[bool, bool, int, bool]:
    """Sorts first the address most likely to work from across the room."""
    return ip.is_loopback, ip.is_link_local, ip.version, not ip.is_private


def addresses_to_show(among: list[Adapter]) -> list[Ip]:
    """What a guest could type, best first. Loopback only when there is nothing else."""
    ranked = sorted(
        ((adapter.virtual, preference(ip)), ip)
        for adapter in among
        for ip in adapter.ips
        # The guest would have to add the name of their own adapter to it.
        if not (ip.version == 6 and ip.is_link_local)
    )
    ips = [ip for _, ip in ranked]
    return [ip for ip in ips if not ip.is_loopback] or ips[:1]


def socket_address(ip: Ip, port: int) -> tuple[str, int] | tuple[str, int, int, int]:
    """A local address in the form that `bind` takes."""
    if ip.version == 4:
        return str(ip), port
    holders = adapters(ip) if ip.is_link_local else []
    return str(ip), port, 0, holders[0].index if holders else 0
