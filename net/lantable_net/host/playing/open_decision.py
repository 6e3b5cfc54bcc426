"""The question that a game is waiting on, and the answers held so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lantable_net.protocol.game_codec import game_codec
from lantable_net.protocol.limits import QUICK_SECONDS
from lantable_net.protocol.messages import Packed, Window
from lantable_net.protocol.serialization import Malformed
from lantable_rules.game import Seat, Tempo
from lantable_rules.match import Match
from lantable_rules.reason import Refused, because


@dataclass(slots=True)
class BotTurn:
    """An answer that the host is working out, or holding back until it is due."""

    ticket: int
    asked: float
    pace: float
    due: float
    standing_in: bool
    action: Any = None


class OpenDecision:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.decision = match.pending
        self.seats = self.decision.seats if self.decision else ()
        self.sealed = self.decision is not None and self.decision.sealed
        self.held: dict[Seat, Any] = {}
        self.stood_in: set[Seat] = set()
        """People's seats whose held answer is not their own."""
        self.bots: dict[Seat, BotTurn] = {}
        self._seconds: float | None = None
        """What is left on the clock when it starts."""
        self._deadline: float | None = None
        self._hurried: Sequence[Seat] = ()
        """The seats whose silence answers `_lead` seconds before the deadline."""
        self._lead = 0.0
        self._extended = False

    @cached_property
    def tempo(self) -> Tempo:
        return self.match.game.tempo(self.match.view(None))

    @property
    def owing(self) -> list[Seat]:
        """The asked seats that have no answer yet and no bot at work on one."""
        return [seat for seat in self.seats if seat not in self.held and seat not in self.bots]

    @property
    def complete(self) -> bool:
        return len(self.held) == len(self.seats)

    def answer(self, seat: Seat, packed: Packed) -> None:
        """Holds a person's answer, or refuses it."""
        if seat not in self.seats:
            raise Refused(because("rules.not_asked"))
        if seat not in self.owing:
            raise Refused(because("net.already_answered"))
        game = self.match.game
        try:
            action = game_codec(game).actions.unpack_one(packed)
        except Malformed:
            raise Refused(because("net.not_a_move")) from None
        if (reason := game.why_not(self.match.view(seat), action)) is not None:
            raise Refused(reason)
        self.held[seat] = action

    def reopen_for(self, seat: Seat, *, only_stand_in: bool) -> None:
        """Puts the question to this seat again."""
        self.bots.pop(seat, None)
        if seat in self.stood_in or not only_stand_in:
            self.held.pop(seat, None)
            self.stood_in.discard(seat)

    def collect(self, now: float) -> list[Seat]:
        """Holds the answers that are due. Returns the people's seats whose time has run out."""
        expired = self._deadline is not None and now >= self._deadline
        for seat, turn in list(self.bots.items()):
            if expired or now >= turn.due:
                del self.bots[seat]
                self.held[seat] = self.legal_or_fallback(seat, turn.action)
                if turn.standing_in:
                    self.stood_in.add(seat)
        silent = [seat for seat in self.owing if (due := self._due(seat)) and now >= due]
        for seat in silent:
            self.held[seat] = self.legal_or_fallback(seat, None)
            self.stood_in.add(seat)
        return silent

    def legal_or_fallback(self, seat: Seat, action: Any) -> Any:
        view = self.match.view(seat)
        legal = self.match.game.legal(view)
        return legal[legal.index(action)] if action in legal else self.match.game.fallback(view)

    # The clock.

    @property
    def timed(self) -> bool:
        return self._seconds is not None

    def set_time(self, seconds: float | None, hurried: Sequence[Seat]) -> None:
        self._seconds, self._deadline = seconds, None
        self._lead = max(0.0, (seconds or 0) - QUICK_SECONDS)
        self._hurried = hurried if self._lead and not self._extended else ()

    def run_clock(self, now: float) -> None:
        self._deadline = None if self._seconds is None else now + self._seconds

    def stop_clock(self, now: float) -> None:
        if self._deadline is not None:
            self._seconds, self._deadline = max(0.0, self._deadline - now), None

    def extend_for(self, seat: Seat | None) -> bool:
        """Gives everyone the full time, if this seat was being hurried."""
        if seat not in self._hurried or seat not in self.owing:
            return False
        self._hurried, self._extended = (), True
        return True

    def deadlines(self) -> list[float | None]:
        return [
            *(turn.due for turn in self.bots.values()),
            *map(self._due, self.owing),
            self._deadline,
        ]

    def time_for(self, seat: Seat | None, now: float) -> tuple[float | None, Window | None]:
        """The seconds left and the kind of window. Those not asked see the quick one, if any."""
        shown = self._hurried[0] if self._hurried and seat not in self.seats else seat
        due = self._due(shown)
        left = None if due is None else max(0.0, round(due - now, 3))
        return left, "extended" if self._extended else "quick" if shown in self._hurried else None

    def _due(self, seat: Seat | None) -> float | None:
        if self._deadline is None:
            return None
        return self._deadline - self._lead if seat in self._hurried else self._deadline
