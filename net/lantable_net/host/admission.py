"""Who may come in: limits on connections, tokens and the password."""

from lantable_net.host.connections import Connection
from lantable_net.host.state import Person
from lantable_net.host.table import Table
from lantable_net.protocol import limits
from lantable_net.protocol.limits import Bucket, Buckets
from lantable_net.protocol.messages import PROTOCOL, Goodbye, Hello, Welcome
from lantable_rules.reason import Refused, because


class Admission:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._knocks = Buckets(limits.CONNECT_RATE)
        self._guesses = Buckets(limits.GUESS_RATE)
        self._all_guesses = Bucket(limits.TABLE_GUESS_RATE)

    def open(self, line: Connection, now: float) -> None:
        lines = self._table.lines
        lines.open[line.connection] = line
        if line.own or not self._table.timed:
            return
        from_peer = sum(other.peer == line.peer for other in lines.open.values())
        if (
            len(lines.open) > limits.CONNECTIONS
            or from_peer > limits.CONNECTIONS_PER_PEER
            or not self._knocks[line.peer].take(now)
        ):
            lines.hang_up(line, Goodbye(because("net.too_many_connections"), retry=True))

    def admit(self, line: Connection, hello: Hello, now: float) -> Person | None:
        """Completes the handshake, or hangs up with the reason."""
        table = self._table
        try:
            person = self._returning(line, hello) or self._newcomer(line, hello, now)
        except Refused as refused:
            table.lines.hang_up(line, Goodbye(refused.reason, released=True))
            return None
        if (old := table.lines.of_member.get(person.id)) is not None:
            # A guest's own late hello must not end it; a second program must not fight back.
            table.lines.hang_up(old, Goodbye(because("net.replaced"), retry=old.run == hello.run))
        line.person, line.run = person, hello.run
        table.lines.of_member[person.id] = line
        rules = {game.id: game.rules_version for game in table.games.values()}
        table.lines.send(line, Welcome(PROTOCOL, person.id, rules))
        table.arrive(person, now, hello.unsettled)
        return person

    def _returning(self, line: Connection, hello: Hello) -> Person | None:
        lobby = self._table.lobby
        if line.hosting:
            person = next((p for p in lobby.people if p.host and not p.gone), None)
            if person is not None:
                person.token = hello.token
            return person
        person = None if line.own else lobby.holder(hello.token)
        return None if person is None or person.host else person

    def _newcomer(self, line: Connection, hello: Hello, now: float) -> Person:
        table, lobby = self._table, self._table.lobby
        if line.own and not line.hosting:
            return table.onlooker
        if not line.hosting:
            if (why := dict(lobby.dismissed).get(hello.token)) is not None:
                raise Refused(why)
            if lobby.holder(hello.token) is not None:
                raise Refused(because("net.host_only"))
            self._check_password(line, hello.password, now)
        return lobby.add_guest(
            table.game, hello.name, hello.token, seat=not hello.spectator, host=line.hosting
        )

    def _check_password(self, line: Connection, guess: str, now: float) -> None:
        lobby = self._table.lobby
        if not lobby.password:
            return
        if not guess:
            raise Refused(because("net.password_needed"))
        # Before looking at the guess, so that a refusal says nothing about it.
        buckets = (self._guesses[line.peer], self._all_guesses)
        if not all(bucket.allows(now) for bucket in buckets):
            raise Refused(because("net.too_many_guesses"))
        if not lobby.password_is(guess):
            for bucket in buckets:
                bucket.take(now)
            raise Refused(because("net.wrong_password"))
