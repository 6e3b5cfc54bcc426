"""A table: it moves from phase to phase, and keeps its members and its save up to date."""

import logging
from collections.abc import Sequence

from msgspec import structs

from lantable_net.host.config import HostConfig
from lantable_net.host.connections import Connections
from lantable_net.host.copies import Copies
from lantable_net.host.dealing import Dealing, OpenDeal
from lantable_net.host.person import Person
from lantable_net.host.phases import BETWEEN_GAMES, TRANSITIONS, UNDER_WAY, AnyPhase, Lobby, Over
from lantable_net.host.playing import Playing
from lantable_net.host.save_format import Keys, Saver, Snapshot, snapshot_of
from lantable_net.host.scores import scoreboard
from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_net.protocol.commit_reveal import terms_of
from lantable_net.protocol.events import HostOutput, Listing
from lantable_net.protocol.game_codec import game_codec
from lantable_net.protocol.projection import update_for
from lantable_net.protocol.serialization import dumps
from lantable_net.protocol.settings import on_offer
from lantable_net.protocol.versions import Abilities, newest_shared
from lantable_net.record.game_record import RecordFile, RecordWriter
from lantable_rules.game import AnyGame, Seat
from lantable_rules.match import Match
from lantable_rules.reason import Reason, Refused, because

log = logging.getLogger("lantable_net.host")
log.addHandler(logging.NullHandler())


