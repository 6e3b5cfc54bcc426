"""Chat and reactions."""

from collections import deque

from lantable_net.host.person import Person
from lantable_net.host.table import Table
from lantable_net.protocol import limits
from lantable_net.protocol.limits import Buckets
from lantable_net.protocol.messages import React, Reacted, Said, Say
from lantable_net.protocol.text import clean_text
from lantable_rules.reason import Refused, because


class Chat:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._recent: deque[Said] = deque(maxlen=limits.RECENT_CHAT)
        self._allowances = Buckets(limits.CHAT_RATE)

    def catch_up(self, person: Person) -> None:
        for said in self._recent:
            self._table.connections.tell(person, said)

    def speak(self, person: Person, request: Say | React, now: float) -> None:
        table = self._table
        if not self._allowances[person.id].take(now):
            raise Refused(because("net.slow_down"))
        if isinstance(request, React):
            table.connections.tell_all(Reacted(person.id, request.reaction))
            return
        text = clean_text(request.text, limits.CHAT_LENGTH + 2)
        if len(text) > limits.CHAT_LENGTH:
            raise Refused(because("net.long_chat", most=limits.CHAT_LENGTH))
        if not text:
            raise Refused(because("net.empty_chat"))
        # Random, because a count would start again when a table is resumed.
        said = Said(
            person.id, person.name, text, int.from_bytes(table.config.entropy(4), "big") >> 1
        )
        self._recent.append(said)
        table.connections.tell_all(said)
