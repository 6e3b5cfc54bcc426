"""The phase in which a seed is agreed: one round of commitments, then one of values."""

from typing import ClassVar

from msgspec import Struct

from lantable_net.host.connections import Connections
from lantable_net.host.state import Person, TableState
from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_net.protocol.commit_reveal import Deal, commitment
from lantable_rules.game import Seat


class OpenDeal(Struct):
    """The part of a deal in the making that is saved."""

    terms: m.Secret
    deal: Deal
    revealing: bool = False

    @classmethod
    def begin(cls, terms: bytes, seats: int, value: bytes) -> "OpenDeal":
        bound = commitment(terms, None, value)
        return cls(terms, Deal(bound, value, [None] * seats, [None] * seats))

    def awaits(self, seat: Seat) -> bool:
        if self.revealing:
            return self.deal.commitments[seat] is not None and self.deal.values[seat] is None
        return self.deal.commitments[seat] is None


class Dealing:
    name: ClassVar[m.Phase] = "dealing"

    def __init__(self, open: OpenDeal, state: TableState, connections: Connections) -> None:
        self.open = open
        self.deadline = 0.0
        self._state = state
        self._connections = connections

    def start_clock(self, now: float) -> None:
        self.deadline = now + limits.DEAL_SECONDS

    def catch_up(self, person: Person) -> None:
        state, deal, tell = self._state, self.open.deal, self._connections.tell
        if person in state.seats:
            tell(
                person, m.DealOffer(state.number, deal.host_commitment, state.previous(state.seats))
            )
            if self.open.revealing:
                tell(person, self._committed())

    def contribute(self, person: Person, message: m.Commit | m.Reveal) -> bool:
        """Whether the deal was waiting for this. Anything else is late, and ignored."""
        open, deal, seat = self.open, self.open.deal, self._state.seat_of(person)
        if seat is None or message.game != self._state.number:
            return False
        awaited = open.awaits(seat)
        match message:
            case m.Commit() if not open.revealing:
                deal.commitments[seat] = message.commitment
            case m.Reveal() if open.revealing:
                if commitment(open.terms, seat, message.value) == deal.commitments[seat]:
                    deal.values[seat] = message.value
        return awaited and not open.awaits(seat)

    def advance(self, now: float) -> bytes | None:
        """The seed, once agreed. Whoever is late is left out: a new deal would be a second draw."""
        if not self.open.revealing and self._round_is_over(now):
            self.open.revealing = True
            self.start_clock(now)
            self._connections.tell_each(self._state.seats, self._committed())
        return self.open.deal.seed(self.open.terms) if self._round_is_over(now) else None

    def _round_is_over(self, now: float) -> bool:
        people = (Seat(seat) for seat, person in enumerate(self._state.seats) if person.token)
        return now >= self.deadline or not any(map(self.open.awaits, people))

    def _committed(self) -> m.Committed:
        return m.Committed(self._state.number, tuple(self.open.deal.commitments))
