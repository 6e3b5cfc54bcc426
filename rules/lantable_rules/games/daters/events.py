"""What happened, in order. A field that only some may know is `None` for everyone else.

A card named in an event goes from the hand of `seat` to the discards, unless the event says
otherwise.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import TypeAlias, get_args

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
    first: int
    matchmaker: int | None


@dataclass(frozen=True, slots=True)
class TurnBegan:
    seat: int
    round: int


@dataclass(frozen=True, slots=True)
class Drew:
    """From the pile to a hand."""

    seat: int
    count: int
    cards: Hand | None
    cause: Cause


@dataclass(frozen=True, slots=True)
class Reshuffled:
    """The discards become the pile."""

    count: int


@dataclass(frozen=True, slots=True)
class Discarded:
    seat: int
    card: Card
    cause: Cause


@dataclass(frozen=True, slots=True)
class CharmChanged:
    seat: int
    change: int
    charm: int
    cause: Cause


@dataclass(frozen=True, slots=True)
class SkillPlayed:
    seat: int
    card: Card
    target: int | None


@dataclass(frozen=True, slots=True)
class Took:
    """From the hand of `target` to that of `seat`."""

    seat: int
    target: int
    card: Card | None
    cause: Cause


@dataclass(frozen=True, slots=True)
class Gave:
    """Grace: from the hand of `seat` to that of `target`."""

    seat: int
    target: int
    card: Card | None


@dataclass(frozen=True, slots=True)
class SawHand:
    """Gossip."""

    seat: int
    target: int
    cards: Hand | None


@dataclass(frozen=True, slots=True)
class SawRole:
    """Heart-to-Heart."""

    seat: int
    target: int
    role: Role | None


@dataclass(frozen=True, slots=True)
class Petitioned:
    seat: int
    target: int
    card: Card
    match_point: bool


@dataclass(frozen=True, slots=True)
class PetitionGranted:
    seat: int
    petitioner: int


@dataclass(frozen=True, slots=True)
class PetitionRefused:
    seat: int
    petitioner: int
    card: Card


@dataclass(frozen=True, slots=True)
class Invited:
    seat: int
    target: int
    card: Card | None
    """`None` after a granted petition."""
    match_point: bool
    sign: Sign | None
    """The sign that let another card stand in for an Invite."""


@dataclass(frozen=True, slots=True)
class Attached:
    """An add-on goes from a hand to the date."""

    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class Detached:
    """An add-on goes from the date to the discards."""

    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class Accepted:
    seat: int
    inviter: int


@dataclass(frozen=True, slots=True)
class Declined:
    seat: int
    inviter: int
    card: Card
    sign: Sign | None
    """The sign that let another card stand in for a Busy."""


@dataclass(frozen=True, slots=True)
class ObjectionsOpened:
    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Objected:
    """A Break-up or Wrath. `Sheltered` or `DateBroken` follows."""

    seat: int
    card: Card
    wrath: bool


@dataclass(frozen=True, slots=True)
class Sheltered:
    """The Hideaway that `seat` attached cancels the objection. `Detached` follows."""

    seat: int
    objector: int


@dataclass(frozen=True, slots=True)
class SteppedIn:
    """Cut In: `seat` takes the place of `replaced` beside `partner`."""

    seat: int
    replaced: int
    partner: int
    card: Card
    match_point: bool


@dataclass(frozen=True, slots=True)
class DateBroken:
    inviter: int
    guest: int


@dataclass(frozen=True, slots=True)
class DateSucceeded:
    inviter: int
    guest: int
    match_point: bool


@dataclass(frozen=True, slots=True)
class Revealed:
    seat: int
    role: Role


@dataclass(frozen=True, slots=True)
class GameEnded:
    ending: Ending
    winners: tuple[int, ...]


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
EVENT_TYPES: tuple[type[Event], ...] = get_args(Event)
