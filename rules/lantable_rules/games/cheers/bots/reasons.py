"""Moves in words, and what is good or bad about them. Hints and reviews share these.

A reason that rests on a guess at a goal or a team says so.
"""

from collections.abc import Sequence

from lantable_rules.games.cheers.actions import Action, Clink, Discard, Give, Play, Push, Trim
from lantable_rules.games.cheers.bots.belief import Belief
from lantable_rules.games.cheers.bots.effects import PROBABLY, Effect, effect, effects
from lantable_rules.games.cheers.bots.normal import steps_left
from lantable_rules.games.cheers.cards import GLASS_NAMES, Cards, Glass, big
from lantable_rules.games.cheers.events import Event
from lantable_rules.games.cheers.goals import gap
from lantable_rules.games.cheers.legal import legal
from lantable_rules.games.cheers.preview import changed_rows, would_win
from lantable_rules.games.cheers.state import ROW_LIMIT
from lantable_rules.games.cheers.toast import toast_partners
from lantable_rules.games.cheers.view import View
from lantable_rules.reason import Reason, because

NOTABLE_RISK = 0.1


def describe(view: View, action: Action) -> Reason:
    if isinstance(action, Discard):
        return because("cheers.move.discard")
    glass = big(action.card)
    if isinstance(action, Clink | Trim):
        return _about(
            "cheers.move.trim" if isinstance(action, Trim) else "cheers.move.clink", glass
        )
    verb = type(action).__name__.lower()
    place = "own" if action.row == view.seat else _owner(view, action.row)
    if toasted := _toasted(view, action):
        matched = _term(big(toasted[1]))
        return _about(f"cheers.move.toast_{place}", glass, seat=action.row, term_matched=matched)
    return _about(f"cheers.move.{verb}_{place}", glass, seat=action.row)


def explain(view: View, events: Sequence[Event], action: Action, other: object = None) -> Reason:
    """The main thing that a move achieves."""
    if would_win(view, action):
        full = any(len(row) > ROW_LIMIT for row in _own_results(view, action))
        return because("cheers.why.win_by_trim" if full else "cheers.why.win")
    belief = Belief(view, events)
    if isinstance(action, Discard):
        return _new_hand(view, belief)
    changes = effects(view, belief, action)
    gifts = [gift for gift in _gifts(view, belief, action) if gift.friendly]
    for gift in gifts:
        if view.goal and gift.completes:
            return _about("cheers.why.toast_wins", gift.glass)
    blocks = [it for it in changes if not it.friendly and it.sets_back]
    helps = [it for it in changes if it.friendly and it.advances]
    if urgent := list(filter(_stops_a_win, changes)):
        return _of_rival("stops_adding" if urgent[0].added else "stops_taking", view, urgent[0])
    if helps:
        return _of_own("adds" if helps[-1].added else "clears", view, helps[-1])
    if blocks:
        return _of_rival("blocks_adding" if blocks[0].added else "blocks_taking", view, blocks[0])
    if useful := [gift for gift in gifts if gift.advances]:
        return _of_own("frees", view, useful[0])
    return _harmless(view, action, changes[-1])


def criticise(view: View, events: Sequence[Event], better: Action, made: Action) -> Reason:
    """The plain harm that a move did, or else what the better one achieves."""
    merit = explain(view, events, better)
    if would_win(view, better) or merit.key == "cheers.why.toast_wins":
        return merit
    belief = Belief(view, events)
    risk, avoided = _risk(view, belief, made), _risk(view, belief, better)
    if risk and risk.completes - (avoided.completes if avoided else 0) >= NOTABLE_RISK:
        direct = risk in effects(view, belief, made)
        percent = 5 * round(20 * risk.completes)
        return _of_rival("risked" if direct else "armed", view, risk, percent=percent)
    own = [it for it in effects(view, belief, made) if it.friendly]
    # A missed block outweighs any harm, and a glass that went to a row that needs it is not lost.
    if any(map(_stops_a_win, effects(view, belief, better))) or any(it.advances for it in own):
        return merit
    for it in own:
        if it.sets_back and it not in effects(view, belief, better):
            return _of_own("spoiled" if it.added else "lost", view, it)
    return merit


def _stops_a_win(change: Effect) -> bool:
    return not change.friendly and change.sets_back and change.nearly_won >= PROBABLY


def _own_results(view: View, action: Action) -> list[Cards]:
    return [cards for row, cards in changed_rows(view, action).items() if row in view.own_rows]


def _risk(view: View, belief: Belief, action: Action) -> Effect | None:
    """The likeliest way for a move to complete a rival's row."""
    results = (*effects(view, belief, action), *_gifts(view, belief, action))
    return max((it for it in results if not it.friendly), key=lambda it: it.completes, default=None)


def _new_hand(view: View, belief: Belief) -> Reason:
    plays = (action for action in legal(view) if isinstance(action, Play))
    if not any(it.friendly and it.advances for play in plays for it in effects(view, belief, play)):
        return because("cheers.why.hand_useless" if view.goal else "cheers.why.hand_unpromising")
    if goal := view.goal:
        nearest = min((view.rows[row] for row in view.own_rows), key=lambda r: steps_left(r, goal))
        if missing := gap(nearest, goal).missing:
            held = list(map(big, view.hand))
            return _about("cheers.why.hand_seeks", min(missing, key=held.count))
    return because("cheers.why.hand_waits")


def _harmless(view: View, action: Action, change: Effect) -> Reason:
    """For a move that neither builds nor blocks."""
    if change.needed <= 1 - PROBABLY:
        if change.added and not change.friendly:
            return _of_rival("no_use", view, change)
        if not change.added and change.friendly:
            return _of_own("spare", view, change)
        if view.goal and change.row in view.own_rows and change.glass in view.goal:
            return _about("cheers.why.insures", change.glass)
    if isinstance(action, Play):
        return _about("cheers.why.draws", big(action.card))
    if isinstance(action, Push):
        return _about("cheers.why.keeps_hand", change.glass)
    if isinstance(action, Give) and not change.friendly and change.nearly_won <= 1 - PROBABLY:
        return _of_rival("far_off", view, change)
    return _about("cheers.why.must_go", change.glass)


def _toasted(view: View, action: Action) -> Cards:
    """The two cards that a play would hand to the row's owner, if it toasts."""
    if not isinstance(action, Play):
        return ()
    partners = toast_partners(view.rows[action.row], action.card)
    return (action.card, partners[0]) if partners else ()


def _gifts(view: View, belief: Belief, action: Action) -> list[Effect]:
    """What the owner of a toast could then hand to a known teammate."""
    if not isinstance(action, Play):
        return []
    mates = [row for row in view.side_of(action.row) if row != action.row]
    cards = _toasted(view, action)
    return [effect(view, belief, row, (*view.rows[row], card)) for row in mates for card in cards]


def _of_own(name: str, view: View, change: Effect) -> Reason:
    if change.row not in view.own_rows:
        return _about(f"cheers.why.{name}_masked", change.glass, seat=change.row)
    return _about(f"cheers.why.{name}_{'known' if view.goal else 'guessed'}", change.glass)


def _of_rival(name: str, view: View, change: Effect, **args: int) -> Reason:
    key = f"cheers.why.{name}_{_owner(view, change.row)}"
    return _about(key, change.glass, seat=change.row, **args)


def _owner(view: View, row: int) -> str:
    return "virtual" if row == view.virtual_row else "player"


def _about(key: str, glass: Glass, **args: int | str) -> Reason:
    return because(key, term_glass=_term(glass), **args)


def _term(glass: Glass) -> str:
    return f"cheers.deck.{GLASS_NAMES[glass]}"
