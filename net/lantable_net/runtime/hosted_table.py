"""A table that is running on this machine: its port, its advert and its host's own seat."""

import asyncio
import hashlib
import logging
import os
import socket
import ssl
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lantable_net.guest.guest import Guest
from lantable_net.host.host import Host
from lantable_net.protocol.events import Listing, NetworkState, Origin, PhonesAt, Tick
from lantable_net.protocol.link import Link, Notice, Standing, Status
from lantable_net.protocol.messages import MoveMessage, Request
from lantable_net.runtime.guest_driver import GuestDriver
from lantable_net.runtime.host_driver import HostDriver
from lantable_net.runtime.inner_guest import InnerGuest
from lantable_net.runtime.own_connection import OwnConnection
from lantable_net.runtime.rivals import watch_for_rivals
from lantable_net.runtime.thread_link import Mailbox, ThreadLink
from lantable_net.storage.files import HeldFile
from lantable_net.storage.library import is_own_save
from lantable_net.storage.seats import SeatFile, hosting_key, refile_seat
from lantable_net.transport.addresses import Endpoint
from lantable_net.transport.identity import Identity, table_code
from lantable_net.transport.interfaces import (
    RESCAN_SECONDS,
    Ip,
    adapters,
    addresses_to_show,
    needs_scope,
)
from lantable_net.transport.listener import Listener
from lantable_net.transport.loop import cancel_task, network_loop, run_cleanup, spawn
from lantable_rules.reason import Reason, because

if TYPE_CHECKING:
    from lantable_net.discovery.advertiser import Advertiser

log = logging.getLogger(__name__)

LAST_CALL_SECONDS = 60.0
"""How long a headless table waits, once its game is over, for the result to reach everyone."""
NO_NAME = "Host"


@dataclass(frozen=True, slots=True)
class ListeningPort:
    """What a table needs in order to be on the network."""

    bind: Ip | None
    sockets: list[socket.socket]
    port: int
    fingerprint: str
    context: ssl.SSLContext


