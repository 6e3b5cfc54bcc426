"""What follows from a seat's view: the roles it can work out, and what a date would mean to it."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from lantable_client.i18n import Words
from lantable_client.table.stage import seats_after
from lantable_rules.game import Seat, heard
from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters.cards import Card, Kind
from lantable_rules.games.daters.events import CharmChanged, Drew
from lantable_rules.games.daters.mechanics.date import hear_objections
from lantable_rules.games.daters.mechanics.draft import Draft
from lantable_rules.games.daters.mechanics.victory import is_match_point, man_and_woman
from lantable_rules.games.daters.odds import even_odds, stakes
from lantable_rules.games.daters.roles import LEADS, Role, Side, Sign, cast
from lantable_rules.games.daters.sample import sample
from lantable_rules.games.daters.state import Date
from lantable_rules.games.daters.view import View
from lantable_rules.rng import Rng

_CERTAIN = 0.999


def public_roles(view: View) -> View:
    """The view with only the roles that everyone has seen."""
    seen = (*view.revealed, view.matchmaker)
    roles = tuple(role if seat in seen else None for seat, role in enumerate(view.roles))
    return view._replace(roles=roles)


def known_roles(view: View) -> tuple[Role | None, ...]:
    """Those shown, and those that are the same whoever the Leads turn out to be."""
    casts = [cast(view.sides, *leads) for leads in even_odds(view)]
    return tuple(roles[0] if len(set(roles)) == 1 else None for roles in zip(*casts, strict=True))


def next_seat(view: View) -> Seat:
    return seats_after(view.ring, view.turn.seat)[0]


class Rewards(NamedTuple):
    charm: Counter[Seat]
    cards: Counter[Seat]


@lru_cache(maxsize=16)
def rewards(view: View, date: Date) -> Rewards:
    """What an ordinary date would bring. The rules play it out, so signs and add-ons count."""
    found = Rewards(Counter(), Counter())
    if date.match_point:
        return found
    # The amounts follow from public facts alone, so any deal that fits the view will do.
    draft = Draft(sample(view, Rng(bytes(32)))._replace(date=date, asked=()))
    hear_objections(draft, {})
    for event in heard(draft.step().events, None):
        if isinstance(event, CharmChanged):
            found.charm[event.seat] += event.change
        elif isinstance(event, Drew):
            found.cards[event.seat] += event.count
    return found


def _promise(words: Words, view: View, date: Date) -> str:
    charm, cards = rewards(view, date)
    if view.sides[date.inviter] is view.sides[date.guest]:
        n, guest = cards[date.inviter], cards[date.guest]
        name = "both_draw" if guest else "same_side" if n else "nothing"
        return words(f"daters_table.prospect.{name}", n=n, guest=guest)
    his, hers = (charm[seat] for seat in man_and_woman(view.sides, *date.partners))
    name = "each" if his == hers else "uneven" if his and hers else "he" if his else "she"
    return words(f"daters_table.prospect.{name}", his=his, hers=hers)


def prospect(words: Words, view: View, date: Date) -> str:
    """What happens if this date succeeds, as far as the view can tell."""
    if not date.match_point:
        return _promise(words, view, date)
    return words(f"daters_table.stakes.{_stakes(view, date)}")


def date_after(view: View, action: act.Action) -> Date | None:
    """The date that this seat's action would ask for or change."""
    me, date = view.seat, view.date
    assert me is not None, "only a player has actions"
    match action:
        case act.Invite(_, guest, addon):
            date = Date(me, guest, False, addon)
        case act.Petition(_, guest):
            date = Date(me, guest, False)
        case act.Accept(addon) | act.Attach(addon) if date:
            date = date.with_addon(me, addon)
        case act.CutIn() if date and view.sides[date.inviter] is view.sides[me]:
            date = date._replace(inviter=me, inviter_addon=None)
        case act.CutIn() if date:
            date = date._replace(guest=me, guest_addon=None)
        case _:
            return None
    return date._replace(match_point=is_match_point(view.sides, view.charm, *date.partners))


def caution(view: View, action: act.Action) -> str | None:
    """The name of the way in which an action plainly hurts its own player, if it does."""
    now, then = view.date, date_after(view, action)
    seeking = isinstance(action, act.Invite | act.Petition | act.CutIn)
    stopping = isinstance(action, act.Decline | act.Refuse | act.BreakUp | act.Wrath)
    before, after = (_stakes(view, d) if d and d.match_point else None for d in (now, then))
    if seeking and after in ("loses", "may_lose"):
        return "losing_date"
    if (stopping and before in ("wins", "may_win")) or (seeking and before == "wins" != after):
        return "winning_date"
    if then and (addon := getattr(action, "addon", None)) and _wasted(view, then, addon):
        return "wasted"
    if now and isinstance(action, act.BreakUp | act.Wrath):
        if any(card.kind is Kind.HIDEAWAY for _, card in now.addons):
            return "hideaway"
        if len(view.hand) > 1 and any(view.signs[seat] is Sign.SCORPIO for seat in now.partners):
            return "scorpio"
    if isinstance(action, act.PlaySkill) and action.card.kind is Kind.JEALOUSY:
        roles = known_roles(view)
        if all(seat is not None and roles[seat] in LEADS for seat in (view.seat, action.target)):
            return "own_partner"
    return None


def _wasted(view: View, date: Date, addon: Card) -> bool:
    assert view.seat is not None
    if addon.kind is Kind.HIDEAWAY:
        return False
    if date.match_point:
        return True
    if addon.kind is Kind.HEART_TO_HEART:
        return known_roles(view)[date.partner_of(view.seat)] is not None
    return rewards(view, date) == rewards(view, date.with_addon(view.seat, None))


def _stakes(view: View, date: Date) -> str:
    judge = date.inviter if view.seat is None else view.seat
    win, lose = stakes(view, even_odds(view), judge, *date.partners)
    if win + lose == 0:
        return "suitors"
    ends = "ends" if win + lose > _CERTAIN else "may_end"
    dater = view.seat is not None and view.sides[view.seat] is not Side.MATCHMAKER
    if view.seat is None or (dater and view.roles[view.seat] is None) or (win and lose):
        return ends
    if win:
        return "wins" if win > _CERTAIN else "may_win"
    return "loses" if lose > _CERTAIN else "may_lose"
