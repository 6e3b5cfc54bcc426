"""What the host tells."""

from typing import Annotated

from msgspec import Meta, Struct

from lantable_net.protocol.messages.base import (
    CheckedGame,
    CheckedMember,
    CheckedSeat,
    Count,
    MemberId,
    Message,
    Packed,
    Phase,
    Reaction,
    Seconds,
    Window,
)
from lantable_rules.game import Decision, Outcome
from lantable_rules.reason import Reason
from lantable_rules.setup import Deck


class Member(Struct, frozen=True, omit_defaults=True):
    id: CheckedMember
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
    old_app: bool = False
    """Their app lacks a feature or the newest rules, so the table does without."""
    laptop: bool = False
    plays_next: bool = False
    """A spectator who has asked for a seat in the next game."""
    left: bool = False
    """For good. They are listed only because seats keep their numbers until the lobby."""
    only_seat: Count | None = None
    """Of a spectator who has had that seat in this game, and so cannot be given another."""


class Score(Struct, frozen=True, omit_defaults=True):
    """One line of the evening's scoreboard. It stays when its owner leaves."""

    name: str
    avatar: Count
    played: Count = 0
    wins: Count = 0
    bot: bool = False


class Vote(Struct, frozen=True):
    """A take-back that the table is being asked for. Play waits for it."""

    seat: CheckedSeat
    step: Count
    awaited: tuple[CheckedSeat, ...]
    """The seats that have yet to agree."""
    disclosed: tuple[Reason, ...]
    """What has been seen since the move, and cannot be unseen."""
    events: Count = 0
    """How many public events it would undo. They are the last in the log."""


class TakenBack(Struct, frozen=True, array_like=True):
    seat: CheckedSeat
    at: Count
    """How many events of this seat's log come before it."""


class Room(Message, frozen=True, tag="room"):
    """The table apart from the game on it. Sent whole whenever any of it changes."""

    name: str
    game: str
    phase: Phase
    seats: tuple[Member, ...]
    """The index is the seat number."""
    spectators: tuple[Member, ...] = ()
    choices: dict[str, str] = {}  # noqa: RUF012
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
    rules_version: Count = 1
    pace: Seconds | None = None
    """How long a bot takes over a move. Lantable 1.0 does not say, and has none of what follows."""
    quick_windows: bool = False
    take_backs: bool = False
    vote: Vote | None = None
    reading: tuple[CheckedSeat, ...] = ()
    """The seats that play waits for, at the start of a game, until they send `Seen`."""
    scores: tuple[Score, ...] = ()
    """Best first."""
    removed: Count = 0
    """How many removed guests are being kept out."""
    rewound: bool = False
    """The table was resumed from an older save than a guest has seen."""
    review: Count | None = None
    """The step at which the host is showing the review."""
    holders: tuple[CheckedMember, ...] = ()
    """Who keeps a copy. With any, the table can outlive its host; with one, that one is trusted."""
    successor: CheckedMember | None = None
    """Who is being asked to take over the hosting."""
    phones: Annotated[str, Meta(pattern=r"^(https?://[\da-f.:\[\]]{3,60}/#\w{8})?\Z")] = ""
    """The link for phones, so that any laptop's TV can show it."""

    @property
    def members(self) -> tuple[Member, ...]:
        return self.seats + self.spectators

    @property
    def host(self) -> Member | None:
        return next((member for member in self.members if member.host), None)


def trouble_in(room: Room) -> Reason | None:
    """Its warning, unless that is only news, which puts no save or seat in doubt."""
    news = room.warning and room.warning.key in ("net.hosting_declined", "net.old_app_waiting")
    return None if news else room.warning


class Update(Message, frozen=True, tag="update"):
    """One connection's part of a step."""

    game: CheckedGame
    step: Count
    seat: CheckedSeat | None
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
    window: Window | None = None
    can_take_back: bool = False
    take_backs: tuple[TakenBack, ...] = ()
    """With `whole`: all so far. The log leaves out what they undid."""
    played_for_you: bool = False
    """On coming back: the clock or a bot has moved for this seat meanwhile."""


class AnswerHeld(Message, frozen=True, tag="taken"):
    """To one seat alone: its answer is held until the others are in."""

    game: CheckedGame
    step: Count


class Clock(Message, frozen=True, tag="clock"):
    """The open question's deadline has changed, or play has paused or resumed."""

    game: CheckedGame
    step: Count
    seconds_left: Seconds | None = None
    window: Window | None = None


class GameRecord(Message, frozen=True, tag="recorded"):
    """The finished game as the contents of a `.lantable` file."""

    game: CheckedGame
    file: bytes


class Said(Message, frozen=True, tag="said"):
    member: MemberId
    name: str
    text: str
    id: Count = 0
    """Lets a guest that rejoins skip the lines it has."""


class Reacted(Message, frozen=True, tag="reacted"):
    member: MemberId
    reaction: Reaction


class Refusal(Message, frozen=True, tag="refusal"):
    """A request changed nothing, and why."""

    reason: Reason
    step: Count | None = None
    """The step that a refused answer quoted."""