class HostedTable:
    """A running table. Safe to use from any thread."""

    def __init__(
        self,
        host: Host,
        file: HeldFile,
        listening: ListeningPort | None,
        player: str | None,
        *,
        sit: bool,
        seat_state: bytes | None = None,
    ) -> None:
        self.path = file.path
        self.port = listening.port if listening else None
        self.code = table_code(listening.fingerprint) if listening else ""
        self.listening = listening
        self.ended = False
        """It has closed with no game under way, so nobody need wait for it."""
        self.moved: Endpoint | None = None
        """Where it is hosted instead. All that is left to do here is to close it."""
        self._host = host
        self._file = file
        self._driver = HostDriver(host, file, self._listed)
        self._listener = (
            Listener(listening.sockets, listening.context, self._driver.arrive)
            if listening
            else None
        )
        self._advertiser: Advertiser | None = None
        self._advertising: asyncio.Task[None] | None = None
        self._watching: list[asyncio.Task[None]] = []
        self._ips = self._own_ips()
        self._closed = False
        self._headless = player is None

        seat = self._own_seat(player)
        seat.seat_state = seat_state or seat.seat_state
        guest = Guest(seat.name, entropy=os.urandom, spectator=not sit, seat_state=seat.seat_state)
        self._mailbox = Mailbox()
        self._guest = GuestDriver(guest, seat, self.code, self._tell)
        self.link: Link = ThreadLink(self._mailbox, self._guest.request, self._close_link)
        asyncio.run_coroutine_threadsafe(self._open(), network_loop()).result()

    @property
    def addresses(self) -> tuple[str, ...]:
        """As a guest would type them, best first. With no network there is only loopback."""
        return tuple(str(Endpoint(str(ip), self.port or 0)) for ip in self._ips)

    @property
    def offline(self) -> bool:
        """It is meant for other machines, but none could reach it."""
        unbound = self.listening is not None and self.listening.bind is None
        return unbound and all(ip.is_loopback for ip in self._ips)

    @property
    def reaches_phones(self) -> bool:
        """No browser takes a link-local IPv6 address."""
        return not (self.offline or all(map(needs_scope, self._ips)))

    @property
    def trouble(self) -> Reason | None:
        """Why guests may have to type the address."""
        return self._advertiser.networks.trouble if self._advertiser else None

    @property
    def identity(self) -> Identity:
        """Only a table on the network has one."""
        return Identity.unpack(self._host.identity)

    @property
    def name(self) -> str:
        return self._host.name

    @property
    def expects_phones(self) -> bool:
        return self._host.expects_phones

    @property
    def phones_use_https(self) -> bool:
        return self._host.phones_use_https

    @property
    def awaited_phones(self) -> dict[str, str]:
        return self._host.awaited_phones

    @property
    def player(self) -> str:
        return self._guest.seat.name

    @property
    def seat_state(self) -> bytes | None:
        return self._guest.seat.latest

    def request(self, request: Request | MoveMessage) -> None:
        network_loop().call_soon_threadsafe(self._guest.request, request)

    def phone_should_hide_secrets(self, address: str) -> bool:
        return self._host.phone_should_hide_secrets(address)

    def announce_phones(self, url: str) -> None:
        network_loop().call_soon_threadsafe(self._driver.feed, PhonesAt(url))

    def watch(self) -> Link:
        """A spectator's link that is no member of the table. A later one ends the one before."""
        return InnerGuest(self._driver, self.code, Origin.ONLOOKER, token=bytes(32)).link

    def admit(
        self,
        token: bytes,
        peer: str,
        name: str,
        *,
        password: str,
        spectator: bool,
        wake: Callable[[], object],
    ) -> InnerGuest:
        """A guest in this process for someone at `peer`, who is trusted no more than any other."""
        return InnerGuest(
            self._driver,
            self.code,
            Origin.REMOTE,
            token=token,
            peer=peer,
            name=name,
            password=password,
            spectator=spectator,
            wake=wake,
        )

    def close(self) -> None:
        """A game under way stays resumable and its guests wait. Otherwise the table ends."""
        run_cleanup(self._close(), LAST_CALL_SECONDS if self._headless else 0)

    def _own_seat(self, player: str | None) -> SeatFile:
        digest = hashlib.sha256(self._host.identity or os.fsencode(self.path.name)).hexdigest()
        if player is None:
            keys = [f"watching-{digest}"]
        elif self.listening:
            table = self.listening.fingerprint
            if self._host.host_was_guest:
                refile_seat(table, hosting_key(table), player)
            # Lantable 1.0 filed it under the digest.
            keys = [hosting_key(table), hosting_key(digest)]
        else:
            keys = [hosting_key(digest)]
        seat = next(filter(None, map(SeatFile.unused, keys)), None)
        return seat or SeatFile.new(keys[0], player or NO_NAME)

    def _tell(self, notice: Notice) -> None:
        if isinstance(notice, Status) and notice.moved:
            self.moved = Endpoint(*notice.moved)
        self._mailbox.put(notice)

    def _is_ours(self, endpoint: Endpoint) -> bool:
        assert self.listening
        here = (str(ip) for adapter in adapters(self.listening.bind) for ip in adapter.ips)
        return endpoint.port == self.port and endpoint.host.partition("%")[0] in here

    async def _open(self) -> None:
        self._driver.feed(Tick())
        OwnConnection(
            self._driver, self._guest, Origin.ONLOOKER if self._headless else Origin.HOSTING
        ).connect()
        # The hosting player takes the first seat, however quick a guest may be.
        await asyncio.sleep(0)
        if self._listener:
            await self._listener.start()
        if at := self.listening:
            rivals = watch_for_rivals(
                self._host, at.fingerprint, at.bind, at.port, self._is_ours, self._guest.request
            )
            self._watching = [spawn(rivals), spawn(self._follow_addresses())]
        log.info("Table %s is open on port %s", self.code, self.port)

    def _own_ips(self) -> list[Ip]:
        if self.listening is None:
            return []
        return [self.listening.bind] if self.listening.bind else addresses_to_show(adapters())

    async def _follow_addresses(self) -> None:
        """On another thread, because listing adapters would cost a Windows window its frame."""
        had_network = False  # A table that never had one is for this machine's own programs.
        while True:
            had_network |= not self.offline
            self._driver.feed(NetworkState(had_network and self.offline))
            await asyncio.sleep(RESCAN_SECONDS)
            try:
                self._ips = await asyncio.to_thread(self._own_ips)
            except OSError as error:
                log.debug("The adapters cannot be listed: %r", error)
            except RuntimeError:
                return  # The interpreter is shutting down.

    def _listed(self, listing: Listing) -> None:
        if self._advertiser:
            self._advertiser.show(listing)
        elif listening := self.listening:
            # Playing with bots needs no zeroconf.
            from lantable_net.discovery.advertiser import Advertiser

            self._advertiser = Advertiser(
                listening.fingerprint, listening.port, listening.bind, listing
            )
            self._advertising = spawn(self._advertiser.networks.run())

    def _close_link(self) -> None:
        network_loop().call_soon_threadsafe(self._end_link)

    def _end_link(self) -> None:
        status = self._guest.status
        if not self._guest.stopped:
            self._guest.stop()
            why = because("link.closed")
            self._mailbox.put(Status(Standing.ENDED, status.member, self.code, why))

    async def _close(self) -> None:
        if self._closed:
            return
        self._closed = True
        await asyncio.sleep(0)  # The host's last request may be on its way.
        deadline = network_loop().time() + LAST_CALL_SECONDS
        waits = self._headless and not self.moved
        while waits and self._host.owes_record and network_loop().time() < deadline:
            await asyncio.sleep(0.02)
        self.ended = self._host.finished
        for task in self._watching:
            await cancel_task(task)
        self._driver.stop()
        await asyncio.sleep(0)  # So may the table's last words to the host's own guest.
        self._end_link()
        seat_spent = over = self.ended or self.moved is not None
        if self.moved and self.listening and not self._headless:
            seat_spent = self._guest.seat.copy_to(self.listening.fingerprint)
        self._guest.seat.release(forget=seat_spent)
        self._file.release(delete=over and is_own_save(self.path))
        withdrawing = spawn(cancel_task(self._advertising))
        if self._listener:
            await self._listener.close()
        await withdrawing
        log.info("Table %s is closed", self.code)
