"""The host's save: when to append, when to start the file again, and how to read it back."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from lantable_net.host.dealing import Dealing
from lantable_net.host.state import TableState
from lantable_net.protocol.commit_reveal import Deal
from lantable_net.protocol.events import Save
from lantable_net.protocol.game_codec import find_game
from lantable_net.protocol.limits import TABLE_NAME_LENGTH
from lantable_net.protocol.messages import Phase
from lantable_net.protocol.serialization import Malformed, typed
from lantable_net.protocol.text import clean_text
from lantable_net.record.game_record import (
    Entry,
    RecordFile,
    cleaned_names,
    entries_tagged,
    move_entry,
    opening_entry,
    played,
)
from lantable_net.record.journal import PREAMBLE, Ending, Journal, entry, read_journal
from lantable_rules.game import AnyGame
from lantable_rules.match import Match
from lantable_rules.reason import Refused, because

_SNAPSHOTS_PER_FILE = 64


class Snapshot(Entry, tag="snapshot"):
    """The table around the game. The last one counts."""

    identity: bytes
    lobby: TableState
    dealing: Dealing | None = None


class Saver:
    def __init__(self) -> None:
        self.failing = False
        """A write may be missing from the file, so nothing can be appended to it."""
        self._opening = b""
        self._moves: list[bytes] = []
        self._moves_written = 0
        self._snapshot = b""
        self._snapshots_written = 0
        self._replace_file = True

    def start_again(self) -> None:
        self._replace_file = True

    def forget_game(self) -> None:
        self._opening, self._moves, self._replace_file = b"", [], True

    def open_game(self, record: RecordFile) -> None:
        self.forget_game()
        self._opening = opening_entry(record.match, record.names, record.deal)
        for step, match in enumerate(record.match.history()[1:]):
            self.add_move(match, record.stood_in[step] if record.stood_in else ())

    def add_move(self, match: Match, stood_in: Collection[int]) -> None:
        self._moves.append(move_entry(match, stood_in))

    def record(self, match: Match, names: Sequence[str], deal: Deal | None) -> bytes:
        """The file that players get. It is built from the game's entries alone."""
        return b"".join((PREAMBLE, opening_entry(match, names, deal, match.step), *self._moves))

    def save(self, snapshot: Callable[[], Snapshot], *, changed: bool) -> Save | None:
        """Whatever is not on disk yet. `changed` says that the table may differ from last time."""
        unwritten = self._moves[self._moves_written :]
        if changed or self._replace_file:
            latest = entry(snapshot())
            if latest != self._snapshot:
                self._snapshot = latest
                self._snapshots_written += 1
                unwritten.append(latest)
        self._moves_written = len(self._moves)
        if not unwritten and not self._replace_file:
            return None
        if self._replace_file or self.failing or self._snapshots_written > _SNAPSHOTS_PER_FILE:
            self._replace_file, self._snapshots_written = False, 1
            whole = (PREAMBLE, self._snapshot, self._opening, *self._moves)
            return Save(b"".join(whole), replace_file=True)
        return Save(b"".join(unwritten))


def read_save(data: bytes, games: Mapping[str, AnyGame]) -> tuple[Snapshot, RecordFile | None]:
    """A table and its game, if it has one. Raises `Refused` for any damage but a torn tail."""
    journal = read_journal(data)
    snapshot = last_snapshot(journal)
    lobby, dealing = snapshot.lobby, snapshot.dealing
    game = find_game(games, lobby.game)
    seats = len(lobby.seats)
    record = None
    sound = lobby.is_sound(game) and (dealing is not None) == (lobby.phase == "dealing")
    if lobby.phase in ("playing", "over"):
        record = played(journal, games)
        if record.damage is not None:
            raise Refused(record.damage)
        match = record.match
        sound = sound and match.game is game and match.seats == seats
        sound = sound and (lobby.phase == "playing" or match.outcome is not None)
    elif sound and dealing is not None:
        lobby.options(game, lobby.seats)
        sound = len(dealing.deal.commitments) == len(dealing.deal.values) == seats
    if not sound:
        raise Refused(because("net.unreadable_file"))
    return snapshot, record


class SaveInfo(NamedTuple):
    name: str
    game: str
    phase: Phase
    names: tuple[str, ...]
    step: int
    unattended: bool


def describe_save(data: bytes) -> SaveInfo:
    """What a list of saves shows, without playing the game through."""
    journal = read_journal(data)
    lobby = last_snapshot(journal).lobby
    return SaveInfo(
        clean_text(lobby.name, TABLE_NAME_LENGTH),
        lobby.game,
        lobby.phase,
        cleaned_names([person.name for person in lobby.seats]),
        len(entries_tagged(journal, "move")),
        lobby.unattended,
    )


def last_snapshot(journal: Journal) -> Snapshot:
    """The table in a save. Only a torn tail is forgiven."""
    damaged = Refused(because("net.damaged_file", step=len(entries_tagged(journal, "move"))))
    if journal.ending is Ending.DAMAGED or not journal.entries:
        raise damaged
    snapshots = entries_tagged(journal, "snapshot")
    if not snapshots:
        raise Refused(because("net.not_a_save"))
    try:
        snapshot: Snapshot = typed(snapshots[-1], Snapshot)
    except Malformed:
        raise damaged from None
    return snapshot
