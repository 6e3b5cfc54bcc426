"""A place at a table that may move to this machine, or away from it."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from lantable_net.guest.takeover.candidacy import Inheritance
from lantable_net.protocol import messages as m
from lantable_net.protocol.link import Notice, Standing, Status
from lantable_net.runtime.route import Route
from lantable_net.runtime.session import Applicant, Session
from lantable_net.transport.addresses import Endpoint
from lantable_net.transport.loop import network_loop, run_cleanup
from lantable_rules.reason import Refused

if TYPE_CHECKING:
    from lantable_net.runtime.hosted_table import HostedTable


class Membership:
    """A `Link` that stays the same throughout. It changes sides in `poll`, on the caller's thread.

    A guest has a session, and a host has a table. A spare bot that has taken over has both.
    """

    def __init__(self, start: "Session | HostedTable", bind: str | None, pace: float) -> None:
        self.hosted = None if isinstance(start, Session) else start
        self._session = start if isinstance(start, Session) else None
        self._bind = bind
        self._pace = pace
        self._status = Status(Standing.CONNECTING)
        self._room: m.Room | None = None

    def send(self, request: m.Request | m.MoveMessage) -> None:
        if self._session:
            network_loop().call_soon_threadsafe(self._session.request, request)
        elif self.hosted:
            self.hosted.request(request)

    def offer(self) -> None:
        """Offers to take over from a lost host."""
        self._with_session(lambda session: session.takeover.offer())

    def withdraw(self) -> None:
        self._with_session(lambda session: session.takeover.withdraw())

    def agree(self, member: m.MemberId) -> None:
        """Agrees to that member's offer."""
        self._with_session(lambda session: session.takeover.agree(member))

    def poll(self, timeout: float = 0) -> list[Notice]:
        session, hosted = self._session, self.hosted
        if session:
            notices = [self._note(notice) for notice in session.mailbox.take(timeout)]
        else:
            notices = [self._note(notice) for notice in hosted.link.poll(timeout)] if hosted else []
        if hosted and hosted.moved:
            self._give_up(hosted, hosted.moved)
        elif session and (inheritance := session.inheritance):
            session.inheritance = None
            try:
                self._take_on(session, inheritance)
            except Refused as refused:
                network_loop().call_soon_threadsafe(session.carry_on, refused.reason)
                notices.append(m.Refusal(refused.reason))
        elif session and notices and not session.applicant.attended:
            self._decide(spare=session.applicant.spare)
        return notices

    def close(self) -> None:
        if self.hosted:
            self.hosted.close()
        if self._session:
            run_cleanup(self._session.close())

    def _note(self, notice: Notice) -> Notice:
        if isinstance(notice, Status):
            if notice.standing is Standing.CONNECTING and self._room:
                notice = Status(Standing.RECONNECTING, self._status.member, notice.code)
            self._status = notice
        elif isinstance(notice, m.Room):
            self._room = notice
        return notice

    def _decide(self, *, spare: bool) -> None:
        """A program can see a game through, but it cannot run a lobby."""
        room, status = self._room, self._status
        willing = spare and room is not None and room.phase != "lobby"
        if (
            willing
            and status.takeover
            and not (status.takeover.offered_by or status.takeover.problem)
        ):
            self.offer()
        elif room and status.standing is Standing.JOINED and room.successor == status.member:
            self.send(m.AcceptHosting(willing))

    def _take_on(self, session: Session, inheritance: Inheritance) -> None:
        from lantable_net.runtime.opening import inherit_table  # A guest rarely needs it.

        headless = not session.applicant.attended
        hosted = self.hosted = inherit_table(inheritance, self._bind, self._pace, headless=headless)
        assert hosted.port
        self.send(m.NowHosting(hosted.port))
        if headless:
            here = Endpoint(self._bind or "127.0.0.1", hosted.port)
            network_loop().call_soon_threadsafe(session.carry_on, here)
        else:
            self._session = None
            asyncio.run_coroutine_threadsafe(session.close(forget_seat=True), network_loop())

    def _give_up(self, hosted: "HostedTable", to: Endpoint) -> None:
        assert hosted.listening
        self.hosted = None
        hosted.close()
        if self._session is None:
            route = Route([to], hosted.listening.fingerprint, hosted.listening.bind)
            self._session = Session(route, Applicant(hosted.player, seat_state=hosted.seat_state))

    def _with_session(self, work: Callable[[Session], None]) -> None:
        if self._session:
            network_loop().call_soon_threadsafe(work, self._session)
