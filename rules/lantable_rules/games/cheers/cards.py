"""Glasses and the cards that show them (C1)."""

from enum import IntEnum
from typing import TypeAlias

from lantable_rules.setup import Deck, DeckShape


class Glass(IntEnum):
    GREEN = 0
    RED = 1
    BLUE = 2
    YELLOW = 3
    PURPLE = 4


class Card(IntEnum):
    """A face, not an identity, named big glass first. Read it with `big` and `small`."""

    GREEN_GREEN = 0
    GREEN_RED = 1
    GREEN_BLUE = 2
    GREEN_YELLOW = 3
    GREEN_PURPLE = 4
    RED_GREEN = 5
    RED_RED = 6
    RED_BLUE = 7
    RED_YELLOW = 8
    RED_PURPLE = 9
    BLUE_GREEN = 10
    BLUE_RED = 11
    BLUE_BLUE = 12
    BLUE_YELLOW = 13
    BLUE_PURPLE = 14
    YELLOW_GREEN = 15
    YELLOW_RED = 16
    YELLOW_BLUE = 17
    YELLOW_YELLOW = 18
    YELLOW_PURPLE = 19
    PURPLE_GREEN = 20
    PURPLE_RED = 21
    PURPLE_BLUE = 22
    PURPLE_YELLOW = 23
    PURPLE_PURPLE = 24


Cards: TypeAlias = tuple[Card, ...]

GLASSES = tuple(Glass)
GLASS_NAMES = tuple(glass.name.lower() for glass in GLASSES)
KINDS = len(GLASSES)
FACES = tuple(Card)

DECK = DeckShape(rows=GLASS_NAMES, columns=GLASS_NAMES, default=((2,) * KINDS,) * KINDS)


def card_of(big_glass: Glass, small_glass: Glass) -> Card:
    return FACES[big_glass * KINDS + small_glass]


def big(card: Card) -> Glass:
    return GLASSES[card // KINDS]


def small(card: Card) -> Glass:
    return GLASSES[card % KINDS]


def cards_in(deck: Deck) -> list[Card]:
    counts = (count for row in deck for count in row)
    return [card for card, count in zip(FACES, counts, strict=True) for _ in range(count)]


def without(cards: Cards, card: Card) -> Cards:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]
