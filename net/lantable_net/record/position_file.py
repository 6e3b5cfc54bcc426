"""Files for debug mode: an edited position, and the moves made from it."""

from collections.abc import Sequence
from dataclasses import replace

from lantable_net.record.game_record import Entry, RecordFile, read_record, write_record
from lantable_net.record.journal import Ending, entry, preamble, read_journal
from lantable_rules.catalog import GAMES
from lantable_rules.editing import BenchGame, on_bench
from lantable_rules.game import AnyGame
from lantable_rules.match import Match
from lantable_rules.reason import Refused, because
from lantable_rules.rng import seed_from

FORMAT = 1
_JOURNAL_FORMAT = 2
"""Lantable 1.0 says of such a file that it needs a newer app."""


class EditedPosition(Entry, tag="position"):
    format: int
    values: dict[str, tuple[str, ...]]
    typed_seed: str
    record: bytes
    """Kept apart, so that nothing mistakes its moves for those of an ordinary deal."""


def is_edited(match: Match) -> bool:
    return isinstance(match.game, BenchGame) and match.game.values is not None


def write_position(match: Match, names: Sequence[str]) -> bytes:
    """A game that nobody has edited is written as an ordinary record."""
    game, record = match.game, write_record(match, names)
    if not isinstance(game, BenchGame) or game.values is None:
        return record
    position = EditedPosition(FORMAT, dict(game.values), game.typed_seed, record)
    return preamble(_JOURNAL_FORMAT) + entry(position)


def read_position(data: bytes) -> RecordFile:
    """Opens an edited position, a record or a save, or raises `Refused`."""
    journal = read_journal(data)
    if not journal.tagged("position"):
        return read_record(data)
    position = journal.versioned("position", EditedPosition, FORMAT)
    if journal.ending is not Ending.CLEAN:
        raise Refused(because("net.unreadable_file"))

    def with_position(game: AnyGame) -> AnyGame:
        latest, *earlier = (
            on_bench(each, position.values, position.typed_seed) for each in (game, *game.earlier)
        )
        return replace(latest, earlier=tuple(earlier))

    record = read_record(position.record, {id: with_position(GAMES[id]) for id in GAMES})
    if position.typed_seed and seed_from(position.typed_seed) != record.match.seed:
        raise Refused(because("net.unreadable_file"))
    return record
