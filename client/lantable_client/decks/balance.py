"""Games between bots, and who wins them: for `lantable simulate` and the deck editor's chart."""

import gc
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from math import sqrt
from statistics import median
from typing import Any, NamedTuple, TypeAlias

from lantable_rules import Match, seed_from
from lantable_rules.bots import play_out
from lantable_rules.catalog import GAMES
from lantable_rules.game import Outcome, Summary

USUAL_SEED = "0"
MOST_STEPS = 20_000
"""A game that is still going after this many steps is counted as unfinished."""

Trait: TypeAlias = tuple[str, str]
"""Something that a seat is dealt, such as `("role", "matchmaker")`."""


class Result(NamedTuple):
    digest: bytes
    decisions: int
    outcome: Outcome | None
    summary: Summary | None
    """Like the outcome, `None` for a game that was cut off."""


@contextmanager
def _without_collector() -> Iterator[None]:
    """A game keeps all its positions until it ends, so looking for garbage in them is wasted."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@dataclass(frozen=True)
class Series:
    """Game number `n` of a series is the same whichever process plays it."""

    game: str
    options: Any
    seed: str
    levels: tuple[str, ...]

    @_without_collector()
    def play(self, number: int) -> Result:
        game = GAMES[self.game]
        start = Match.start(game, self.options, seed_from(self.seed, number))
        match = play_out(start, [start.game.bots[level] for level in self.levels], MOST_STEPS)
        moves = [move for step in match.history() for move in step.answers.values()]
        outcome = match.outcome
        return Result(
            digest=sha256(match.seed + repr((moves, outcome)).encode()).digest(),
            decisions=len(moves),
            outcome=outcome,
            summary=game.summary(match.state) if outcome else None,
        )


class Rate(NamedTuple):
    share: float
    margin: float
    """Two standard errors. Seats at one table share their luck, so a game counts once."""


class Balance:
    """Rates and lengths count finished games only."""

    def __init__(self) -> None:
        self.games = 0
        self.rounds: list[int] = []
        self.dealt: Counter[Trait] = Counter()
        self.wins: Counter[Trait] = Counter()
        self._games_with: Counter[Trait] = Counter()

    def add(self, result: Result) -> None:
        self.games += 1
        if result.outcome and result.summary:
            self.rounds.append(result.summary.rounds)
            seats = [traits.items() for traits in result.summary.traits]
            self.dealt.update(trait for traits in seats for trait in traits)
            self.wins.update(trait for seat in result.outcome.winners for trait in seats[seat])
            self._games_with.update({trait for traits in seats for trait in traits})

    @property
    def unfinished(self) -> int:
        return self.games - len(self.rounds)

    @property
    def median_rounds(self) -> float | None:
        return median(self.rounds) if self.rounds else None

    def rate(self, trait: Trait) -> Rate | None:
        """`None` if no seat was dealt it."""
        if not (games := self._games_with[trait]):
            return None
        share = self.wins[trait] / self.dealt[trait]
        # Two wins and two losses are added, or the first game would claim to be certain.
        eased = (share * games + 2) / (games + 4)
        return Rate(share, 2 * sqrt(eased * (1 - eased) / (games + 4)))
