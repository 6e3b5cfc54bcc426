"""What one seat may know, listed field by field."""

from functools import lru_cache
from typing import NamedTuple

from lantable_rules.games.daters.cards import Card, Hand
from lantable_rules.games.daters.roles import Role, Side, Sign
from lantable_rules.games.daters.state import Date, Glimpse, Phase, State, Turn
from lantable_rules.setup import Deck


class Secrets(NamedTuple):
    hands: tuple[Hand, ...]
    pile: tuple[Card, ...]
    """The top card is the last."""


class View(NamedTuple):
    """Whatever goes by seat is in lobby order; `ring` says where each seat sits."""

    seat: int | None
    ring: tuple[int, ...]
    """Seats in playing order, counter-clockwise round the table."""
    first: int
    sides: tuple[Side, ...]
    signs: tuple[Sign | None, ...]
    matchmaker: int | None
    objection_seconds: int
    deck: Deck
    phase: Phase
    asked: tuple[int, ...]
    turn: Turn
    date: Date | None
    charm: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    pile_size: int
    discards: tuple[Card, ...]
    """Face up; the top card is the last."""
    revealed: tuple[int, ...]
    """Suitors whom a match-point date showed to everyone."""
    roles: tuple[Role | None, ...]
    """Those this seat has been shown, and all of them once the game is over."""
    hand: Hand
    glimpses: tuple[Glimpse, ...]
    """The last hand that this seat saw of each player it looked at."""
    secrets: Secrets | None = None
    """Only in `open_view`."""


def view(state: State, seat: int | None) -> View:
    table, hands = state.table, state.hands
    if not state.asked or (seat is not None and seat == table.matchmaker):
        roles: tuple[Role | None, ...] = state.roles
    elif seat is None:
        roles = _only(state.roles, *state.revealed)
    else:
        roles = _only(state.roles, seat, *state.revealed, *state.confided[seat])
    # A view is made twice for most decisions, and `_make` is much quicker than the constructor.
    return View._make(
        (
            seat,
            *table,
            state.phase,
            state.asked,
            state.turn,
            state.date,
            state.charm,
            tuple(map(len, hands)),
            len(state.pile),
            state.discards,
            state.revealed,
            roles,
            () if seat is None else hands[seat],
            () if seat is None else state.glimpses[seat],
            None,
        )
    )


def open_view(state: State) -> View:
    return view(state, None)._replace(roles=state.roles, secrets=Secrets(state.hands, state.pile))


@lru_cache(maxsize=256)
def _only(roles: tuple[Role, ...], *shown: int) -> tuple[Role | None, ...]:
    """The roles of those seats, and the Matchmaker's, which is public."""
    return tuple(
        role if seat in shown or role is Role.MATCHMAKER else None
        for seat, role in enumerate(roles)
    )
