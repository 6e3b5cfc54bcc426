"""What passes between the host or a guest, which do no I/O, and whatever drives them.

A driver carries out the outputs of one `handle` call in order, so a step that is saved before
it is sent is on disk before anyone sees it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, TypeAlias

from lantable_net.protocol.link import Notice
from lantable_net.protocol.messages import MoveMessage, Phase, Request, Room, Transfer
from lantable_rules.reason import Reason


class Origin(Enum):
    """Where a connection comes from. All but the first are in this process, and are trusted."""

    REMOTE = auto()
    HOSTING = auto()
    """The person who hosts."""
    ONLOOKER = auto()
    """A headless host's own view: told what spectators are, but not a member."""
    LOCAL = auto()
    """A seat at a table that is all on one machine."""


@dataclass(frozen=True, slots=True)
class Opened:
    connection: int
    """Never reused by one driver."""
    peer: str = ""
    """The other end's address without its port, for limits."""
    origin: Origin = Origin.REMOTE


@dataclass(frozen=True, slots=True)
class Received:
    connection: int
    data: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class Closed:
    connection: int


@dataclass(frozen=True, slots=True)
class Tick:
    """The time from `next_deadline` has come."""


@dataclass(frozen=True, slots=True)
class Woke:
    """The host's machine has been asleep or frozen, and nobody could answer meanwhile."""


@dataclass(frozen=True, slots=True)
class Thought:
    ticket: int
    action: Any = field(repr=False)
    """`None` if the bot failed."""


@dataclass(frozen=True, slots=True)
class UseBots:
    """At a table on one machine: the level of the bot that plays each seat from now on, if any."""

    levels: Sequence[str | None]
    pace: float


@dataclass(frozen=True, slots=True)
class Asleep:
    """A phone's page has gone or is back. Its connection is in this process, so it stays open."""

    connection: int
    asleep: bool


@dataclass(frozen=True, slots=True)
class NetworkState:
    """The host's machine has lost its last network, or has one again."""

    offline: bool


@dataclass(frozen=True, slots=True)
class PhonesAt:
    """The link at which this machine now serves the table's phones. Empty if there is none."""

    url: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class DiskState:
    """Saving has begun to fail for this reason, or works again."""

    trouble: Reason | None


@dataclass(frozen=True, slots=True)
class Shutdown:
    """The host closes the table and tells every guest."""


@dataclass(frozen=True, slots=True)
class Send:
    connection: int
    data: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class HangUp:
    """Close once what was sent has gone. No `Closed` is owed in return."""

    connection: int


@dataclass(frozen=True, slots=True)
class Save:
    data: bytes = field(repr=False)
    replace_file: bool = False
    """Replace the whole file instead of appending to it."""


@dataclass(frozen=True, slots=True)
class Think:
    """Call `work` away from the host's thread and hand back a `Thought`."""

    ticket: int
    work: Callable[[], Any]


@dataclass(frozen=True, slots=True)
class Listing:
    """What the list of tables shows. The host puts one out whenever it changes."""

    name: str
    game: str
    phase: Phase
    players: int
    capacity: int
    locked: bool

    @classmethod
    def of(cls, room: Room) -> "Listing":
        # A seat that was left is free once the game is over.
        players = sum(not (member.left and room.phase == "over") for member in room.seats)
        return cls(room.name, room.game, room.phase, players, room.capacity, room.locked)


HostInput: TypeAlias = (
    Opened
    | Received
    | Closed
    | Tick
    | Woke
    | Thought
    | UseBots
    | PhonesAt
    | Asleep
    | NetworkState
    | DiskState
    | Shutdown
)
HostOutput: TypeAlias = Save | Send | HangUp | Think | Listing

GuestInput: TypeAlias = Opened | Received | Closed | Tick | Request | MoveMessage
GuestOutput: TypeAlias = Save | Send | HangUp | Notice | Transfer
