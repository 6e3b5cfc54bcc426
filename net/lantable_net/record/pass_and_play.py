"""The save of a game on one laptop: its record so far, and the evening around it."""

from lantable_net.protocol.limits import NAME_LENGTH
from lantable_net.protocol.messages import Score
from lantable_net.protocol.settings import check_choices
from lantable_net.protocol.text import clean_text
from lantable_net.record.game_record import Entry, RecordFile, RecordWriter, played
from lantable_net.record.journal import Journal, entry, preamble
from lantable_rules.catalog import GAMES
from lantable_rules.reason import Refused, because
from lantable_rules.setup import Deck

FORMAT = 1
_JOURNAL_FORMAT = 2
"""Lantable 1.0 says of such a file that it needs a newer app."""


class Sitting(Entry, tag="pass_and_play"):
    """Who is playing, with which settings, and how they have done so far."""

    format: int
    evening: str
    """An id that every game with this scoreboard shares."""
    deal: str
    """This game's id, among `results`."""
    levels: tuple[str | None, ...]
    """By seat. `None` is a person."""
    picks: tuple[dict[str, str], ...]
    choices: dict[str, str]
    deck: Deck | None
    speed: str
    results: dict[str, tuple[Score, ...]]
    """What each finished game of the evening gave its players."""
    guesses: tuple[dict[str, str], ...] = ()
    """What each seat has noted of the others."""


def is_pass_and_play(journal: Journal) -> bool:
    return bool(journal.tagged("pass_and_play"))


def write_pass_and_play(sitting: Sitting, record: RecordWriter) -> bytes:
    """Further moves can be appended to it."""
    return b"".join((preamble(_JOURNAL_FORMAT), entry(sitting), record.opening, *record.moves))


def read_pass_and_play(journal: Journal) -> tuple[Sitting, RecordFile]:
    """Raises `Refused` for any damage but a torn tail."""
    sitting = journal.versioned("pass_and_play", Sitting, FORMAT)
    record = played(journal, GAMES)
    if record.damage is not None:
        raise Refused(record.damage)
    game, seats = GAMES[record.match.game.id], record.match.seats
    check_choices(game, sitting.picks, sitting.choices, sitting.deck)
    names = [score.name for scores in sitting.results.values() for score in scores]
    if not (
        len(sitting.levels) == len(sitting.picks) == seats
        and all(level in (None, *game.bots) for level in sitting.levels)
        and all(name == clean_text(name, NAME_LENGTH) for name in names)
    ):
        raise Refused(because("net.unreadable_file"))
    return sitting, record