class Table:
    def __init__(
        self, snapshot: Snapshot, record: RecordFile | None, keys: Keys, config: HostConfig
    ) -> None:
        self.identity = snapshot.identity
        self.state = snapshot.state.without_phase()
        self.config = config
        self.connections = Connections()
        self.saver = Saver()
        self.copies = Copies(self.identity, keys, self.state, self.connections, config)
        self.successor: m.MemberId | None = None
        self.fault: Reason | None = None
        """The rules raised an error, and the table waits for its host."""
        self.notice: Reason | None = None
        """Something for the table to know until it is back in the lobby."""
        self.rewound = False
        self.phones = ""
        self.review: int | None = None
        self.acknowledged: set[m.MemberId] = set()
        """The members who have the latest game's record."""
        self._published: tuple[object, m.Room | None] = None, None
        self._told: m.Room | None = None
        self._listing: Listing | None = None
        self._last_record: m.GameRecord | None = None
        self._phase: AnyPhase = Lobby()
        if snapshot.dealing is not None:
            self._phase = Dealing(snapshot.dealing, self.state, self.connections)
        elif record is not None:
            self._phase = playing = self._open_game(record)
            playing.paused = snapshot.state.paused
            if snapshot.state.phase == "over":
                self._phase = self._close_game(playing)

    @property
    def phase(self) -> AnyPhase:
        return self._phase

    @property
    def game(self) -> AnyGame:
        return self.config.games[self.state.game].at_version(self.state.rules_version)

    @property
    def paused(self) -> bool:
        return isinstance(self._phase, Playing) and self._phase.paused

    @property
    def _warning(self) -> Reason | None:
        return self.fault or self.saver.trouble or self.notice

    @property
    def _reading(self) -> tuple[Seat, ...]:
        return (*self._phase.reading,) if isinstance(self._phase, Playing) else ()

    @property
    def open_deal(self) -> OpenDeal | None:
        return self._phase.pending if isinstance(self._phase, Dealing) else None

    @property
    def match(self) -> Match | None:
        if isinstance(self._phase, Playing):
            return self._phase.record.match
        return self._phase.match if isinstance(self._phase, Over) else None

    # From phase to phase.

    def advance(self, now: float) -> None:
        """Does whatever has become due or possible."""
        self.agree_on_rules()
        if self.state.unattended and not self.state.number and self._obstacle() is None:
            self.start(now)
        if isinstance(self._phase, Dealing) and (seed := self._phase.advance(now)):
            self._deal(self._phase, seed, now)
        if isinstance(playing := self._phase, Playing):
            try:
                playing.advance(now)
            except Exception:
                log.exception("the rules failed at step %d", playing.question.match.step)
                self.fault = because("net.rules_fault")
                self.pause(True, now)
                playing.show(now, whole=True)
            if playing.question.decision is None:
                self._finish(playing)

    def to_lobby(self, game: AnyGame) -> None:
        self._enter(Lobby())
        self.fault = self.notice = self.review = None
        self.rewound = False
        self.saver.follow(None)
        self.state.choose_game(self.shared_rules(game.id) or game)

    def start(self, now: float) -> None:
        state = self.state
        if (obstacle := self._obstacle()) is not None:
            raise Refused(obstacle)
        self.to_lobby(self.game)
        terms = terms_of(self.game, state.options(self.game, state.seats))
        pending = OpenDeal.begin(terms, len(state.seats), self.config.entropy(m.SECRET_BYTES))
        self._enter(dealing := Dealing(pending, state, self.connections))
        dealing.start_clock(now)
        state.number = m.GameNumber(state.number + 1)
        self.acknowledged.clear()
        for person in state.seats:
            person.ready = True
        self.publish()
        for person in state.seats:
            dealing.catch_up(person)

    def _deal(self, dealing: Dealing, seed: bytes, now: float) -> None:
        try:
            match = Match.start(self.game, self.state.options(self.game, self.state.seats), seed)
        except Exception:
            log.exception("the rules failed to deal")
            self.to_lobby(self.game)
            self.fault = because("net.rules_fault")
            return
        playing = self._open_game(RecordFile(self.state.names, match, deal=dealing.pending.deal))
        self._enter(playing)
        playing.begin(now)
        self.publish()
        playing.ask(now, whole=True)

    def _finish(self, playing: Playing) -> None:
        state, match = self.state, playing.record.match
        self._enter(self._close_game(playing))
        state.count_game(match.outcome.winners if match.outcome else ())
        state.last_view = game_codec(self.game).view.encode(match.view(None))
        state.last_seats = tuple(person.id for person in state.seats)
        self.publish()
        if self._last_record:
            self.connections.tell_all(self._last_record)

    def _enter(self, phase: AnyPhase) -> None:
        assert isinstance(phase, TRANSITIONS[type(self._phase)]), (self._phase.name, phase.name)
        self._phase = phase

    def _open_game(self, record: RecordFile) -> Playing:
        self.saver.follow(writer := RecordWriter(record))
        return Playing(writer, self.state, self.connections, self.config)

    def _close_game(self, playing: Playing) -> Over:
        self._last_record = m.GameRecord(self.state.number, playing.record.file(self.state.names))
        return Over(playing.record.match)

    def pause(self, paused: bool, now: float) -> None:
        if isinstance(playing := self._phase, Playing) and paused != playing.paused:
            playing.pause(paused, now)
            self.fault = self.fault if paused else None
            self.publish()
            playing.tell_clock(now)

    def agree_on_rules(self) -> None:
        if isinstance(self._phase, Lobby):
            game = self.shared_rules(self.state.game) or self.game
            self.state.rules_version = game.rules_version

    def shared_rules(self, game: str, also: Sequence[Abilities] = ()) -> AnyGame | None:
        """The newest version of a game that everyone present knows."""
        present = [each.abilities for each in self.connections.of_member.values()]
        return newest_shared(self.config.games[game], [*present, *also])

    def _obstacle(self) -> Reason | None:
        in_lobby = isinstance(self._phase, Lobby)
        return self.state.obstacle(self.game, self.connections.of_member, in_lobby=in_lobby)

    # Members.

    def catch_up(self, person: Person, now: float, hello: m.Hello | None = None) -> None:
        """Brings a member up to date, with the same projection that everyone gets."""
        state, record, tell = self.state, self._last_record, self.connections.tell
        unsettled = hello.unsettled if hello else m.NO_GAME
        person.covered = False
        if record and record.game == unsettled != state.number:
            tell(person, record)
        self.publish(person)
        match self._phase:
            case Dealing():
                self._phase.catch_up(person)
            case Playing():
                self._phase.catch_up(person, now, hello)
            case Over(match):
                tell(person, update_for(match, state.seat_of(person), state.number, whole=True))
        owed = isinstance(self._phase, Over) or unsettled == state.number
        if record and record.game == state.number and owed:
            tell(person, record)

    def dismiss(self, person: Person, why: Reason, *, tell_later: bool) -> None:
        if (connection := self.connections.of_member.get(person.id)) is not None:
            self.connections.hang_up(connection, m.Goodbye(why, released=True))
        self.remove(person, why if tell_later else None)

    def remove(self, person: Person, why: Reason | None = None) -> None:
        """Seats keep their numbers until the lobby, and a bot finishes a game that is under way."""
        self.state.remove(person, why, keep_seat=not isinstance(self._phase, Lobby))
        person.covered = person.level is None and isinstance(self._phase, UNDER_WAY)

    # What is told and saved.

    def room(self) -> m.Room:
        state, connected = self.state, self.connections.of_member
        newest = self.config.games[state.game]
        old = {member for member, each in connected.items() if each.abilities.holds_back(newest)}
        old |= {person.id for person in state.people if person.bars_take_backs}
        spectators = (
            structs.replace(
                person.shown(self.game, connected, old),
                plays_next=person.wants_seat,
                only_seat=min(state.seats_left_by(person), default=None),
            )
            for person in state.spectators
        )
        return m.Room(
            state.name,
            state.game,
            self._phase.name,
            tuple(person.shown(self.game, connected, old) for person in state.seats),
            tuple(spectators),
            on_offer(state.choices, self.game.table_settings),
            state.deck,
            state.timer,
            locked=bool(state.password),
            paused=self.paused,
            games_played=state.games_played,
            obstacle=self._obstacle() if isinstance(self._phase, BETWEEN_GAMES) else None,
            warning=self._warning,
            capacity=state.capacity(self.game),
            rules_version=state.rules_version,
            pace=float(state.pace_or(self.config.pace)),
            quick_windows=state.quick_windows,
            take_backs=state.allows_take_backs,
            vote=state.vote,
            reading=self._reading,
            scores=scoreboard((*state.people, *state.former)),
            removed=len(state.bans.addresses),
            rewound=self.rewound,
            review=self.review,
            holders=tuple(person.id for person in state.holders if self.identity),
            successor=self.successor,
            phones=self.phones,
        )

    def publish(self, newcomer: Person | None = None, *, for_crowd: bool = False) -> None:
        """Tells everyone the room if it has changed, and a newcomer in any case."""
        # All that the room is made from. It is quicker to compare, and the tests check it is all.
        connected = [each.id for each in self.connections.of_member.values()]
        passing = self._warning, self._reading, self.rewound, self.review, self.successor
        sources = dumps(self._snapshot()), connected, passing, self.config.pace, self.phones
        earlier_sources, earlier = self._published
        room = earlier if earlier and sources == earlier_sources else self.room()
        self._published, told = (sources, room), self._told
        if told and room is not told and len(room.spectators) > limits.CROWD and not for_crowd:
            # Each change goes to everyone, so a restless crowd could fill the network.
            told = structs.replace(told, spectators=room.spectators)
        if room is not told and room != told:
            self._told = room
            self.connections.tell_all(room)
            if (listing := Listing.of(room)) != self._listing:
                self._listing = listing
                self.connections.outputs.append(listing)
        elif newcomer is not None:
            self.connections.tell(newcomer, room)

    def flush(self) -> list[HostOutput]:
        """The save comes first, so that nobody sees what a crash could take back."""
        self.publish()
        deal = self.open_deal
        self.copies.review(committing=deal is not None and not deal.revealing)
        save = self.saver.save(self._snapshot(), self.copies.entry)
        self.copies.follow(save)
        outputs = self.connections.first + self.connections.outputs
        self.connections.first, self.connections.outputs = [], []
        return outputs if save is None else [save, *outputs]

    def whole_save(self) -> bytes:
        return self.saver.whole(self._snapshot(), self.copies.entry)

    def _snapshot(self) -> Snapshot:
        return snapshot_of(self.identity, self.state, self._phase.name, self.paused, self.open_deal)
