"""A guest's end of a table, the same whether the host is across the room or in this process.

A `Link` takes requests and yields notices. `SeatModel` is the one place where notices are added
up into the seat's current state, and a `SeatLink` is a link that keeps that state as it goes.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from lantable_net.protocol.messages import (
    Answer,
    GameNumber,
    Member,
    MemberId,
    Reacted,
    Refusal,
    Request,
    Room,
    Said,
    TakenBack,
    Window,
)
from lantable_rules.catalog import GAMES
from lantable_rules.game import AnyGame, Decision, Outcome, Seat
from lantable_rules.reason import Reason

CHAT_KEPT = 200


class Standing(Enum):
    CONNECTING = "connecting"
    JOINED = "joined"
    RECONNECTING = "reconnecting"
    ENDED = "ended"


@dataclass(frozen=True, slots=True)
class Takeover:
    """The host has been gone for a while, and this laptop could help to carry on."""

    needed: int
    """How many laptops must agree, the one that offers included."""
    offered_by: MemberId | None = None
    agreed: tuple[MemberId, ...] = ()
    problem: Reason | None = None


@dataclass(frozen=True, slots=True)
class Status:
    standing: Standing
    member: MemberId | None = None
    """Our own id in the room, once joined."""
    code: str = ""
    """The table's short code, to compare with the host's screen. Empty with no network."""
    reason: Reason | None = None
    """Why the link has ended."""
    takeover: Takeover | None = None
    moved: tuple[str, int] | None = None
    """The address and port to which the host says that the table has moved."""


@dataclass(frozen=True, slots=True)
class Position:
    """An `Update` in the game's own types."""

    game: AnyGame
    number: GameNumber
    """Which game at this table. An `Answer` quotes it with the step."""
    step: int
    seat: Seat | None
    view: Any
    events: tuple[Any, ...] = ()
    options: tuple[Any, ...] = ()
    """Empty unless this seat still owes an answer."""
    decision: Decision | None = None
    seconds_left: float | None = None
    outcome: Outcome | None = None
    whole: bool = False
    """The events are the seat's log since the deal: start the log afresh."""
    window: Window | None = None
    can_take_back: bool = False
    take_backs: tuple[TakenBack, ...] = ()
    played_for_you: bool = False


@dataclass(frozen=True, slots=True)
class Finished:
    """The record of the game that has just ended, and what checking it showed."""

    number: GameNumber
    file: bytes
    """The contents of a `.lantable` file."""
    verified: bool
    verdict: Reason
    path: Path | None = None
    """Where this machine kept it, if it did."""
    game: str = ""
    """The game's id, if the record can be read."""


Notice: TypeAlias = Status | Room | Position | Finished | Said | Reacted | Refusal


class Link(Protocol):
    def send(self, request: Request) -> None:
        """Never blocks. An `Answer` holds the game's own action; the link packs it."""

    def poll(self, timeout: float = 0) -> list[Notice]:
        """What has arrived since the last call, waiting up to `timeout` for the first."""

    def close(self) -> None:
        """Hangs up and keeps the seat. Send `Leave` first to give the seat up."""


