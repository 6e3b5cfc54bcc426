"""A seed that nobody chooses: everyone commits to a random value, and only then reveals it."""

from hashlib import sha256
from typing import Any

from msgspec import Struct

from lantable_net.protocol.game_codec import game_codec
from lantable_net.protocol.messages import Secret
from lantable_net.protocol.serialization import dumps
from lantable_rules.game import AnyGame
from lantable_rules.reason import Reason, because


class Deal(Struct):
    """Who put what into a seed, by seat. The host keeps it to itself until the game is over."""

    host_commitment: Secret
    host_value: Secret
    commitments: list[Secret | None]
    values: list[Secret | None]

    def seed(self, terms: bytes) -> bytes:
        return _hash("seed", terms, self.host_value, self.values)

    def withheld(self) -> int:
        """How many seats committed to a value and never revealed it."""
        return self.values.count(None) - self.commitments.count(None)

    def flaw(self, terms: bytes, seats: int, seed: bytes) -> Reason | None:
        if not len(self.commitments) == len(self.values) == seats:
            return because("net.wrong_seed")
        if commitment(terms, None, self.host_value) != self.host_commitment:
            return because("net.host_broke_commitment")
        for seat, value in enumerate(self.values):
            if value is not None and commitment(terms, seat, value) != self.commitments[seat]:
                return because("net.broken_commitment", seat=seat)
        return None if self.seed(terms) == seed else because("net.wrong_seed")


def terms_of(game: AnyGame, options: Any) -> bytes:
    """Names exactly what is to be played."""
    return _hash("terms", game.id, game.rules_version, game_codec(game).options.pack(options))


def commitment(terms: bytes, seat: int | None, value: bytes) -> bytes:
    """Binds a value to these terms and this seat. The host's seat is `None`."""
    return _hash("commitment", terms, seat, value)


def _hash(purpose: str, *parts: object) -> bytes:
    return sha256(dumps(("lantable", purpose, *parts))).digest()
