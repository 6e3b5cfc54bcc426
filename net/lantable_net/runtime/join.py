"""Takes a seat at a table on the network, and gets it back after every drop."""

import asyncio
import logging
import os
from typing import TYPE_CHECKING, Literal, TypeAlias

from lantable_net.guest.guest import Guest
from lantable_net.protocol.link import Link, Notice, Standing, Status
from lantable_net.protocol.messages import Leave, Rename, Request
from lantable_net.runtime.guest_driver import GuestDriver, Mailbox, ThreadLink
from lantable_net.storage.seats import SeatFile
from lantable_net.transport.addresses import Endpoint, parse_address
from lantable_net.transport.dialer import dial
from lantable_net.transport.identity import table_code
from lantable_net.transport.interfaces import Ip, check_bind
from lantable_net.transport.loop import cancel_task, network_loop, run_cleanup, spawn
from lantable_net.transport.tls_connection import TlsConnection
from lantable_rules.reason import Reason, Refused, because

if TYPE_CHECKING:
    from lantable_net.discovery.browser import Browser, FoundTable

log = logging.getLogger(__name__)

FIRST_CONTACT_SECONDS = 4.0
GIVE_UP_SECONDS = 3600.0
_BROWSE_AFTER_SECONDS = 0.25
_PAUSES = (0.05, 0.25, 0.5, 1.0)
_MOST_FIRST_TRIES = 5
"""Whatever hangs up this often without letting us join is not a table."""

OldSeat: TypeAlias = Literal["ask", "take", "leave", "if_full"]
"""What to do about a seat that this machine holds under another name. It may be a housemate's."""

_NO_NEW_SEAT = ("net.under_way", "net.table_full")
_PASSWORD_ASKED = ("net.password_needed", "net.wrong_password")

_asked_for_password: dict[Endpoint, str] = {}
"""The certificate that each typed address showed when it asked. The password goes to no other."""


def join_table(
    where: "str | FoundTable",
    name: str,
    *,
    bind: str | None = None,
    password: str = "",
    spectator: bool = False,
    patience: float = GIVE_UP_SECONDS,
) -> Link:
    """Joins the table at an address such as "192.168.1.20" or "[fd00::2]:24747".

    It returns at once, and after a drop tries to get back for `patience` seconds. If this machine
    holds a seat there that no running client is using, that seat is taken again. An address that
    cannot be one raises `Refused`; every other failure arrives as the link's last status.
    """
    return connect(where, name, bind, password, spectator, patience)


def connect(
    where: "str | FoundTable",
    name: str,
    bind: str | None = None,
    password: str = "",
    spectator: bool = False,
    patience: float = GIVE_UP_SECONDS,
    *,
    old_seat: OldSeat = "if_full",
) -> Link:
    if isinstance(where, str):
        endpoints = [parse_address(where)]
        pin = _asked_for_password.pop(endpoints[0], None)
        pin = pin if password else None
    else:
        endpoints = [Endpoint(address, where.port) for address in where.addresses]
        pin = where.fingerprint
    route = _Route(endpoints, pin, check_bind(bind))
    session = _Session(route, name, password, spectator, patience, old_seat)
    network_loop().call_soon_threadsafe(session.start)
    return ThreadLink(session.mailbox, session.request, lambda: run_cleanup(session.close()))


class _Route:
    """Where a table was last seen. The certificate, not the address, says which table it is."""

    def __init__(self, endpoints: list[Endpoint], pin: str | None, bind: Ip | None) -> None:
        self.given = self._last_good = endpoints[0]
        self.pin = pin
        self._endpoints = endpoints
        self._bind = bind
        self._browser: Browser | None = None

    async def connect(self, patience: float) -> TlsConnection:
        """Keeps trying for `patience` seconds. Raises `Refused`."""
        loop = asyncio.get_running_loop()
        give_up = loop.time() + patience
        browse_later = loop.call_later(_BROWSE_AFTER_SECONDS, self._browse)
        pauses = iter(_PAUSES)
        try:
            while True:
                try:
                    return await self._dial()
                except Refused:
                    if loop.time() >= give_up:
                        raise
                await asyncio.sleep(next(pauses, _PAUSES[-1]))
        finally:
            browse_later.cancel()
            if self._browser:
                self._browser.close()

    def _browse(self) -> None:
        """The table may have moved, so look its fingerprint up by mDNS."""
        if self.pin:
            from lantable_net.discovery.browser import Browser  # zeroconf is slow to load.

            self._browser = Browser(self._bind)

    async def _dial(self) -> TlsConnection:
        found = self._browser.endpoints(self.pin) if self._browser and self.pin else []
        endpoints = list(dict.fromkeys([self._last_good, *found, *self._endpoints]))
        connection, self._last_good = await dial(endpoints, self.pin, self._bind)
        self.pin = connection.fingerprint
        log.info("Connected to table %s at %s", table_code(self.pin), str(self._last_good))
        return connection


