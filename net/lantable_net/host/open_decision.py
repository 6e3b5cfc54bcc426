"""The question that a game is waiting on, and the answers held so far."""

from dataclasses import dataclass
from typing import Any

from lantable_net.protocol.game_codec import game_codec
from lantable_net.protocol.messages import Packed
from lantable_net.protocol.serialization import Malformed
from lantable_rules.game import Seat
from lantable_rules.match import Match
from lantable_rules.reason import Refused, because


@dataclass(slots=True)
class BotTurn:
    """An answer that the host is working out, or holding back until it is due."""

    ticket: int
    asked: float
    due: float
    standing_in: bool
    action: Any = None


class OpenDecision:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.decision = match.pending
        self.seats = self.decision.seats if self.decision else ()
        self.held: dict[Seat, Any] = {}
        self.stood_in: set[Seat] = set()
        """People's seats whose held answer is not their own."""
        self.bots: dict[Seat, BotTurn] = {}
        self.deadline: float | None = None

    @property
    def owing(self) -> list[Seat]:
        """The asked seats that have no answer yet and no bot at work on one."""
        return [seat for seat in self.seats if seat not in self.held and seat not in self.bots]

    @property
    def complete(self) -> bool:
        return len(self.held) == len(self.seats)

    def seconds_left(self, now: float) -> float | None:
        return None if self.deadline is None else max(0.0, round(self.deadline - now, 3))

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

    def collect(self, now: float) -> None:
        """Holds the answers that are due: bots' at their pace, and all others' at the deadline."""
        expired = self.deadline is not None and now >= self.deadline
        for seat, turn in list(self.bots.items()):
            if expired or now >= turn.due:
                del self.bots[seat]
                self.held[seat] = self.legal_or_fallback(seat, turn.action)
                if turn.standing_in:
                    self.stood_in.add(seat)
        for seat in self.owing if expired else ():
            self.held[seat] = self.legal_or_fallback(seat, None)
            self.stood_in.add(seat)

    def legal_or_fallback(self, seat: Seat, action: Any) -> Any:
        view = self.match.view(seat)
        legal = self.match.game.legal(view)
        return legal[legal.index(action)] if action in legal else self.match.game.fallback(view)
