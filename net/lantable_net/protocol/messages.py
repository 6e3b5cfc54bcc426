"""Everything that crosses the wire. Each message is a msgpack map whose `t` names it.

A game's views, events, actions and options travel as plain data, typed `Packed` here;
the codec converts them with the types that the game lists.
"""

from typing import Annotated, Any, ClassVar, Literal, NewType, TypeAlias

from msgspec import Meta, Struct

from lantable_rules.game import Decision, Outcome, Seat
from lantable_rules.reason import Reason
from lantable_rules.setup import Deck

PROTOCOL = 1
SECRET_BYTES = 32
COUNTS = range(2**31)

MemberId = NewType("MemberId", int)
"""A person or a bot, for as long as they stay at the table."""
GameNumber = NewType("GameNumber", int)
"""Which game at this table, counted from 1."""

COUNTED = Meta(ge=0, lt=COUNTS.stop)
Count: TypeAlias = Annotated[int, COUNTED]
CheckedSeat: TypeAlias = Annotated[Seat, COUNTED]
CheckedMember: TypeAlias = Annotated[MemberId, COUNTED]
CheckedGame: TypeAlias = Annotated[GameNumber, COUNTED]
NO_GAME = GameNumber(0)
Seconds: TypeAlias = Annotated[float, Meta(ge=0, le=86400)]
Secret: TypeAlias = Annotated[bytes, Meta(min_length=SECRET_BYTES, max_length=SECRET_BYTES)]
"""A token, a random value or a hash."""
Packed: TypeAlias = Any
Epoch: TypeAlias = tuple[Count, Count]
"""Rises each time that the table moves, and names the member it moved to. The higher wins."""
Revision: TypeAlias = tuple[Epoch, int]
Place: TypeAlias = tuple[Annotated[str, Meta(max_length=64)], Annotated[int, Meta(ge=0, lt=2**16)]]
"""An address and a port."""
Phase: TypeAlias = Literal["lobby", "dealing", "playing", "over"]
Window: TypeAlias = Literal["quick", "extended"]
"""A question that closes in a moment, or one for which somebody has sent `Wait`."""
Reaction: TypeAlias = Literal["cheers", "laugh", "wow", "sad", "think", "love"]


class Message(Struct, frozen=True, tag_field="t", omit_defaults=True):
    feature: ClassVar[str | None] = None
    """A peer is sent this kind of message only if its greeting named the feature."""


# The link itself. `hello.protocol` and `goodbye` keep their shape in every version.


class Hello(Message, frozen=True, tag="hello"):
    protocol: int
    token: Secret
    """The guest's own choice, so that a join whose welcome was lost can be repeated."""
    run: Count
    """Tells a guest's own reconnection from a second program that holds its token."""
    name: str
    spectator: bool = False
    password: str = ""
    unsettled: CheckedGame = NO_GAME
    """A game whose record the guest is still owed."""
    features: tuple[str, ...] = ()
    versions: dict[str, tuple[int, ...]] | None = None
    seen: tuple[CheckedGame, Count] | None = None
    """The latest game and step that the guest was shown at this table."""
    laptop: bool = False
    """It could host the table, and will keep a copy of it."""
    epoch: Epoch = (0, 0)
    """It will join no host with a lower one."""


class Fork(Struct, frozen=True, array_like=True):
    """An epoch, and the game and step from which it carried on."""

    epoch: Epoch
    game: CheckedGame
    step: int


class Welcome(Message, frozen=True, tag="welcome"):
    protocol: int
    member: CheckedMember
    rules: dict[str, int]
    """For each game, the newest rules version that both sides know."""
    features: tuple[str, ...] = ()
    versions: dict[str, tuple[int, ...]] | None = None
    epoch: Epoch = (0, 0)
    forks: tuple[Fork, ...] = ()
    """Each move that led to this host, oldest first."""


class Goodbye(Message, frozen=True, tag="goodbye"):
    reason: Reason
    retry: bool = False
    """A member should keep trying to connect."""
    released: bool = False
    """The token no longer holds a place."""
    moved: Place | None = None
    """Where the table is hosted now."""
    epoch: Epoch = (0, 0)
    """In reply to a `Probe`."""


