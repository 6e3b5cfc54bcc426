"""What happened, in order. `seat` is who decided; it differs from `row` for the virtual row."""

from dataclasses import dataclass
from typing import TypeAlias

from lantable_rules.game import Seat
from lantable_rules.games.cheers.cards import Card, Cards
from lantable_rules.games.cheers.goals import Goal


@dataclass(frozen=True, slots=True)
class Began:
    """The hands are dealt and this seat won the lot."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class Drew:
    """Deck to hand. Only that seat hears the cards."""

    seat: Seat
    count: int
    cards: Cards = ()


@dataclass(frozen=True, slots=True)
class Played:
    """Hand to row or, if it causes a toast, hand to that row's toast."""

    seat: Seat
    card: Card
    row: int
    toast: bool


@dataclass(frozen=True, slots=True)
class Pushed:
    """The seat's own row to another."""

    seat: Seat
    card: Card
    row: int


@dataclass(frozen=True, slots=True)
class Discarded:
    """Hand to discards. Only that seat hears the cards."""

    seat: Seat
    count: int
    cards: Cards = ()


@dataclass(frozen=True, slots=True)
class Toasted:
    """The matched card leaves the row and joins the played one."""

    seat: Seat
    row: int
    played: Card
    matched: Card


@dataclass(frozen=True, slots=True)
class Gave:
    """The toast of row `source` to a row."""

    seat: Seat
    source: int
    card: Card
    row: int


@dataclass(frozen=True, slots=True)
class Trimmed:
    """Row to discards, face up."""

    seat: Seat
    card: Card
    row: int


@dataclass(frozen=True, slots=True)
class Reshuffled:
    """Discards to deck."""

    count: int


@dataclass(frozen=True, slots=True)
class Won:
    row: int
    team: int
    goal: Goal


Event: TypeAlias = (
    Began | Drew | Played | Pushed | Discarded | Toasted | Gave | Trimmed | Reshuffled | Won
)
