"""How often each role or team wins with a deck, from games between bots."""

from collections import Counter
from math import sqrt
from statistics import median
from typing import Any, NamedTuple

from lantable_rules import Match, seed_from
from lantable_rules.bots import play_out
from lantable_rules.game import AnyGame

_SEED = "0"
_MOST_STEPS = 20_000


def play(game: AnyGame, options: Any, level: str, number: int) -> Match:
    """The game of that number in `lantable simulate`, with its default seed."""
    start = Match.start(game, options, seed_from(_SEED, number))
    return play_out(start, [game.bots[level]] * start.seats, _MOST_STEPS)


class Rate(NamedTuple):
    share: float
    margin: float
    """Two standard errors. Seats at one table share their luck, so a game counts once."""


class Balance:
    def __init__(self) -> None:
        self.games = 0
        self._rounds: list[int] = []
        self._seats: Counter[tuple[str, str]] = Counter()
        self._wins: Counter[tuple[str, str]] = Counter()
        self._games_with: Counter[tuple[str, str]] = Counter()

    def add(self, match: Match) -> None:
        self.games += 1
        if outcome := match.outcome:
            summary = match.game.summary(match.state)
            self._rounds.append(summary.rounds)
            dealt = [traits.items() for traits in summary.traits]
            self._seats.update(trait for traits in dealt for trait in traits)
            self._wins.update(trait for seat in outcome.winners for trait in dealt[seat])
            self._games_with.update({trait for traits in dealt for trait in traits})

    @property
    def unfinished(self) -> int:
        return self.games - len(self._rounds)

    @property
    def median_rounds(self) -> float | None:
        return median(self._rounds) if self._rounds else None

    def rate(self, trait: tuple[str, str]) -> Rate | None:
        """`None` if no seat was dealt that trait and value, such as `("role", "matchmaker")`."""
        if not (games := self._games_with[trait]):
            return None
        share = self._wins[trait] / self._seats[trait]
        # Two wins and two losses are added, or the first game would claim to be certain.
        eased = (share * games + 2) / (games + 4)
        return Rate(share, 2 * sqrt(eased * (1 - eased) / (games + 4)))
