"""Moves that plainly set back their own team, by nothing but what the player knows."""

from typing import Literal, NamedTuple

from lantable_rules.games.cheers.actions import Action, Clink
from lantable_rules.games.cheers.cards import Glass, big
from lantable_rules.games.cheers.goals import gap
from lantable_rules.games.cheers.preview import changed_rows, would_win
from lantable_rules.games.cheers.view import View


class Harm(NamedTuple):
    kind: Literal["forbidden", "needed"]
    """The row gains a glass that the goal forbids, or loses one that it needs."""
    row: int
    glass: Glass


def harm(view: View, action: Action) -> Harm | None:
    """`None` too where one of the team's rows gains what another loses: that is a trade."""
    goal = view.goal
    # Every card that a toast could take is of one kind, so that choice does no harm of its own.
    if goal is None or isinstance(action, Clink) or would_win(view, action):
        return None
    found = None
    for row, cards in changed_rows(view, action).items():
        if row not in view.own_rows:
            continue
        before, after = gap(view.rows[row], goal), gap(cards, goal)
        if len(after.missing) < len(before.missing) or len(after.unwanted) < len(before.unwanted):
            return None
        if len(after.unwanted) > len(before.unwanted):
            found = Harm("forbidden", row, big(after.unwanted[-1]))
        for glass in after.missing:
            if after.missing.count(glass) > before.missing.count(glass):
                found = Harm("needed", row, glass)
    return found
