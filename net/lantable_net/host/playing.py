"""The phase in which a game is played: it puts each question, and runs the clock and the bots."""

from collections.abc import Sequence
from typing import Any, ClassVar

from lantable_net.host.config import HostConfig
from lantable_net.host.connections import Connections
from lantable_net.host.open_decision import BotTurn, OpenDecision
from lantable_net.host.state import Person, TableState
from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_net.protocol.events import Think
from lantable_net.protocol.projection import update_for
from lantable_net.protocol.settings import usual_level
from lantable_net.record.game_record import RecordWriter
from lantable_rules.bots import BotRunner
from lantable_rules.game import Seat
from lantable_rules.reason import Refused, because
from lantable_rules.rng import SEED_BYTES, Rng


class Playing:
    name: ClassVar[m.Phase] = "playing"

    def __init__(
        self, record: RecordWriter, state: TableState, connections: Connections, config: HostConfig
    ) -> None:
        self.record = record
        self.question = OpenDecision(record.match)
        self.paused = False
        self._state = state
        self._connections = connections
        self._config = config
        self._bots = BotRunner()
        self._seconds_at_pause: float | None = None

    @property
    def deadline(self) -> float | None:
        times = [turn.due for turn in self.question.bots.values()] + [self.question.deadline]
        return None if self.paused else min((t for t in times if t is not None), default=None)

    def advance(self, now: float) -> None:
        """Plays the step if every answer is in."""
        if self.paused or self.question.decision is None:
            return
        self._ask_bots(now)
        self.question.collect(now)
        if self.question.complete:
            # If the rules fail, the same question is open again with no answer held.
            closed, self.question = self.question, OpenDecision(self.record.match)
            self.record.add(closed.match.play(closed.held), closed.stood_in)
            self.ask(now, whole=False)

    def ask(self, now: float, *, whole: bool) -> None:
        """Opens the latest position's question, and shows everyone their part of it."""
        self.question = OpenDecision(self.record.match)
        self.start_clock(now)
        self._ask_bots(now)
        self._spare_a_lone_person(now)
        self.show(now, whole=whole)

    def show(self, now: float, *, whole: bool) -> None:
        connections = self._connections
        for seat, person in enumerate(self._state.seats):
            if person.id in connections.of_member:
                connections.tell(person, self.update(Seat(seat), now, whole=whole))
        if watchers := connections.among([*self._state.spectators, connections.onlooker]):
            connections.tell_each(watchers, self.update(None, now, whole=whole))

    def update(self, seat: Seat | None, now: float, *, whole: bool) -> m.Update:
        question, number = self.question, self._state.number
        answered, left = seat in question.held or seat in question.bots, question.seconds_left(now)
        return update_for(
            question.match, seat, number, whole=whole, seconds_left=left, answered=answered
        )

    def catch_up(self, person: Person, now: float) -> None:
        if (seat := self._state.seat_of(person)) is not None:
            self.question.reopen_for(seat, only_stand_in=True)
        self._connections.tell(person, self.update(seat, now, whole=True))

    def answer(self, person: Person, answer: m.Answer) -> None:
        if (seat := self._state.seat_of(person)) is None:
            raise Refused(because("net.only_watching"))
        if self.paused:
            raise Refused(because("net.paused"))
        if (answer.game, answer.step) != (self._state.number, self.question.match.step):
            raise Refused(because("net.stale_answer"))
        self.question.answer(seat, answer.action)
        if len(self.question.seats) > 1:
            # Also for the last answer in, or its absence would say that all the others were.
            self._connections.tell(person, m.AnswerHeld(answer.game, answer.step))

    # The clock.

    def start_clock(self, now: float) -> None:
        """Gives the open question its whole time, from now or from the end of the pause."""
        decision, seconds = self.question.decision, None
        if decision is not None and self._config.networked:
            seconds = decision.seconds or self._state.timer
        self._seconds_at_pause = seconds
        self.question.deadline = None if seconds is None or self.paused else now + seconds

    def resume_clocks(self, now: float) -> None:
        for turn in self.question.bots.values():
            if turn.action is None:
                turn.due = now + self._config.pace + limits.THINKING_SECONDS
        if not (self.paused and self._seconds_at_pause is not None):
            self.start_clock(now + limits.RESUME_GRACE_SECONDS)
        if self.question.deadline is not None:
            self.tell_clock(now)

    def apply_timer(self, now: float) -> None:
        """The table's timer has changed. A question with a time of its own keeps it."""
        if self.question.decision and self.question.decision.seconds is None:
            self.start_clock(now)
            if not self.paused:
                self.tell_clock(now)

    def pause(self, paused: bool, now: float) -> None:
        self.paused = paused
        if paused:
            self._seconds_at_pause, self.question.deadline = self.question.seconds_left(now), None
        elif self._seconds_at_pause is not None:
            self.question.deadline = now + self._seconds_at_pause

    def tell_clock(self, now: float) -> None:
        clock = m.Clock(
            self._state.number, self.question.match.step, self.question.seconds_left(now)
        )
        self._connections.tell_all(clock)

    # The bots.

    def use_bots(self, levels: Sequence[str | None], now: float) -> None:
        for seat, (person, level) in enumerate(zip(self._state.seats, levels, strict=True)):
            changed, person.level = person.level != level, level
            if changed and seat in self.question.bots:
                self.catch_up(person, now)

    def thought(self, ticket: int, action: Any, now: float) -> None:
        for seat, turn in self.question.bots.items():
            if turn.ticket == ticket and turn.action is None:
                turn.action = self.question.legal_or_fallback(seat, action)
                turn.due = limits.paced(turn.asked, now, self._config.pace)

    def _ask_bots(self, now: float) -> None:
        match, config = self.question.match, self._config
        for seat in self.question.owing:
            person = self._state.seats[seat]
            if person.level is None and not person.covered:
                continue
            ticket, give_up = next(config.tickets), now + config.pace + limits.THINKING_SECONDS
            self.question.bots[seat] = BotTurn(ticket, now, give_up, person.covered)
            bot = match.game.bots[person.level or usual_level(match.game)]
            # Not from the game's seed, which a bot's choices could otherwise help to guess.
            rng = Rng(config.entropy(SEED_BYTES))
            self._connections.outputs.append(Think(ticket, self._bots.task(match, seat, bot, rng)))

    def _spare_a_lone_person(self, now: float) -> None:
        """Asking a seat with one legal move hides its hand from other people. Here are none."""
        question, config = self.question, self._config
        people = sum(bool(person.token) and not person.level for person in self._state.people)
        for seat in (
            question.owing if question.decision and question.decision.sealed and people == 1 else ()
        ):
            if len(legal := question.match.legal(seat)) == 1:
                due = now + config.pace
                question.bots[seat] = BotTurn(next(config.tickets), now, due, True, legal[0])
