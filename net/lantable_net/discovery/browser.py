"""The live list of tables on this network."""

import asyncio
import ipaddress
import itertools
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

from zeroconf import (  # type: ignore[attr-defined]  # Public, but not all in its `__all__`.
    DNSAddress,
    DNSOutgoing,
    DNSPointer,
    DNSQuestion,
    DNSRecord,
    DNSService,
    DNSText,
    RecordUpdate,
    RecordUpdateListener,
    Zeroconf,
)

from lantable_net.discovery.advertiser import SERVICE, Advert, read_advert
from lantable_net.discovery.sockets import MdnsNetworks, Network
from lantable_net.protocol.events import Listing
from lantable_net.protocol.messages import PROTOCOL
from lantable_net.storage.seats import is_free_seat
from lantable_net.transport.addresses import Endpoint
from lantable_net.transport.identity import table_code
from lantable_net.transport.interfaces import Ip, check_bind, preference
from lantable_net.transport.loop import network_loop, spawn
from lantable_rules.catalog import GAMES
from lantable_rules.reason import Reason

ASK_SECONDS = 2.0
"""It does not back off as RFC 6762 asks; docs/discovery.md says why."""
FORGET_SECONDS = 12.0
MOST_TABLES = 200
MOST_ADDRESSES = 16
_FIRST_PAUSES = (0.25, 0.75)
_QUERY, _POINTER, _INTERNET = 0, 12, 1


@dataclass(frozen=True, slots=True)
class FoundTable:
    listing: Listing
    addresses: tuple[str, ...]
    """Best first, without the port."""
    port: int
    fingerprint: str
    protocol: int = PROTOCOL
    returning: bool = False
    """This machine holds a seat there that no running client is using."""

    @property
    def id(self) -> str:
        """Stays the same when the table is renamed, moved or resumed."""
        return self.fingerprint[:16]

    @property
    def code(self) -> str:
        return table_code(self.fingerprint)

    @property
    def compatible(self) -> bool:
        """If not, only the listing's name can be relied on."""
        return self.protocol == PROTOCOL and self.listing.game in GAMES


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
    """Which tables are alive, by their records. zeroconf's cache keeps dead ones 19 minutes."""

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


class Browser:
    """Keeps asking who is hosting, until it is closed. Any thread may open, read and close it."""

    def __init__(self, bind: str | Ip | None = None) -> None:
        ip = check_bind(bind) if isinstance(bind, str) else bind
        self._networks = MdnsNetworks(ip, self._listen, answering=False)
        self._tables: tuple[FoundTable, ...] = ()
        self._sightings = Sightings()
        self._returning: dict[str, bool] = {}
        self._loop = network_loop()
        self._running = asyncio.run_coroutine_threadsafe(self._run(), self._loop)

    def tables(self) -> tuple[FoundTable, ...]:
        return self._tables

    @property
    def trouble(self) -> Reason | None:
        """Why no table on another machine can be found at present."""
        return self._networks.trouble

    def close(self) -> None:
        self._running.cancel()

    def endpoints(self, fingerprint: str) -> list[Endpoint]:
        """Every address that claims to be this table. For the network thread only."""
        return [
            endpoint
            for advert, sighting in self._sightings.alive(self._loop.time())
            if advert.fingerprint == fingerprint
            for endpoint in sighting.endpoints()
        ]

    async def _run(self) -> None:
        await asyncio.gather(spawn(self._networks.run()), spawn(self._keep_asking()))

    async def _keep_asking(self) -> None:
        for pause in itertools.chain(_FIRST_PAUSES, itertools.repeat(ASK_SECONDS)):
            self._returning.clear()
            self._publish()
            for zeroconf in self._networks.open.values():
                _ask(zeroconf)
            await asyncio.sleep(pause)

    async def _listen(self, network: Network, zeroconf: Zeroconf) -> None:
        zeroconf.async_add_listener(_RecordListener(partial(self._received, network)), None)
        _ask(zeroconf)

    def _received(self, network: Network, records: list[DNSRecord]) -> None:
        self._sightings.update(records, network, self._loop.time())
        self._publish()

    def _publish(self) -> None:
        tables: dict[str, FoundTable] = {}
        for advert, sighting in self._sightings.alive(self._loop.time()):
            if advert.fingerprint not in self._returning:
                self._returning[advert.fingerprint] = is_free_seat(advert.fingerprint)
            table = FoundTable(
                advert.listing,
                tuple(endpoint.host for endpoint in sighting.endpoints()),
                sighting.port,
                advert.fingerprint,
                advert.protocol,
                self._returning[advert.fingerprint],
            )
            tables.setdefault(table.fingerprint, table)
        self._tables = tuple(sorted(tables.values(), key=lambda it: (it.listing.name, it.id)))


class _RecordListener(RecordUpdateListener):
    def __init__(self, received: Callable[[list[DNSRecord]], None]) -> None:
        self._received = received

    def async_update_records(self, zc: Zeroconf, now: float, records: list[RecordUpdate]) -> None:
        # An update whose old and new records are one object is the cache's own housekeeping.
        if arrived := [update.new for update in records if update.new is not update.old]:
            self._received(arrived)


def _ask(zeroconf: Zeroconf) -> None:
    # It lists no known answers, so every host replies. Without an id it would pass for a repeat.
    query = DNSOutgoing(_QUERY, multicast=False, id_=secrets.randbits(16))
    query.add_question(DNSQuestion(SERVICE, _POINTER, _INTERNET))
    zeroconf.async_send(query)
