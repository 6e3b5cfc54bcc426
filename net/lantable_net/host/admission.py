"""Who may come in: limits on connections, tokens, versions and the password."""

import math

from lantable_net.host.connections import Connection
from lantable_net.host.person import Person
from lantable_net.host.phases import UNDER_WAY, Lobby, Over
from lantable_net.host.table import Table
from lantable_net.protocol import limits, versions
from lantable_net.protocol.events import Origin
from lantable_net.protocol.messages import (
    PROTOCOL,
    Goodbye,
    Hello,
    Pick,
    Ready,
    Rename,
    Request,
    Sit,
    Welcome,
)
from lantable_rules.reason import Reason, Refused, because


class Admission:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._connections = table.connections
        self._connects = limits.Buckets(limits.CONNECT_RATE)
        self._room_changes = limits.Buckets(limits.ROOM_CHANGE_RATE)
        self._guesses = limits.Buckets(limits.GUESS_RATE)
        self._all_guesses = limits.Bucket(limits.TABLE_GUESS_RATE)

    def open(self, connection: Connection, now: float) -> None:
        others = self._connections.open
        others[connection.id] = connection
        if connection.origin is Origin.REMOTE and (
            len(others) > limits.CONNECTIONS
            or sum(each.peer == connection.peer for each in others.values())
            > limits.CONNECTIONS_PER_PEER
            or not self._connects[connection.peer].take(now)
        ):
            goodbye = Goodbye(because("net.too_many_connections"), retry=True)
            self._connections.hang_up(connection, goodbye)

    def check_rate(
        self, connection: Connection, person: Person, request: Request, now: float
    ) -> None:
        """A change to the room is sent to everyone, so these have a lower limit of their own."""
        if connection.origin is Origin.REMOTE and isinstance(request, Rename | Sit | Pick | Ready):
            who = person.id if person in self._table.state.seats else "spectators"
            if not self._room_changes[who].take(now):
                raise Refused(because("net.slow_down"))

    def admit(self, connection: Connection, hello: Hello, now: float) -> Person | None:
        """Completes the handshake, or hangs up with the reason."""
        table, connections = self._table, self._connections
        connection.run, connection.abilities = hello.run, versions.Abilities.of(hello)
        person = self._returning(connection, hello)
        if (why := self._why_unable(connection.abilities)) is not None:
            # A seat in a game under way waits for its owner to come back with the right app.
            keeps_seat = person in table.state.seats and isinstance(table.phase, UNDER_WAY)
            if person and not keeps_seat:
                table.dismiss(person, why, tell_later=False)
            connections.hang_up(connection, Goodbye(why, released=not keeps_seat))
            return None
        try:
            person = person or self._newcomer(connection, hello, now)
        except Refused as refused:
            connections.hang_up(connection, Goodbye(refused.reason, released=True))
            return None
        if (old := connections.of_member.get(person.id)) is not None:
            # A guest's own late hello must not end it; a second program must not fight back.
            connections.hang_up(old, Goodbye(because("net.replaced"), retry=old.run == hello.run))
        connection.person, connections.of_member[person.id] = person, connection
        peer = connection.peer if "takeover" in hello.features else ""
        person.address = peer if hello.laptop else ""
        person.phone = (peer, table.state.epoch) if peer and not hello.laptop else None
        person.knows_take_backs = "take_backs" in hello.features
        if "pacing" not in hello.features:
            person.quick = person.intro = False
        step = table.match.step if table.match else math.inf
        # What a guest saw at an earlier host is its own loss, which it works out from the forks.
        if hello.seen is not None and hello.epoch >= table.state.epoch:
            table.rewound |= hello.seen > (table.state.number, step)
        table.agree_on_rules()
        table.copies.arrived(person)
        connections.send(self._welcome(person, connection.abilities), connection, first=True)
        table.catch_up(person, now, hello)
        return person

    def _welcome(self, person: Person, abilities: versions.Abilities) -> Welcome:
        games = self._table.config.games
        shared = (versions.newest_shared(game, [abilities]) or game for game in games.values())
        rules = {game.id: game.rules_version for game in shared}
        known, state = versions.versions_of(games), self._table.state
        return Welcome(
            PROTOCOL, person.id, rules, versions.FEATURES, known, state.epoch, state.forks
        )

    def _why_unable(self, abilities: versions.Abilities) -> Reason | None:
        table = self._table
        if table.game.id not in abilities.versions:
            return because("net.unknown_game", name=table.game.id)
        steps = (
            table.match.history() if table.match and "take_backs" not in abilities.features else ()
        )
        if abilities.plays(table.game) and not any(step.took_back for step in steps):
            return None
        if table.shared_rules(table.game.id, [abilities]):
            # Only in the lobby can the table step down to rules that this guest knows.
            if isinstance(table.phase, Lobby):
                return None
            table.notice = because("net.old_app_waiting")
        return because("net.other_rules")

    def _returning(self, connection: Connection, hello: Hello) -> Person | None:
        state = self._table.state
        if connection.origin is Origin.ONLOOKER:
            return self._connections.onlooker
        if connection.origin is Origin.HOSTING:
            if person := state.hosting_player:
                person.token, person.host, state.host_as_guest = hello.token, True, None
            return person
        person, awaited = state.with_token(hello.token), state.awaited_phones.get(connection.peer)
        # Whoever comes to watch must never be given a hand.
        suits = not (hello.laptop or (hello.spectator and awaited in state.seats))
        if person is None and awaited and awaited.name == hello.name and suits:
            person, awaited.token = awaited, hello.token
        if person and person.host and self._headless:
            person.host, state.host_as_guest = False, person.id
        return None if person is None or person.host else person

    @property
    def _headless(self) -> bool:
        origins = {each.origin for each in self._connections.of_member.values()}
        return Origin.ONLOOKER in origins and Origin.HOSTING not in origins

    def _newcomer(self, connection: Connection, hello: Hello, now: float) -> Person:
        table, hosting = self._table, connection.origin is Origin.HOSTING
        if not hosting:
            if (why := table.state.take_dismissal(hello.token)) is not None:
                raise Refused(why)
            if table.state.with_token(hello.token) is not None:
                raise Refused(because("net.host_only"))
            if table.state.bans.keep_out(connection.peer, hello.token):
                raise Refused(because("net.removed"))
            self._check_password(connection, hello.password, now)
            if not hello.spectator and isinstance(table.phase, UNDER_WAY):
                facts = {"headless": 1} if self._headless else {}
                raise Refused(because("net.under_way", **facts))
            may_return = not hello.spectator and isinstance(table.phase, Over)
            if may_return and (
                back := table.state.return_to_seat(table.game, hello.name, hello.token)
            ):
                return back
        self._make_room()
        seat, late = not hello.spectator, not isinstance(table.phase, Lobby)
        person = table.state.add_guest(
            table.game, hello.name, hello.token, seat=seat, host=hosting, late=late
        )
        if not late:
            table.state.seat_newcomer(table.game, person)
        return person

    def _make_room(self) -> None:
        """Spectators who have gone must not keep out one who is here."""
        watchers, here = self._table.state.spectators, self._connections.of_member
        gone = [person for person in watchers if person.id not in here and not person.host]
        if gone and len(watchers) >= limits.SPECTATORS:
            self._table.remove(gone[0])

    def _check_password(self, connection: Connection, guess: str, now: float) -> None:
        state = self._table.state
        if not state.password:
            return
        if not guess:
            raise Refused(because("net.password_needed"))
        # Before looking at the guess, so that a refusal says nothing about it.
        buckets = (self._guesses[connection.peer], self._all_guesses)
        if not all(bucket.allows(now) for bucket in buckets):
            raise Refused(because("net.too_many_guesses"))
        if not state.password_is(guess):
            for bucket in buckets:
                bucket.take(now)
            raise Refused(because("net.wrong_password"))
