"""Which goals and teams the moves so far point to.

A player who knows their goal is taken to favour moves by how much they help it, with room for
blocks, bluffs and slips. That a row has not won also rules goals out.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from math import prod
from operator import mul
from typing import NamedTuple, TypeAlias

from lantable_rules.games.cheers import events as ev
from lantable_rules.games.cheers.bots import shapes
from lantable_rules.games.cheers.cards import KINDS
from lantable_rules.games.cheers.goals import GOALS, Goal, odds
from lantable_rules.games.cheers.sample import possible_lineups
from lantable_rules.games.cheers.seating import excused
from lantable_rules.games.cheers.view import View
from lantable_rules.rng import Rng

Weights: TypeAlias = Sequence[float]
"""One for each goal in `GOALS`."""
Change: TypeAlias = tuple[shapes.Shape, ...]
"""What a move adds to, or takes from, each row on the mover's side."""

Decided: TypeAlias = ev.Played | ev.Pushed | ev.Discarded | ev.Gave | ev.Trimmed
"""The events that show what a player chose."""

DECISIONS_REMEMBERED = 60
UNEXPLAINED = 0.06
"""The share of moves that are made for some reason other than the mover's goal."""
IN_HAND = 0.3
"""How often a hand holds a card for one given effect."""
FOCUS = 6
"""How strongly a player prefers the better of two moves."""
_PRIOR = tuple(map(odds, GOALS))


class Move(NamedTuple):
    """One decision, as it bore on the rows that its maker knew to be their side's."""

    rows: tuple[shapes.Shape, ...]
    made: Change
    choices: tuple[tuple[Change, float], ...]
    """Everything that could have been done, and how likely it was to be on offer."""


class World(NamedTuple):
    teams: tuple[int, ...]
    goals: tuple[Goal, ...]


class Belief:
    """Exact over every line-up of teams that the seat cannot rule out, and every goal."""

    def __init__(self, view: View, events: Sequence[ev.Event]) -> None:
        evidence, held = _evidence_by_row(view, events)
        self._lineups = possible_lineups(view)
        self._excused = [excused(view.options, teams, view.version) for teams in self._lineups]
        self._goals: list[list[Weights]] = []
        by_members: dict[tuple[int, tuple[int, ...]], Weights] = {}
        for teams, allowances in zip(self._lineups, self._excused, strict=True):
            self._goals.append([])
            for team, known in enumerate(view.goals):
                members = tuple(row for row, other in enumerate(teams) if other == team)
                if (team, members) not in by_members:
                    prior = _PRIOR if known is None else [float(goal == known) for goal in GOALS]
                    factors = zip(prior, *(evidence[row] for row in members), strict=True)
                    by_members[team, members] = weights = list(map(prod, factors))
                    for shape in (shape for row in members for shape in held[row]):
                        for index in shapes.goals_met(shape, allowances[team]):
                            weights[index] = 0
                self._goals[-1].append(by_members[team, members])
        self._weights = [prod(map(sum, goals)) for goals in self._goals]

    def goal_chances(self, row: int) -> dict[Goal, float]:
        """For the team that the row belongs to."""
        chances = dict.fromkeys(GOALS, 0.0)
        total = sum(self._weights)
        for teams, goals, weight in zip(self._lineups, self._goals, self._weights, strict=True):
            if weight:
                scale = weight / total / sum(goals[teams[row]])
                for goal, share in zip(GOALS, goals[teams[row]], strict=True):
                    chances[goal] += share * scale
        return chances

    def would_meet(self, row: int, shape: shapes.Shape) -> float:
        """The chance that the row wins with this shape. Its team may be a short one (C17)."""
        chance = 0.0
        lineups = zip(self._lineups, self._excused, self._goals, self._weights, strict=True)
        for teams, allowances, goals, weight in lineups:
            if weight:
                shares, met = goals[teams[row]], shapes.goals_met(shape, allowances[teams[row]])
                chance += weight * sum(shares[index] for index in met) / sum(shares)
        return chance / sum(self._weights)

    def together(self, row: int, other: int) -> float:
        """The chance that two rows are on one team."""
        lineups = zip(self._lineups, self._weights, strict=True)
        return sum(w for teams, w in lineups if teams[row] == teams[other]) / sum(self._weights)

    def worlds(self, count: int, rng: Rng) -> list[World]:
        worlds = []
        for lineup, share in Counter(_draw(self._weights, count, rng)).items():
            goals = [[GOALS[i] for i in _draw(team, share, rng)] for team in self._goals[lineup]]
            worlds += [World(self._lineups[lineup], drawn) for drawn in zip(*goals, strict=True)]
        return rng.shuffled(worlds)


