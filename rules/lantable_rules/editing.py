"""Editing a position, described so that an editor need not know which game.

An edited position is a value for each of the game's fields. It stands at the start of a player's
moves, and whatever the fields leave out is as it was dealt.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from importlib import import_module
from typing import Any, NamedTuple, TypeAlias

from lantable_rules.game import AnyGame, Game, Step
from lantable_rules.match import Match
from lantable_rules.reason import Reason, Refused, because
from lantable_rules.rng import Rng, seed_from
from lantable_rules.setup import Deck, DeckShape

Values: TypeAlias = Mapping[str, tuple[str, ...]]
"""What is chosen in each field, by its key. Keys and choices are written in files."""

TOP_CARDS = 6
"""How much of the deck's order an editor starts with."""


class Field(NamedTuple):
    key: str
    group: Reason
    """Whose it is: a seat's, a team's or the table's."""
    label_key: str
    choices: Mapping[str, Reason]
    many: bool = False
    """It holds a list of choices, such as cards, instead of exactly one."""
    columns: int = 4
    """How many choices read well side by side."""


@dataclass(frozen=True, kw_only=True)
class Editing:
    fields: Callable[[Any], Sequence[Field]]
    """From the state that was dealt."""
    read: Callable[[Any], Values]
    """A state's values. The cards of a move under way are in no field, so they rejoin the deck."""
    build: Callable[[AnyGame, Any, bytes, Values], Any]
    """(game, options, seed, values that fit the fields): a state, or `Refused` if impossible."""
    traits: Mapping[tuple[str, str], str]
    """The traits and values in a `Summary` that a balance chart shows, with their catalog keys."""


def editing_for(game: str) -> Editing:
    """The `EDITING` in the folder named after a game in the catalog."""
    editing: Editing = import_module(f"lantable_rules.games.{game}.editing").EDITING
    return editing


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class BenchGame(Game[Any, Any, Any, Any, Any]):
    """A game that remembers how a designer set it up."""

    plain: AnyGame
    values: Values | None
    """With values, its deal is that position, so hosts and records need know nothing of editing."""
    typed_seed: str


def on_bench(game: AnyGame, values: Values | None = None, typed_seed: str = "") -> BenchGame:
    plain = game.plain if isinstance(game, BenchGame) else game

    def start(options: Any, seed: bytes) -> Step[Any, Any]:
        dealt = plain.start(options, seed)
        if values is None:
            return dealt
        editing = editing_for(plain.id)
        _check_fit(editing.fields(dealt.state), values)
        return Step(editing.build(plain, options, seed, values), ())

    parts = {part.name: getattr(plain, part.name) for part in fields(Game)}
    bench = BenchGame(**parts, plain=plain, values=values, typed_seed=typed_seed)
    return replace(bench, start=start, earlier=())


def typed_seed_of(match: Match) -> str:
    return match.game.typed_seed if isinstance(match.game, BenchGame) else ""


def edited(match: Match, values: Values) -> Match:
    """A new match at that position of the same table, or `Refused` with why it is impossible."""
    game = on_bench(match.game, dict(values), typed_seed_of(match))
    return Match.start(game, match.options, match.seed)


def _check_fit(offered: Sequence[Field], values: Values) -> None:
    """Values may come from a file."""
    if unmatched := values.keys() ^ {field.key for field in offered}:
        raise Refused(because("bench.bad_field", name=ascii(min(unmatched)[:30])))
    for field in offered:
        chosen = values[field.key]
        if not (field.many or len(chosen) == 1) or not field.choices.keys() >= set(chosen):
            raise Refused(because("bench.bad_field", name=ascii(field.key)))


# What the games share.

TABLE = Reason("bench.table")


def seat_group(seat: int) -> Reason:
    return because("bench.seat", seat=seat)


def term(key: str) -> Reason:
    return because("bench.term", term=key)


def numbers(allowed: range) -> dict[str, Reason]:
    return {str(number): because("bench.number", number=number) for number in allowed}


def seat_choices(seats: Iterable[int]) -> dict[str, Reason]:
    return {str(seat): seat_group(seat) for seat in seats}


class Faces:
    """Names a game's cards after their row and column in its deck, such as `invite/yin`."""

    def __init__(self, game: str, shape: DeckShape, faces: Sequence[Any]) -> None:
        """`faces` go along each row in turn."""
        self._columns = len(shape.columns)
        self._labels = {
            f"{row}/{column}": because(
                "bench.card", term_row=f"{game}.deck.{row}", term_column=f"{game}.deck.{column}"
            )
            for row in shape.rows
            for column in shape.columns
        }
        self._by_name = dict(zip(self._labels, faces, strict=True))
        self._names = {face: name for name, face in self._by_name.items()}

    def field(self, key: str, group: Reason, label_key: str) -> Field:
        return Field(key, group, label_key, self._labels, True, max(4, self._columns))

    def names(self, cards: Iterable[Any]) -> tuple[str, ...]:
        return tuple(self._names[card] for card in cards)

    def cards(self, names: Iterable[str]) -> tuple[Any, ...]:
        return tuple(self._by_name[name] for name in names)

    def unplaced(self, deck: Deck, values: Values, seed: bytes) -> tuple[Any, ...]:
        """The cards in no field, shuffled. Refuses more copies of a card than the deck has."""
        placed = Counter(name for chosen in values.values() for name in chosen)
        counts = (count for row in deck for count in row)
        rest = []
        for (name, label), count in zip(self._labels.items(), counts, strict=True):
            if placed[name] > count:
                amounts = {"placed": placed[name], "count": count}
                raise Refused(Reason("bench.too_many_copies", {**label.args, **amounts}))
            rest += [name] * (count - placed[name])
        return self.cards(Rng(seed_from("edited", seed.hex())).shuffled(rest))