class Heartbeat(Message, frozen=True, tag="beat"):
    pass


# The deal.


class DealOffer(Message, frozen=True, tag="frozen"):
    """The room as last sent is what will be played, and the host is bound to its value."""

    game: CheckedGame
    commitment: Secret
    previous: bytes | None = None
    """A spectator's last view of the previous game, in a rematch."""


class Commit(Message, frozen=True, tag="commit"):
    game: CheckedGame
    commitment: Secret


class Committed(Message, frozen=True, tag="committed"):
    """Every seat's commitment. No more are taken, so it is safe to reveal."""

    game: CheckedGame
    commitments: tuple[Secret | None, ...]


class Reveal(Message, frozen=True, tag="reveal"):
    game: CheckedGame
    value: Secret


class RecordAck(Message, frozen=True, tag="settled"):
    """The guest has this game's record, so a table that is closing need not wait for it."""

    game: CheckedGame


# What any guest may ask.


class Rename(Message, frozen=True, tag="rename"):
    name: str


class Sit(Message, frozen=True, tag="sit"):
    """Take a seat for the next game, or give it up and watch."""

    seated: bool


class Pick(Message, frozen=True, tag="pick"):
    """Set one of the game's seat settings. Only the host may name another member."""

    member: MemberId
    key: str
    value: str


class Ready(Message, frozen=True, tag="ready"):
    ready: bool


class Answer(Message, frozen=True, tag="answer"):
    game: CheckedGame
    step: Count
    action: Packed


class Say(Message, frozen=True, tag="say"):
    text: str


class React(Message, frozen=True, tag="react"):
    reaction: Reaction


class Leave(Message, frozen=True, tag="leave"):
    pass


class Prefer(Message, frozen=True, tag="prefer"):
    """How this member would like to be waited for. A window sends it on joining."""

    feature = "pacing"
    full_time: bool = False
    """No question to this member is ever quick."""
    intro: bool = False
    """Play should not start until this member has sent `Seen`."""


class Seen(Message, frozen=True, tag="seen"):
    """The player has read who they are in this game."""

    feature = "pacing"
    game: CheckedGame


class Wait(Message, frozen=True, tag="wait"):
    """Gives a quick question its full time. Anyone asked may send it, whatever they hold."""

    feature = "pacing"
    game: CheckedGame
    step: Count


class AskTakeBack(Message, frozen=True, tag="asktakeback"):
    feature = "take_backs"
    game: CheckedGame
    step: Count


class VoteTakeBack(Message, frozen=True, tag="votetakeback"):
    """The player who asked withdraws by disagreeing."""

    feature = "take_backs"
    game: CheckedGame
    step: Count
    agree: bool


# What only the host's own guest may ask.


class ChooseGame(Message, frozen=True, tag="choosegame"):
    """Switch game; from a finished game this also goes back to the lobby."""

    game: str


class Choose(Message, frozen=True, tag="choose"):
    """Set one of the game's table settings."""

    key: str
    value: str


class UseDeck(Message, frozen=True, tag="usedeck"):
    deck: Deck | None


class SetTimer(Message, frozen=True, tag="settimer"):
    """Play the fallback move for anyone who takes longer than this."""

    seconds: int | None


class SetPassword(Message, frozen=True, tag="setpassword"):
    """An empty password opens the table to all."""

    password: str


class Reseat(Message, frozen=True, tag="reseat"):
    member: MemberId
    seat: Seat


class AddBot(Message, frozen=True, tag="addbot"):
    level: str


class SetLevel(Message, frozen=True, tag="setlevel"):
    member: MemberId
    level: str


class Remove(Message, frozen=True, tag="remove"):
    """Send away a guest or a bot."""

    member: MemberId


class Start(Message, frozen=True, tag="start"):
    """Start from the lobby, or a rematch after a game."""


class ToLobby(Message, frozen=True, tag="tolobby"):
    """Go back to the lobby, abandoning the game if it is not over."""


class Pause(Message, frozen=True, tag="pause"):
    paused: bool


