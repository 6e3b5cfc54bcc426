"""Daters blunders for `tests.benchmarks.review` to plant.

Each is plain from the player's view and the public clues, by rules that use none of the review's
estimates: the player is at least 90% sure of what a match point would do.
"""

from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters.bots.belief import read_odds
from lantable_rules.games.daters.cards import Kind
from lantable_rules.games.daters.mechanics.victory import is_match_point
from lantable_rules.games.daters.odds import stakes
from lantable_rules.games.daters.state import Phase

SURE = 0.9


def blunders(position, seat):
    view, legal = position.view(seat), position.legal(seat)
    if len(legal) < 2 or (view.date and not view.date.match_point):
        return
    if view.phase is Phase.OBJECTION and Kind.HIDEAWAY in [it.kind for _, it in view.date.addons]:
        return  # One Break-up would not stop this date.
    odds = read_odds(view, position.log(seat))
    if view.date:
        win, lose = stakes(view, odds, seat, *view.date.partners)
        stoppers = [it for it in legal if isinstance(it, (act.BreakUp, act.Wrath, act.Decline))]
        # Those asked later may stop a date too, so passing is a plain blunder only for the last.
        if lose >= SURE and stoppers and view.asked[-1] == seat:
            yield "let a loss happen", position.game.fallback(view)
        if win >= SURE and stoppers:
            yield "stopped a win", stoppers[0]
    elif view.phase is Phase.PLAY:
        for action in legal:
            plain = isinstance(action, act.Invite) and action.addon is None
            if plain and is_match_point(view.sides, view.charm, seat, action.target):
                win, lose = stakes(view, odds, seat, seat, action.target)
                if lose >= SURE:
                    yield "invited a loss", action
                if win >= SURE:
                    yield "skipped a winning invitation", act.EndTurn()
