"""What a guest keeps across a restart of its program: one `Memory`, then `_Notes` to add to it."""

from msgspec import Struct
from msgspec.structs import replace

from lantable_net.journal import PREAMBLE, entry, read_journal
from lantable_net.messages import Answer, Secret
from lantable_net.plain import Malformed, typed
from lantable_net.signals import Save
from lantable_net.witness import Witness
from lantable_rules.reason import Refused


class Memory(Struct, tag_field="t", tag="seat", omit_defaults=True):
    token: Secret
    seated: bool = False
    """We have held a seat since before the latest deal."""
    answer: Answer | None = None
    """Ours to the open question. It is sent again until the game has moved on."""
    witness: Witness | None = None

    def written(self) -> bytes:
        return PREAMBLE + entry(self)


class _Notes(Struct, tag_field="t", tag="notes", omit_defaults=True):
    answer: Answer | None = None
    marks: bytes = b""


class Scribe:
    """Appends what play changes, so that a move costs the same however long the game is."""

    def __init__(self) -> None:
        self._standing = b""
        self._marks_written = 0

    def save(self, memory: Memory) -> Save:
        witness = memory.witness
        marks = witness.marks if witness else b""
        unmarked = witness and replace(witness, marks=bytearray())
        standing = entry(replace(memory, answer=None, witness=unmarked))
        written, self._marks_written = self._marks_written, len(marks)
        if standing == self._standing:
            return Save(entry(_Notes(memory.answer, bytes(marks[written:]))))
        self._standing = standing
        return Save(memory.written(), afresh=True)


def recall(data: bytes) -> Memory | None:
    """As far as it is whole. With `None` the guest joins as somebody new."""
    try:
        entries = read_journal(data).entries
        if not entries:
            return None
        memory: Memory = typed(entries[0], Memory)
        notes: list[_Notes] = [typed(each, _Notes) for each in entries if each["t"] == "notes"]
        if notes:
            memory.answer = notes[-1].answer
        if memory.witness:
            memory.witness.wake(b"".join(each.marks for each in notes))
    except (Refused, Malformed):
        return None
    return memory