class Cover(Message, frozen=True, tag="cover"):
    """Have a bot play an absent player's seat until they return."""

    seat: Seat


class HandOver(Message, frozen=True, tag="handover"):
    """Give a bot's or an absent player's seat to a spectator for good."""

    seat: Seat
    member: MemberId


class SetPace(Message, frozen=True, tag="setpace"):
    seconds: Annotated[float, Meta(ge=0, le=60)]


class SetQuickWindows(Message, frozen=True, tag="setquickwindows"):
    on: bool


class SetTakeBacks(Message, frozen=True, tag="settakebacks"):
    on: bool


class Readmit(Message, frozen=True, tag="readmit"):
    """Let everyone who was removed join again."""


class ShowReview(Message, frozen=True, tag="showreview"):
    """Show everyone the finished game's review at this step, or put it away."""

    step: Count | None


class NameSpare(Message, frozen=True, tag="namespare"):
    """Trust the only guest laptop with the whole key."""

    member: MemberId | None


GuestRequest: TypeAlias = (
    Rename
    | Sit
    | Pick
    | Ready
    | Answer
    | Say
    | React
    | Leave
    | Prefer
    | Seen
    | Wait
    | AskTakeBack
    | VoteTakeBack
)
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
    | SetPace
    | SetQuickWindows
    | SetTakeBacks
    | Readmit
    | ShowReview
    | NameSpare
)
Request: TypeAlias = GuestRequest | HostRequest


# What the host tells.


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


# Outliving the host.


class Generation(Struct, frozen=True, array_like=True):
    """One key, split among these members so that it takes a majority of them."""

    id: bytes
    holders: tuple[CheckedMember, ...]
    digests: tuple[Secret, ...]
    """Of their shares."""


class Vault(Struct, array_like=True):
    """The save, encrypted. Each chunk is what one step added to it."""

    epoch: Epoch
    start: int
    wraps: tuple[tuple[bytes, bytes], ...]
    """The vault's key, sealed under each generation's, by its id."""
    chunks: list[bytes]

    @property
    def revision(self) -> Revision:
        return self.epoch, self.start + len(self.chunks)


class Peer(Struct, frozen=True, array_like=True):
    member: CheckedMember
    name: str
    address: str
    key: Annotated[bytes, Meta(min_length=16, max_length=16)]


class Custody(Message, frozen=True, tag="custody"):
    """Replaces all that a holder keeps. An empty one takes it away."""

    feature = "takeover"
    vault: Vault | None = None
    generations: tuple[Generation, ...] = ()
    share: bytes = b""
    """Of the last generation."""
    peers: tuple[Peer, ...] = ()


class Copy(Message, frozen=True, tag="copy"):
    feature = "takeover"
    chunk: bytes


class Holding(Message, frozen=True, tag="holding"):
    generation: bytes


class OfferHosting(Message, frozen=True, tag="offerhosting"):
    """From the host. `None` calls it off."""

    member: MemberId | None


class AcceptHosting(Message, frozen=True, tag="accepthosting"):
    accept: bool


class Transfer(Message, frozen=True, tag="transfer"):
    feature = "takeover"
    save: bytes
    epoch: Epoch


class NowHosting(Message, frozen=True, tag="nowhosting"):
    """The save is on the successor's disk, and its table is open."""

    port: Annotated[int, Meta(gt=0, lt=2**16)]


class Probe(Message, frozen=True, tag="probe"):
    """In place of a `Hello`: asks a host for its epoch."""


class StepDown(Message, frozen=True, tag="stepdown"):
    """From the host's own machine, which has found a later host there."""

    address: str
    port: int


MoveMessage: TypeAlias = OfferHosting | AcceptHosting | NowHosting | StepDown
ToHost: TypeAlias = (
    Hello | Probe | Heartbeat | Commit | Reveal | RecordAck | Holding | MoveMessage | Request
)
ToGuest: TypeAlias = (
    Welcome
    | Goodbye
    | Heartbeat
    | Room
    | DealOffer
    | Committed
    | Update
    | AnswerHeld
    | Clock
    | GameRecord
    | Said
    | Reacted
    | Refusal
    | Custody
    | Copy
    | Transfer
)
