"""Glasses and the cards that show them (C1)."""

from enum import IntEnum
from typing import TypeAlias

from lantable_rules.table import Deck, DeckShape


class Glass(IntEnum):
    GREEN = 0
    RED = 1
    BLUE = 2
    YELLOW = 3
    PURPLE = 4


Card: TypeAlias = int
"""A face, not an identity: equal cards are the same number. Read it with `big` and `small`."""
Cards: TypeAlias = tuple[Card, ...]

GLASSES = tuple(Glass)
GLASS_NAMES = tuple(glass.name.lower() for glass in GLASSES)
KINDS = len(GLASSES)
FACES = range(KINDS * KINDS)

DECK = DeckShape(rows=GLASS_NAMES, columns=GLASS_NAMES, default=((2,) * KINDS,) * KINDS)


def card_of(big_glass: Glass, small_glass: Glass) -> Card:
    return big_glass * KINDS + small_glass


def big(card: Card) -> Glass:
    return GLASSES[card // KINDS]


def small(card: Card) -> Glass:
    return GLASSES[card % KINDS]


def cards_in(deck: Deck) -> list[Card]:
    counts = (count for row in deck for count in row)
    return [card for card, count in enumerate(counts) for _ in range(count)]


def without(cards: Cards, card: Card) -> Cards:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]
