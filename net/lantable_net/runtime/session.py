"""One guest's stay at a table on the network. It gets the seat back after every drop."""

import asyncio
import logging
import os
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from lantable_net.guest.guest import Guest
from lantable_net.guest.takeover.candidacy import Inheritance
from lantable_net.guest.takeover.standby import Standby
from lantable_net.protocol import messages as m
from lantable_net.protocol.link import Notice, Standing, Status, Takeover
from lantable_net.runtime.guest_driver import GuestDriver
from lantable_net.runtime.route import Route
from lantable_net.runtime.takeover import TakeoverDriver
from lantable_net.runtime.thread_link import Mailbox
from lantable_net.storage.seats import SeatFile, hosting_key, refile_seat
from lantable_net.transport.addresses import Endpoint
from lantable_net.transport.loop import cancel_task, network_loop, spawn
from lantable_net.transport.tls_connection import TlsConnection
from lantable_rules.reason import Reason, Refused, because

log = logging.getLogger(__name__)

FIRST_CONTACT_SECONDS = 4.0
GIVE_UP_SECONDS = 3600.0
_REJOIN_PAUSE_SECONDS = 0.25
_MOST_FIRST_TRIES = 5
"""Whatever hangs up this often without letting us join is not a table."""

OldSeat: TypeAlias = Literal["ask", "leave", "if_full"]
"""What to do about a seat that this machine holds under another name. It may be a housemate's."""

_NO_NEW_SEAT = ("net.under_way", "net.table_full")
_PASSWORD_ASKED = ("net.password_needed", "net.wrong_password")


@dataclass(frozen=True, slots=True)
class Applicant:
    """Who is joining, and on what terms."""

    name: str
    password: str = ""
    spectator: bool = False
    patience: float = GIVE_UP_SECONDS
    old_seat: OldSeat = "if_full"
    attended: bool = True
    """If not, nobody can be asked, so it agrees to any takeover."""
    spare: bool = False
    """Though unattended, it will host the rest of a game."""
    seat_state: bytes | None = field(default=None, repr=False)
    """Of a host who has just given the table up, and whose disk may not have kept it."""


