"""A table's life, from lobby to deal to play to rematch, and what each member is told of it."""

import logging
from collections.abc import Callable, Mapping
from itertools import count

from lantable_net.host.connections import Connections
from lantable_net.host.dealing import Dealing
from lantable_net.host.open_decision import OpenDecision
from lantable_net.host.save_format import Saver, Snapshot
from lantable_net.host.state import Person, TableState
from lantable_net.protocol import limits
from lantable_net.protocol.commit_reveal import terms_of
from lantable_net.protocol.events import Save
from lantable_net.protocol.game_codec import game_codec
from lantable_net.protocol.messages import (
    NO_GAME,
    SECRET_BYTES,
    Answer,
    AnswerHeld,
    Commit,
    Committed,
    DealOffer,
    GameNumber,
    GameRecord,
    Goodbye,
    MemberId,
    Reveal,
    Room,
)
from lantable_net.protocol.settings import usual_level
from lantable_net.record.game_record import RecordFile
from lantable_rules.game import AnyGame, Seat
from lantable_rules.match import Match
from lantable_rules.reason import Reason, Refused, because

log = logging.getLogger("lantable_net.host.host")
log.addHandler(logging.NullHandler())


class Table:
    def __init__(
        self,
        snapshot: Snapshot,
        record: RecordFile | None,
        *,
        games: Mapping[str, AnyGame],
        entropy: Callable[[int], bytes],
        pace: float,
        timed: bool = True,
    ) -> None:
        self.identity = snapshot.identity
        self.lobby: TableState = snapshot.lobby
        self.games = games
        self.entropy = entropy
        self.timed = timed
        self.lines = Connections()
        self.saver = Saver()
        self.onlooker = Person(MemberId(0), "", 0)
        """A headless host's own link: told what spectators are, but not a member."""
        self.play: OpenDecision | None = None
        self.warning: Reason | None = None
        self.changed = True
        """The room or the save may be out of date."""
        self.settled: set[MemberId] = set()
        """The members who have the latest game's record."""
        self._pace = pace
        self._tickets = count(1)
        self._dealing = snapshot.dealing
        self._deal_deadline = 0.0
        self._seconds_at_pause: float | None = None
        self._fault: Reason | None = None
        self._published: Room | None = None
        self._recorded: GameRecord | None = None
        if record is not None:
            self._open_game(record)

    @property
    def game(self) -> AnyGame:
        return self.games[self.lobby.game]

    @property
    def everyone(self) -> list[Person]:
        return [*self.lobby.people, self.onlooker]

    @property
    def broken(self) -> bool:
        """The rules raised an error, and the table waits for its host."""
        return self._fault is not None

    def room(self) -> Room:
        lobby, connected = self.lobby, self.lines.of_member
        between_games = lobby.phase in ("lobby", "over")
        return Room(
            lobby.name,
            lobby.game,
            lobby.phase,
            tuple(person.shown(connected) for person in lobby.seats),
            tuple(person.shown(connected) for person in lobby.spectators),
            dict(lobby.choices),
            lobby.deck,
            lobby.timer,
            locked=bool(lobby.password),
            paused=lobby.paused,
            games_played=lobby.games_played,
            obstacle=lobby.obstacle(self.game, connected) if between_games else None,
            warning=self._fault or self.warning,
            capacity=lobby.capacity(self.game),
        )

    def publish(self, newcomer: Person | None = None) -> None:
        """Tells everyone the room if it has changed, and a newcomer in any case."""
        self.changed = True
        room = self.room()
        if room != self._published:
            self._published = room
            self.lines.tell_each(self.everyone, room)
        elif newcomer is not None:
            self.lines.tell(newcomer, room)

    def save(self) -> Save | None:
        changed, self.changed = self.changed, False
        return self.saver.save(
            lambda: Snapshot(self.identity, self.lobby, self._dealing), changed=changed
        )

    def next_deadline(self) -> float | None:
        if self._dealing is not None:
            return self._deal_deadline
        return self.play.next_deadline() if self.play and not self.lobby.paused else None

    def wake(self, now: float) -> None:
        """Starts the clocks of a table that has just been made or read from a save."""
        later = now + limits.RESUME_GRACE_SECONDS
        self._deal_deadline = later + limits.DEAL_SECONDS
        if self.play is not None and self.play.decision is None:
            self._finish(self.play)
        elif self.play is not None:
            self._seconds_at_pause = self._seconds_allowed(self.play)
            if not self.lobby.paused:
                self._start_clock(self.play, later, self._seconds_at_pause)
                self._ask_bots(self.play, now)

    def resume_clocks(self, now: float) -> None:
        """After a sleep, as after a resume, a running deadline starts over."""
        later = now + limits.RESUME_GRACE_SECONDS
        self._deal_deadline = later + limits.DEAL_SECONDS
        if (play := self.play) is not None:
            play.let_bots_finish(now)
            if play.seconds_left(now) is not None:
                self._start_clock(play, later, self._seconds_allowed(play))
                self.lines.tell_each(self.everyone, play.clock(now))

    def advance(self, now: float) -> None:
        """Does whatever has become due or possible."""
        lobby = self.lobby
        first_game = lobby.unattended and lobby.number == 0
        if first_game and lobby.obstacle(self.game, self.lines.of_member) is None:
            self.start(now)
        while self._dealing is not None and self._round_is_over(self._dealing, now):
            self._end_round(self._dealing, now)
        if self.play is not None and lobby.phase == "playing" and not lobby.paused:
            try:
                self._advance_play(self.play, now)
            except Exception:
                log.exception("the rules failed at step %d", self.play.match.step)
                self._fault = because("net.rules_fault")
                self.pause(True, now)
                self._show(self.play, now, whole=True)

    # Members.

    def arrive(self, person: Person, now: float, unsettled: GameNumber = NO_GAME) -> None:
        """Brings a member up to date, with the projection that everyone gets."""
        play, seat, recorded = self.play, self.lobby.seat_of(person), self._recorded
        person.covered = False
        if recorded is not None and recorded.game == unsettled != self.lobby.number:
            self.lines.tell(person, recorded)
        self.publish(person)
        if self._dealing is not None and seat is not None:
            self.lines.tell(person, self._frozen(self._dealing))
            if self._dealing.revealing:
                self.lines.tell(person, self._committed(self._dealing))
        if play is not None:
            if seat is not None:
                play.reopen_for(seat, only_stand_in=True)
            self.lines.tell(person, play.update(seat, now, whole=True))
        owed = self.lobby.phase == "over" or unsettled == self.lobby.number
        if recorded is not None and recorded.game == self.lobby.number and owed:
            self.lines.tell(person, recorded)

    def dismiss(self, person: Person, why: Reason, now: float, *, tell_later: bool) -> None:
        if (line := self.lines.of_member.get(person.id)) is not None:
            self.lines.hang_up(line, Goodbye(why, released=True))
        self.lobby.remove(person, why if tell_later else None)
        if self.play is not None:
            self._ask_bots(self.play, now)

    def cover(self, person: Person, now: float) -> None:
        person.covered = self.changed = True
        if self.play is not None:
            self._ask_bots(self.play, now)

    def hand_over(self, seat: Seat, heir: Person, now: float) -> None:
        self.lobby.hand_over(seat, heir)
        if self.play is not None:
            self.play.reopen_for(seat, only_stand_in=False)
        self.arrive(heir, now)

    # The deal.

    def start(self, now: float) -> None:
        lobby = self.lobby
        if (obstacle := lobby.obstacle(self.game, self.lines.of_member)) is not None:
            raise Refused(obstacle)
        self.to_lobby(self.game)
        terms = terms_of(self.game, lobby.options(self.game, lobby.seats))
        self._dealing = Dealing.begin(terms, len(lobby.seats), self.entropy(SECRET_BYTES))
        self._deal_deadline = now + limits.DEAL_SECONDS
        lobby.phase = "dealing"
        lobby.number = GameNumber(lobby.number + 1)
        self.settled.clear()
        for person in lobby.seats:
            person.ready = True
        self.publish()
        self.lines.tell_each(lobby.seats, self._frozen(self._dealing))

    def contribute(self, person: Person, message: Commit | Reveal) -> bool:
        """Whether the deal was waiting for this. Anything else is late, and ignored."""
        dealing, seat = self._dealing, self.lobby.seat_of(person)
        if dealing is None or seat is None or message.game != self.lobby.number:
            return False
        awaited = dealing.awaits(seat)
        if isinstance(message, Commit):
            dealing.commit(seat, message.commitment)
        else:
            dealing.reveal(seat, message.value)
        return awaited and not dealing.awaits(seat)

    def _frozen(self, dealing: Dealing) -> DealOffer:
        lobby = self.lobby
        return DealOffer(lobby.number, dealing.deal.host_commitment, lobby.previous(lobby.seats))

    def _committed(self, dealing: Dealing) -> Committed:
        return Committed(self.lobby.number, tuple(dealing.deal.commitments))

    def _round_is_over(self, dealing: Dealing, now: float) -> bool:
        people = (seat for seat, person in enumerate(self.lobby.seats) if person.token)
        return now >= self._deal_deadline or not any(map(dealing.awaits, people))

    def _end_round(self, dealing: Dealing, now: float) -> None:
        """Goes on without whoever is late. Dealing again instead would be a second draw."""
        lobby = self.lobby
        self.changed = True
        if not dealing.revealing:
            dealing.revealing = True
            self._deal_deadline = now + limits.DEAL_SECONDS
            self.lines.tell_each(lobby.seats, self._committed(dealing))
            return
        self._dealing = None
        try:
            options = lobby.options(self.game, lobby.seats)
            match = Match.start(self.game, options, dealing.deal.seed(dealing.terms))
        except Exception:
            log.exception("the rules failed to deal")
            self.to_lobby(self.game)
            self._fault = because("net.rules_fault")
            return
        lobby.phase = "playing"
        play = self._open_game(RecordFile(self._names(), match, deal=dealing.deal))
        self.publish()
        self._put_question(play, now, whole=True)

    # OpenDecision.

    def answer(self, person: Person, answer: Answer) -> None:
        play, seat = self.play, self.lobby.seat_of(person)
        if play is None:
            raise Refused(because("net.no_game"))
        if seat is None:
            raise Refused(because("net.only_watching"))
        if self.lobby.paused:
            raise Refused(because("net.paused"))
        play.answer(seat, answer)
        if play.decision is not None and len(play.decision.seats) > 1:
            # Also for the last answer in, or its absence would say that all the others were.
            self.lines.tell(person, AnswerHeld(answer.game, answer.step))

    def pause(self, paused: bool, now: float) -> None:
        play = self.play
        if play is None or paused == self.lobby.paused:
            return
        self.lobby.paused = paused
        if paused:
            self._seconds_at_pause = play.seconds_left(now)
            play.set_deadline(None)
        else:
            self._fault = None
            self._start_clock(play, now, self._seconds_at_pause)
            self._ask_bots(play, now)
        self.publish()
        self.lines.tell_each(self.everyone, play.clock(now))

    def set_timer(self, seconds: int | None, now: float) -> None:
        self.lobby.set_timer(seconds)
        play = self.play
        if play is None or play.decision is None or play.decision.seconds is not None:
            return
        self._seconds_at_pause = seconds
        if not self.lobby.paused:
            self._start_clock(play, now, seconds)
            self.lines.tell_each(self.everyone, play.clock(now))

    def to_lobby(self, game: AnyGame) -> None:
        self.play = self._fault = None
        self.saver.forget_game()
        self.lobby.choose_game(game)

    def _open_game(self, record: RecordFile) -> OpenDecision:
        self.saver.open_game(record)
        self.play = OpenDecision(
            record.match,
            self.lobby.number,
            record.deal,
            pace=self._pace,
            entropy=self.entropy,
            tickets=self._tickets,
        )
        return self.play

    def _advance_play(self, play: OpenDecision, now: float) -> None:
        play.collect(now)
        if play.complete:
            stood_in = play.close()
            self.saver.add_move(play.match, stood_in)
            self._put_question(play, now, whole=False)

    def _put_question(self, play: OpenDecision, now: float, *, whole: bool) -> None:
        self._start_clock(play, now, self._seconds_allowed(play))
        self._ask_bots(play, now)
        if play.decision is not None and play.decision.sealed and self._has_one_person():
            for seat in play.owing:
                play.answer_if_forced(seat, now)
        self._show(play, now, whole=whole)
        if play.decision is None:
            self._finish(play)

    def _show(self, play: OpenDecision, now: float, *, whole: bool) -> None:
        lobby, lines = self.lobby, self.lines
        for seat, person in enumerate(lobby.seats):
            if person.id in lines.of_member:
                lines.tell(person, play.update(Seat(seat), now, whole=whole))
        if lobby.spectators or self.onlooker.id in lines.of_member:
            lines.tell_each([*lobby.spectators, self.onlooker], play.update(None, now, whole=whole))

    def _has_one_person(self) -> bool:
        return sum(bool(person.token) for person in self.lobby.people) == 1

    def _seconds_allowed(self, play: OpenDecision) -> int | None:
        if play.decision is None or not self.timed:
            return None
        return play.decision.seconds or self.lobby.timer

    def _start_clock(self, play: OpenDecision, now: float, seconds: float | None) -> None:
        play.set_deadline(None if seconds is None else now + seconds)

    def _ask_bots(self, play: OpenDecision, now: float) -> None:
        for seat in play.owing:
            person = self.lobby.seats[seat]
            if person.level is not None or person.covered:
                level = person.level or usual_level(self.game)
                think = play.ask_bot(seat, level, now, standing_in=person.covered)
                self.lines.outputs.append(think)

    def _finish(self, play: OpenDecision) -> None:
        lobby, match = self.lobby, play.match
        if lobby.phase == "playing":
            lobby.phase, lobby.paused = "over", False
            lobby.games_played += 1
            for seat in match.outcome.winners if match.outcome else ():
                lobby.seats[seat].wins += 1
            lobby.last_view = game_codec(self.game).view.encode(match.view(None))
            lobby.last_seats = tuple(person.id for person in lobby.seats)
        self._recorded = GameRecord(
            lobby.number, self.saver.record(match, self._names(), play.deal)
        )
        self.publish()
        self.lines.tell_each(self.everyone, self._recorded)

    def _names(self) -> tuple[str, ...]:
        return tuple(person.name for person in self.lobby.seats)
