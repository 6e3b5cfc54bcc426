"""`.lantable` files: reading, writing and checking a game's record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from lantable_net.deal import Deal, terms_of
from lantable_net.entries import Move, Opening, Snapshot, move_entry, opening_entry
from lantable_net.journal import PREAMBLE, Ending, Journal, read_journal
from lantable_net.limits import NAME_LENGTH, TABLE_NAME_LENGTH
from lantable_net.messages import Phase
from lantable_net.packing import find_game, packer
from lantable_net.plain import Malformed, typed
from lantable_net.text import clean_text
from lantable_rules.catalog import GAMES
from lantable_rules.game import AnyGame
from lantable_rules.match import Match
from lantable_rules.reason import Reason, Refused, because


@dataclass(frozen=True, slots=True)
class RecordFile:
    names: tuple[str, ...]
    match: Match
    """As far as the file is valid."""
    damage: Reason | None = None
    deal: Deal | None = None
    stood_in: tuple[tuple[int, ...], ...] = ()
    """For each move, the people's seats for which the clock or a covering bot answered."""


class SaveInfo(NamedTuple):
    name: str
    game: str
    phase: Phase
    names: tuple[str, ...]
    step: int
    unattended: bool


def write_record(match: Match, names: Sequence[str], deal: Deal | None = None) -> bytes:
    moves = map(move_entry, match.history()[1:])
    return b"".join((PREAMBLE, opening_entry(match, names, deal, match.step), *moves))


def read_record(data: bytes, games: Mapping[str, AnyGame] = GAMES) -> RecordFile:
    """Opens a record or a save. Raises `Refused` if no part of it can be played."""
    return played(read_journal(data), games)


def played(journal: Journal, games: Mapping[str, AnyGame]) -> RecordFile:
    openings = _tagged(journal, "opening")
    if not openings:
        intact = journal.entries and journal.ending is not Ending.DAMAGED
        raise Refused(because("net.no_game_in_file" if intact else "net.unreadable_file"))
    opening, match = _dealt(openings[0], games)
    stood_in: list[tuple[int, ...]] = []
    damage = None
    for value in _tagged(journal, "move"):
        try:
            match, seats = _moved(match, value)
        except (Malformed, Refused):
            damage = because("net.illegal_move", step=match.step + 1)
            break
        stood_in.append(seats)
    else:
        if journal.ending is Ending.DAMAGED or len(openings) > 1:
            damage = because("net.damaged_file", step=match.step)
        elif opening.steps is not None and opening.steps != match.step:
            damage = because("net.cut_short", step=match.step, steps=opening.steps)
    names = _cleaned(opening.names)
    return RecordFile(names, match, damage, opening.deal, tuple(stood_in))


def verify(record: RecordFile) -> tuple[bool, Reason]:
    """Whether the moves are legal and the seed is the one that the commitments give."""
    match, deal = record.match, record.deal
    if record.damage is not None:
        return False, record.damage
    if deal is None:
        return True, because("net.moves_only")
    flaw = deal.flaw(terms_of(match.game, match.options), match.seats, match.seed)
    if flaw is not None:
        return False, flaw
    if deal.withheld():
        return True, because("net.verified_withheld", n=deal.withheld())
    if not any(deal.values):
        return True, because("net.moves_only")
    return True, because("net.verified")


def describe_save(data: bytes) -> SaveInfo:
    """What a list of saves shows, without playing the game through."""
    journal = read_journal(data)
    lobby = last_snapshot(journal).lobby
    return SaveInfo(
        clean_text(lobby.name, TABLE_NAME_LENGTH),
        lobby.game,
        lobby.phase,
        _cleaned([person.name for person in lobby.seats]),
        len(_tagged(journal, "move")),
        lobby.unattended,
    )


def last_snapshot(journal: Journal) -> Snapshot:
    """The table in a save. Only a torn tail is forgiven."""
    damaged = Refused(because("net.damaged_file", step=len(_tagged(journal, "move"))))
    if journal.ending is Ending.DAMAGED or not journal.entries:
        raise damaged
    snapshots = _tagged(journal, "snapshot")
    if not snapshots:
        raise Refused(because("net.not_a_save"))
    try:
        snapshot: Snapshot = typed(snapshots[-1], Snapshot)
    except Malformed:
        raise damaged from None
    return snapshot


def _tagged(journal: Journal, tag: str) -> list[dict[str, Any]]:
    return [value for value in journal.entries if value["t"] == tag]


def _cleaned(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(clean_text(name, NAME_LENGTH) or "?" for name in names)


def _dealt(value: dict[str, Any], games: Mapping[str, AnyGame]) -> tuple[Opening, Match]:
    try:
        opening: Opening = typed(value, Opening)
        game = find_game(games, opening.game)
        if opening.rules_version != game.rules_version:
            raise Refused(because("rules.other_version", version=opening.rules_version))
        match = Match.start(game, packer(game).options.unpack(opening.options), opening.seed)
        if len(opening.names) != match.seats:
            raise Malformed("not one name for each seat")
    except Malformed:
        raise Refused(because("net.unreadable_file")) from None
    return opening, match


def _moved(match: Match, value: dict[str, Any]) -> tuple[Match, tuple[int, ...]]:
    move: Move = typed(value, Move)
    unpack = packer(match.game).actions.unpack_one
    answers = {seat: unpack(action) for seat, action in move.answers}
    if len(answers) != len(move.answers) or not answers.keys() >= set(move.stood_in):
        raise Malformed("seats do not add up")
    return match.play(answers), move.stood_in
