"""Who has done what to whom, counted from the events that a seat has heard."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from lantable_rules.game import Seat
from lantable_rules.games.daters import events as ev
from lantable_rules.games.daters.cards import Kind


class Deed(Enum):
    DATED = "dated"
    REFUSED = "refused"
    BLOCKED = "blocked"
    HELPED = "helped"


class Ties(NamedTuple):
    """Both go by (who did it, to whom)."""

    deeds: dict[tuple[Seat, Seat], Counter[Deed]]
    decisive: set[tuple[Seat, Seat]]
    """Something was done at a match point, which says the most about a role."""


def ties_in(log: Sequence[ev.Event]) -> Ties:
    ties = Ties({}, set())
    couple: tuple[Seat, ...] = ()
    match_point = False
    for event in log:
        if isinstance(event, ev.Invited | ev.Petitioned):
            couple, match_point = (event.seat, event.target), event.match_point
        for seat, deed, other in _deeds(event, couple):
            ties.deeds.setdefault((seat, other), Counter())[deed] += 1
            if match_point and not isinstance(event, ev.SkillPlayed | ev.Gave):
                ties.decisive.add((seat, other))
        if isinstance(event, ev.SteppedIn):
            couple, match_point = (event.seat, event.partner), event.match_point
    return ties


def _deeds(event: ev.Event, couple: Sequence[Seat]) -> Iterator[tuple[Seat, Deed, Seat]]:
    match event:
        case ev.DateSucceeded(inviter, guest):
            yield inviter, Deed.DATED, guest
            yield guest, Deed.DATED, inviter
        case ev.Declined(seat, other) | ev.PetitionRefused(seat, other):
            yield seat, Deed.REFUSED, other
        case ev.Objected(seat):
            yield from ((seat, Deed.BLOCKED, partner) for partner in couple)
        case ev.SteppedIn(seat, replaced):
            yield seat, Deed.BLOCKED, replaced
        case ev.SkillPlayed(seat, card, target) if (
            card.kind is Kind.JEALOUSY and target is not None
        ):
            yield seat, Deed.BLOCKED, target
        case ev.Gave(seat, other) | ev.PetitionGranted(seat, other):
            yield seat, Deed.HELPED, other
