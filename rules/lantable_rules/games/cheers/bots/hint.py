"""The `hard` bot's move, with the main thing that it achieves."""

from collections.abc import Sequence

from lantable_rules.game import Hint
from lantable_rules.games.cheers.actions import Action, Discard, Play, Push, Trim
from lantable_rules.games.cheers.bots.belief import Belief
from lantable_rules.games.cheers.bots.hard import best_move
from lantable_rules.games.cheers.bots.normal import stir
from lantable_rules.games.cheers.bots.shapes import promise, shape_of
from lantable_rules.games.cheers.events import Event
from lantable_rules.games.cheers.preview import changed_rows, would_win
from lantable_rules.games.cheers.toast import toast_partners
from lantable_rules.games.cheers.view import View
from lantable_rules.reason import Reason, because
from lantable_rules.rng import Rng

NOTICEABLE = 0.1
"""The share by which a row's promise must move to be worth a mention."""


def hint(view: View, events: Sequence[Event], rng: Rng) -> Hint[Action]:
    if action := stir(view, rng):
        return Hint(action, because("cheers.hint.stir"))
    action = best_move(view, events, rng)
    return Hint(action, explain(view, events, action))


def explain(view: View, events: Sequence[Event], action: Action) -> Reason:
    if would_win(view, action):
        return because("cheers.hint.win")
    if isinstance(action, Discard):
        return because("cheers.hint.new_hand")
    belief = Belief(view, events)
    toasts = isinstance(action, Play) and bool(toast_partners(view.rows[action.row], action.card))
    helped, hindered = [], []
    for row, cards in changed_rows(view, action).items():
        before, after = shape_of(view.rows[row]), shape_of(cards)
        chances = belief.goal_chances(row).items()
        old, new = (sum(p * promise(g)[shape] for g, p in chances) for shape in (before, after))
        friendly = belief.together(row, view.own_rows[0]) > 0.5
        if friendly and new > old * (1 + NOTICEABLE):
            helped.append(row)
        elif not friendly and new < old * (1 - NOTICEABLE):
            hindered.append(row)
    if helped:
        return _how_it_helps(view, action, helped[0], toasts)
    if hindered and hindered[0] == view.virtual_row:
        return because("cheers.hint.block_virtual")
    if hindered:
        key = "cheers.hint.toast_block" if toasts else "cheers.hint.block"
        return because(key, seat=hindered[0])
    if isinstance(action, Play) and toasts and action.row in view.own_rows:
        return because("cheers.hint.toast_gifts")
    return because("cheers.hint.best_odds")


def _how_it_helps(view: View, action: Action, row: int, toasts: bool) -> Reason:
    if view.goal is None:
        return because("cheers.hint.follow_master")
    if row not in view.own_rows:
        return because("cheers.hint.likely_teammate", seat=row)
    if toasts:
        return because("cheers.hint.toast_clears")
    if isinstance(action, Trim) or (isinstance(action, Push) and row == view.seat):
        return because("cheers.hint.clear")
    return because("cheers.hint.closer")
