"""What a player can answer. `row` is always the row that the card goes to."""

from dataclasses import dataclass
from typing import TypeAlias

from lantable_rules.games.cheers.cards import Card


@dataclass(frozen=True, slots=True)
class Play:
    """A card from the hand onto any row (C6)."""

    card: Card
    row: int


@dataclass(frozen=True, slots=True)
class Push:
    """A card from the player's own row onto another (C7)."""

    card: Card
    row: int


@dataclass(frozen=True, slots=True)
class Discard:
    """The whole hand, face down (C8)."""


@dataclass(frozen=True, slots=True)
class Clink:
    """Which of several matching cards joins the toast (C11)."""

    card: Card


@dataclass(frozen=True, slots=True)
class Give:
    """One of a toast's two cards (C11)."""

    card: Card
    row: int


@dataclass(frozen=True, slots=True)
class Trim:
    """A card out of a row that is over the limit (C12)."""

    card: Card


Action: TypeAlias = Play | Push | Discard | Clink | Give | Trim
