"""The live list of tables on this network."""

import asyncio
import itertools
import secrets
from dataclasses import dataclass

from zeroconf import (  # type: ignore[attr-defined]  # Public, but not all in its `__all__`.
    DNSOutgoing,
    DNSQuestion,
    RecordUpdate,
    RecordUpdateListener,
    Zeroconf,
)

from lantable_net.discovery.advertiser import SERVICE
from lantable_net.discovery.sightings import Sightings
from lantable_net.discovery.sockets import Channels, Network
from lantable_net.protocol.events import Listing
from lantable_net.protocol.messages import PROTOCOL
from lantable_net.storage.seats import is_free_seat
from lantable_net.transport.addresses import Endpoint
from lantable_net.transport.identity import table_code
from lantable_net.transport.interfaces import Ip, check_bind
from lantable_net.transport.loop import cancel_task, network_loop, run_cleanup, spawn
from lantable_rules.catalog import GAMES
from lantable_rules.reason import Reason

ASK_SECONDS = 2.0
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


class Search:
    """Keeps asking who is hosting. It lives on the network thread."""

    def __init__(self, bind: Ip | None) -> None:
        self.channels = Channels(bind, self._listen, answering=False)
        self.tables: tuple[FoundTable, ...] = ()
        self._sightings = Sightings()
        self._returning: dict[str, bool] = {}
        self._loop = network_loop()

    async def run(self) -> None:
        channels = spawn(self.channels.run())
        try:
            for pause in itertools.chain(_FIRST_PAUSES, itertools.repeat(ASK_SECONDS)):
                self._returning.clear()
                self._publish()
                for zeroconf in self.channels.open.values():
                    _ask(zeroconf)
                await asyncio.sleep(pause)
        finally:
            await cancel_task(channels)

    def endpoints(self, fingerprint: str) -> list[Endpoint]:
        """Everywhere that claims to be this table. Its certificate will tell which is."""
        return [
            endpoint
            for advert, sighting in self._sightings.alive(self._loop.time())
            if advert.fingerprint == fingerprint
            for endpoint in sighting.endpoints()
        ]

    def hear(self, updates: list[RecordUpdate], network: Network) -> None:
        # An update whose old and new records are one object is the cache's own housekeeping.
        records = [update.new for update in updates if update.new is not update.old]
        if records:
            self._sightings.hear(records, network, self._loop.time())
            self._publish()

    async def _listen(self, network: Network, zeroconf: Zeroconf) -> None:
        zeroconf.async_add_listener(_RecordListener(self, network), None)
        _ask(zeroconf)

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
        self.tables = tuple(sorted(tables.values(), key=lambda it: (it.listing.name, it.id)))


class _RecordListener(RecordUpdateListener):
    def __init__(self, search: Search, network: Network) -> None:
        self._search = search
        self._network = network

    def async_update_records(self, zc: Zeroconf, now: float, records: list[RecordUpdate]) -> None:
        self._search.hear(records, self._network)


def _ask(zeroconf: Zeroconf) -> None:
    # It lists no known answers, so every living host replies. Its id marks it as no duplicate.
    query = DNSOutgoing(_QUERY, multicast=False, id_=secrets.randbits(16))
    query.add_question(DNSQuestion(SERVICE, _POINTER, _INTERNET))
    zeroconf.async_send(query)


class Browser:
    """Watches for tables until it is closed. Safe to use from any thread."""

    def __init__(self, bind: str | None = None) -> None:
        self._search = Search(check_bind(bind))
        self._task: asyncio.Task[None] | None = None
        network_loop().call_soon_threadsafe(self._start)

    def tables(self) -> tuple[FoundTable, ...]:
        return self._search.tables

    @property
    def trouble(self) -> Reason | None:
        """Why no table on another machine can be found at present."""
        return self._search.channels.trouble

    def close(self) -> None:
        run_cleanup(self._stop())

    def _start(self) -> None:
        self._task = spawn(self._search.run())

    async def _stop(self) -> None:
        await cancel_task(self._task)
