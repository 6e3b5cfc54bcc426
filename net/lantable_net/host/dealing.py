"""The phase in which a seed is agreed: one round of commitments, then one of values."""

from typing import ClassVar

from msgspec import Struct

from lantable_net.host.connections import Connections
from lantable_net.host.person import Person
from lantable_net.host.state import TableState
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

    def __init__(self, pending: OpenDeal, state: TableState, connections: Connections) -> None:
        self.pending = pending
        self.deadline = 0.0
        self._state = state
        self._connections = connections

    def start_clock(self, now: float) -> None:
        self.deadline = now + limits.DEAL_SECONDS

    def catch_up(self, person: Person) -> None:
        state, deal, tell = self._state, self.pending.deal, self._connections.tell
        if person in state.seats:
            tell(
                person, m.DealOffer(state.number, deal.host_commitment, state.previous(state.seats))
            )
            if self.pending.revealing:
                tell(person, self._committed())

    def contribute(self, person: Person, message: m.Commit | m.Reveal) -> bool:
        """Whether the deal was waiting for this. Anything else is late, and ignored."""
        pending, deal, seat = self.pending, self.pending.deal, self._state.seat_of(person)
        if seat is None or message.game != self._state.number:
            return False
        awaited = pending.awaits(seat)
        match message:
            case m.Commit() if not pending.revealing:
                deal.commitments[seat] = message.commitment
            case m.Reveal() if pending.revealing:
                if commitment(pending.terms, seat, message.value) == deal.commitments[seat]:
                    deal.values[seat] = message.value
        return awaited and not pending.awaits(seat)

    def advance(self, now: float) -> bytes | None:
        """The seed, once agreed. Whoever is late is left out: a new deal would be a second draw."""
        people = [person for person in self._state.seats if person.token]
        if people and not self._connections.among(people):
            self.start_clock(now + limits.RESUME_GRACE_SECONDS)  # Nobody is late in an outage.
        if not self.pending.revealing and self._round_is_over(now):
            self.pending.revealing = True
            self.start_clock(now)
            self._connections.tell_each(self._state.seats, self._committed())
        return self.pending.deal.seed(self.pending.terms) if self._round_is_over(now) else None

    def _round_is_over(self, now: float) -> bool:
        people = (Seat(seat) for seat, person in enumerate(self._state.seats) if person.token)
        return now >= self.deadline or not any(map(self.pending.awaits, people))

    def _committed(self) -> m.Committed:
        return m.Committed(self._state.number, tuple(self.pending.deal.commitments))
