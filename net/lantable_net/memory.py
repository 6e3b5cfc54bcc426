"""What a guest keeps across a restart of its program."""

from msgspec import Struct

from lantable_net.journal import PREAMBLE, entry, read_journal
from lantable_net.messages import Answer, Secret
from lantable_net.plain import Malformed, typed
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


def recall(data: bytes) -> Memory | None:
    """`None` if it is damaged, and the guest then joins as somebody new."""
    try:
        entries = read_journal(data).entries
        return typed(entries[0], Memory) if entries else None
    except (Refused, Malformed):
        return None
