"""The whole truth about a game, and whom it is waiting for."""

from typing import Literal, NamedTuple, TypeAlias

from lantable_rules.game import Decision, Seat
from lantable_rules.games.cheers.cards import Cards
from lantable_rules.games.cheers.goals import Goal
from lantable_rules.games.cheers.options import RULES_VERSION, Options
from lantable_rules.games.cheers.seating import Seating
from lantable_rules.games.cheers.toast import Toast

Phase: TypeAlias = Literal["turn", "clink", "give", "trim", "over"]

ROW_LIMIT = 6


class State(NamedTuple):
    options: Options
    seating: Seating
    teams: tuple[int, ...]
    """By row."""
    goals: tuple[Goal, ...]
    """By team."""
    rows: tuple[Cards, ...]
    hands: tuple[Cards, ...]
    deck: Cards
    """The top card is first."""
    face_up: Cards
    face_down: tuple[Cards, ...]
    """The hidden discards, by the seat that made them."""
    seed: bytes
    counter: int
    turn: int = 0
    phase: Phase = "turn"
    focus: int | None = None
    """The row that owes a toast or a trim, or that has won."""
    toast: Toast | None = None
    version: int = RULES_VERSION


def player(state: State, turns_ahead: int = 0) -> Seat:
    order = state.seating.order
    return order[(state.turn + turns_ahead) % len(order)]


def decider(state: State, row: int) -> Seat:
    """The row's owner or, for the virtual row, the teammate who is next to play (C5)."""
    if row < state.options.players:
        return Seat(row)
    upcoming = (player(state, ahead) for ahead in range(1, state.options.team_count + 1))
    return next(seat for seat in upcoming if state.teams[seat] == state.teams[row])


def asked(state: State) -> Seat | None:
    if (row := state.focus) is None:
        return player(state)
    return None if state.phase == "over" else decider(state, row)


def pending(state: State) -> Decision | None:
    seat = asked(state)
    return None if seat is None else Decision(state.phase, (seat,))
