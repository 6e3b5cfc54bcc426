"""The host with no I/O: events and a time in, events out."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

from lantable_net.host import requests
from lantable_net.host.admission import Admission
from lantable_net.host.chat import Chat
from lantable_net.host.config import HostConfig
from lantable_net.host.connections import Connection
from lantable_net.host.dealing import Dealing
from lantable_net.host.moving import Moving
from lantable_net.host.person import Person
from lantable_net.host.phases import UNDER_WAY, Over
from lantable_net.host.playing import Playing
from lantable_net.host.presence import Presence
from lantable_net.host.save_format import Keys, read_save, snapshot_of
from lantable_net.host.state import TableState
from lantable_net.host.table import Table, log
from lantable_net.protocol import events, limits
from lantable_net.protocol import messages as m
from lantable_net.protocol.codec import OtherProtocol, Oversized, decode_to_host
from lantable_net.protocol.game_codec import find_game
from lantable_net.protocol.serialization import Malformed
from lantable_net.protocol.settings import check_choices, configured
from lantable_net.protocol.text import clean_text
from lantable_net.record.game_record import RecordFile
from lantable_rules.catalog import GAMES
from lantable_rules.game import AnyGame
from lantable_rules.match import Match
from lantable_rules.reason import Refused, because
from lantable_rules.setup import Deck

Entropy = Callable[[int], bytes]


class Host:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._connections = table.connections
        self._admission = Admission(table)
        self._chat = Chat(table)
        self._moving = Moving(table)
        self._presence: Presence | None = None
        """Made with the first event, which tells the time."""
        self._shut = False

    @classmethod
    def new(
        cls,
        game: str,
        name: str,
        *,
        entropy: Entropy,
        identity: bytes = b"",
        pace: float = 1.0,
        password: str = "",
        bots: Sequence[str] = (),
        choices: Mapping[str, str] = MappingProxyType({}),
        deck: Deck | None = None,
        timer: int | None = None,
        start_at: int | None = None,
        games: Mapping[str, AnyGame] = GAMES,
    ) -> Host:
        """With `start_at`, it has that many seats, and starts when full unless somebody hosts."""
        rules = find_game(games, game)
        name = clean_text(name, limits.TABLE_NAME_LENGTH) or "Lantable"
        state = TableState(name, game, choices=dict(choices), deck=deck, seat_limit=start_at)
        state.unattended, state.rules_version = start_at is not None, rules.rules_version
        check_choices(rules, [], state.choices, deck)
        if start_at is not None:
            configured(
                rules, [{}] * min(start_at, rules.players[-1] + 1), state.choices, deck, None
            )
        if len(bots) > state.capacity(rules):
            raise Refused(because("net.too_many_bots", most=state.capacity(rules)))
        state.set_password(password)
        state.set_timer(timer)
        for level in bots:
            state.add_bot(rules, level)
        snapshot = snapshot_of(identity, state, "lobby")
        return cls(Table(snapshot, None, Keys(), HostConfig(games, entropy, pace)))

    @classmethod
    def resume(
        cls,
        saved: bytes,
        *,
        entropy: Entropy,
        pace: float = 1.0,
        games: Mapping[str, AnyGame] = GAMES,
    ) -> Host:
        return cls(Table(*read_save(saved, games), HostConfig(games, entropy, pace)))

    @classmethod
    def at(
        cls,
        match: Match,
        names: Sequence[str],
        tokens: Sequence[bytes],
        config: HostConfig,
        identity: bytes = b"",
    ) -> Host:
        """A table in mid-game, with a name and a token for each seat."""
        game = match.game
        state = TableState("Lantable", game.id, rules_version=game.rules_version)
        for name, token, _ in zip(names, tokens, range(match.seats), strict=True):
            person = state.add_guest(game, name, token, seat=True, host=False)
            person.ready = True
            state.seat_newcomer(game, person)
        state.number = m.GameNumber(1)
        snapshot = snapshot_of(identity, state, "playing")
        return cls(Table(snapshot, RecordFile((*names,), match), Keys(), config))

    @property
    def identity(self) -> bytes:
        return self._table.identity

    @property
    def room(self) -> m.Room:
        return self._table.room()

    @property
    def match(self) -> Match | None:
        return self._table.match

    @property
    def finished(self) -> bool:
        """Closing it now would leave nothing to come back to."""
        moving = self._moving.frozen or self._moving.goodbye
        return not (isinstance(self._table.phase, UNDER_WAY) or moving)

    @property
    def epoch(self) -> m.Epoch:
        return self._table.state.epoch

    @property
    def name(self) -> str:
        return self._table.state.name

    @property
    def player(self) -> str | None:
        """The name of whoever hosts, if anyone does."""
        person = self._table.state.hosting_player
        return person.name if person else None

    @property
    def host_was_guest(self) -> bool:
        return self._table.state.host_as_guest is not None

    @property
    def expects_phones(self) -> bool:
        """Some have yet to follow the table here."""
        return bool(self._table.state.stranded_phones)

    @property
    def phones_use_https(self) -> bool:
        return self._table.state.https

    @property
    def awaited_phones(self) -> dict[str, str]:
        """The names of those among them that can be told by their address."""
        return {at: person.name for at, person in self._table.state.awaited_phones.items()}

    def phone_should_hide_secrets(self, address: str) -> bool:
        """If its owner did. A new browser may be borrowed by anyone whom we do not hear."""
        state = self._table.state
        if awaited := state.awaited_phones.get(address):
            return awaited.hides_secrets
        return any(
            not self._connections.hears(person) or (person.phone and person.phone[0] == address)
            for person in state.people
            if person.token and person.hides_secrets
        )

    @property
    def absent_laptops(self) -> list[str]:
        """The addresses of those who could be carrying on without us."""
        here = self._connections.of_member
        return [p.address for p in self._table.state.people if p.laptop and p.id not in here]

    @property
    def may_have_rival(self) -> bool:
        """A laptop could have taken the table over, or its last host could have kept it."""
        return bool(self.absent_laptops) or self._table.copies.given_before or any(self.epoch)

    @property
    def owes_record(self) -> bool:
        """A guest who was playing at the end has not said that the record arrived."""
        table = self._table
        playing = (p.id for p in table.state.seats if p.token and not (p.covered or p.host))
        return isinstance(table.phase, Over) and not table.acknowledged.issuperset(playing)

    def next_deadline(self) -> float | None:
        if self._shut or self._presence is None:
            return None
        phase, heartbeat = self._table.phase, self._presence.next_heartbeat
        deadline = (
            phase.deadline if isinstance(phase, UNDER_WAY) and not self._moving.frozen else None
        )
        return heartbeat if deadline is None else min(deadline, heartbeat)

    def handle(self, event: events.HostInput, now: float) -> list[events.HostOutput]:
        if self._shut:
            return []
        table, phase = self._table, self._table.phase
        if self._presence is None:
            self._presence = Presence(table, now)
            self._resume_clocks(now)
        match event:
            case events.Received(id, data) if id in self._connections.open:
                self._receive(self._connections.open[id], data, now)
            case events.Tick() if now >= self._presence.next_heartbeat:
                self._presence.heartbeat(now)
                table.saver.retry(now)
            case events.Woke():
                self._presence.woke(now)
                self._resume_clocks(now)
            case events.Thought(ticket, action) if isinstance(phase, Playing):
                phase.bots.thought(phase.question, ticket, action, now)
            case events.UseBots(levels, pace):
                table.config.pace = pace
                self._use_bots(levels, now)
            case events.Opened(id, peer, origin):
                self._admission.open(Connection(id, peer, origin, now), now)
            case events.Closed(id) if id in self._connections.open:
                self._connections.forget(self._connections.open[id])
            case events.PhonesAt(url):
                table.phones = url
                table.state.https = url.startswith("https") if url else table.state.https
            case events.Asleep(id, asleep) if id in self._connections.open:
                self._connections.open[id].asleep = asleep
            case events.NetworkState(offline):
                self._connections.offline = offline
            case events.DiskState(trouble):
                table.saver.report(trouble, now)
            case events.Shutdown():
                self._shut_down(self._last_words())
        self._moving.review(now)
        if self._moving.goodbye:
            self._shut_down(self._moving.goodbye)
        self._advance(now)
        return table.flush()

    def _advance(self, now: float) -> None:
        if not (self._shut or self._moving.frozen or self._moving.goodbye):
            self._table.advance(now)

    def _use_bots(self, levels: Sequence[str | None], now: float) -> None:
        phase = self._table.phase
        for seat, (person, level) in enumerate(zip(self._table.state.seats, levels, strict=True)):
            changed, person.level = person.level != level, level
            if changed and isinstance(phase, Playing) and seat in phase.question.bots:
                phase.catch_up(person, now)

    def _resume_clocks(self, now: float) -> None:
        """After a resume or a sleep a running deadline starts over, with time to get back."""
        if isinstance(phase := self._table.phase, Dealing):
            phase.start_clock(now + limits.RESUME_GRACE_SECONDS)
        elif isinstance(phase, Playing):
            phase.resume_clocks(now)

    def _receive(self, connection: Connection, data: bytes, now: float) -> None:
        connection.missed_heartbeats = 0
        connection.frames.feed(data)
        try:
            while connection.id in self._connections.open:
                if (payload := connection.frames.next_frame()) is None:
                    break
                if connection.origin is events.Origin.REMOTE and not connection.allowance.take(now):
                    self._connections.hang_up(connection, m.Goodbye(because("net.too_fast")))
                    break
                self._dispatch(connection, decode_to_host(payload), now)
                # What follows in the same read must meet the table as this message left it.
                self._advance(now)
            return
        except OtherProtocol as other:
            goodbye = m.Goodbye(
                because("net.other_protocol", host=m.PROTOCOL, guest=other.protocol)
            )
        except Oversized:
            goodbye = m.Goodbye(because("net.too_large"))
        except Malformed:
            goodbye = m.Goodbye(because("net.bad_message"))
        except Exception:
            log.exception("dropping connection %d after a fault", connection.id)
            goodbye = m.Goodbye(because("net.host_fault"), retry=True)
        self._connections.hang_up(connection, goodbye)

    def _dispatch(self, connection: Connection, message: m.ToHost, now: float) -> None:
        table, person = self._table, connection.person
        if isinstance(message, m.Heartbeat):
            return
        if isinstance(message, m.Hello | m.Probe):
            if person is not None:
                raise Malformed("a second hello")
            if isinstance(message, m.Probe) or not self._moving.lets_in(message):
                away = m.Goodbye(because("net.host_away"), retry=True, epoch=table.state.epoch)
                self._connections.hang_up(connection, away)
            elif (person := self._admission.admit(connection, message, now)) and self._presence:
                self._presence.arrived(person.id)
                self._chat.catch_up(person)
        elif person is None:
            raise Malformed("no hello")
        elif isinstance(message, m.MoveMessage):
            try:
                self._moving.receive(connection, person, message, now)
            except Refused as refused:
                self._connections.send(m.Refusal(refused.reason), connection)
        elif self._moving.frozen:
            return
        elif isinstance(message, m.Holding):
            table.copies.acknowledged(person, message.generation)
        elif isinstance(message, m.RecordAck):
            if message.game == table.state.number:
                table.acknowledged.add(person.id)
        elif isinstance(message, (m.Commit, m.Reveal)):
            if isinstance(table.phase, Dealing) and table.phase.contribute(person, message):
                connection.allowance.refund()
        else:
            self._request(connection, person, message, now)

    def _request(
        self, connection: Connection, person: Person, request: m.Request, now: float
    ) -> None:
        step = request.step if isinstance(request, m.Answer) else None
        try:
            requests.check_permission(self._table, connection, person, request)
            self._admission.check_rate(connection, person, request, now)
            requests.grant(self._table, self._chat, person, request, now)
        except Refused as refused:
            self._connections.send(m.Refusal(refused.reason, step), connection)
        else:
            if step is not None:
                # The table asked for it, so bots that play at full speed are not a flood.
                connection.allowance.refund()

    def _last_words(self) -> m.Goodbye:
        if self.finished:
            return m.Goodbye(because("net.table_closed"), released=True)
        return m.Goodbye(because("net.host_away"), retry=True)

    def _shut_down(self, goodbye: m.Goodbye) -> None:
        self._shut = True
        for connection in list(self._connections.open.values()):
            self._connections.hang_up(connection, goodbye)
