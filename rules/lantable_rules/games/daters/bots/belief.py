"""Who the Leads probably are, judging by what the other players have done.

Each clue says how likely a move is under a given pair of Leads. None is ever zero, since any of
these moves may be a bluff.
"""

from collections.abc import Iterable, Iterator
from math import prod
from typing import NamedTuple

from lantable_rules.game import Seat
from lantable_rules.games.daters import events as ev
from lantable_rules.games.daters.odds import Odds, even_odds
from lantable_rules.games.daters.sample import possible_leads
from lantable_rules.games.daters.state import Date
from lantable_rules.games.daters.view import View


class Clue(NamedTuple):
    actor: Seat
    about: tuple[Seat, ...]
    likelihood: tuple[float, ...]
    """By how many of the seats in `about` are Leads."""


_FAVOURED = (0.1, 1.0)
_ROBBED = (1.0, 0.3)
_MATCH_POINT_STOPPED = (1.0, 1.0, 0.03)
_MATCH_POINT_ALLOWED = (0.35, 0.3, 1.0)
_DATE_STOPPED = (1.0, 0.15, 0.05)
_PETITION_GRANTED = (0.4, 1.0, 1.0)
# Suitors risk nothing by their own match point and may gain by another's, unlike Leads.
_DECLINED_MATCH_POINT = (0.1, 1.0)
_OBJECTED_TO_MATCH_POINT = (0.25, 1.0)
_LET_MATCH_POINT_PASS = (1.0, 0.75)
_COURTED_KNOWINGLY = (0.15, 1.0)
_PASSED_OVER_KNOWINGLY = (1.0, 0.2)

_TELLING = frozenset(
    {
        *(ev.Gave, ev.SkillPlayed, ev.SawRole, ev.Petitioned, ev.PetitionRefused),
        *(ev.PetitionGranted, ev.Invited, ev.Declined, ev.ObjectionsOpened, ev.Objected),
        ev.SteppedIn,
    }
)
"""The events that `Evidence.clues` reads. Most of a log is of other kinds, and is skipped."""

FADING = 0.6
"""Each repeat of a clue counts this much less, so that a bluff cannot be made into a certainty."""


class Evidence:
    """Follows a log and weighs its clues. They are all public, so one serves every seat.

    Its fields are replaced, never changed, so a shallow copy can follow another line of play.
    """

    def __init__(self, view: View) -> None:
        self.matchmaker, self.sides = view.matchmaker, view.sides
        self.date = Date(view.first, view.first, False)  # A stand-in until the first date.
        self.asked: tuple[Seat, ...] = ()
        self.confidants: tuple[tuple[Seat, Seat], ...] = ()
        self.pairs = possible_leads(view.sides, (None,) * len(view.sides))
        self.heard: tuple[Clue, ...] = ()
        self.weights: dict[Seat, list[float]] = {}
        """By actor, how likely their moves were under each of `pairs`."""

    def hear(self, events: Iterable[ev.Event]) -> "Evidence":
        for event in events:
            if type(event) in _TELLING:
                for clue in self.clues(event):
                    self.weigh(clue)
        return self

    def weigh(self, clue: Clue) -> None:
        actor, about, likelihood = clue
        power = FADING ** self.heard.count(clue)
        factors = [each**power for each in likelihood]
        before = self.weights.get(actor) or [1.0] * len(self.pairs)
        after = [
            weight * factors[(man in about) + (woman in about)]
            for weight, (man, woman) in zip(before, self.pairs, strict=True)
        ]
        self.heard, self.weights = (*self.heard, clue), self.weights | {actor: after}

    def odds(self, view: View) -> Odds:
        """For the view's seat, which learns nothing from its own moves."""
        odds = even_odds(view)
        others = [weights for actor, weights in self.weights.items() if actor != view.seat]
        if len(odds) == 1 or not others:
            return odds
        weights = dict(zip(self.pairs, map(prod, zip(*others, strict=True)), strict=True))
        total = sum(weights[leads] for leads in odds)
        return {leads: weights[leads] / total for leads in odds}

    def clues(self, event: ev.Event) -> Iterator[Clue]:
        match event:
            case ev.Gave(seat, target):
                yield Clue(seat, (target,), _FAVOURED)
            case ev.SkillPlayed(seat, _, int(target)) if seat == self.matchmaker:
                yield Clue(seat, (target,), _ROBBED)
            case ev.SawRole(seat, target):
                self.confidants += ((seat, target),)
            case ev.Petitioned(seat, target, _, match_point):
                self.date = Date(seat, target, match_point)
            case ev.PetitionRefused(seat):
                yield self.stopped_by(seat)
            case ev.PetitionGranted(seat):
                granted = _MATCH_POINT_ALLOWED if self.date.match_point else _PETITION_GRANTED
                yield Clue(seat, self.date.partners, granted)
            case ev.Invited(seat, target, _, match_point):
                self.date = Date(seat, target, match_point)
                yield from self.courtship(seat, target)
            case ev.Declined(seat) if self.date.match_point:
                yield Clue(seat, (seat,), _DECLINED_MATCH_POINT)
            case ev.ObjectionsOpened(seats):
                self.asked = seats
            case ev.Objected(seat):
                yield from self.passes_before(seat)
                if seat == self.matchmaker:
                    yield self.stopped_by(seat)
                elif self.date.match_point:
                    yield Clue(seat, (seat,), _OBJECTED_TO_MATCH_POINT)
            case ev.SteppedIn(seat, _, partner, _, match_point):
                yield from self.passes_before(seat)
                self.date = Date(seat, partner, match_point)

    def stopped_by(self, matchmaker: Seat) -> Clue:
        stopped = _MATCH_POINT_STOPPED if self.date.match_point else _DATE_STOPPED
        return Clue(matchmaker, self.date.partners, stopped)

    def passes_before(self, objector: Seat) -> Iterator[Clue]:
        if not self.date.match_point or objector not in self.asked:
            return
        for seat in self.asked[: self.asked.index(objector)]:
            if seat == self.matchmaker:
                yield Clue(seat, self.date.partners, _MATCH_POINT_ALLOWED)
            else:
                yield Clue(seat, (seat,), _LET_MATCH_POINT_PASS)

    def courtship(self, inviter: Seat, guest: Seat) -> Iterator[Clue]:
        """Whom a dater invites after a Heart-to-Heart hints at what it showed."""
        for seat, shown in self.confidants:
            if seat == inviter and self.sides[seat] is not self.sides[shown] is self.sides[guest]:
                yield Clue(
                    seat, (shown,), _COURTED_KNOWINGLY if shown == guest else _PASSED_OVER_KNOWINGLY
                )


def read_odds(view: View, events: Iterable[ev.Event]) -> Odds:
    odds = even_odds(view)
    return odds if len(odds) == 1 else Evidence(view).hear(events).odds(view)
