"""Whether every number in a view and its events names something at this table."""

from collections.abc import Sequence

from lantable_rules.games.cheers.events import Event
from lantable_rules.games.cheers.goals import GOAL_SIZE
from lantable_rules.games.cheers.options import SPLITS
from lantable_rules.games.cheers.view import View
from lantable_rules.setup import MOST_COPIES
from lantable_rules.validation import events_within, within

_COUNTS = range(25 * MOST_COPIES + 1)


def fits(view: View, events: Sequence[Event], players: int) -> bool:
    options, toast = view.options, view.toast
    seats, rows, teams = range(players), range(len(view.rows)), range(options.team_count)
    numbers = {"row": rows, "source": rows, "team": teams, "count": _COUNTS}
    return (
        options.players == len(view.hand_counts) == players
        and (players, options.team_count) in SPLITS
        and len(view.teams) == len(rows) in (players, players + 1)
        and sorted(view.ring) == list(rows)
        and len(view.goals) == len(teams)
        and all(goal is None or len(goal) == GOAL_SIZE for goal in view.goals)
        and bool(view.order)
        and within(seats, view.seat, view.player, view.next_player, view.asked, *view.order)
        and within(seats, *options.masters)
        and within(teams, *view.teams, *options.teams)
        and within(rows, view.focus, *((toast.row, toast.given_to) if toast else ()))
        and within(_COUNTS, view.deck_count, view.discard_count, len(view.hand), *view.hand_counts)
        and within(_COUNTS, *map(len, view.rows))
        and events_within(events, numbers, seats)
    )
