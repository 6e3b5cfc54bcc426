"""Why an action is not legal. `apply` asks here too, so every refusal has its reason."""

from collections.abc import Callable
from typing import Any

from lantable_rules.game import Seat
from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters.cards import ADDONS, Card, Hand, Kind, Polarity, without
from lantable_rules.games.daters.mechanics.skills import SKILLS, obstacle
from lantable_rules.games.daters.mechanics.zodiac import TALENTS
from lantable_rules.games.daters.state import Phase
from lantable_rules.games.daters.view import View
from lantable_rules.reason import Reason, because


def why_not(view: View, action: act.Action) -> Reason | None:
    seat = view.seat
    if seat is None or seat not in view.asked:
        return because("rules.not_asked" if view.asked else "rules.game_over")
    check = _CHECKS[view.phase].get(type(action))
    if check is None:
        return because(f"daters.wanted.{view.phase.name.lower()}")
    if hasattr(action, "card") and not _holds(view.hand, action.card):
        return because("daters.not_in_hand")
    return check(view, seat, action)


def why_not_cut_in(view: View, seat: Seat) -> Reason | None:
    date = view.date
    assert date is not None, "objections are to a date"
    if seat == view.matchmaker:
        return because("daters.daters_only")
    if view.sides[date.inviter] is view.sides[date.guest]:
        return because("daters.cut_in_same_side")
    return because("daters.cut_in_twice") if date.cut_in else None


def _holds(hand: Hand, card: object) -> bool:
    # Plain numbers and tuples equal a card, and must not get into a state in its place.
    exact = type(card) is Card and type(card.kind) is Kind and type(card.polarity) is Polarity
    return exact and card in hand


def _misused(card: Card) -> Reason:
    """What the card is for instead."""
    use = "addon" if card.kind in ADDONS else "skill" if card.kind in SKILLS else card.kind.name
    return because(f"daters.use.{use.lower()}", term=card.kind.term)


def _other_player(view: View, seat: Seat, target: Seat | None) -> Reason | None:
    if type(target) is not int or target not in view.ring:
        return because("daters.choose_a_player")
    return because("daters.not_yourself") if target == seat else None


def _date_with(view: View, seat: Seat, guest: Seat) -> Reason | None:
    if seat == view.matchmaker or guest == view.matchmaker:
        return because("daters.matchmaker_never_dates")
    if view.turn.invited:
        return because("daters.already_invited")
    return _other_player(view, seat, guest)


def _addon(hand: Hand, card: Card) -> Reason | None:
    if not _holds(hand, card):
        return because("daters.not_in_hand")
    return None if card.kind in ADDONS else because("daters.not_an_addon", term=card.kind.term)


def _yang(card: Card) -> Reason | None:
    return None if card.yang else because("daters.needs_yang")


def _power(view: View, seat: Seat) -> Reason | None:
    if seat != view.matchmaker:
        return because("daters.matchmaker_only")
    return None if view.charm[seat] else because("daters.no_charm_left")


def _invite(view: View, seat: Seat, action: act.Invite) -> Reason | None:
    if reason := _date_with(view, seat, action.target):
        return reason
    if not TALENTS[view.signs[seat]].invites_with(action.card):
        return _misused(action.card)
    return None if action.addon is None else _addon(without(view.hand, action.card), action.addon)


def _petition(view: View, seat: Seat, action: act.Petition) -> Reason | None:
    if view.matchmaker is None:
        return because("daters.no_matchmaker")
    if view.turn.petitioned:
        return because("daters.already_petitioned")
    return _date_with(view, seat, action.target) or _yang(action.card)


def _skill(view: View, seat: Seat, action: act.PlaySkill) -> Reason | None:
    skill, target = SKILLS.get(action.card.kind), action.target
    if skill is None:
        return _misused(action.card)
    if not skill.aimed and target is not None:
        return because("daters.takes_no_target", term=action.card.kind.term)
    if skill.aimed and (reason := _other_player(view, seat, target)):
        return reason
    key = obstacle(view, seat, skill, target)
    return None if key is None else because(key)


def _redraw(view: View, seat: Seat, action: act.Redraw) -> Reason | None:
    if not TALENTS[view.signs[seat]].may_redraw:
        return because("daters.virgo_only")
    return because("daters.already_redrawn") if view.turn.redrawn else None


def _first_gift(view: View, seat: Seat, action: act.Grace) -> Reason | None:
    return _power(view, seat) or _other_player(view, seat, action.target)


def _second_gift(view: View, seat: Seat, action: act.Grace) -> Reason | None:
    if action.target == view.turn.graced:
        return because("daters.one_gift_each", seat=action.target)
    return _other_player(view, seat, action.target)


def _attach(view: View, seat: Seat, action: act.Attach) -> Reason | None:
    is_guest = view.date is not None and seat == view.date.guest
    if is_guest and _holds(view.hand, action.addon) and action.addon.kind is Kind.BUSY:
        return because("daters.petition_binds")
    return _addon(view.hand, action.addon)


def _accept(view: View, seat: Seat, action: act.Accept) -> Reason | None:
    return None if action.addon is None else _addon(view.hand, action.addon)


def _decline(view: View, seat: Seat, action: act.Decline) -> Reason | None:
    fits = TALENTS[view.signs[seat]].declines_with(action.card)
    return None if fits else because("daters.needs_busy")


def _break_up(view: View, seat: Seat, action: act.BreakUp) -> Reason | None:
    return None if action.card.kind is Kind.BREAK_UP else _misused(action.card)


def _wrath(view: View, seat: Seat, action: act.Wrath) -> Reason | None:
    if seat == view.matchmaker and action.card.kind is Kind.BREAK_UP:
        return because("daters.break_up_is_free")
    return _power(view, seat) or (because("daters.needs_yin") if action.card.yang else None)


def _cut_in(view: View, seat: Seat, action: act.CutIn) -> Reason | None:
    return why_not_cut_in(view, seat) if action.card.kind is Kind.CUT_IN else _misused(action.card)


def _always(view: View, seat: Seat, action: act.Action) -> None:
    return None


_CHECKS: dict[Phase, dict[type[act.Action], Callable[[View, Seat, Any], Reason | None]]] = {
    Phase.PLAY: {
        act.Invite: _invite,
        act.Petition: _petition,
        act.PlaySkill: _skill,
        act.Redraw: _redraw,
        act.Grace: _first_gift,
        act.EndTurn: _always,
    },
    Phase.DISCARD: {act.Discard: _always},
    Phase.PETITION: {act.Grant: _always, act.Refuse: lambda view, seat, it: _yang(it.card)},
    Phase.ATTACH: {act.Attach: _attach, act.Pass: _always},
    Phase.ANSWER: {act.Accept: _accept, act.Decline: _decline},
    Phase.OBJECTION: {
        act.BreakUp: _break_up,
        act.Wrath: _wrath,
        act.CutIn: _cut_in,
        act.Pass: _always,
    },
    Phase.GRACE: {act.Grace: _second_gift, act.Pass: _always},
}
