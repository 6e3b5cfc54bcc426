"""Choosing a move: race the candidates in guessed worlds, dropping the worse half each round."""

from collections.abc import Sequence

from lantable_rules.games.cheers.actions import Action, Clink, Give, Push, Trim
from lantable_rules.games.cheers.bots.belief import Belief
from lantable_rules.games.cheers.bots.normal import stir
from lantable_rules.games.cheers.bots.race import Race
from lantable_rules.games.cheers.cards import big
from lantable_rules.games.cheers.events import Event
from lantable_rules.games.cheers.legal import legal
from lantable_rules.games.cheers.preview import would_win
from lantable_rules.games.cheers.sample import unseen
from lantable_rules.games.cheers.view import View
from lantable_rules.rng import Rng

RACES = 600
"""The budget of one decision. It is a count, so that a seed repeats on any machine."""
MOST_WORLDS_A_ROUND = 40
CLEAR_LEAD = 0.12
"""A candidate this far behind in winning chances is dropped early, which ends easy decisions."""
WORLDS_FOR_A_CLEAR_LEAD = 12


def hard(view: View, events: Sequence[Event], rng: Rng, turns_ahead: int | None = None) -> Action:
    return stir(view, rng) or best_move(view, events, rng, turns_ahead)


def best_move(
    view: View, events: Sequence[Event], rng: Rng, turns_ahead: int | None = None
) -> Action:
    """Looks once round the table, unless told how many turns ahead."""
    actions = candidates(view)
    for action in actions:
        if len(actions) == 1 or would_win(view, action):
            return action
    turns = len(view.rows) if turns_ahead is None else turns_ahead
    belief, hidden = Belief(view, events), unseen(view)
    totals = dict.fromkeys(rng.shuffled(actions), 0.0)
    races_a_round = RACES // (len(actions) - 1).bit_length()
    worlds_tried = 0
    while len(totals) > 1:
        worlds = belief.worlds(min(races_a_round // len(totals), MOST_WORLDS_A_ROUND), rng)
        for world in worlds:
            race = Race(view, world, rng.shuffled(hidden), luck=rng.below(60))
            for action in totals:
                totals[action] += race.result(action, turns)
        worlds_tried += len(worlds)
        totals = _better_half(totals, worlds_tried)
    return next(iter(totals))


def candidates(view: View) -> list[Action]:
    """The legal actions, less those that differ only in a small glass that no longer matters."""
    distinct: dict[object, Action] = {}
    for action in legal(view):
        match action:
            case Push(card, row) | Give(card, row):
                distinct.setdefault((big(card), row), action)
            case Clink(card) | Trim(card):
                distinct.setdefault(big(card), action)
            case _:
                distinct[action] = action
    return list(distinct.values())


def _better_half(totals: dict[Action, float], worlds: int) -> dict[Action, float]:
    ranked = sorted(totals, key=totals.__getitem__, reverse=True)[: (len(totals) + 1) // 2]
    floor = totals[ranked[0]] - CLEAR_LEAD * worlds if worlds >= WORLDS_FOR_A_CLEAR_LEAD else 0
    return {action: totals[action] for action in ranked if totals[action] >= floor}
