"""A game on the table: the open question, its deadline, and the answers held so far."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from lantable_net.protocol import limits
from lantable_net.protocol.commit_reveal import Deal
from lantable_net.protocol.events import Think
from lantable_net.protocol.game_codec import game_codec
from lantable_net.protocol.limits import paced
from lantable_net.protocol.messages import (
    Answer,
    Clock,
    GameNumber,
    Update,
)
from lantable_net.protocol.projection import update_for
from lantable_net.protocol.serialization import Malformed
from lantable_rules.game import Seat, heard
from lantable_rules.match import Match
from lantable_rules.reason import Refused, because
from lantable_rules.rng import SEED_BYTES, Rng


@dataclass(slots=True)
class _BotTurn:
    ticket: int
    asked: float
    due: float
    standing_in: bool
    action: Any = None


class OpenDecision:
    def __init__(
        self,
        match: Match,
        number: GameNumber,
        deal: Deal | None,
        *,
        pace: float,
        entropy: Callable[[int], bytes],
        tickets: Iterator[int],
    ) -> None:
        self.match = match
        self.number = number
        self.deal = deal
        self.decision = match.pending
        self._pace = pace
        self._entropy = entropy
        self._tickets = tickets
        self._held: dict[Seat, Any] = {}
        self._stood_in: set[Seat] = set()
        self._bots: dict[Seat, _BotTurn] = {}
        self._logs: dict[Seat, list[Any]] = {}
        self._deadline: float | None = None

    @property
    def owing(self) -> list[Seat]:
        """The asked seats that have no answer yet and no bot at work on one."""
        asked = self.decision.seats if self.decision else ()
        return [seat for seat in asked if seat not in self._held and seat not in self._bots]

    @property
    def complete(self) -> bool:
        return self.decision is not None and len(self._held) == len(self.decision.seats)

    def update(self, seat: Seat | None, now: float, *, whole: bool) -> Update:
        answered = seat in self._held or seat in self._bots
        left = self.seconds_left(now)
        return update_for(
            self.match, seat, self.number, whole=whole, seconds_left=left, answered=answered
        )

    def clock(self, now: float) -> Clock:
        return Clock(self.number, self.match.step, self.seconds_left(now))

    def seconds_left(self, now: float) -> float | None:
        return None if self._deadline is None else max(0.0, round(self._deadline - now, 3))

    def set_deadline(self, deadline: float | None) -> None:
        self._deadline = deadline

    def next_deadline(self) -> float | None:
        times = [turn.due for turn in self._bots.values()]
        if self._deadline is not None:
            times.append(self._deadline)
        return min(times, default=None)

    def answer(self, seat: Seat, answer: Answer) -> None:
        """Holds a person's answer, or refuses it."""
        if (answer.game, answer.step) != (self.number, self.match.step):
            raise Refused(because("net.stale_answer"))
        if self.decision is None:
            raise Refused(because("rules.game_over"))
        if seat not in self.decision.seats:
            raise Refused(because("rules.not_asked"))
        if seat not in self.owing:
            raise Refused(because("net.already_answered"))
        game = self.match.game
        try:
            action = game_codec(game).actions.unpack_one(answer.action)
        except Malformed:
            raise Refused(because("net.not_a_move")) from None
        if (reason := game.why_not(self.match.view(seat), action)) is not None:
            raise Refused(reason)
        self._held[seat] = action

    def ask_bot(self, seat: Seat, level: str, now: float, *, standing_in: bool) -> Think:
        if seat not in self._logs:
            self._logs[seat] = list(self.match.log(seat))
        ticket = next(self._tickets)
        give_up = now + self._pace + limits.THINKING_SECONDS
        self._bots[seat] = _BotTurn(ticket, now, give_up, standing_in)
        # Not from the game's seed, which a bot's choices could otherwise help to guess.
        rng = Rng(self._entropy(SEED_BYTES))
        bot = self.match.game.bots[level]
        return Think(ticket, partial(bot, self.match.view(seat), tuple(self._logs[seat]), rng))

    def let_bots_finish(self, now: float) -> None:
        """Those still thinking get their whole time again."""
        for turn in self._bots.values():
            if turn.action is None:
                turn.due = now + self._pace + limits.THINKING_SECONDS

    def answer_if_forced(self, seat: Seat, now: float) -> None:
        """Spares a lone person the question with one answer that is only asked for cover."""
        decision = self.decision
        if decision and decision.sealed and len(options := self.match.legal(seat)) == 1:
            self._bots[seat] = _BotTurn(
                next(self._tickets), now, now + self._pace, True, options[0]
            )

    def thought(self, ticket: int, action: Any, now: float) -> None:
        for seat, turn in self._bots.items():
            if turn.ticket == ticket and turn.action is None:
                turn.action = self._legal_or_fallback(seat, action)
                turn.due = paced(turn.asked, now, self._pace)

    def reopen_for(self, seat: Seat, *, only_stand_in: bool) -> None:
        """Puts the open question to this seat again."""
        self._bots.pop(seat, None)
        if seat in self._stood_in or not only_stand_in:
            self._held.pop(seat, None)
            self._stood_in.discard(seat)

    def collect(self, now: float) -> None:
        """Holds the answers that are due: bots' at their pace, and all others' at the deadline."""
        expired = self._deadline is not None and now >= self._deadline
        for seat, turn in list(self._bots.items()):
            if expired or now >= turn.due:
                del self._bots[seat]
                self._held[seat] = self._fallback(seat) if turn.action is None else turn.action
                if turn.standing_in:
                    self._stood_in.add(seat)
        if expired:
            for seat in self.owing:
                self._held[seat] = self._fallback(seat)
                self._stood_in.add(seat)

    def close(self) -> set[Seat]:
        """Plays the held answers. Returns the people's seats that did not give their own."""
        held, stood_in = self._held, self._stood_in
        self._held, self._stood_in, self._deadline = {}, set(), None
        self.match = self.match.play(held)
        self.decision = self.match.pending
        for seat, log in self._logs.items():
            log += heard(self.match.events, seat)
        return stood_in

    def _fallback(self, seat: Seat) -> Any:
        return self.match.game.fallback(self.match.view(seat))

    def _legal_or_fallback(self, seat: Seat, action: Any) -> Any:
        options = self.match.legal(seat)
        return options[options.index(action)] if action in options else self._fallback(seat)
