"""Rows as the `hard` bot sees them: counts of big glasses, packed into one integer.

A card's small glass matters only as it is played, so a row's shape is all that its future needs.
"""

from functools import cache
from math import prod
from typing import TypeAlias

from lantable_rules.games.cheers.cards import GLASSES, KINDS, Cards, Glass
from lantable_rules.games.cheers.goals import GOALS, NO_ALLOWANCE, Allowance, Goal
from lantable_rules.games.cheers.state import ROW_LIMIT

Shape: TypeAlias = int

_BITS = 3
_SIZE_SHIFT = _BITS * KINDS
ONE = tuple((1 << _BITS * kind) + (1 << _SIZE_SHIFT) for kind in range(KINDS))
"""By kind, what one card adds to a shape."""
ANY = tuple(((1 << _BITS) - 1) << _BITS * kind for kind in range(KINDS))
"""By kind, the bits that are set when a shape holds it."""
OVERFULL = (ROW_LIMIT + 1) << _SIZE_SHIFT
"""The least shape that owes a trim."""

MISSING_FACTOR = 0.4
UNWANTED_FACTOR = 0.45


def shape_of(row: Cards) -> Shape:
    return sum(ONE[card // KINDS] for card in row)


@cache
def kinds_in(shape: Shape) -> tuple[int, ...]:
    return tuple(kind for kind in range(KINDS) if shape & ANY[kind])


class Promise(dict[Shape, float]):
    """How near each shape is to one goal: 1 meets it, and every step away shrinks it."""

    def __init__(self, goal: Goal, allowance: Allowance = NO_ALLOWANCE) -> None:
        self.goal, self.allowance = goal, allowance

    def __missing__(self, shape: Shape) -> float:
        if shape >= OVERFULL:
            value = self[self.trimmed(shape)]
        else:
            # Kind by kind: another order would round otherwise, and change version 1's games.
            missing, factors = list[Glass](), list[float]()
            for kind in GLASSES:
                wanted, held = self.goal.count(kind), (shape & ANY[kind]) >> _BITS * kind
                missing += [kind] * (wanted - held)
                factors += (
                    [MISSING_FACTOR] * (wanted - held) if wanted else [UNWANTED_FACTOR] * held
                )
            for _ in missing[self.allowance.lacking(self.goal, missing) :]:
                factors.remove(MISSING_FACTOR)
            value = prod(factors)
        self[shape] = value
        return value

    def trimmed(self, shape: Shape) -> Shape:
        return max([shape - ONE[kind] for kind in kinds_in(shape)], key=self.__getitem__)


promise = cache(Promise)


@cache
def goals_met(shape: Shape, allowance: Allowance = NO_ALLOWANCE) -> tuple[int, ...]:
    """Their places in `GOALS`."""
    return tuple(index for index, goal in enumerate(GOALS) if promise(goal, allowance)[shape] == 1)
