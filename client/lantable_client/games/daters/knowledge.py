"""What follows from a seat's view: the roles it can work out, and what a date would mean to it."""

from lantable_client.i18n import Words
from lantable_rules.games.daters.odds import even_odds, stakes
from lantable_rules.games.daters.roles import Role, Side, cast
from lantable_rules.games.daters.state import Date
from lantable_rules.games.daters.view import View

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


def prospect(words: Words, view: View, date: Date) -> str:
    """What happens if this date succeeds, as far as the view can tell."""
    if not date.match_point:
        mixed = view.sides[date.inviter] is not view.sides[date.guest]
        return words("daters_table.prospect.mixed" if mixed else "daters_table.prospect.same_side")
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