def _draw(weights: Weights, count: int, rng: Rng) -> list[int]:
    """Indices in proportion to their weights, spread evenly to leave less to luck."""
    stride, offset, reached = sum(weights) / count, rng.fraction(), 0.0
    drawn: list[int] = []
    for index, weight in enumerate(weights):
        reached += weight
        while len(drawn) < count and (len(drawn) + offset) * stride < reached:
            drawn.append(index)
    return rng.shuffled(drawn)


def _evidence_by_row(
    view: View, events: Sequence[ev.Event]
) -> tuple[list[Weights], list[set[shapes.Shape]]]:
    """How well each goal explains the moves of a row's owner, and the shapes that did not win."""
    masters = view.options.masters
    evidence: list[Weights] = [[1.0] * len(GOALS) for _ in view.rows]
    passed = [tuple(map(shapes.shape_of, view.rows))]
    for decided, rows, toast in islice(_decisions_latest_first(view, events), DECISIONS_REMEMBERED):
        passed.append(rows)
        # An apprentice's moves only echo the master's, and a known goal needs no evidence.
        knows_goal = not masters or decided.seat in masters
        if knows_goal and (view.goal is None or decided.seat not in view.own_rows):
            likelihood = _likelihood(_move(view, decided, rows, toast))
            evidence[decided.seat] = list(map(mul, evidence[decided.seat], likelihood))
    by_row = zip(*passed, strict=True)
    return evidence, [{shape for shape in row if shape < shapes.OVERFULL} for row in by_row]


def _decisions_latest_first(
    view: View, events: Sequence[ev.Event]
) -> Iterator[tuple[Decided, tuple[shapes.Shape, ...], tuple[int, ...]]]:
    """Undoes the game: each decision with the rows and the toast's kinds as they were before it."""
    rows = list(map(shapes.shape_of, view.rows))
    toast = tuple(card // KINDS for card in view.toast.cards) if view.toast else ()
    for event in reversed(events):
        match event:
            case ev.Played(_, card, row, False):
                rows[row] -= shapes.ONE[card // KINDS]
            case ev.Played():
                toast = ()
            case ev.Pushed(seat, card, row):
                rows[seat] += shapes.ONE[card // KINDS]
                rows[row] -= shapes.ONE[card // KINDS]
            case ev.Gave(_, _, card, row):
                rows[row] -= shapes.ONE[card // KINDS]
                toast += (card // KINDS,)
            case ev.Toasted(_, row, _, card) | ev.Trimmed(_, card, row):
                rows[row] += shapes.ONE[card // KINDS]
        if isinstance(event, Decided):
            yield event, tuple(rows), toast


def _move(
    view: View, decided: Decided, rows: tuple[shapes.Shape, ...], toast: tuple[int, ...]
) -> Move:
    seat, side = decided.seat, view.side_of(decided.seat)

    def change(kind: int, source: int | None, target: int | None) -> Change:
        return tuple(shapes.ONE[kind] * ((row == target) - (row == source)) for row in side)

    idle = change(0, None, None)
    choices = {idle: 1.0}
    if isinstance(decided, ev.Trimmed):
        made = change(decided.card // KINDS, decided.row, None)
        choices = {
            change(kind, decided.row, None): 1.0 for kind in shapes.kinds_in(rows[decided.row])
        }
    elif isinstance(decided, ev.Gave):
        # The two gifts are one plan: only keeping a card on the side says much about it.
        made = change(decided.card // KINDS, None, decided.row)
        if made != idle:
            mates = [row for row in side if row != decided.source]
            choices |= {change(kind, None, row): 1.0 for kind in toast for row in mates}
    else:
        for row in side:
            for kind in range(KINDS):
                choices[change(kind, None, row)] = IN_HAND
                if rows[row] & shapes.ANY[kind]:
                    choices[change(kind, row, None)] = 1.0 if row == seat else IN_HAND
                if rows[seat] & shapes.ANY[kind] and row != seat:
                    choices[change(kind, seat, row)] = 1.0
        match decided:
            case ev.Played(_, card, row, True):
                made = change(card % KINDS, row, None)
            case ev.Played(_, card, row, False):
                made = change(card // KINDS, None, row)
            case ev.Pushed(_, card, row):
                made = change(card // KINDS, seat, row)
            case _:
                made = idle
    return Move(tuple(rows[row] for row in side), made, tuple(choices.items()))


@lru_cache(maxsize=512)
def _likelihood(move: Move) -> Weights:
    outcomes = {
        change: [shape + added for shape, added in zip(move.rows, change, strict=True)]
        for change, _ in move.choices
    }
    likelihood = []
    for goal in GOALS:
        rate = shapes.promise(goal).__getitem__
        appeal = {
            change: offered * sum(map(rate, outcomes[change])) ** FOCUS
            for change, offered in move.choices
        }
        likelihood.append(appeal[move.made] / sum(appeal.values()) + UNEXPLAINED / len(appeal))
    return likelihood
