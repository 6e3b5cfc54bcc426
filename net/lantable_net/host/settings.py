"""What a table is to play, and how its host runs it."""

import unicodedata
from hmac import compare_digest

from msgspec import Struct, field

from lantable_net.protocol import limits
from lantable_net.protocol.messages import Count, Seconds
from lantable_net.protocol.text import sendable
from lantable_rules.game import AnyGame
from lantable_rules.reason import Refused, because
from lantable_rules.setup import Deck


class TableSettings(Struct, omit_defaults=True):
    name: str
    game: str
    choices: dict[str, str] = field(default_factory=dict)
    deck: Deck | None = None
    set_aside: dict[str, tuple[dict[str, str], Deck | None]] = field(default_factory=dict)
    """The choices and the deck of each other game that has been chosen."""
    timer: Count | None = None
    password: str = ""
    seat_limit: Count | None = None
    rules_version: Count = 1
    pace: Seconds | None = None
    quick_windows: bool = True
    take_backs: bool = True
    https: bool = False
    """Phones were last served that way, and so will be wherever the table moves."""

    def pace_or(self, usual: float) -> float:
        return usual if self.pace is None else self.pace

    def capacity(self, game: AnyGame) -> int:
        return self.seat_limit or game.players[-1]

    def set_timer(self, seconds: int | None) -> None:
        allowed = limits.TIMER_SECONDS
        if seconds is not None and seconds not in allowed:
            raise Refused(because("net.bad_timer", least=allowed[0], most=allowed[-1]))
        self.timer = seconds

    def set_password(self, password: str) -> None:
        if len(password) > limits.PASSWORD_LENGTH:
            raise Refused(because("net.long_password", most=limits.PASSWORD_LENGTH))
        self.password = sendable(password)

    def password_is(self, guess: str) -> bool:
        return compare_digest(_as_typed(guess), _as_typed(self.password))


def _as_typed(password: str) -> bytes:
    # A Chinese input method types full-width letters and digits, and a phone adds a space.
    return unicodedata.normalize("NFKC", password).strip().encode("utf-8")
