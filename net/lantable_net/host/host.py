"""The host with no I/O: signals and a time in, signals out."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

from lantable_net.host import requests
from lantable_net.host.admission import Admission
from lantable_net.host.chat import Chat
from lantable_net.host.connections import Connection
from lantable_net.host.save_format import Snapshot, read_save
from lantable_net.host.state import Person, TableState
from lantable_net.host.table import Table, log
from lantable_net.protocol import limits
from lantable_net.protocol import messages as m
from lantable_net.protocol.codec import OtherProtocol, Oversized, decode_to_host
from lantable_net.protocol.events import (
    Closed,
    DiskState,
    HostInput,
    HostOutput,
    Listing,
    Opened,
    Received,
    Shutdown,
    Thought,
    Tick,
    Woke,
)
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
        self._lines = table.lines
        self._door = Admission(table)
        self._chat = Chat(table)
        self._next_heartbeat: float | None = None
        self._next_disk_try = 0.0
        self._attended_at = 0.0
        self._absent_since: dict[int, float] = {}
        self._listing: Listing | None = None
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
        lobby = TableState(name, game, choices=dict(choices), deck=deck, seat_limit=start_at)
        lobby.unattended = start_at is not None
        check_choices(rules, [], lobby.choices, deck)
        if start_at is not None:
            seats = min(start_at, rules.players[-1] + 1)
            configured(rules, [{}] * seats, lobby.choices, deck, None)
        if len(bots) > lobby.capacity(rules):
            raise Refused(because("net.too_many_bots", most=lobby.capacity(rules)))
        lobby.set_password(password)
        lobby.set_timer(timer)
        for level in bots:
            lobby.add_bot(rules, level)
        return cls(Table(Snapshot(identity, lobby), None, games=games, entropy=entropy, pace=pace))

    @classmethod
    def resume(
        cls,
        saved: bytes,
        *,
        entropy: Entropy,
        pace: float = 1.0,
        games: Mapping[str, AnyGame] = GAMES,
    ) -> Host:
        snapshot, record = read_save(saved, games)
        return cls(Table(snapshot, record, games=games, entropy=entropy, pace=pace))

    @classmethod
    def at(
        cls, match: Match, names: Sequence[str], *, entropy: Entropy, timed: bool = False
    ) -> tuple[Host, list[bytes]]:
        """A table in mid-game, and each seat's token. Unless `timed`, no question expires."""
        game = match.game
        if len(names) != match.seats:
            raise ValueError(f"{len(names)} names for {match.seats} seats")
        lobby = TableState("Lantable", game.id)
        tokens = [entropy(m.SECRET_BYTES) for _ in names]
        for name, token in zip(names, tokens, strict=True):
            lobby.add_guest(game, name, token, seat=True, host=False).ready = True
        lobby.phase, lobby.number = "playing", m.GameNumber(1)
        table = Table(
            Snapshot(b"", lobby),
            RecordFile(tuple(names), match),
            games={game.id: game},
            entropy=entropy,
            pace=0.0,
            timed=timed,
        )
        return cls(table), tokens

    @property
    def identity(self) -> bytes:
        return self._table.identity

    @property
    def room(self) -> m.Room:
        return self._table.room()

    @property
    def match(self) -> Match | None:
        return self._table.play.match if self._table.play else None

    @property
    def unattended(self) -> bool:
        return self._table.lobby.unattended

    @property
    def owes_record(self) -> bool:
        """A guest who was playing at the end has not said that the record arrived."""
        lobby = self._table.lobby
        playing = (p.id for p in lobby.seats if p.token and not (p.covered or p.host))
        return lobby.phase == "over" and not self._table.settled.issuperset(playing)

    def next_deadline(self) -> float | None:
        if self._shut or self._next_heartbeat is None:
            return None
        deadline = self._table.next_deadline()
        return self._next_heartbeat if deadline is None else min(deadline, self._next_heartbeat)

    def handle(self, signal: HostInput, now: float) -> list[HostOutput]:
        if self._shut:
            return []
        table = self._table
        if self._next_heartbeat is None:
            self._next_heartbeat, self._attended_at = now + limits.HEARTBEAT_SECONDS, now
            table.wake(now)
        match signal:
            case Received(connection, data):
                if (line := self._lines.open.get(connection)) is not None:
                    self._receive(line, data, now)
            case Tick():
                if now >= self._next_heartbeat:
                    self._heartbeat(now)
            case Woke():
                self._attended_at, self._absent_since = now, {}
                table.resume_clocks(now)
            case Thought(ticket, action):
                if table.play is not None:
                    table.play.thought(ticket, action, now)
            case Opened(connection, peer, hosting, own):
                self._door.open(Connection(connection, peer, hosting, own or hosting, now), now)
            case Closed(connection):
                if (line := self._lines.open.get(connection)) is not None:
                    self._lines.forget(line)
                    table.changed = True
            case DiskState(trouble):
                table.warning, table.saver.failing = trouble, trouble is not None
                table.changed = True
                self._next_disk_try = now + limits.DISK_RETRY_SECONDS
                if trouble is None:
                    table.saver.start_again()
            case Shutdown():
                self._shut_down()
        if not self._shut:
            table.advance(now)
        return self._outputs()

    def _outputs(self) -> list[HostOutput]:
        table, lobby = self._table, self._table.lobby
        if table.changed:
            table.publish()
            capacity, locked = lobby.capacity(table.game), bool(lobby.password)
            listing = Listing(
                lobby.name, lobby.game, lobby.phase, len(lobby.seats), capacity, locked
            )
            if listing != self._listing:
                self._listing = listing
                self._lines.outputs.append(listing)
        outputs, self._lines.outputs = self._lines.outputs, []
        save = table.save()
        return outputs if save is None else [save, *outputs]

    def _receive(self, line: Connection, data: bytes, now: float) -> None:
        line.missed_heartbeats = 0
        line.frames.feed(data)
        limited = self._table.timed and not line.own
        try:
            while line.connection in self._lines.open:
                if (payload := line.frames.next_frame()) is None:
                    return
                if limited and not line.allowance.take(now):
                    self._drop(line, m.Goodbye(because("net.too_fast")))
                    return
                self._dispatch(line, decode_to_host(payload), now)
                # What follows in the same read must meet the table as this message left it.
                self._table.advance(now)
        except OtherProtocol as other:
            why = because("net.other_protocol", host=m.PROTOCOL, guest=other.protocol)
            self._drop(line, m.Goodbye(why))
        except Oversized:
            self._drop(line, m.Goodbye(because("net.too_large")))
        except Malformed:
            self._drop(line, m.Goodbye(because("net.bad_message")))
        except Exception:
            log.exception("dropping connection %d after a fault", line.connection)
            self._drop(line, m.Goodbye(because("net.host_fault"), retry=True))

    def _dispatch(self, line: Connection, message: m.ToHost, now: float) -> None:
        person = line.person
        if isinstance(message, m.Heartbeat):
            return
        if isinstance(message, m.Hello):
            if person is not None:
                raise Malformed("a second hello")
            if (person := self._door.admit(line, message, now)) is not None:
                self._absent_since.pop(person.id, None)
                self._chat.catch_up(person)
        elif person is None:
            raise Malformed("no hello")
        elif isinstance(message, m.RecordAck):
            if message.game == self._table.lobby.number:
                self._table.settled.add(person.id)
        elif isinstance(message, (m.Commit, m.Reveal)):
            if self._table.contribute(person, message):
                line.allowance.refund()
        else:
            try:
                self._grant(line, person, message, now)
            except Refused as refused:
                step = message.step if isinstance(message, m.Answer) else None
                self._lines.send(line, m.Refusal(refused.reason, step))

    def _grant(self, line: Connection, person: Person, request: m.Request, now: float) -> None:
        table = self._table
        if person is table.onlooker:
            raise Refused(because("net.only_watching"))
        match request:
            case m.Answer():
                table.answer(person, request)
                # The table asked for it, so bots that play at full speed are not a flood.
                line.allowance.refund()
                return
            case m.Say() | m.React():
                self._chat.speak(person, request, now)
                return
            case m.Rename() | m.Sit() | m.Ready() | m.Leave():
                requests.for_oneself(table, person, request, now)
            case m.Pick() if line.hosting or request.member == person.id:
                requests.pick(table, request)
            case _ if line.hosting and not isinstance(request, m.Pick):
                requests.as_host(table, request, now)
            case _:
                raise Refused(because("net.host_only"))
        table.changed = True

    def _drop(self, line: Connection, goodbye: m.Goodbye | None) -> None:
        self._lines.hang_up(line, goodbye)
        self._table.changed |= line.person is not None

    def _heartbeat(self, now: float) -> None:
        self._next_heartbeat = now + limits.HEARTBEAT_SECONDS
        for line in list(self._lines.open.values()):
            line.missed_heartbeats += 1
            if line.hosting:
                self._attended_at = now
            if line.own:
                continue
            if line.person is None and now - line.opened >= limits.HANDSHAKE_SECONDS:
                self._drop(line, m.Goodbye(because("net.slow_hello"), retry=True))
            elif line.person is not None and line.missed_heartbeats >= limits.MISSED_HEARTBEATS:
                self._drop(line, None)
        self._lines.tell_each(self._table.everyone, m.Heartbeat())
        self._expire_absent(now)
        if self._table.saver.failing and now >= self._next_disk_try:
            self._next_disk_try = now + limits.DISK_RETRY_SECONDS
            self._table.saver.start_again()

    def _expire_absent(self, now: float) -> None:
        """Forgets spectators who stay away. With nobody hosting, sees to the seats as well."""
        table, lobby = self._table, self._table.lobby
        away = [p for p in lobby.people if p.token and p.id not in self._lines.of_member]
        self._absent_since = {p.id: self._absent_since.get(p.id, now) for p in away}
        unhosted = now - self._attended_at >= limits.ABSENCE_SECONDS
        if unhosted and lobby.paused and not table.broken:
            table.pause(False, now)
        for person in away:
            if now - self._absent_since[person.id] < limits.ABSENCE_SECONDS:
                continue
            if person in lobby.spectators or (unhosted and lobby.phase == "lobby"):
                lobby.remove(person)
                table.changed = True
            elif unhosted and lobby.phase == "playing" and not person.covered:
                table.cover(person, now)

    def _shut_down(self) -> None:
        self._shut = True
        if self._table.lobby.phase in ("dealing", "playing"):
            goodbye = m.Goodbye(because("net.host_away"), retry=True)
        else:
            goodbye = m.Goodbye(because("net.table_closed"), released=True)
        for line in list(self._lines.open.values()):
            self._lines.hang_up(line, goodbye)
