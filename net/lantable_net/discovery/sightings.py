"""Which tables mDNS records say are alive. zeroconf's own cache keeps a dead one for 19 minutes."""

import ipaddress
from collections.abc import Iterable
from dataclasses import dataclass, field

from zeroconf import (  # type: ignore[attr-defined]  # Public, but not in its `__all__`.
    DNSAddress,
    DNSPointer,
    DNSRecord,
    DNSService,
    DNSText,
)

from lantable_net.discovery.advertiser import SERVICE, Advert, read_advert
from lantable_net.discovery.sockets import Network
from lantable_net.transport.addresses import Endpoint
from lantable_net.transport.interfaces import Ip, preference

FORGET_SECONDS = 12.0
MOST_TABLES = 200
MOST_ADDRESSES = 16


@dataclass(slots=True)
class Sighting:
    """One mDNS instance. A resumed table is a new instance with the old fingerprint."""

    heard: float
    advert: Advert | None = None
    server: str = ""
    port: int = 0
    addresses: dict[Ip, float] = field(default_factory=dict)
    """When each was last announced."""

    def endpoints(self) -> list[Endpoint]:
        """Best first. One that has gone quiet may be an address that the host has given up."""
        latest = max(self.addresses.values())
        ranked = sorted(
            self.addresses,
            key=lambda ip: (
                self.addresses[ip] < latest - FORGET_SECONDS / 4,
                preference(ip),
                ip.packed,
            ),
        )
        return [Endpoint(str(ip), self.port) for ip in ranked]


class Sightings:
    def __init__(self) -> None:
        self._instances: dict[str, Sighting] = {}

    def update(self, records: Iterable[DNSRecord], network: Network, now: float) -> None:
        # An address means nothing until a service has named its server.
        for record in sorted(records, key=lambda each: isinstance(each, DNSAddress)):
            if isinstance(record, DNSPointer) and record.ttl == 0:
                self._instances.pop(record.alias.lower(), None)
            elif record.ttl == 0:
                continue
            elif isinstance(record, DNSAddress):
                self._add_address(record, network, now)
            elif isinstance(record, DNSService | DNSText) and record.key.endswith(f".{SERVICE}"):
                self._add_service(record, now)

    def alive(self, now: float) -> list[tuple[Advert, Sighting]]:
        """Those that are fully known and were heard lately, the latest first."""
        since = now - FORGET_SECONDS
        self._instances = {key: it for key, it in self._instances.items() if it.heard > since}
        for it in self._instances.values():
            it.addresses = {ip: heard for ip, heard in it.addresses.items() if heard > since}
        latest = sorted(self._instances.values(), key=lambda it: -it.heard)
        return [(it.advert, it) for it in latest if it.advert and it.port and it.addresses]

    def _add_service(self, record: DNSService | DNSText, now: float) -> None:
        if record.key not in self._instances and len(self._instances) >= MOST_TABLES:
            return
        sighting = self._instances.setdefault(record.key, Sighting(now))
        sighting.heard = now
        if isinstance(record, DNSService):
            sighting.server, sighting.port = record.server.lower(), record.port
            return
        advert, known = read_advert(record.text), sighting.advert
        # Announcements are repeated, so an old one can follow a new one.
        if advert and (known is None or advert.serial >= known.serial):
            sighting.advert = advert

    def _add_address(self, record: DNSAddress, network: Network, now: float) -> None:
        try:
            ip = ipaddress.ip_address(record.address)
        except ValueError:
            return
        if ip.is_multicast or ip.is_unspecified or ip.is_loopback != network.ip.is_loopback:
            return
        if ip.version == 6 and ip.is_link_local:
            ip = ipaddress.ip_address(f"{ip}%{network.adapter.index}")
        for it in self._instances.values():
            if it.server == record.key and (
                ip in it.addresses or len(it.addresses) < MOST_ADDRESSES
            ):
                it.addresses[ip] = now
