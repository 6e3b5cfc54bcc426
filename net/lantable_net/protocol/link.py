"""A guest's end of a table, the same whether the host is across the room or in this process."""

from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from lantable_net.protocol.messages import (
    GameNumber,
    MemberId,
    Reacted,
    Refusal,
    Request,
    Room,
    Said,
)
from lantable_rules.game import AnyGame, Decision, Outcome, Seat
from lantable_rules.reason import Reason


class Standing(Enum):
    CONNECTING = "connecting"
    JOINED = "joined"
    RECONNECTING = "reconnecting"
    ENDED = "ended"


@dataclass(frozen=True, slots=True)
class Status:
    standing: Standing
    member: MemberId | None = None
    """Our own id in the room, once joined."""
    code: str = ""
    """The table's short code, to compare with the host's screen. Empty with no network."""
    reason: Reason | None = None
    """Why the link has ended."""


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
