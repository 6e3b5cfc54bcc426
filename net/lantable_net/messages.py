"""Everything that crosses the wire. Each message is a msgpack map whose `t` names it.

A game's views, events, actions and options travel as plain data, typed `Packed` here;
the codec converts them with the types that the game lists.
"""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from lantable_rules.game import Decision, Outcome
from lantable_rules.reason import Reason
from lantable_rules.table import Deck

PROTOCOL = 1
SECRET_BYTES = 32
COUNTS = range(2**31)

Count: TypeAlias = Annotated[int, Meta(ge=0, lt=COUNTS.stop)]
Seconds: TypeAlias = Annotated[float, Meta(ge=0, le=86400)]
Secret: TypeAlias = Annotated[bytes, Meta(min_length=SECRET_BYTES, max_length=SECRET_BYTES)]
"""A token, a random value or a hash."""
Packed: TypeAlias = Any
Phase: TypeAlias = Literal["lobby", "dealing", "playing", "over"]
Reaction: TypeAlias = Literal["cheers", "laugh", "wow", "sad", "think", "love"]


class Message(Struct, frozen=True, tag_field="t", tag=str.lower, omit_defaults=True):
    pass


# The link itself. `hello.protocol` and `goodbye` keep their shape in every version.


class Hello(Message, frozen=True):
    protocol: int
    token: Secret
    """The guest's own choice, so that a join whose welcome was lost can be repeated."""
    run: Count
    """Tells a guest's own reconnection from a second program that holds its token."""
    name: str
    spectator: bool = False
    password: str = ""
    unsettled: Count = 0
    """A game whose record the guest is still owed."""


class Welcome(Message, frozen=True):
    protocol: int
    member: Count
    rules: dict[str, int]
    """The rules version of each game that the host has."""


class Goodbye(Message, frozen=True):
    reason: Reason
    retry: bool = False
    """A member should keep knocking."""
    released: bool = False
    """The token no longer holds a place."""


class Beat(Message, frozen=True):
    pass


# The deal.


class Frozen(Message, frozen=True):
    """The room as last sent is what will be played, and the host is bound to its value."""

    game: Count
    commitment: Secret
    previous: bytes | None = None
    """A spectator's last view of the previous game, in a rematch."""


class Commit(Message, frozen=True):
    game: Count
    commitment: Secret


class Committed(Message, frozen=True):
    """Every seat's commitment. No more are taken, so it is safe to reveal."""

    game: Count
    commitments: tuple[Secret | None, ...]


class Reveal(Message, frozen=True):
    game: Count
    value: Secret


class Settled(Message, frozen=True):
    """The guest has this game's record, so a table that is closing need not wait for it."""

    game: Count


# What any guest may ask.


class Rename(Message, frozen=True):
    name: str


class Sit(Message, frozen=True):
    """Take a seat for the next game, or give it up and watch."""

    seated: bool


class Pick(Message, frozen=True):
    """Set one of the game's seat settings. Only the host may name another member."""

    member: int
    key: str
    value: str


class Ready(Message, frozen=True):
    ready: bool


class Answer(Message, frozen=True):
    game: Count
    step: Count
    action: Packed


class Say(Message, frozen=True):
    text: str


class React(Message, frozen=True):
    reaction: Reaction


class Leave(Message, frozen=True):
    pass


# What only the host's own guest may ask.


class ChooseGame(Message, frozen=True):
    """Switch game; from a finished game this also goes back to the lobby."""

    game: str


class Choose(Message, frozen=True):
    """Set one of the game's table settings."""

    key: str
    value: str


class UseDeck(Message, frozen=True):
    deck: Deck | None


class SetTimer(Message, frozen=True):
    """Play the fallback move for anyone who takes longer than this."""

    seconds: int | None


class SetPassword(Message, frozen=True):
    """An empty password opens the table to all."""

    password: str


class Reseat(Message, frozen=True):
    member: int
    seat: int


