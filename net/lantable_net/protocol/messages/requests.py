"""What a guest may ask of the table."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from lantable_net.protocol.messages.base import (
    CheckedGame,
    Count,
    MemberId,
    Message,
    Packed,
    Reaction,
)
from lantable_rules.game import Seat
from lantable_rules.setup import Deck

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
    hide_secrets: bool = False
    """Kept for a phone, whose browser cannot take its settings to another host."""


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
    if_absent: bool = False
    """Only stop waiting for them: they stay if they are back, and are welcome when they are."""
    heir: MemberId | None = None
    """The same person on another device, who takes the name and the score."""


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
