"""What a move does to each row, as far as its player can tell."""

from collections.abc import Callable
from typing import NamedTuple

from lantable_rules.games.cheers.actions import Action
from lantable_rules.games.cheers.bots.belief import Belief
from lantable_rules.games.cheers.bots.normal import steps_left
from lantable_rules.games.cheers.bots.shapes import shape_of
from lantable_rules.games.cheers.cards import GLASSES, Cards, Glass, big
from lantable_rules.games.cheers.goals import Goal
from lantable_rules.games.cheers.preview import changed_rows
from lantable_rules.games.cheers.view import View

PROBABLY = 0.6


class Effect(NamedTuple):
    """One glass that joins or leaves a row. Chances are over the goals that it may have."""

    row: int
    glass: Glass
    added: bool
    friendly: bool
    needed: float
    """That the goal calls for this glass, beyond the others of its kind in the row."""
    unwanted: float
    """That the goal has none of its kind."""
    nearly_won: float
    """That the row was one step from its goal."""
    completes: float
    """That the row then meets it."""

    @property
    def advances(self) -> bool:
        return (self.needed if self.added else self.unwanted) >= PROBABLY

    @property
    def sets_back(self) -> bool:
        return (self.unwanted if self.added else self.needed) >= PROBABLY


def effects(view: View, belief: Belief, action: Action) -> list[Effect]:
    return [effect(view, belief, row, after) for row, after in changed_rows(view, action).items()]


def effect(view: View, belief: Belief, row: int, after: Cards) -> Effect:
    before = view.rows[row]
    old, new = list(map(big, before)), list(map(big, after))
    glass = next(kind for kind in GLASSES if old.count(kind) != new.count(kind))
    held = max(old.count(glass), new.count(glass))
    goals = belief.goal_chances(row)

    def chance(holds: Callable[[Goal], bool]) -> float:
        return sum(share for goal, share in goals.items() if share and holds(goal))

    return Effect(
        row,
        glass,
        added=len(after) > len(before),
        friendly=belief.together(row, view.own_rows[0]) > 0.5,
        needed=chance(lambda goal: goal.count(glass) >= held),
        unwanted=chance(lambda goal: glass not in goal),
        nearly_won=chance(lambda goal: steps_left(before, goal) == 1),
        completes=belief.would_meet(row, shape_of(after)),
    )
