"""The answers that the host gives itself, and when. No delay depends on a secret."""

from typing import Any

from lantable_net.host.config import HostConfig
from lantable_net.host.connections import Connections
from lantable_net.host.playing.open_decision import BotTurn, OpenDecision
from lantable_net.host.state import TableState
from lantable_net.protocol import limits
from lantable_net.protocol.events import Think
from lantable_net.protocol.settings import usual_level
from lantable_rules.bots import BotRunner
from lantable_rules.game import Tempo, heard
from lantable_rules.rng import SEED_BYTES, Rng


class Bots:
    def __init__(self, state: TableState, connections: Connections, config: HostConfig) -> None:
        self._state = state
        self._connections = connections
        self._config = config
        self._runner = BotRunner()

    def ask(self, question: OpenDecision, now: float) -> None:
        match, config = question.match, self._config
        for seat in question.owing:
            person = self._state.seats[seat]
            if person.level is not None or person.covered:
                ticket, pace = next(config.tickets), self._pace(question)
                give_up = now + pace + limits.THINKING_SECONDS
                question.bots[seat] = BotTurn(ticket, now, pace, give_up, person.covered)
                bot = match.game.bots[person.level or usual_level(match.game)]
                # Not from the game's seed, which a bot's choices could otherwise help to guess.
                task = self._runner.task(match, seat, bot, Rng(config.entropy(SEED_BYTES)))
                self._connections.outputs.append(Think(ticket, task))
            elif question.sealed and self._one_person() and len(legal := match.legal(seat)) == 1:
                # Asking a seat with one legal move hides its hand from other people. Here are none.
                ticket, pace = next(config.tickets), self._pace(question)
                question.bots[seat] = BotTurn(ticket, now, pace, now + pace, True, legal[0])

    def thought(self, question: OpenDecision, ticket: int, action: Any, now: float) -> None:
        for seat, turn in question.bots.items():
            if turn.ticket == ticket and turn.action is None:
                turn.action = question.legal_or_fallback(seat, action)
                turn.due = limits.paced(turn.asked, now, turn.pace)

    def allow_time(self, question: OpenDecision, now: float) -> None:
        """Those still thinking get their whole time again."""
        for turn in question.bots.values():
            if turn.action is None:
                turn.due = now + turn.pace + limits.THINKING_SECONDS

    def _pace(self, question: OpenDecision) -> float:
        """The table's pace, or longer if the last step takes longer to read. Zero stays zero."""
        pace = self._state.pace_or(self._config.pace)
        if not pace:
            return 0.0
        if question.tempo is Tempo.SLOW:
            return max(pace, limits.SLOW_PACE)
        if question.sealed:
            return min(pace, limits.QUICK_SECONDS)
        reading = len(heard(question.match.events, None)) * limits.SECONDS_TO_READ_AN_EVENT
        return max(pace, min(reading, limits.SLOW_PACE))

    def _one_person(self) -> bool:
        return sum(bool(person.token) and not person.level for person in self._state.people) == 1
