"""A position, secrets and all. It never leaves the host."""

from enum import IntEnum
from typing import NamedTuple

from lantable_rules.game import Decision, Seat
from lantable_rules.games.daters.cards import Card, Hand
from lantable_rules.games.daters.roles import Role, Side, Sign
from lantable_rules.setup import Deck

OPENING_HAND = 3
TURN_DRAW = 2
HAND_LIMIT = 3
MATCH_POINT_PATIENCE = 2.5
"""How much longer the table waits for objections to a match-point date."""


class Phase(IntEnum):
    """What the table waits for. A `Decision.kind` is its name in lower case."""

    PLAY = 0
    DISCARD = 1
    PETITION = 2
    """The Matchmaker's reply."""
    ATTACH = 3
    """The add-on of an inviter whose petition was granted, and of the guest if it is binding."""
    ANSWER = 4
    OBJECTION = 5
    GRACE = 6
    """The second gift, which costs nothing more."""
    OVER = 7


class Turn(NamedTuple):
    seat: Seat
    round: int
    invited: bool = False
    petitioned: bool = False
    redrawn: bool = False
    graced: Seat | None = None
    """Who got the first gift of a Grace that is still open."""


class Date(NamedTuple):
    """The date being asked for or under way; once the game is over, the one that ended it."""

    inviter: Seat
    guest: Seat
    match_point: bool
    inviter_addon: Card | None = None
    guest_addon: Card | None = None
    cut_in: bool = False

    @property
    def partners(self) -> tuple[Seat, Seat]:
        return self.inviter, self.guest

    @property
    def addons(self) -> tuple[tuple[Seat, Card], ...]:
        """Who attached what, the inviter first."""
        slots = (self.inviter, self.inviter_addon), (self.guest, self.guest_addon)
        return tuple([(seat, card) for seat, card in slots if card is not None])

    def partner_of(self, seat: Seat) -> Seat:
        return self.guest if seat == self.inviter else self.inviter

    def with_addon(self, seat: Seat, card: Card | None) -> "Date":
        if seat == self.inviter:
            return self._replace(inviter_addon=card)
        return self._replace(guest_addon=card)


class Glimpse(NamedTuple):
    """Another player's hand as it was when Gossip showed it."""

    seat: Seat
    round: int
    cards: Hand


class Table(NamedTuple):
    """What is public and stays the same all game."""

    ring: tuple[Seat, ...]
    first: Seat
    sides: tuple[Side, ...]
    signs: tuple[Sign | None, ...]
    matchmaker: Seat | None
    objection_seconds: int
    deck: Deck
    binding_petitions: bool = False

    def after(self, seat: Seat) -> tuple[Seat, ...]:
        """The other seats, in playing order from this one."""
        place = self.ring.index(seat)
        return self.ring[place + 1 :] + self.ring[:place]


class State(NamedTuple):
    table: Table
    roles: tuple[Role, ...]
    seed: bytes
    counter: int
    phase: Phase
    asked: tuple[Seat, ...]
    turn: Turn
    date: Date | None
    charm: tuple[int, ...]
    hands: tuple[Hand, ...]
    pile: tuple[Card, ...]
    """The top card is the last, as in `discards`."""
    discards: tuple[Card, ...]
    revealed: tuple[Seat, ...]
    """Suitors whom a match-point date showed to everyone."""
    confided: tuple[tuple[Seat, ...], ...]
    """For each seat, whose roles Heart-to-Heart showed it."""
    glimpses: tuple[tuple[Glimpse, ...], ...]


def pending(state: State) -> Decision | None:
    if not state.asked:
        return None
    kind = state.phase.name.lower()
    if state.phase is not Phase.OBJECTION:
        return Decision(kind, state.asked)
    patience = MATCH_POINT_PATIENCE if state.date and state.date.match_point else 1
    seconds = int(state.table.objection_seconds * patience)
    return Decision(kind, state.asked, sealed=True, seconds=seconds)
