"""Plays a short way on with bots, each from its own view."""

from collections.abc import Callable, Iterator, Mapping
from copy import copy
from typing import NamedTuple, TypeAlias

from lantable_rules.game import Seat, heard
from lantable_rules.games.daters.actions import Action
from lantable_rules.games.daters.apply import advance
from lantable_rules.games.daters.bots.belief import Evidence
from lantable_rules.games.daters.bots.hard import player_type
from lantable_rules.games.daters.bots.normal import forced, normal
from lantable_rules.games.daters.state import State
from lantable_rules.games.daters.view import View, view
from lantable_rules.rng import Rng

MOST_STEPS = 40
"""In a very small deck, a turn can go round in circles."""

Policy: TypeAlias = Callable[[View, Evidence, Rng], Action]


def hard_move(seen: View, evidence: Evidence, rng: Rng) -> Action:
    return forced(seen) or player_type(seen)(seen, (), evidence.odds, rng).choose()


def normal_move(seen: View, evidence: Evidence, rng: Rng) -> Action:
    return normal(seen, (), rng)


class Position(NamedTuple):
    state: State
    evidence: Evidence

    def after(self, given: Mapping[Seat, Action], policy: Policy, rng: Rng) -> "Position":
        """One step on. The policy answers for the seats that are not in `given`."""
        state, evidence = self
        answers = {s: given.get(s) or policy(view(state, s), evidence, rng) for s in state.asked}
        state, told = advance(state, answers)
        return Position(state, copy(evidence).hear(heard(told, None)))

    def onwards(self, policy: Policy, rng: Rng, steps: int = MOST_STEPS) -> Iterator["Position"]:
        """This position and those that follow it."""
        position = self
        yield position
        for _ in range(steps):
            if not position.state.asked:
                return
            position = position.after({}, policy, rng)
            yield position

    def until(self, reached: Callable[[State], bool], policy: Policy, rng: Rng) -> "Position":
        for position in self.onwards(policy, rng):
            if reached(position.state):
                break
        return position
