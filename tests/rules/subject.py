"""A game under test: its probe, every set-up it offers, and a seeded game in each."""

from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from itertools import product
from types import ModuleType

from lantable_rules import Match, Refused, Rng, seed_from
from lantable_rules.bots import play_out
from lantable_rules.catalog import GAMES
from lantable_rules.game import AnyGame
from lantable_rules.setup import Setup

LONGEST_GAME = 50_000


def table_choices(game):
    """The default table, and each departure from it by one setting."""
    return [{}, *({s.key: value} for s in game.table_settings for value in s.values[1:])]


def setups(game):
    """All table settings at all player counts; then each seat setting under each table value."""
    keys = [setting.key for setting in game.table_settings]
    for players in game.players:
        for values in product(*(setting.values for setting in game.table_settings)):
            yield Setup(({},) * players, dict(zip(keys, values, strict=True)))
    picks = [{s.key: value} for s in game.seat_settings for value in s.values[1:]]
    others = ({},) * (game.players[-1] - 1)
    for table, pick in product(table_choices(game), picks):
        yield Setup((*others, pick), table)


def startable(game, candidates):
    for setup in candidates:
        try:
            game.configure(setup)
        except Refused:
            continue
        yield setup


def all_options(game):
    """The distinct options of the set-ups that can start."""
    return list(dict.fromkeys(map(game.configure, startable(game, setups(game)))))


def play_randomly(game, options, seed):
    # All seats share one stream, as they did when the playthroughs were written.
    match, rng = Match.start(game, options, seed), Rng(seed_from("answers", seed.hex()))
    bots = [lambda view, events, own_rng: game.bots["random"](view, events, rng)] * match.seats
    match = play_out(match, bots, LONGEST_GAME)
    assert match.outcome, f"no end in sight with {options}"
    return match


def spread(items, count):
    """Up to `count` items, evenly spaced, the first and the last among them."""
    if len(items) <= count:
        return list(items)
    return [items[index * (len(items) - 1) // (count - 1)] for index in range(count)]


@dataclass(frozen=True)
class Subject:
    name: str
    game: AnyGame
    probe: ModuleType
    newest: AnyGame
    """The game as the catalog has it. `game` is this, or one of its earlier versions."""

    @cached_property
    def options(self):
        offered = startable(self.game, getattr(self.probe, "EXTRA_SETUPS", ()))
        extra = map(self.game.configure, offered)
        return [*all_options(self.game), *getattr(self.probe, "EXTRA_OPTIONS", ()), *extra]

    @cached_property
    def finished(self):
        most = getattr(self.probe, "MOST_GAMES", len(self.options))
        return [
            play_randomly(self.game, options, seed_from("conformance", number))
            for number, options in enumerate(spread(self.options, most))
        ]

    @cached_property
    def everywhere(self):
        return [position for match in self.finished for position in match.history()]

    @cached_property
    def _by_kind(self):
        kinds = {}
        for position in self.everywhere:
            if decision := position.pending:
                kinds.setdefault(decision.kind, []).append(position)
        return list(kinds.values())

    def of_each_kind(self, count):
        """About `count` unfinished positions, in which rare decisions get an equal share."""
        share = max(2, count // len(self._by_kind))
        return [position for kind in self._by_kind for position in spread(kind, share)]

    @cached_property
    def positions(self):
        """Unfinished positions from every set-up and of every kind, for the dearer checks."""
        each_game = (spread(match.history()[:-1], 3) for match in self.finished)
        return [position for some in each_game for position in some] + self.of_each_kind(160)


@cache
def subject(name, version=None):
    """A catalog game by id, or any other by the module that holds its `GAME` and its probe."""
    probe = import_module(f"tests.rules.games.{name}.probe" if name in GAMES else name)
    newest = GAMES.get(name) or probe.GAME
    return Subject(name, newest if version is None else newest.at_version(version), probe, newest)
