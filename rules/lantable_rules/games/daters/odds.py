"""A seat's belief about who the Leads are, and what a match-point date means to it."""

from typing import NamedTuple, TypeAlias

from lantable_rules.game import Seat
from lantable_rules.games.daters.sample import possible_leads
from lantable_rules.games.daters.view import View

Odds: TypeAlias = dict[tuple[Seat, Seat], float]
"""The chance of each (male Lead, female Lead). They sum to 1."""


class Stakes(NamedTuple):
    """The chances that a match-point date ends the game for or against a seat."""

    win: float
    lose: float


def even_odds(view: View) -> Odds:
    """Every pair of Leads that the roles shown still allow is as likely as any other."""
    pairs = possible_leads(view.sides, view.roles)
    return dict.fromkeys(pairs, 1 / len(pairs))


def lead_chance(odds: Odds, seat: Seat) -> float:
    return sum([chance for leads, chance in odds.items() if seat in leads])


def stakes(view: View, odds: Odds, seat: Seat, one: Seat, other: Seat) -> Stakes:
    """D15 from the side of `seat`, for a date between `one` and `other`."""
    win = lose = 0.0
    for leads, chance in odds.items():
        if one in leads and other in leads:
            wins = seat in leads or seat == view.matchmaker
        elif one in leads or other in leads:
            lead, suitor = (one, other) if one in leads else (other, one)
            wins = seat == suitor or (seat != lead and view.sides[seat] is view.sides[lead])
        else:
            continue
        if wins:
            win += chance
        else:
            lose += chance
    return Stakes(win, lose)