class _Session:
    """One client at one table, from the first connection until its link ends."""

    def __init__(
        self,
        route: _Route,
        name: str,
        password: str,
        spectator: bool,
        patience: float,
        old_seat: OldSeat,
    ) -> None:
        self.mailbox = Mailbox()
        self._route = route
        self._name = name
        self._password = password
        self._spectator = spectator
        self._patience = patience
        self._old_seat = old_seat
        self._driver: GuestDriver | None = None
        self._task: asyncio.Task[None] | None = None
        self._connection: TlsConnection | None = None
        self._before_joining: list[Request] | None = []
        """Requests that wait until we have first joined. `None` from then on."""
        self._why_closed = because("link.closed")
        self.mailbox.put(Status(Standing.CONNECTING, code=self._code))

    @property
    def _code(self) -> str:
        return table_code(self._route.pin) if self._route.pin else ""

    def start(self) -> None:
        self._task = spawn(self._run())

    def request(self, request: Request) -> None:
        if self._before_joining is not None:
            self._before_joining.append(request)
        elif self._driver:
            if isinstance(request, Rename):
                self._driver.seat.rename(request.name)
            self._driver.request(request)
        if isinstance(request, Leave) and self._task:
            self._why_closed = because("net.left")
            asyncio.get_running_loop().call_soon(self._task.cancel)

    async def close(self) -> None:
        await cancel_task(self._task)
        if self._connection:
            await asyncio.shield(self._connection.closed)

    async def _run(self) -> None:
        reason = None
        try:
            reason = await self._join()
        except Refused as refused:
            reason = refused.reason
        except Exception:
            log.exception("The link failed")
            reason = because("link.fault")
        finally:
            member = self._driver.status.member if self._driver else None
            self._release_seat()
            if self._connection:
                self._connection.close()
            if reason and reason.key in _PASSWORD_ASKED and self._route.pin:
                _asked_for_password[self._route.given] = self._route.pin
            self.mailbox.put(Status(Standing.ENDED, member, self._code, reason or self._why_closed))

    async def _join(self) -> Reason | None:
        connection = self._connection = await self._route.connect(FIRST_CONTACT_SECONDS)
        table = connection.fingerprint
        seat = SeatFile.unused(table, self._name, watching=self._spectator)
        if not (seat or self._spectator) and self._old_seat in ("ask", "take"):
            seat = SeatFile.unused(table)
            if seat and self._old_seat == "ask":
                seat.release()
                return because("link.old_seat", name=seat.name)
            if seat:
                self.request(Rename(self._name))
        reason = await self._hold_seat(seat or SeatFile.new(table, self._name), connection)
        full = reason and reason.key in _NO_NEW_SEAT and self._before_joining is not None
        if full and self._old_seat == "if_full":
            self._release_seat()
            if unused := SeatFile.unused(table):
                return await self._hold_seat(unused, None)
        return reason

    async def _hold_seat(self, seat: SeatFile, connection: TlsConnection | None) -> Reason | None:
        """Runs a guest in that seat, reconnecting until the guest ends. Returns why it did."""
        guest = Guest(
            self._name,
            entropy=os.urandom,
            spectator=self._spectator,
            password=self._password,
            seat_state=seat.seat_state,
        )
        driver = self._driver = GuestDriver(guest, seat, self._code, self._notify)
        tries = 0
        while self._before_joining is None or tries < _MOST_FIRST_TRIES:
            connection = self._connection = connection or await self._reconnect()
            driver.opened(connection)
            connection.listen(driver.received)
            await asyncio.shield(connection.closed)
            driver.closed()
            if driver.status.standing is Standing.ENDED:
                return driver.status.reason
            connection, tries = None, tries + 1
            await asyncio.sleep(_PAUSES[1])
        return because("link.not_a_table", address=str(self._route.given))

    async def _reconnect(self) -> TlsConnection:
        if self._before_joining is not None:
            return await self._route.connect(FIRST_CONTACT_SECONDS)
        try:
            return await self._route.connect(self._patience)
        except Refused:
            raise Refused(because("link.gave_up")) from None

    def _notify(self, notice: Notice) -> None:
        if isinstance(notice, Status) and notice.standing is Standing.ENDED:
            return  # `_run` reports it, once the seat's file is free for the next client.
        self.mailbox.put(notice)
        if isinstance(notice, Status) and notice.standing is Standing.JOINED:
            waiting, self._before_joining = self._before_joining or [], None
            for request in waiting:
                asyncio.get_running_loop().call_soon(self.request, request)

    def _release_seat(self) -> None:
        driver, self._driver = self._driver, None
        if driver:
            driver.stop()
            driver.seat.release()
