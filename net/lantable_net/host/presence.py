"""Heartbeats, and what becomes of members who stay away."""

from math import inf

from lantable_net.host.person import Person
from lantable_net.host.phases import Lobby
from lantable_net.host.playing import Playing
from lantable_net.host.table import Table
from lantable_net.protocol import limits
from lantable_net.protocol.events import Origin
from lantable_net.protocol.messages import Goodbye, Heartbeat, MemberId
from lantable_rules.reason import because

_UNNOTICED_SECONDS = (limits.MISSED_HEARTBEATS + 1) * limits.HEARTBEAT_SECONDS
"""How long someone may have been gone when they first count as absent."""


class Presence:
    def __init__(self, table: Table, now: float) -> None:
        self.next_heartbeat = now + limits.HEARTBEAT_SECONDS
        self._table = table
        self._attended_at = now
        self._absent_since: dict[MemberId, float] = {}
        self._joined_at = {person.id: -inf for person in table.state.people}

    def woke(self, now: float) -> None:
        """Nobody was absent while it was the host that could not answer."""
        self._attended_at, self._absent_since = now, {}

    def arrived(self, member: MemberId) -> None:
        self._absent_since.pop(member, None)

    def heartbeat(self, now: float) -> None:
        self.next_heartbeat, connections = now + limits.HEARTBEAT_SECONDS, self._table.connections
        for connection in list(connections.open.values()):
            connection.missed_heartbeats += 1
            if connection.origin is Origin.HOSTING:
                self._attended_at = now
            if connection.origin is not Origin.REMOTE:
                continue
            if connection.person is None and now - connection.opened >= limits.HANDSHAKE_SECONDS:
                connections.hang_up(connection, Goodbye(because("net.slow_hello"), retry=True))
            elif connection.person and connection.missed_heartbeats >= limits.MISSED_HEARTBEATS:
                connections.hang_up(connection, None)
        if self._table.config.networked:
            connections.tell_all(Heartbeat())
            self._expire_absent(now)
        self._table.publish(for_crowd=True)

    def _expire_absent(self, now: float) -> None:
        """Forgets spectators who stay away. With nobody hosting, sees to the seats as well."""
        table, state = self._table, self._table.state
        present = table.connections.among(state.people)
        away = [person for person in state.people if person.token and person not in present]
        self._absent_since = {p.id: self._absent_since.get(p.id, now) for p in away}
        if isinstance(table.phase, Playing) and (table.phase.deserted or table.phase.network_down):
            # The network has gone, so this heartbeat does not count as a player's absence.
            for person in (person for person in away if person in state.seats):
                since = self._absent_since[person.id] + limits.HEARTBEAT_SECONDS
                self._absent_since[person.id] = min(since, now)
            away = [person for person in away if person not in state.seats]
        self._joined_at = {p.id: self._joined_at.get(p.id, now) for p in state.people}
        unhosted = now - self._attended_at >= limits.ABSENCE_SECONDS
        if unhosted and not table.fault:
            table.pause(False, now)
        for person in away:
            if now - self._absent_since[person.id] < limits.ABSENCE_SECONDS:
                continue
            if person in state.spectators or (unhosted and isinstance(table.phase, Lobby)):
                self._forget(person, present)
            elif unhosted and isinstance(table.phase, Playing):
                person.covered = True

    def _forget(self, person: Person, present: list[Person]) -> None:
        """Someone who has since come under their name is taken for them, on another device."""
        self._table.remove(person)
        gone_by = self._absent_since[person.id] - _UNNOTICED_SECONDS
        since = (other for other in present if self._joined_at[other.id] >= gone_by)
        if heir := next((other for other in since if other.may_be(person)), None):
            self._table.state.rename(heir, person.name)