class AddBot(Message, frozen=True):
    level: str


class SetLevel(Message, frozen=True):
    member: int
    level: str


class Remove(Message, frozen=True):
    """Send away a guest or a bot."""

    member: int


class Start(Message, frozen=True):
    """Start from the lobby, or a rematch after a game."""


class ToLobby(Message, frozen=True):
    """Go back to the lobby, abandoning the game if it is not over."""


class Pause(Message, frozen=True):
    paused: bool


class Cover(Message, frozen=True):
    """Have a bot play an absent player's seat until they return."""

    seat: int


class HandOver(Message, frozen=True):
    """Give an absent player's seat to a spectator for good."""

    seat: int
    member: int


GuestRequest: TypeAlias = Rename | Sit | Pick | Ready | Answer | Say | React | Leave
HostRequest: TypeAlias = (
    ChooseGame
    | Choose
    | UseDeck
    | SetTimer
    | SetPassword
    | Reseat
    | AddBot
    | SetLevel
    | Remove
    | Start
    | ToLobby
    | Pause
    | Cover
    | HandOver
)
Request: TypeAlias = GuestRequest | HostRequest


# What the host tells.


class Member(Struct, frozen=True, omit_defaults=True):
    id: Count
    name: str
    avatar: Count
    """Differs between the seated members."""
    level: str | None = None
    """Set for a bot that the host runs."""
    host: bool = False
    ready: bool = False
    present: bool = True
    covered: bool = False
    """A bot plays this seat until its owner returns."""
    picks: dict[str, str] = {}
    wins: Count = 0


class Room(Message, frozen=True):
    """The table apart from the game on it. Sent whole whenever any of it changes."""

    name: str
    game: str
    phase: Phase
    seats: tuple[Member, ...]
    """The index is the seat number."""
    spectators: tuple[Member, ...] = ()
    choices: dict[str, str] = {}
    deck: Deck | None = None
    timer: Count | None = None
    locked: bool = False
    paused: bool = False
    games_played: Count = 0
    obstacle: Reason | None = None
    """Why the next game cannot start yet."""
    warning: Reason | None = None
    """Trouble that play goes on through, such as a disk that cannot be written."""
    capacity: Count = 0
    """How many seats there are to take."""


class Update(Message, frozen=True):
    """One connection's share of a step."""

    game: Count
    step: Count
    seat: Count | None
    view: Packed
    events: tuple[Packed, ...] = ()
    options: tuple[Packed, ...] = ()
    decision: Decision | None = None
    seconds_left: Seconds | None = None
    outcome: Outcome | None = None
    whole: bool = False
    """The events are the seat's log since the deal, not only this step's."""
    answered: bool = False
    """The host already holds this seat's answer."""


class Taken(Message, frozen=True):
    """To one seat alone: its answer is held until the others are in."""

    game: Count
    step: Count


class Clock(Message, frozen=True):
    """The open question's deadline has changed, or play has paused or resumed."""

    game: Count
    step: Count
    seconds_left: Seconds | None = None


class Recorded(Message, frozen=True):
    """The finished game as the contents of a `.lantable` file."""

    game: Count
    file: bytes


class Said(Message, frozen=True):
    member: int
    name: str
    text: str
    id: Count = 0
    """Lets a guest that rejoins skip the lines it has."""


class Reacted(Message, frozen=True):
    member: int
    reaction: Reaction


class Refusal(Message, frozen=True):
    """A request changed nothing, and why."""

    reason: Reason
    step: Count | None = None
    """The step that a refused answer quoted."""


ToHost: TypeAlias = Hello | Beat | Commit | Reveal | Settled | Request
ToGuest: TypeAlias = (
    Welcome
    | Goodbye
    | Beat
    | Room
    | Frozen
    | Committed
    | Update
    | Taken
    | Clock
    | Recorded
    | Said
    | Reacted
    | Refusal
)