class Session:
    """Starts by itself. All but the mailbox and `inheritance` belongs to the network thread."""

    def __init__(self, route: Route, applicant: Applicant) -> None:
        self.mailbox = Mailbox()
        self.route = route
        self.applicant = applicant
        self.inheritance: Inheritance | None = None
        """The table, when it has come to this machine. Until `carry_on`, we join no host."""
        self._standby = Standby(os.urandom, always_agrees=not applicant.attended)
        self.takeover = TakeoverDriver(self._standby, route, self._show_takeover, self._inherit)
        self._may_join = asyncio.Event()
        self._may_join.set()
        self._driver: GuestDriver | None = None
        self._task: asyncio.Task[None] | None = None
        self._connection: TlsConnection | None = None
        self._before_joining: list[m.Request | m.MoveMessage] | None = []
        """Requests that wait until we have first joined. `None` from then on."""
        self._why_closed = because("link.closed")
        self.mailbox.put(Status(Standing.CONNECTING, code=route.code))
        network_loop().call_soon_threadsafe(self._start)

    def request(self, request: m.Request | m.MoveMessage) -> None:
        if self._before_joining is not None:
            self._before_joining.append(request)
        elif self._driver:
            if isinstance(request, m.Rename):
                self._driver.seat.rename(request.name)
            self._driver.request(request)
        if isinstance(request, m.Leave) and self._task:
            self._why_closed = because("net.left")
            asyncio.get_running_loop().call_soon(self._task.cancel)

    def carry_on(self, at: Endpoint | Reason) -> None:
        """Goes on as a guest: of the table that now runs beside us, unless that failed to open."""
        self._may_join.set()
        if isinstance(at, Endpoint):
            self.route.redirect(at)
        else:
            self._forget_hosting_seat()
            self._standby.renounce(at)
            self.request(m.AcceptHosting(accept=False))
            self.takeover.start()

    async def close(self, *, forget_seat: bool = False) -> None:
        seat = self._driver.seat if self._driver else None
        await cancel_task(self._task)
        if seat and forget_seat:
            seat.release(forget=True)
        if self._connection:
            await asyncio.shield(self._connection.closed)

    def _start(self) -> None:
        self._task = spawn(self._run())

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
            self.takeover.stop()
            self._release_seat()
            if self._connection:
                self._connection.close()
            if reason and reason.key in _PASSWORD_ASKED:
                self.route.password_was_asked()
            reason = reason or self._why_closed
            self.mailbox.put(Status(Standing.ENDED, member, self.route.code, reason))

    async def _join(self) -> Reason | None:
        connection = self._connection = await self.route.connect(FIRST_CONTACT_SECONDS)
        table, who = connection.fingerprint, self.applicant
        if not who.spectator:
            # If we were its host, and it has moved or runs headless, that seat is now a guest's.
            refile_seat(hosting_key(table), table)
        seat = SeatFile.unused(table, who.name, watching=who.spectator)
        if who.seat_state:
            seat = seat or SeatFile.new(table, who.name)
            seat.seat_state = who.seat_state
        asks = not (seat or who.spectator) and who.old_seat == "ask"
        if asks and (old := SeatFile.unused(table)):
            old.release()
            return because("link.old_seat", name=old.name)
        reason = await self._hold_seat(seat or SeatFile.new(table, who.name), connection)
        full = reason and reason.key in _NO_NEW_SEAT and self._before_joining is not None
        if full and who.old_seat == "if_full":
            self._release_seat()
            if unused := SeatFile.unused(table):
                return await self._hold_seat(unused, None)
        return reason

    async def _hold_seat(self, seat: SeatFile, connection: TlsConnection | None) -> Reason | None:
        """Runs a guest in that seat, reconnecting until the guest ends. Returns why it did."""
        guest = Guest(
            self.applicant.name,
            entropy=os.urandom,
            spectator=self.applicant.spectator,
            password=self.applicant.password,
            seat_state=seat.seat_state,
            standby=self._standby,
        )
        driver = self._driver = GuestDriver(guest, seat, self.route.code, self._notify)
        driver.on_transfer = lambda sent: self._inherit(Inheritance(sent.save, sent.epoch))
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
            await asyncio.sleep(_REJOIN_PAUSE_SECONDS)
        return because("link.not_a_table", address=str(self.route.given))

    async def _reconnect(self) -> TlsConnection:
        if self._before_joining is not None:
            return await self.route.connect(FIRST_CONTACT_SECONDS)
        try:
            connection = self._connection = await self.route.connect(self.applicant.patience)
        except Refused:
            raise Refused(because("link.gave_up")) from None
        await self._may_join.wait()
        return connection

    def _notify(self, notice: Notice) -> None:
        if isinstance(notice, m.Room):
            self.takeover.room = notice
        elif isinstance(notice, Status):
            if notice.standing is Standing.ENDED:
                return  # `_run` reports it, once the seat's file is free for the next client.
            self._follow(notice)
            notice = replace(notice, takeover=self.takeover.shown)
        self.mailbox.put(notice)

    def _follow(self, status: Status) -> None:
        if status.standing is Standing.JOINED:
            self.takeover.stop()
            waiting, self._before_joining = self._before_joining or [], None
            for request in waiting:
                asyncio.get_running_loop().call_soon(self.request, request)
        elif self._may_join.is_set():
            self.takeover.start()
            if status.moved:
                self.route.redirect(Endpoint(*status.moved))

    def _show_takeover(self, takeover: Takeover | None) -> None:
        if self._driver:
            self.mailbox.put(replace(self._driver.status, takeover=takeover))

    def _inherit(self, inheritance: Inheritance) -> None:
        if self._driver and self.route.pin:
            self._may_join.clear()
            if self.applicant.attended:
                self._driver.seat.copy_to(hosting_key(self.route.pin))  # For a restart.
                inheritance = inheritance._replace(seat_state=self._driver.seat.latest)
            self.inheritance = inheritance
            self._show_takeover(self.takeover.shown)  # It wakes whoever waits on the mailbox.

    def _forget_hosting_seat(self) -> None:
        """The copy that `_inherit` made, for a table that did not open after all."""
        copied = self.route.pin if self.applicant.attended else None
        if copied and (seat := SeatFile.unused(hosting_key(copied))):
            seat.release(forget=True)

    def _release_seat(self) -> None:
        driver, self._driver = self._driver, None
        if driver:
            driver.stop()
            driver.seat.release()
