"""The secret goals (C2) and what it takes for a row to meet one (C13)."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple, TypeAlias

from lantable_rules.games.cheers.cards import GLASSES, Cards, Glass, big
from lantable_rules.rng import Rng

Goal: TypeAlias = tuple[Glass, ...]
"""Five glasses, sorted."""

GOAL_SIZE = 5
TOKENS_PER_KIND = 2

GOALS: tuple[Goal, ...] = tuple(
    goal
    for goal in combinations_with_replacement(GLASSES, GOAL_SIZE)
    if len(set(goal)) < len(GLASSES) and max(map(goal.count, goal)) <= TOKENS_PER_KIND
)


def draw_goal(rng: Rng) -> Goal:
    dropped = rng.choice(GLASSES)
    tokens = [glass for glass in GLASSES if glass != dropped] * TOKENS_PER_KIND
    return tuple(sorted(rng.shuffled(tokens)[:GOAL_SIZE]))


def odds(goal: Goal) -> float:
    """The chance that `draw_goal` gives this goal."""
    return 1 / 35 if len(set(goal)) == 4 else 1 / 70


class Gap(NamedTuple):
    """What stands between a row and a goal."""

    missing: tuple[Glass, ...]
    unwanted: Cards
    """The cards of a kind outside the goal. Extra glasses of a goal kind may stay."""


def gap(row: Cards, goal: Goal) -> Gap:
    missing = list(goal)
    unwanted = []
    for card in row:
        glass = big(card)
        if glass in missing:
            missing.remove(glass)
        elif glass not in goal:
            unwanted.append(card)
    return Gap(tuple(missing), tuple(unwanted))


class Allowance(NamedTuple):
    """What a team that is a player short in Masquerade need not collect (C17)."""

    glasses: int = 0
    all_but_a_pair: bool = False

    def lacking(self, goal: Goal, missing: Sequence[Glass]) -> int:
        """How many of its missing glasses a row still has to get."""
        ways = [max(0, len(missing) - self.glasses)]
        if self.all_but_a_pair:
            ways += [missing.count(kind) for kind in goal if goal.count(kind) == TOKENS_PER_KIND]
        return min(ways)


NO_ALLOWANCE = Allowance()


def meets(row: Cards, goal: Goal, allowance: Allowance = NO_ALLOWANCE) -> bool:
    if len(row) < GOAL_SIZE and allowance == NO_ALLOWANCE:
        return False
    missing, unwanted = gap(row, goal)
    return not unwanted and not allowance.lacking(goal, missing)
