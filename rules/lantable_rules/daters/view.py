"""What one seat may know, listed field by field."""

from typing import NamedTuple

from lantable_rules.daters.cards import Card, Hand
from lantable_rules.daters.roles import Role, Side, Sign
from lantable_rules.daters.state import Date, Glimpse, Phase, State, Turn
from lantable_rules.table import Deck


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

    @property
    def top_discard(self) -> Card | None:
        return self.discards[-1] if self.discards else None


def view(state: State, seat: int | None) -> View:
    return View(
        seat,
        *state.table,
        state.phase,
        state.asked,
        state.turn,
        state.date,
        state.charm,
        tuple(map(len, state.hands)),
        len(state.pile),
        state.discards,
        state.revealed,
        _roles_known(state, seat),
        () if seat is None else state.hands[seat],
        () if seat is None else state.glimpses[seat],
    )


def open_view(state: State) -> View:
    return view(state, None)._replace(roles=state.roles, secrets=Secrets(state.hands, state.pile))


def _roles_known(state: State, seat: int | None) -> tuple[Role | None, ...]:
    roles, matchmaker = state.roles, state.table.matchmaker
    shown = state.revealed
    if not state.asked:
        return roles
    if seat is not None:
        if seat == matchmaker:
            return roles
        shown += (seat, *state.confided[seat])
    known: list[Role | None] = [None] * len(roles)
    for other in shown:
        known[other] = roles[other]
    if matchmaker is not None:
        known[matchmaker] = roles[matchmaker]
    return tuple(known)
