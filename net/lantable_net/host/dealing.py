"""The host's side of a deal."""

from msgspec import Struct

from lantable_net.protocol.commit_reveal import Deal, commitment
from lantable_net.protocol.messages import Secret


class Dealing(Struct):
    """The host's side of a deal that is being made."""

    terms: Secret
    deal: Deal
    revealing: bool = False

    @classmethod
    def begin(cls, terms: bytes, seats: int, value: bytes) -> "Dealing":
        bound = commitment(terms, None, value)
        return cls(terms, Deal(bound, value, [None] * seats, [None] * seats))

    def commit(self, seat: int, bound: bytes) -> None:
        if not self.revealing:
            self.deal.commitments[seat] = bound

    def reveal(self, seat: int, value: bytes) -> None:
        if self.revealing and commitment(self.terms, seat, value) == self.deal.commitments[seat]:
            self.deal.values[seat] = value

    def awaits(self, seat: int) -> bool:
        if self.revealing:
            return self.deal.commitments[seat] is not None and self.deal.values[seat] is None
        return self.deal.commitments[seat] is None
