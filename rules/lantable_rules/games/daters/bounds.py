"""Whether every number in a view and its events names something at this table."""

from collections.abc import Sequence

from lantable_rules.games.daters.cards import DECK
from lantable_rules.games.daters.events import Event
from lantable_rules.games.daters.view import View
from lantable_rules.setup import MOST_COPIES
from lantable_rules.validation import events_within, within

_COUNTS = range(len(DECK.rows) * len(DECK.columns) * MOST_COPIES + 1)
_AMOUNTS = range(-(2**20), 2**20)
_NUMBERS = {"count": _COUNTS, "round": _AMOUNTS, "change": _AMOUNTS, "charm": _AMOUNTS}


def fits(view: View, events: Sequence[Event], players: int) -> bool:
    seats, turn = range(players), view.turn
    by_seat = view.sides, view.signs, view.charm, view.hand_sizes, view.roles
    return (
        all(len(each) == players for each in by_seat)
        and sorted(view.ring) == list(seats)
        and within(seats, view.seat, view.first, view.matchmaker, turn.seat, turn.graced)
        and within(seats, *view.asked, *view.revealed, *(view.date.partners if view.date else ()))
        and within(seats, *(glimpse.seat for glimpse in view.glimpses))
        and within(_COUNTS, view.pile_size, len(view.hand), *view.hand_sizes)
        and within(_AMOUNTS, turn.round, *view.charm)
        and events_within(events, _NUMBERS, seats)
    )
