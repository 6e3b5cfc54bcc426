"""The host's save: when to append, when to start the file again, and how to read it back."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import field
from msgspec.structs import asdict

from lantable_net.host.dealing import OpenDeal
from lantable_net.host.state import TableState
from lantable_net.protocol import limits
from lantable_net.protocol.events import Save
from lantable_net.protocol.game_codec import find_game
from lantable_net.protocol.messages import Count, Generation, Phase
from lantable_net.protocol.serialization import Malformed, typed
from lantable_net.protocol.text import clean_text
from lantable_net.record.game_record import Entry, RecordFile, RecordWriter, cleaned_names, played
from lantable_net.record.journal import Ending, Journal, entry, preamble, read_journal
from lantable_net.record.pass_and_play import is_pass_and_play, read_pass_and_play
from lantable_rules.game import AnyGame
from lantable_rules.reason import Reason, Refused, because

_SNAPSHOTS_PER_FILE = 64


class SavedState(TableState):
    phase: Phase = "lobby"
    paused: bool = False

    def without_phase(self) -> TableState:
        return TableState(**{name: getattr(self, name) for name in TableState.__struct_fields__})


class Snapshot(Entry, tag="snapshot"):
    """The table around the game. The last one counts."""

    identity: bytes
    state: SavedState = field(name="lobby")
    dealing: OpenDeal | None = None


class Keys(Entry, tag="keys"):
    """What opens the guests' copies of this save. The last one counts."""

    generations: list[tuple[Generation, bytes]] = field(default_factory=list)
    runs: Count = 0
    """How often the table has been started with this save, to tell a later copy from an earlier."""


def snapshot_of(
    identity: bytes,
    state: TableState,
    phase: Phase,
    paused: bool = False,
    dealing: OpenDeal | None = None,
) -> Snapshot:
    return Snapshot(identity, SavedState(**asdict(state), phase=phase, paused=paused), dealing)


class Saver:
    def __init__(self) -> None:
        self.trouble: Reason | None = None
        """Why a write may be missing from the file, so that nothing can be appended to it."""
        self._record: RecordWriter | None = None
        self._moves_written = self._snapshots_written = 0
        self._preamble = self._snapshot = b""
        self._replace_file = True
        self._retry_at = 0.0

    def follow(self, record: RecordWriter | None) -> None:
        self._record, self._replace_file = record, True

    def whole(self, snapshot: Snapshot, keys: bytes) -> bytes:
        opening, moves = (self._record.opening, self._record.moves) if self._record else (b"", [])
        return b"".join((self._preamble_for(snapshot), entry(snapshot), keys, opening, *moves))

    def _preamble_for(self, snapshot: Snapshot) -> bytes:
        # Lantable 1.0 would take newer rules for its own, a take-back for damage, and a table that
        # has moved for one that has not.
        state, undone = snapshot.state, self._record and self._record.has_take_back
        return preamble(2 if state.rules_version > 1 or undone or any(state.epoch) else 1)

    def report(self, trouble: Reason | None, now: float) -> None:
        self.trouble, self._retry_at = trouble, now + limits.DISK_RETRY_SECONDS
        self._replace_file |= trouble is None

    def retry(self, now: float) -> None:
        if self.trouble and now >= self._retry_at:
            self._replace_file, self._retry_at = True, now + limits.DISK_RETRY_SECONDS

    def save(self, snapshot: Snapshot, keys: bytes) -> Save | None:
        """Whatever is not on disk yet."""
        moves = self._record.moves if self._record else []
        unwritten, self._moves_written = moves[self._moves_written :], len(moves)
        if (latest := entry(snapshot) + keys) != self._snapshot:
            self._snapshot = latest
            self._snapshots_written += 1
            unwritten.append(latest)
        start = self._preamble_for(snapshot)
        stale = self.trouble or self._snapshots_written > _SNAPSHOTS_PER_FILE
        if self._replace_file or start != self._preamble or (unwritten and stale):
            self._replace_file, self._preamble, self._snapshots_written = False, start, 1
            return Save(self.whole(snapshot, keys), replace_file=True)
        return Save(b"".join(unwritten)) if unwritten else None


def read_save(
    data: bytes, games: Mapping[str, AnyGame]
) -> tuple[Snapshot, RecordFile | None, Keys]:
    """A table and its game, if it has one. Raises `Refused` for any damage but a torn tail."""
    journal = read_journal(data)
    snapshot = last_snapshot(journal)
    state, dealing = snapshot.state, snapshot.dealing
    game = find_game(games, state.game).at_version(state.rules_version)
    seats = len(state.seats)
    record = None
    sound = state.is_sound(games[state.game]) and (dealing is not None) == (
        state.phase == "dealing"
    )
    if state.phase in ("playing", "over"):
        record = played(journal, games)
        if record.damage is not None:
            raise Refused(record.damage)
        match = record.match
        sound = sound and match.game is game and match.seats == seats
        sound = sound and (state.phase == "playing" or match.outcome is not None)
    elif sound and dealing is not None:
        state.options(game, state.seats)
        sound = len(dealing.deal.commitments) == len(dealing.deal.values) == seats
    voters = (state.vote.seat, *state.vote.awaited) if state.vote else ()
    if not sound or any(seat >= seats for seat in voters):
        raise Refused(because("net.unreadable_file"))
    try:
        return snapshot, record, typed([{"t": "keys"}, *journal.tagged("keys")][-1], Keys)
    except Malformed:
        raise Refused(because("net.unreadable_file")) from None


def write_save(snapshot: Snapshot, record: RecordFile | None, keys: Keys) -> bytes:
    saver = Saver()
    saver.follow(RecordWriter(record) if record else None)
    return saver.whole(snapshot, entry(keys))


class SaveInfo(NamedTuple):
    name: str
    game: str
    phase: Phase
    names: tuple[str, ...]
    step: int
    unattended: bool
    pass_and_play: bool = False


def describe_save(data: bytes) -> SaveInfo:
    """What a list of saves shows. A table's game is not played through for it."""
    journal = read_journal(data)
    if is_pass_and_play(journal):
        _, record = read_pass_and_play(journal)
        match = record.match
        phase: Phase = "over" if match.outcome else "playing"
        return SaveInfo("", match.game.id, phase, record.names, match.step, False, True)
    state = last_snapshot(journal).state
    return SaveInfo(
        clean_text(state.name, limits.TABLE_NAME_LENGTH),
        state.game,
        state.phase,
        cleaned_names(state.names),
        len(journal.tagged("move")),
        state.unattended,
    )


def last_snapshot(journal: Journal) -> Snapshot:
    """The table in a save. Only a torn tail is forgiven."""
    damaged = Refused(because("net.damaged_file", step=len(journal.tagged("move"))))
    if journal.ending is Ending.DAMAGED or not journal.entries:
        raise damaged
    snapshots = journal.tagged("snapshot")
    if not snapshots:
        raise Refused(because("net.not_a_save"))
    try:
        snapshot: Snapshot = typed(snapshots[-1], Snapshot)
    except Malformed:
        raise damaged from None
    return snapshot
