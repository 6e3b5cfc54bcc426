"""What a journal holds. A record is an opening and its moves; a save adds snapshots."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from lantable_net.protocol.commit_reveal import Deal, terms_of
from lantable_net.protocol.game_codec import find_game, game_codec
from lantable_net.protocol.limits import NAME_LENGTH
from lantable_net.protocol.messages import (
    CheckedSeat,
    Count,
    Packed,
    Secret,
)
from lantable_net.protocol.serialization import Malformed, typed
from lantable_net.protocol.text import clean_text
from lantable_net.record.journal import PREAMBLE, Ending, Journal, entry, read_journal
from lantable_rules.catalog import GAMES
from lantable_rules.game import AnyGame
from lantable_rules.match import Match
from lantable_rules.reason import Reason, Refused, because


class Entry(Struct, tag_field="t", omit_defaults=True):
    pass


class Opening(Entry, tag="opening"):
    game: str
    rules_version: Count
    options: Packed
    seed: Secret
    names: tuple[str, ...]
    deal: Deal | None = None
    steps: Count | None = None
    """How many moves follow. A save, which is still growing, does not say."""


class Move(Entry, tag="move"):
    answers: tuple[tuple[CheckedSeat, Packed], ...]
    stood_in: tuple[Count, ...] = ()
    """People's seats for which the clock or a covering bot answered."""


def opening_entry(
    match: Match, names: Sequence[str], deal: Deal | None, steps: int | None = None
) -> bytes:
    game = match.game
    options = game_codec(game).options.pack(match.options)
    return entry(Opening(game.id, game.rules_version, options, match.seed, (*names,), deal, steps))


def move_entry(match: Match, stood_in: Collection[int] = ()) -> bytes:
    """The move that led to this position."""
    actions = game_codec(match.game).actions.pack(match.answers.values())
    return entry(Move(tuple(zip(match.answers, actions, strict=True)), tuple(sorted(stood_in))))


@dataclass(frozen=True, slots=True)
class RecordFile:
    names: tuple[str, ...]
    match: Match
    """As far as the file is valid."""
    damage: Reason | None = None
    deal: Deal | None = None
    stood_in: tuple[tuple[int, ...], ...] = ()
    """For each move, the people's seats for which the clock or a covering bot answered."""


def write_record(match: Match, names: Sequence[str], deal: Deal | None = None) -> bytes:
    moves = map(move_entry, match.history()[1:])
    return b"".join((PREAMBLE, opening_entry(match, names, deal, match.step), *moves))


def read_record(data: bytes, games: Mapping[str, AnyGame] = GAMES) -> RecordFile:
    """Opens a record or a save. Raises `Refused` if no part of it can be played."""
    return played(read_journal(data), games)


def played(journal: Journal, games: Mapping[str, AnyGame]) -> RecordFile:
    openings = entries_tagged(journal, "opening")
    if not openings:
        intact = journal.entries and journal.ending is not Ending.DAMAGED
        raise Refused(because("net.no_game_in_file" if intact else "net.unreadable_file"))
    opening, match = _dealt(openings[0], games)
    stood_in: list[tuple[int, ...]] = []
    damage = None
    for value in entries_tagged(journal, "move"):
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
    names = cleaned_names(opening.names)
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


def entries_tagged(journal: Journal, tag: str) -> list[dict[str, Any]]:
    return [value for value in journal.entries if value["t"] == tag]


def cleaned_names(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(clean_text(name, NAME_LENGTH) or "?" for name in names)


def _dealt(value: dict[str, Any], games: Mapping[str, AnyGame]) -> tuple[Opening, Match]:
    try:
        opening: Opening = typed(value, Opening)
        game = find_game(games, opening.game)
        if opening.rules_version != game.rules_version:
            raise Refused(because("rules.other_version", version=opening.rules_version))
        match = Match.start(game, game_codec(game).options.unpack(opening.options), opening.seed)
        if len(opening.names) != match.seats:
            raise Malformed("not one name for each seat")
    except Malformed:
        raise Refused(because("net.unreadable_file")) from None
    return opening, match


def _moved(match: Match, value: dict[str, Any]) -> tuple[Match, tuple[int, ...]]:
    move: Move = typed(value, Move)
    unpack = game_codec(match.game).actions.unpack_one
    answers = {seat: unpack(action) for seat, action in move.answers}
    if len(answers) != len(move.answers) or not answers.keys() >= set(move.stood_in):
        raise Malformed("seats do not add up")
    return match.play(answers), move.stood_in