class SeatModel:
    """All that one guest knows of its table, from the notices so far."""

    def __init__(self) -> None:
        self.status = Status(Standing.CONNECTING)
        self.member: MemberId | None = None
        self.room: Room | None = None
        self.position: Position | None = None
        """`None` in the lobby and during a deal."""
        self.log: list[Any] = []
        """The events that this seat has been told since the deal."""
        self.history: list[tuple[int, Position]] = []
        """The positions that this seat was shown in this game, each with the log's length then."""
        self.take_backs: tuple[TakenBack, ...] = ()
        self.chat: deque[Said] = deque(maxlen=CHAT_KEPT)
        self.finished: Finished | None = None
        self._answered = False

    @property
    def me(self) -> Member | None:
        members = self.room.members if self.room else ()
        return next((member for member in members if member.id == self.member), None)

    @property
    def hosting(self) -> bool:
        return self.me is not None and self.me.host

    @property
    def game(self) -> AnyGame:
        """The room's game, at the version of the rules that the table has agreed on."""
        assert self.room is not None
        return GAMES[self.room.game].at_version(self.room.rules_version)

    @property
    def players(self) -> tuple[Member, ...]:
        return self.room.seats if self.room else ()

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def options(self) -> tuple[Any, ...]:
        """What the seat may answer now: nothing once it has answered, or while play waits."""
        room = self.room
        paused = room is not None and (room.paused or room.vote is not None or bool(room.reading))
        return self.position.options if self.position and not (self._answered or paused) else ()

    def apply(self, notice: Notice) -> None:
        match notice:
            case Status(member=member):
                self.status, self.member = notice, self.member if member is None else member
            case Room():
                self._apply_room(notice)
            case Position():
                self._apply_position(notice)
            case Finished():
                self.finished = notice
            case Said():
                self.chat.append(notice)
            case Refusal(step=step) if self.position and step == self.position.step:
                self._answered = False

    def _apply_room(self, room: Room) -> None:
        before, self.room = self.room, room
        # After a long absence it may be another game, whose position has yet to arrive.
        moved_on = before and (before.game, len(before.seats)) != (room.game, len(room.seats))
        if moved_on or room.phase in ("lobby", "dealing"):
            self.position = None

    def _apply_position(self, position: Position) -> None:
        before, self.position = self.position, position
        new_game = before is None or before.number != position.number
        if position.whole or new_game:
            # A rejoin or a take-back keeps the positions that still lead up to this one.
            events, log = list(position.events), [] if new_game else self.log
            same = sum(1 for _ in takewhile(bool, map(eq, log, events)))
            self.history = [(at, it) for at, it in self.history if log and at <= same]
            self.log, self.take_backs, self._answered = [], position.take_backs, False
        elif before and before.step != position.step:
            # News of the same step, such as its clock, may have crossed our answer on the way.
            self._answered = False
        self.log += position.events
        if position.events:
            self.history.append((len(self.log), position))
        if self.finished and self.finished.number != position.number:
            self.finished = None


class SeatLink(SeatModel):
    """A `Link` that is also the state of its seat, as of the last `poll`."""

    def __init__(self, raw: Link) -> None:
        super().__init__()
        self.raw = raw

    @staticmethod
    def of(link: Link) -> "SeatLink":
        """A link that keeps its state already is not wrapped again, so none of it is lost."""
        return link if isinstance(link, SeatLink) else SeatLink(link)

    def answer(self, action: Any) -> None:
        """Answers the open question."""
        if self.position:
            self.send(Answer(self.position.number, self.position.step, action))

    def send(self, request: Request) -> None:
        if isinstance(request, Answer) and (at := self.position):
            self._answered |= (request.game, request.step) == (at.number, at.step)
        self.raw.send(request)

    def poll(self, timeout: float = 0) -> list[Notice]:
        notices = self.raw.poll(timeout)
        for notice in notices:
            self.apply(notice)
        return notices

    def close(self) -> None:
        self.raw.close()


def condensed(notices: Sequence[Notice]) -> list[Notice]:
    """A few notices that bring a seat to the same state as all of these would."""
    seat = SeatModel()
    for notice in notices:
        seat.apply(notice)
    if position := seat.position:
        whole = any(isinstance(it, Position) and it.whole for it in notices)
        position = replace(
            position, events=tuple(seat.log), whole=whole, take_backs=seat.take_backs
        )
    refused_answers = [it for it in notices if isinstance(it, Refusal) and it.step is not None]
    status = seat.status if seat.status in notices else None
    kept = seat.room, position, seat.finished, *seat.chat, *refused_answers[-1:], status
    return [notice for notice in kept if notice is not None]
