"""What one seat may know."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from lantable_rules.game import Seat, seen_cards
from lantable_rules.games.cheers.cards import Cards
from lantable_rules.games.cheers.events import Drew, Event, Played
from lantable_rules.games.cheers.goals import GOAL_SIZE, Goal
from lantable_rules.games.cheers.options import RULES_VERSION, SPLITS, Options
from lantable_rules.games.cheers.state import Phase, State, asked, player
from lantable_rules.games.cheers.toast import Toast
from lantable_rules.reason import Reason
from lantable_rules.setup import MOST_COPIES
from lantable_rules.validation import events_within, within

T = TypeVar("T")
_COUNTS = range(25 * MOST_COPIES + 1)


class Secrets(NamedTuple):
    hands: tuple[Cards, ...]
    deck: Cards
    """The top card is first."""
    face_down: tuple[Cards, ...]


class View(NamedTuple):
    """Row `n` belongs to seat `n`; a row past the last seat is the virtual teammate's."""

    seat: Seat | None
    options: Options
    ring: tuple[int, ...]
    """Every row, in order round the table."""
    teams: tuple[int | None, ...]
    """Each row's team, where this seat knows it."""
    goals: tuple[Goal | None, ...]
    """Each team's goal, where this seat knows it."""
    rows: tuple[Cards, ...]
    """Each in order of arrival."""
    hand: Cards
    hand_counts: tuple[int, ...]
    deck_count: int
    discard_count: int
    """Face up and face down together."""
    face_up: Cards
    own_discards: Cards
    """What this seat has put face down since the last shuffle."""
    order: tuple[Seat, ...]
    """Turn `t`, counted from 0, belongs to seat `order[t % len(order)]`."""
    turn: int
    player: Seat
    """Whose turn it is."""
    next_player: Seat
    phase: Phase
    asked: Seat | None
    """Who must decide now; in a toast or a trim, often not `player`."""
    focus: int | None
    """The row that owes a toast or a trim, or that has won."""
    toast: Toast | None
    secrets: Secrets | None = None
    """Only in an open view."""

    @property
    def version(self) -> int:
        """Of the rules. The class carries it, so the fields on the wire are the same in all."""
        return RULES_VERSION

    @property
    def team(self) -> int | None:
        return None if self.seat is None else self.teams[self.seat]

    @property
    def goal(self) -> Goal | None:
        """This seat's own goal. An apprentice and a spectator have none to see."""
        team = self.team
        return None if team is None else self.goals[team]

    @property
    def own_rows(self) -> list[int]:
        """The rows known to be on this seat's team."""
        own = self.team
        return [row for row, team in enumerate(self.teams) if team == own and own is not None]

    @property
    def virtual_row(self) -> int | None:
        return self.options.players if len(self.rows) > self.options.players else None

    @property
    def public_teams(self) -> tuple[int | None, ...]:
        """Each row's team as the rules for toasts see it."""
        return self.teams if self.options.teams else (None,) * len(self.rows)

    def side_of(self, row: int) -> list[int]:
        """The rows that everyone knows to be on that row's team."""
        teams = self.public_teams
        return [row] if teams[row] is None else [r for r, t in enumerate(teams) if t == teams[row]]


class FirstView(View):
    __slots__ = ()

    @property
    def version(self) -> int:
        return 1


def _only(value: T, index: int, length: int) -> tuple[T | None, ...]:
    return tuple(value if place == index else None for place in range(length))


def view(state: State, seat: Seat | None) -> View:
    options, seating = state.options, state.seating
    teams = seating.teams
    goals: tuple[Goal | None, ...] = (None,) * options.team_count
    hand: Cards = ()
    own_discards: Cards = ()
    if seat is not None:
        hand, own_discards, team = state.hands[seat], state.face_down[seat], state.teams[seat]
        if options.variant == "masquerade":
            teams = _only(team, seat, options.players)
        if options.variant != "master" or seat in options.masters:
            goals = _only(state.goals[team], team, options.team_count)
    if state.phase == "over":
        teams, goals = state.teams, state.goals
    return (FirstView if state.version == 1 else View)(
        seat=seat,
        options=options,
        ring=seating.ring,
        teams=teams,
        goals=goals,
        rows=state.rows,
        hand=hand,
        hand_counts=tuple(map(len, state.hands)),
        deck_count=len(state.deck),
        discard_count=len(state.face_up) + sum(map(len, state.face_down)),
        face_up=state.face_up,
        own_discards=own_discards,
        order=seating.order,
        turn=state.turn,
        player=player(state),
        next_player=player(state, turns_ahead=1),
        phase=state.phase,
        asked=asked(state),
        focus=state.focus,
        toast=state.toast,
    )


def open_view(state: State) -> View:
    secrets = Secrets(state.hands, state.deck, state.face_down)
    return view(state, None)._replace(teams=state.teams, goals=state.goals, secrets=secrets)


def fits(view: View, events: Sequence[Event], players: int) -> bool:
    """Whether every number in a view and its events names something at this table."""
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


def disclosed(events: Sequence[Event]) -> list[Reason]:
    cards: Counter[Seat] = Counter()
    for event in events:
        if isinstance(event, Drew):
            cards[event.seat] += event.count
    return seen_cards(sum(isinstance(event, Played) for event in events), cards)
