"""The game cards. Their counts, and every kind but Busy and Break-up, are House."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from lantable_rules.setup import Deck, DeckShape


class Kind(IntEnum):
    INVITE = 0
    BUSY = 1
    BREAK_UP = 2
    SHOPPING_TRIP = 3
    GOSSIP = 4
    SWEET_TALK = 5
    JEALOUSY = 6
    MAKEOVER = 7
    CUT_IN = 8
    ROSES = 9
    MOVIE_TICKETS = 10
    HIDEAWAY = 11
    HEART_TO_HEART = 12

    @property
    def term(self) -> str:
        return f"daters.deck.{self.name.lower()}"

    @property
    def text_term(self) -> str:
        return f"daters.card_text.{self.name.lower()}"

    @property
    def class_term(self) -> str:
        name = "basic" if self in BASICS else "addon" if self in ADDONS else "skill"
        return f"daters.class.{name}"


class Polarity(IntEnum):
    YIN = 0
    YANG = 1


class Card(NamedTuple):
    kind: Kind
    polarity: Polarity

    @property
    def yang(self) -> bool:
        return bool(self.polarity)


Hand: TypeAlias = tuple[Card, ...]
"""Always sorted, so that a card's place says nothing about when it came."""

BASICS = (Kind.INVITE, Kind.BUSY, Kind.BREAK_UP)
ADDONS = (Kind.ROSES, Kind.MOVIE_TICKETS, Kind.HIDEAWAY, Kind.HEART_TO_HEART)

_YIN_AND_YANG = {
    Kind.INVITE: (10, 15),
    Kind.BUSY: (9, 5),
    Kind.BREAK_UP: (9, 0),
    Kind.SHOPPING_TRIP: (2, 2),
    Kind.GOSSIP: (2, 1),
    Kind.SWEET_TALK: (1, 1),
    Kind.JEALOUSY: (3, 0),
    Kind.MAKEOVER: (0, 5),
    Kind.CUT_IN: (4, 0),
    Kind.ROSES: (1, 3),
    Kind.MOVIE_TICKETS: (1, 3),
    Kind.HIDEAWAY: (2, 4),
    Kind.HEART_TO_HEART: (1, 1),
}

DECK = DeckShape(
    rows=tuple(kind.name.lower() for kind in Kind),
    columns=tuple(polarity.name.lower() for polarity in Polarity),
    default=tuple(_YIN_AND_YANG[kind] for kind in Kind),
)

FACES = tuple(Card(kind, polarity) for kind in Kind for polarity in Polarity)


def cards_in(deck: Deck) -> list[Card]:
    return [face for face in FACES for _ in range(deck[face.kind][face.polarity])]


def sorted_hand(cards: Iterable[Card]) -> Hand:
    return tuple(sorted(cards))


def without(hand: Hand, card: Card) -> Hand:
    """The hand with one copy of the card gone."""
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]
