"""A position, secrets and all. It never leaves the host."""

from enum import IntEnum
from typing import NamedTuple

from lantable_rules.games.daters.cards import Card, Hand
from lantable_rules.games.daters.roles import Role, Side, Sign
from lantable_rules.setup import Deck

OPENING_HAND = 3
TURN_DRAW = 2
HAND_LIMIT = 3


class Phase(IntEnum):
    """What the table waits for. A `Decision.kind` is its name in lower case."""

    PLAY = 0
    DISCARD = 1
    PETITION = 2
    """The Matchmaker's reply."""
    ATTACH = 3
    """The add-on of an inviter whose petition was granted."""
    ANSWER = 4
    OBJECTION = 5
    GRACE = 6
    """The second gift, which costs nothing more."""
    OVER = 7


class Turn(NamedTuple):
    seat: int
    round: int
    invited: bool = False
    petitioned: bool = False
    redrawn: bool = False
    graced: int | None = None
    """Who got the first gift of a Grace that is still open."""


class Date(NamedTuple):
    """The date being asked for or under way; once the game is over, the one that ended it."""

    inviter: int
    guest: int
    match_point: bool
    inviter_addon: Card | None = None
    guest_addon: Card | None = None
    cut_in: bool = False

    @property
    def partners(self) -> tuple[int, int]:
        return self.inviter, self.guest

    @property
    def addons(self) -> tuple[tuple[int, Card], ...]:
        """Who attached what, the inviter first."""
        slots = (self.inviter, self.inviter_addon), (self.guest, self.guest_addon)
        return tuple([(seat, card) for seat, card in slots if card is not None])

    def partner_of(self, seat: int) -> int:
        return self.guest if seat == self.inviter else self.inviter

    def with_addon(self, seat: int, card: Card | None) -> "Date":
        if seat == self.inviter:
            return self._replace(inviter_addon=card)
        return self._replace(guest_addon=card)


class Glimpse(NamedTuple):
    """Another player's hand as it was when Gossip showed it."""

    seat: int
    round: int
    cards: Hand


class Table(NamedTuple):
    """What is public and stays the same all game."""

    ring: tuple[int, ...]
    first: int
    sides: tuple[Side, ...]
    signs: tuple[Sign | None, ...]
    matchmaker: int | None
    objection_seconds: int
    deck: Deck

    def after(self, seat: int) -> tuple[int, ...]:
        """The other seats, in playing order from this one."""
        place = self.ring.index(seat)
        return self.ring[place + 1 :] + self.ring[:place]


class State(NamedTuple):
    table: Table
    roles: tuple[Role, ...]
    seed: bytes
    counter: int
    phase: Phase
    asked: tuple[int, ...]
    turn: Turn
    date: Date | None
    charm: tuple[int, ...]
    hands: tuple[Hand, ...]
    pile: tuple[Card, ...]
    """The top card is the last, as in `discards`."""
    discards: tuple[Card, ...]
    revealed: tuple[int, ...]
    """Suitors whom a match-point date showed to everyone."""
    confided: tuple[tuple[int, ...], ...]
    """For each seat, whose roles Heart-to-Heart showed it."""
    glimpses: tuple[tuple[Glimpse, ...], ...]
