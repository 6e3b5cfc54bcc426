"""Judges one move by what its player could know. Bad luck is not a mistake."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import fsum, sqrt
from typing import Any, NamedTuple

from lantable_rules.game import Trial
from lantable_rules.review.defaults import Analyst
from lantable_rules.rng import Rng, seed_from

MISTAKE = 0.10
"""The least chance to win that a mistake gives up."""
GOOD_MOVE = 0.05
"""The least that a move worth praising gains over a plausible other."""
STANDARD_ERRORS = 2
"""A smaller difference than this is noise."""
FEWEST_TRIALS = 8
ROUNDS = 4


class Margin(NamedTuple):
    """By how much one move beats another."""

    mean: float = 0.0
    error: float = 0.0

    def reaches(self, size: float) -> bool:
        return self.mean >= size and self.mean > STANDARD_ERRORS * self.error


class Verdict(NamedTuple):
    best: Any
    cost: Margin
    """The best move's margin over the one made."""
    plausible: Any
    gain: Margin
    """The margin of the move made over a plausible other."""

    @property
    def is_mistake(self) -> bool:
        return self.cost.reaches(MISTAKE)

    @property
    def is_good(self) -> bool:
        return self.gain.reaches(GOOD_MOVE) and self.cost.mean < GOOD_MOVE


def judge(analyst: Analyst, view: Any, events: Sequence[Any], made: Any) -> Verdict | None:
    """`None` if there was no choice. Nothing hidden comes in, not even the game's seed."""
    candidates = analyst.candidates(view)
    if len(candidates) < 2:
        return None
    trials = analyst.trials(view, events, Rng(seed_from("verdict", len(events))))
    ranked = _ranked(candidates, trials, analyst.budget // 2)
    others = [action for action in ranked if action != made]
    best, plausible = ranked[0], others[len(others) // 4]
    # On new trials: the ones that picked the best move flatter it.
    cost = _margin(best, made, trials, analyst.budget // 4, MISTAKE)
    gain = Margin()
    if cost.mean < GOOD_MOVE:
        gain = _margin(made, plausible, trials, analyst.budget // 8, GOOD_MOVE)
    return Verdict(best, cost, plausible, gain)


def _ranked(actions: Sequence[Any], trials: Iterator[Trial[Any]], budget: int) -> list[Any]:
    """Best first. The worse half is dropped after each round, to spend the budget at the top."""
    ranked, totals, left = list(actions), dict.fromkeys(actions, 0.0), len(actions)
    calls_a_round = budget // (left - 1).bit_length()
    while left > 1:
        for trial in islice(trials, max(calls_a_round // left, 1)):
            for action in ranked[:left]:
                totals[action] += trial(action)
        ranked[:left] = sorted(ranked[:left], key=totals.__getitem__, reverse=True)
        left = (left + 1) // 2
    return ranked


def _margin(
    action: Any, other: Any, trials: Iterator[Trial[Any]], most: int, of_interest: float
) -> Margin:
    """Stops early once the margin is plainly too small to be of interest."""
    margin, gaps = Margin(), list[float]()
    for _ in range(ROUNDS if action != other else 0):
        batch = islice(trials, max(most // ROUNDS, FEWEST_TRIALS))
        gaps += [trial(action) - trial(other) for trial in batch]
        mean = fsum(gaps) / len(gaps)
        variance = fsum((gap - mean) * (gap - mean) for gap in gaps) / (len(gaps) - 1)
        margin = Margin(mean, sqrt(variance / len(gaps)))
        if mean + STANDARD_ERRORS * margin.error < of_interest:
            break
    return margin
