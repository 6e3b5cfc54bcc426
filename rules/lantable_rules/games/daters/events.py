"""What happened, in order. A field that only some may know is `None` for everyone else.

A card named in an event goes from the hand of `seat` to the discards, unless the event says
otherwise.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import TypeAlias

from lantable_rules.game import Seat
from lantable_rules.games.daters.cards import Card, Hand
from lantable_rules.games.daters.roles import Ending, Role, Sign


class Cause(IntEnum):
    """The rule, card or sign that moved a card or changed charm."""

    DEAL = 0
    TURN = 1
    DATE = 2
    TWO_SUITORS = 3
    GRACE = 4
    WRATH = 5
    SHOPPING_TRIP = 6
    SWEET_TALK = 7
    JEALOUSY = 8
    MAKEOVER = 9
    ROSES = 10
    MOVIE_TICKETS = 11
    CANCER = 12
    LEO = 13
    VIRGO = 14
    LIBRA = 15
    SCORPIO = 16
    SAGITTARIUS = 17
    CAPRICORN = 18
    PISCES = 19

    @property
    def term(self) -> str:
        return f"daters.cause.{self.name.lower()}"


@dataclass(frozen=True, slots=True)
class GameBegan:
    first: Seat
    matchmaker: Seat | None


@dataclass(frozen=True, slots=True)
class TurnBegan:
    seat: Seat
    round: int


@dataclass(frozen=True, slots=True)
class Drew:
    """From the pile to a hand."""

    seat: Seat
    count: int
    cards: Hand | None
    cause: Cause


@dataclass(frozen=True, slots=True)
class Reshuffled:
    """The discards become the pile."""

    count: int


@dataclass(frozen=True, slots=True)
class Discarded:
    seat: Seat
    card: Card
    cause: Cause


@dataclass(frozen=True, slots=True)
class CharmChanged:
    seat: Seat
    change: int
    charm: int
    cause: Cause


@dataclass(frozen=True, slots=True)
class SkillPlayed:
    seat: Seat
    card: Card
    target: Seat | None


@dataclass(frozen=True, slots=True)
class Took:
    """From the hand of `target` to that of `seat`."""

    seat: Seat
    target: Seat
    card: Card | None
    cause: Cause


@dataclass(frozen=True, slots=True)
class Gave:
    """Grace: from the hand of `seat` to that of `target`."""

    seat: Seat
    target: Seat
    card: Card | None


@dataclass(frozen=True, slots=True)
class SawHand:
    """Gossip."""

    seat: Seat
    target: Seat
    cards: Hand | None


@dataclass(frozen=True, slots=True)
class SawRole:
    """Heart-to-Heart."""

    seat: Seat
    target: Seat
    role: Role | None


@dataclass(frozen=True, slots=True)
class Petitioned:
    seat: Seat
    target: Seat
    card: Card
    match_point: bool


@dataclass(frozen=True, slots=True)
class PetitionGranted:
    seat: Seat
    petitioner: Seat


@dataclass(frozen=True, slots=True)
class PetitionRefused:
    seat: Seat
    petitioner: Seat
    card: Card


@dataclass(frozen=True, slots=True)
class Invited:
    seat: Seat
    target: Seat
    card: Card | None
    """`None` after a granted petition."""
    match_point: bool
    sign: Sign | None
    """The sign that let another card stand in for an Invite."""


@dataclass(frozen=True, slots=True)
class Attached:
    """An add-on goes from a hand to the date."""

    seat: Seat
    card: Card


@dataclass(frozen=True, slots=True)
class Detached:
    """An add-on goes from the date to the discards."""

    seat: Seat
    card: Card


@dataclass(frozen=True, slots=True)
class Accepted:
    seat: Seat
    inviter: Seat


@dataclass(frozen=True, slots=True)
class Declined:
    seat: Seat
    inviter: Seat
    card: Card
    sign: Sign | None
    """The sign that let another card stand in for a Busy."""


@dataclass(frozen=True, slots=True)
class ObjectionsOpened:
    seats: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class Objected:
    """A Break-up or Wrath. `Sheltered` or `DateBroken` follows."""

    seat: Seat
    card: Card
    wrath: bool


@dataclass(frozen=True, slots=True)
class Sheltered:
    """The Hideaway that `seat` attached cancels the objection. `Detached` follows."""

    seat: Seat
    objector: Seat


@dataclass(frozen=True, slots=True)
class SteppedIn:
    """Cut In: `seat` takes the place of `replaced` beside `partner`."""

    seat: Seat
    replaced: Seat
    partner: Seat
    card: Card
    match_point: bool


@dataclass(frozen=True, slots=True)
class DateBroken:
    inviter: Seat
    guest: Seat


@dataclass(frozen=True, slots=True)
class DateSucceeded:
    inviter: Seat
    guest: Seat
    match_point: bool


@dataclass(frozen=True, slots=True)
class Revealed:
    seat: Seat
    role: Role


@dataclass(frozen=True, slots=True)
class GameEnded:
    ending: Ending
    winners: tuple[Seat, ...]


FromHand: TypeAlias = (
    Discarded
    | SkillPlayed
    | Petitioned
    | PetitionRefused
    | Invited
    | Attached
    | Declined
    | Objected
    | SteppedIn
)
"""The events whose `card` leaves a hand face up."""

Event: TypeAlias = (
    GameBegan
    | TurnBegan
    | Drew
    | Reshuffled
    | Discarded
    | CharmChanged
    | SkillPlayed
    | Took
    | Gave
    | SawHand
    | SawRole
    | Petitioned
    | PetitionGranted
    | PetitionRefused
    | Invited
    | Attached
    | Detached
    | Accepted
    | Declined
    | ObjectionsOpened
    | Objected
    | Sheltered
    | SteppedIn
    | DateBroken
    | DateSucceeded
    | Revealed
    | GameEnded
)
