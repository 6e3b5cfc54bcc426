"""A move in words, and why one move beats another."""

from collections.abc import Sequence

from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters.bots.belief import read_odds
from lantable_rules.games.daters.bots.reasons import Reasons, percent
from lantable_rules.games.daters.cards import Card, Kind
from lantable_rules.games.daters.events import Event
from lantable_rules.games.daters.state import Phase
from lantable_rules.games.daters.view import View
from lantable_rules.reason import Reason, because

_ABOUT_A_DATE: dict[type[act.Action], str] = {
    act.Grant: "grant",
    act.Refuse: "refuse",
    act.BreakUp: "break_up",
    act.Wrath: "wrath",
    act.CutIn: "cut_in",
    act.Pass: "allow",
}


def _move(name: str, **args: int | str) -> Reason:
    return because(f"daters.move.{name}", **args)


def describe(view: View, action: act.Action) -> Reason:
    match action:
        case act.Invite(_, guest, None):
            return _move("invite", seat=guest)
        case act.Invite(_, guest, Card(kind)):
            return _move("invite_with", seat=guest, term=kind.term)
        case act.Petition(_, guest):
            return _move("petition", seat=guest)
        case act.PlaySkill(card, int(target)):
            return _move("skill_on", seat=target, term=card.kind.term)
        case act.Grace(card, target):
            return _move("grace", seat=target, term=card.kind.term)
        case act.PlaySkill(card):
            return _move("skill", term=card.kind.term)
        case act.Redraw(card) | act.Discard(card) | act.Attach(card):
            return _move(type(action).__name__.lower(), term=card.kind.term)
    if view.date is None:
        return _move("no_gift" if view.phase is Phase.GRACE else "end_turn")
    inviter, guest = view.date.partners
    match action:
        case act.Accept(Card(kind)):
            return _move("accept_with", seat=inviter, term=kind.term)
        case act.Accept() | act.Decline():
            return _move(type(action).__name__.lower(), seat=inviter)
    if view.phase is Phase.ATTACH:
        return _move("no_addon")
    return _move(_ABOUT_A_DATE[type(action)], seat=inviter, seat_other=guest)


def explain(view: View, events: Sequence[Event], better: act.Action, worse: act.Action) -> Reason:
    """Speaks of what the two moves differ in, which may be the harm that the worse one does."""
    reasons = Reasons(view, read_odds(view, events))
    partner, other = reasons.partner(better), reasons.partner(worse)
    if partner is not None and partner == other:
        return _same_partner(reasons, better, worse)
    if other is not None and reasons.is_match_point(other) and view.date is None:
        if partner is not None and reasons.chance(partner) > reasons.chance(other):
            return because(
                "daters.hint.likelier_lead",
                seat=partner,
                percent=percent(reasons.chance(partner)),
                seat_other=other,
                percent_other=percent(reasons.chance(other)),
            )
        if percent(reasons.chance(other)) < (100 if reasons.is_lead else 50) and partner is None:
            return reasons.against_date(other)
    match better, worse:
        case act.Discard(), act.Discard(kept):
            return reasons.for_keeping(kept)
        case act.EndTurn() | act.Pass(), act.Grace(_, target):
            name = "gift_exposes" if reasons.chance(target) else "gift_misleads"
            return because(f"daters.hint.{name}", seat=target)
        case act.EndTurn(), act.PlaySkill(Card(Kind.JEALOUSY), int(target)):
            return reasons.for_holding("spare", target, view.charm[target])
        case act.EndTurn(), _ if other is not None and not reasons.is_match_point(other):
            return reasons.against_date(other)
        case act.EndTurn() | act.Pass(), _ if view.phase is not Phase.OBJECTION:
            if spent := _addon(worse) or getattr(worse, "card", None):
                return reasons.for_keeping(spent)
        case act.BreakUp(), act.CutIn(card) if other is not None:
            if reasons.is_match_point(other) and reasons.chance(other) < 0.5:
                return reasons.against_date(other)
            return reasons.for_keeping(card)
    return reasons.why(better)


def _addon(action: act.Action) -> Card | None:
    return getattr(action, "addon", None)


def _same_partner(reasons: Reasons, better: act.Action, worse: act.Action) -> Reason:
    partner, addon = reasons.partner(better), _addon(better)
    if partner is not None and addon is not None and addon != _addon(worse):
        return reasons.for_addon(addon, partner)
    if isinstance(worse, act.Petition) and isinstance(better, act.Invite):
        return because("daters.hint.no_petition")
    spent = _addon(worse) or getattr(worse, "card", None)
    return reasons.for_keeping(spent) if spent else reasons.why(better)
