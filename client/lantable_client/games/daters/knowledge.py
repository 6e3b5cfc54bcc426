"""What follows from a seat's view: the roles it can work out, and what a date would mean to it."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from lantable_client.i18n import Words
from lantable_rules.game import Seat, heard
from lantable_rules.games.daters.events import CharmChanged, Drew
from lantable_rules.games.daters.mechanics.date import hear_objections
from lantable_rules.games.daters.mechanics.draft import Draft
from lantable_rules.games.daters.mechanics.victory import man_and_woman
from lantable_rules.games.daters.odds import even_odds, stakes
from lantable_rules.games.daters.roles import Role, Side, cast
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
