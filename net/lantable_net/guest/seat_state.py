"""What a guest keeps across a restart: one `SeatState`, then `_Notes` to add to it."""

from msgspec import Struct, field
from msgspec.structs import replace

from lantable_net.guest.audit import Audit
from lantable_net.protocol.events import Save
from lantable_net.protocol.messages import Answer, Fork, Secret
from lantable_net.protocol.serialization import Malformed, typed
from lantable_net.record.journal import PREAMBLE, entry, read_journal
from lantable_rules.reason import Refused


class SeatState(Struct, tag_field="t", tag="seat", omit_defaults=True):
    token: Secret
    seated: bool = False
    """We have held a seat since before the latest deal."""
    answer: Answer | None = None
    """Ours to the open question. It is sent again until the game has moved on."""
    audit: Audit | None = field(default=None, name="witness")
    forks: tuple[Fork, ...] = ()
    """Those of the host that we last joined."""

    def written(self) -> bytes:
        return PREAMBLE + entry(self)


class _Notes(Struct, tag_field="t", tag="notes", omit_defaults=True):
    answer: Answer | None = None
    observations: bytes = field(default=b"", name="marks")


class SeatStateWriter:
    """Appends what play changes, so that a move costs the same however long the game is."""

    def __init__(self) -> None:
        self._standing = b""
        self._observations_written = 0

    def save(self, seat_state: SeatState) -> Save:
        audit = seat_state.audit
        observations = audit.observations if audit else b""
        without_observations = audit and replace(audit, observations=bytearray())
        standing = entry(replace(seat_state, answer=None, audit=without_observations))
        written, self._observations_written = self._observations_written, len(observations)
        if standing == self._standing:
            return Save(entry(_Notes(seat_state.answer, bytes(observations[written:]))))
        self._standing = standing
        return Save(seat_state.written(), replace_file=True)


def load_seat_state(data: bytes) -> SeatState | None:
    """As far as it is whole. With `None` the guest joins as somebody new."""
    try:
        entries = read_journal(data).entries
        if not entries:
            return None
        seat_state: SeatState = typed(entries[0], SeatState)
        notes: list[_Notes] = [typed(each, _Notes) for each in entries if each["t"] == "notes"]
        if notes:
            seat_state.answer = notes[-1].answer
        if seat_state.audit:
            seat_state.audit.restarted(b"".join(each.observations for each in notes))
    except (Refused, Malformed):
        return None
    return seat_state
