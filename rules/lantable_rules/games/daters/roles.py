"""Who a player is: side, role and sign (D1-D4), and who wins a match-point date (D15)."""

from collections.abc import Sequence
from enum import IntEnum

from lantable_rules.game import Seat, all_seats

LEAST_CHARM = 1
FULL_CHARM = 6
SIDE_SIZES = range(2, 5)


class Side(IntEnum):
    """Public. The Matchmaker stands apart from both sides."""

    MEN = 0
    WOMEN = 1
    MATCHMAKER = 2

    @property
    def term(self) -> str:
        return f"daters.setting.side.{self.name.lower()}"


class Role(IntEnum):
    MALE_LEAD = 0
    FEMALE_LEAD = 1
    MALE_SUITOR = 2
    FEMALE_SUITOR = 3
    MATCHMAKER = 4

    @property
    def term(self) -> str:
        return f"daters.role.{self.name.lower()}"

    @property
    def goal_term(self) -> str:
        return f"daters.goal.{self.name.lower()}"


class Sign(IntEnum):
    ARIES = 0
    TAURUS = 1
    GEMINI = 2
    CANCER = 3
    LEO = 4
    VIRGO = 5
    LIBRA = 6
    SCORPIO = 7
    SAGITTARIUS = 8
    CAPRICORN = 9
    AQUARIUS = 10
    PISCES = 11

    @property
    def term(self) -> str:
        return f"daters.sign.{self.name.lower()}"

    @property
    def text_term(self) -> str:
        return f"daters.sign_text.{self.name.lower()}"


class Ending(IntEnum):
    """Named for who won the date."""

    LEADS = 0
    MALE_SUITOR = 1
    FEMALE_SUITOR = 2


LEADS = (Role.MALE_LEAD, Role.FEMALE_LEAD)

_ENDINGS = {
    (Role.MALE_LEAD, Role.FEMALE_LEAD): Ending.LEADS,
    (Role.MALE_SUITOR, Role.FEMALE_LEAD): Ending.MALE_SUITOR,
    (Role.MALE_LEAD, Role.FEMALE_SUITOR): Ending.FEMALE_SUITOR,
}
_ALLIES = {
    Ending.LEADS: Role.MATCHMAKER,
    Ending.MALE_SUITOR: Role.FEMALE_SUITOR,
    Ending.FEMALE_SUITOR: Role.MALE_SUITOR,
}


def cast(sides: Sequence[Side], male_lead: Seat, female_lead: Seat) -> tuple[Role, ...]:
    """Everyone's role, which follows from who the Leads are."""
    by_side = (Role.MALE_SUITOR, Role.FEMALE_SUITOR, Role.MATCHMAKER)
    roles = [by_side[side] for side in sides]
    roles[male_lead], roles[female_lead] = LEADS
    return tuple(roles)


def seats_on(sides: Sequence[Side], side: Side) -> tuple[Seat, ...]:
    return tuple(seat for seat in all_seats(len(sides)) if sides[seat] is side)


def ending_for(roles: Sequence[Role], man: Seat, woman: Seat) -> Ending | None:
    """How this couple's match-point date would end the game. Two Suitors do not."""
    return _ENDINGS.get((roles[man], roles[woman]))


def winners_for(roles: Sequence[Role], man: Seat, woman: Seat) -> tuple[Seat, ...]:
    ending = ending_for(roles, man, woman)
    if ending is None:
        return ()
    named = (man, woman) if ending is Ending.LEADS else (woman if roles[man] in LEADS else man,)
    ally = _ALLIES[ending]
    return tuple(seat for seat in all_seats(len(roles)) if seat in named or roles[seat] is ally)
