"""`.lantable` files: reading, writing and checking a game's record."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from lantable_net.protocol.commit_reveal import Deal, terms_of
from lantable_net.protocol.game_codec import find_game, game_codec
from lantable_net.protocol.limits import NAME_LENGTH
from lantable_net.protocol.messages import CheckedSeat, Count, Packed, Secret
from lantable_net.protocol.serialization import Malformed, typed
from lantable_net.protocol.text import clean_text
from lantable_net.record.journal import Ending, Journal, entry, preamble, read_journal
from lantable_rules.catalog import GAMES
from lantable_rules.game import AnyGame, Seat
from lantable_rules.match import Match, Record, replay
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
    took_back: tuple[CheckedSeat, Count] | None = None
    """In place of answers: who took a move back, and to which step. It needs format 2."""


@dataclass(frozen=True, slots=True)
class RecordFile:
    names: tuple[str, ...]
    match: Match
    """As far as the file is valid."""
    damage: Reason | None = None
    deal: Deal | None = None
    stood_in: tuple[tuple[int, ...], ...] = ()
    """For each move, the people's seats for which the clock or a covering bot answered."""


class RecordWriter:
    """A game's entries, each encoded once."""

    def __init__(self, record: RecordFile) -> None:
        self.match, self._deal = record.match, record.deal
        self.opening = self._opening(record.names, None)
        self.moves: list[bytes] = []
        self.has_take_back = False
        self.played_for: dict[int, int] = {}
        """By seat, the latest open step that was answered for its player since their own last."""
        for step, match in enumerate(record.match.history()[1:]):
            self.add(match, record.stood_in[step] if record.stood_in else ())

    def add(self, match: Match, stood_in: Collection[int]) -> None:
        self.match = match
        actions = game_codec(match.game).actions.pack(match.answers.values())
        answers = tuple(zip(match.answers, actions, strict=True))
        undo = match.took_back and (match.took_back.seat, match.took_back.to.step)
        self.has_take_back |= undo is not None
        self.moves.append(entry(Move(answers, tuple(sorted(stood_in)), undo)))
        if undo:
            self.played_for.pop(undo[0], None)
        asked = match.previous.pending if stood_in and match.previous else None
        for seat in match.answers:
            if seat not in stood_in:
                self.played_for.pop(seat, None)
            elif asked and not asked.sealed:
                self.played_for[seat] = match.step - 1

    def file(self, names: Sequence[str]) -> bytes:
        """What players get. It is built from the game's entries alone, never from a save."""
        return b"".join(
            (
                preamble(2 if self.has_take_back else 1),
                self._opening(names, self.match.step),
                *self.moves,
            )
        )

    def _opening(self, names: Sequence[str], steps: int | None) -> bytes:
        game, seed = self.match.game, self.match.seed
        options = game_codec(game).options.pack(self.match.options)
        return entry(
            Opening(game.id, game.rules_version, options, seed, (*names,), self._deal, steps)
        )


def write_record(match: Match, names: Sequence[str], deal: Deal | None = None) -> bytes:
    return RecordWriter(RecordFile((*names,), match, deal=deal)).file(names)


def read_record(data: bytes, games: Mapping[str, AnyGame] = GAMES) -> RecordFile:
    """Opens a record or a save. Raises `Refused` if no part of it can be played."""
    return played(read_journal(data), games)


def played(journal: Journal, games: Mapping[str, AnyGame]) -> RecordFile:
    openings, moves = journal.tagged("opening"), journal.tagged("move")
    if journal.tagged("position"):
        raise Refused(because("net.edited_position"))
    if not openings:
        intact = journal.entries and journal.ending is not Ending.DAMAGED
        raise Refused(because("net.no_game_in_file" if intact else "net.unreadable_file"))
    try:
        opening: Opening = typed(openings[0], Opening)
        game = find_game(games, opening.game).at_version(opening.rules_version)
        options = game_codec(game).options.unpack(opening.options)
    except Malformed:
        raise Refused(because("net.unreadable_file")) from None
    readable = list(_readable_moves(game, moves))
    answers = tuple(answers for answers, _ in readable)
    undos = {index: move.took_back for index, (_, move) in enumerate(readable) if move.took_back}
    record = Record(game.id, game.rules_version, options, opening.seed, answers, undos)
    match, _ = replay(game, record)
    if len(opening.names) != match.seats:
        raise Refused(because("net.unreadable_file"))
    damage = None
    if match.step < len(moves):
        damage = because("net.illegal_move", step=match.step + 1)
    elif journal.ending is Ending.DAMAGED or len(openings) > 1:
        damage = because("net.damaged_file", step=match.step)
    elif opening.steps is not None and opening.steps != match.step:
        damage = because("net.cut_short", step=match.step, steps=opening.steps)
    stood_in = tuple(move.stood_in for _, move in readable[: match.step])
    return RecordFile(cleaned_names(opening.names), match, damage, opening.deal, stood_in)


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


def cleaned_names(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(clean_text(name, NAME_LENGTH) or "?" for name in names)


def _readable_moves(
    game: AnyGame, entries: list[dict[str, Any]]
) -> Iterator[tuple[dict[Seat, Any], Move]]:
    """Each move with its answers unpacked, up to the first that is malformed."""
    unpack = game_codec(game).actions.unpack_one
    with suppress(Malformed):
        for value in entries:
            move: Move = typed(value, Move)
            answers = {seat: unpack(action) for seat, action in move.answers}
            if len(answers) != len(move.answers) or not answers.keys() >= set(move.stood_in):
                return
            if answers and move.took_back:
                return
            yield answers, move
