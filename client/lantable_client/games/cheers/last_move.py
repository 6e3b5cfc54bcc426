"""The latest turn, read back from the log, so that the table can keep showing it."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple, TypeAlias

from lantable_client.games.cheers.picks import DISCARDS
from lantable_rules.game import Seat
from lantable_rules.games.cheers.cards import Cards
from lantable_rules.games.cheers.events import Discarded, Event, Gave, Played, Pushed, Trimmed

Opening: TypeAlias = Played | Pushed | Discarded
"""The move that a turn starts with. Toasts, gifts and trims follow from it."""


class LastMove(NamedTuple):
    opening: Opening
    gifts: tuple[Gave, ...]
    """Where the cards of its toast went."""
    movers: dict[Hashable, Seat]
    """Who put each card that the turn left on the table, by that card's pick."""


def last_move(log: Sequence[Event], rows: Sequence[Cards]) -> LastMove | None:
    for start in reversed(range(len(log))):
        if isinstance(opening := log[start], Opening):
            turn = log[start:]
            gifts = tuple(event for event in turn if isinstance(event, Gave))
            return LastMove(opening, gifts, _movers(turn, rows))
    return None


def _movers(turn: Sequence[Event], rows: Sequence[Cards]) -> dict[Hashable, Seat]:
    movers: dict[Hashable, Seat] = {}
    for event in turn:
        match event:
            case (
                Played(seat, card, row, False) | Pushed(seat, card, row) | Gave(seat, _, card, row)
            ):
                # A card joins its row at the end, unless a trim has taken it away again.
                if rows[row][-1:] == (card,):
                    movers["card", row, len(rows[row]) - 1] = seat
            case Discarded(seat) | Trimmed(seat):
                movers[DISCARDS] = seat
    return movers
