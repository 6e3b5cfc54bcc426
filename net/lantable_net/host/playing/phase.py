"""The phase in which a game is played: it puts each question, and runs its clock."""

from typing import ClassVar

from msgspec.structs import replace

from lantable_net.host.config import HostConfig
from lantable_net.host.connections import Connections
from lantable_net.host.person import Person
from lantable_net.host.playing.bots import Bots
from lantable_net.host.playing.open_decision import OpenDecision
from lantable_net.host.playing.take_backs import TakeBacks
from lantable_net.host.state import TableState
from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_net.protocol.events import Origin
from lantable_net.protocol.projection import update_for
from lantable_net.record.game_record import RecordWriter
from lantable_rules.game import Seat, Tempo
from lantable_rules.reason import Refused, because


class Playing:
    """Play waits during a pause, a vote, the introduction or an outage."""

    name: ClassVar[m.Phase] = "playing"

    def __init__(
        self, record: RecordWriter, state: TableState, connections: Connections, config: HostConfig
    ) -> None:
        self.record = record
        self.question = OpenDecision(record.match)
        self.bots = Bots(state, connections, config)
        self.paused = False
        self.reading: list[Seat] = []
        """The seats that have yet to see who they are."""
        self._take_backs = TakeBacks(state, connections)
        self._state = state
        self._connections = connections
        self._config = config
        self._reading_until = 0.0
        self._running = False
        self._interrupted = True
        """Guests may be finding their way back, so the clock will start over with time added."""

    @property
    def deadline(self) -> float | None:
        times = [self._take_backs.deadline, self._reading_until if self.reading else None]
        times += self.question.deadlines() if self._running else ()
        return min((time for time in times if time is not None), default=None)

    @property
    def deserted(self) -> bool:
        """No seated person is here. A host who watches may still have bots play for them all."""
        connected = self._connections.of_member
        people = [person for person in self._state.seats if person.is_human]
        watched = any(each.origin is Origin.HOSTING for each in connected.values())
        waited_for = [person for person in people if not (person.covered and watched)]
        return bool(waited_for) and not self._connections.among(people)

    @property
    def network_down(self) -> bool:
        """If several guests fall silent, it is more likely the router than all of them."""
        guests = [p for p in self._state.seats if p.is_human and not p.host]
        all_silent = len(guests) > 1 and not any(map(self._connections.hears, guests))
        return self._connections.offline or all_silent

    def begin(self, now: float) -> None:
        """Shows the deal, and gives those who asked for it a moment to read who they are."""
        seats, present = self._state.seats, self._connections.of_member
        self.reading = [Seat(s) for s, p in enumerate(seats) if p.intro and p.id in present]
        self._reading_until, self._interrupted = now + limits.INTRO_SECONDS, False

    def advance(self, now: float) -> None:
        """Plays the step if every answer is in."""
        if self.question.decision is None:
            return
        if now >= self._reading_until:
            self.reading.clear()
        if (earlier := self._take_backs.advance(self.record.match, now)) is not None:
            self.record.add(earlier, ())
            self.ask(now, whole=True)
        if self._set_clock(now) and self.question.timed:
            self.tell_clock(now)
        if not self._running:
            return
        self.bots.ask(self.question, now)
        silent = self.question.collect(now)
        if self.question.complete:
            # If the rules fail, the same question is open again with no answer held.
            closed, self.question = self.question, OpenDecision(self.record.match)
            self.record.add(closed.match.play(closed.held), closed.stood_in)
            self.ask(now, whole=False)
        elif silent:
            held = m.AnswerHeld(self._state.number, self.question.match.step)
            self._connections.tell_each((self._state.seats[seat] for seat in silent), held)

    def ask(self, now: float, *, whole: bool) -> None:
        """Opens the latest position's question, and shows everyone their part of it."""
        self.question = OpenDecision(self.record.match)
        self._running = not self._waits()
        self.start_clock(now)
        if self._running:
            self.bots.ask(self.question, now)
        self.show(now, whole=whole)

    def show(self, now: float, *, whole: bool) -> None:
        for seat, people in self._audiences():
            self._connections.tell_each(people, self._update(seat, now, whole=whole))

    def catch_up(self, person: Person, now: float, hello: m.Hello | None = None) -> None:
        if (seat := self._state.seat_of(person)) is not None:
            self.question.reopen_for(seat, only_stand_in=True)
        if self._set_clock(now) and self.question.timed:
            self.tell_clock(now, but=person)
        update = self._update(seat, now, whole=True)
        missed = None if seat is None else self.record.played_for.get(seat)
        # A phone whose host has restarted or moved has no note of what it saw.
        if hello and missed is not None and (hello.seen or ()) <= (update.game, missed):
            update = replace(update, played_for_you=True)
        self._connections.tell(person, update)

    # What players send.

    def receive(
        self,
        person: Person,
        request: m.Answer | m.Seen | m.Wait | m.AskTakeBack | m.VoteTakeBack,
        now: float,
    ) -> None:
        """A `Seen`, a `Wait` or a vote that is too late changes nothing, and is not refused."""
        question, seat = self.question, self._state.seat_of(person)
        this_step = self._state.number, question.match.step
        match request:
            case m.Answer(game, step, action):
                question.answer(self._seat_asking(person, request), action)
                if len(question.seats) > 1:
                    # Also for the last answer in, or its absence would say that the others were.
                    self._connections.tell(person, m.AnswerHeld(game, step))
            case m.Seen(game) if game == self._state.number:
                self.reading = [other for other in self.reading if other != seat]
            case m.Wait(game, step) if (game, step) == this_step and question.extend_for(seat):
                self.tell_clock(now)
            case m.AskTakeBack():
                # At one machine the players have agreed among themselves.
                asker, consent = self._seat_asking(person, request), self._config.networked
                self._take_backs.ask(question.match, asker, needs_consent=consent)
            case m.VoteTakeBack(game, step, agree) if (game, step) == this_step:
                self._take_backs.vote(person, agree)

    def _seat_asking(self, person: Person, request: m.Answer | m.AskTakeBack) -> Seat:
        if (seat := self._state.seat_of(person)) is None:
            raise Refused(because("net.only_watching"))
        if self.paused:
            raise Refused(because("net.paused"))
        if (request.game, request.step) != (self._state.number, self.question.match.step):
            raise Refused(because("net.stale_answer"))
        return seat

    # The clock.

    def start_clock(self, now: float) -> None:
        """Gives the open question its whole time, from now or from when play goes on."""
        question, state, seconds = self.question, self._state, None
        if question.decision is not None and self._config.networked:
            seconds = question.decision.seconds or state.timer
        quick = state.quick_windows and question.tempo is Tempo.QUICK
        hurried = [seat for seat in question.seats if quick and state.seats[seat].quick]
        question.set_time(seconds, hurried)
        if self._running:
            question.run_clock(now)

    def resume_clocks(self, now: float) -> None:
        """After a resume or a sleep of the host's machine."""
        self.bots.allow_time(self.question, now)
        self._interrupted = self._interrupted or self._running
        self._running, self._take_backs.deadline = False, None
        if self._interrupted:
            self.start_clock(now)

    def apply_timer(self, now: float) -> None:
        """The table's timer has changed. A question with a time of its own keeps it."""
        if self.question.decision and self.question.decision.seconds is None:
            self.start_clock(now)
            if self._running:
                self.tell_clock(now)

    def pause(self, paused: bool, now: float) -> None:
        self.paused = paused
        self._set_clock(now)

    def tell_clock(self, now: float, but: Person | None = None) -> None:
        number, question = self._state.number, self.question
        for seat, people in self._audiences():
            clock = m.Clock(number, question.match.step, *question.time_for(seat, now))
            self._connections.tell_each((each for each in people if each is not but), clock)

    def _waits(self) -> bool:
        outage = self._config.networked and (self.deserted or self._asks_someone_cut_off())
        self._interrupted |= outage
        return self.paused or self._state.vote is not None or bool(self.reading) or outage

    def _asks_someone_cut_off(self) -> bool:
        """The clock is for those who wander off, not those whom the network or a move has lost.

        It goes by who was asked. Who has answered a sealed question is a secret.
        """
        state, connected = self._state, self._connections.of_member
        lost = state.seats if self.network_down else state.stranded_phones
        cut_off = [p for p in lost if p.plays_in_person and not (p.host or p.id in connected)]
        return any(state.seats[seat] in cut_off for seat in self.question.seats)

    def _set_clock(self, now: float) -> bool:
        """Stops or starts it to suit. Returns whether that changed anything."""
        if self._running != self._waits():
            return False
        self._running = not self._running
        if not self._running:
            self.question.stop_clock(now)
        elif self._interrupted:
            self._interrupted = False
            self.start_clock(now + limits.RESUME_GRACE_SECONDS)
        else:
            self.question.run_clock(now)
        return True

    def _audiences(self) -> list[tuple[Seat | None, list[Person]]]:
        """Each seat, and then everyone who watches, as far as they are connected."""
        state, connections = self._state, self._connections
        seats = [(Seat(seat), [person]) for seat, person in enumerate(state.seats)]
        groups = [*seats, (None, [*state.spectators, connections.onlooker])]
        return [(seat, here) for seat, people in groups if (here := connections.among(people))]

    def _update(self, seat: Seat | None, now: float, *, whole: bool) -> m.Update:
        question, match = self.question, self.question.match
        left, window = question.time_for(seat, now)
        undoable = seat is not None and question.decision and self._take_backs.target(match, seat)
        return update_for(
            match,
            seat,
            self._state.number,
            whole=whole,
            seconds_left=left,
            answered=seat in question.held or seat in question.bots,
            window=window,
            can_take_back=bool(undoable),
        )
