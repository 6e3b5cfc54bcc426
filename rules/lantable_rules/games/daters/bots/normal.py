"""The normal bot: it values each legal action by rules of thumb and takes the best."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import takewhile
from typing import TypeAlias

from lantable_rules.game import Seat
from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters.cards import Card, Kind
from lantable_rules.games.daters.events import Event, Reshuffled, TurnBegan
from lantable_rules.games.daters.legal import legal
from lantable_rules.games.daters.mechanics.victory import is_match_point
from lantable_rules.games.daters.odds import Odds, even_odds, lead_chance, stakes
from lantable_rules.games.daters.roles import FULL_CHARM, LEADS
from lantable_rules.games.daters.state import Date, Phase
from lantable_rules.games.daters.view import View
from lantable_rules.reason import Refused, because
from lantable_rules.rng import Rng

Rating: TypeAlias = float
"""An action's worth, where doing nothing is 0."""

NEVER: Rating = -100.0

PATIENT_ROUNDS = 25
"""After this many rounds a bot lets more and more go, so that any deck's game ends."""

_ESCAPES_WRATH = 0.4
"""How often a Suitor's winning date gets past a Matchmaker who still has charm."""
_FULL_HAND = 10
_GIFTS = {
    Kind.CUT_IN: 6,
    Kind.MAKEOVER: 5,
    Kind.ROSES: 4,
    Kind.HIDEAWAY: 4,
    Kind.INVITE: 3,
    Kind.BUSY: 2,
}
_KEEP = {
    Kind.BREAK_UP: 9.0,
    Kind.INVITE: 6.0,
    Kind.CUT_IN: 6.5,
    Kind.BUSY: 3.0,
    Kind.HIDEAWAY: 5.0,
    Kind.ROSES: 4.0,
    Kind.HEART_TO_HEART: 4.5,
    Kind.MOVIE_TICKETS: 3.5,
}


class Player:
    """One seat's judgement of one position."""

    def __init__(
        self, view: View, events: Sequence[Event], reckon: Callable[[View], Odds], rng: Rng
    ) -> None:
        if view.seat is None or view.seat not in view.asked:
            raise Refused(because("rules.not_asked"))
        self.view, self.seat, self.reckon, self.rng = view, view.seat, reckon, rng
        self.events = events
        self.is_matchmaker = view.seat == view.matchmaker
        self.is_lead = view.roles[view.seat] in LEADS
        self.is_suitor = not (self.is_lead or self.is_matchmaker)
        self.prospects = 0.45 if self.is_suitor else 0.2
        """The chance of winning by playing on, which a match point has to beat."""
        self._guests: dict[Seat, Rating] = {}

    @cached_property
    def odds(self) -> Odds:
        """Worked out only if needed: many choices do not depend on who the Leads are."""
        return self.reckon(self.view)

    def choose(self) -> act.Action:
        rated = [(self.rate(action), action) for action in legal(self.view)]
        best = max(rating for rating, _ in rated)
        # Ties are broken at random, or the first seats would get all the attention.
        return self.rng.choice([action for rating, action in rated if rating == best])

    def rate(self, action: act.Action) -> Rating:
        match action:
            case act.Invite():
                return self.rate_invite(action)
            case act.Petition():
                return self.rate_petition(action)
            case act.PlaySkill():
                return self.rate_skill(action)
            case act.Redraw(card):
                return 40 - self.keep(card) if self.keep(card) < 4 else NEVER
            case act.Grace():
                return self.rate_grace(action)
            case act.EndTurn():
                return 0.0
            case act.Discard(card):
                return -self.keep(card)
            case act.Grant():
                return 0.0
            case act.Refuse():
                return self.rate_refuse(action)
            case act.Attach(addon):
                return self.addon_worth(addon, self.date.partner_of(self.seat))
            case act.Accept(addon):
                return self.addon_worth(addon, self.date.inviter)
            case act.Decline():
                return self.rate_decline(action)
            case act.BreakUp():
                return self.rate_objection()
            case act.Wrath(card):
                return self.rate_objection() - self.keep(card)
            case act.CutIn():
                return self.rate_cut_in()
            case act.Pass():
                return 0.0

    @property
    def date(self) -> Date:
        assert self.view.date is not None, "only the steps of a date read it"
        return self.view.date

    def weary(self) -> bool:
        overtime = self.view.turn.round - PATIENT_ROUNDS
        return overtime > 0 and self.rng.below(PATIENT_ROUNDS) < overtime

    def going_in_circles(self) -> bool:
        """In a small deck, Shopping Trips can draw each other from the discards for ever."""
        this_turn = takewhile(lambda event: not isinstance(event, TurnBegan), reversed(self.events))
        return sum(isinstance(event, Reshuffled) for event in this_turn) > 1

    def gain(self, one: Seat, other: Seat) -> float:
        """What a match point between these two would be worth."""
        view = self.view
        win, lose = stakes(view, self.odds, self.seat, one, other)
        if self.is_suitor and view.matchmaker is not None and view.charm[view.matchmaker]:
            win *= _ESCAPES_WRATH
        return win * (1 - self.prospects) - lose * self.prospects

    def keep(self, card: Card) -> float:
        """The worth of holding on to a card."""
        if self.is_matchmaker:
            useful = card.kind is Kind.BREAK_UP
            return 9.0 if useful else 3.0 if card.yang else 5.0
        worth = _KEEP.get(card.kind, 1.0)
        if card.kind is Kind.BUSY and self.is_lead:
            worth = 7.0
        copies = [held.kind for held in self.view.hand].count(card.kind)
        if card.kind is not Kind.BREAK_UP and copies > 1:
            worth /= copies
        return worth + 0.2 * card.yang

    def guest_worth(self, guest: Seat) -> Rating:
        if guest not in self._guests:
            self._guests[guest] = self.date_worth(guest)
        return self._guests[guest]

    def date_worth(self, guest: Seat) -> Rating:
        view = self.view
        if view.sides[guest] is view.sides[self.seat]:
            return NEVER
        if is_match_point(view.sides, view.charm, self.seat, guest):
            gain = self.gain(self.seat, guest)
            return 20 + 10 * gain if gain > 0 or self.weary() else NEVER
        chance = lead_chance(self.odds, guest)
        if view.charm[self.seat] == FULL_CHARM:
            return 10 + 6 * chance + view.charm[guest] / 10 if chance else NEVER
        return 10 + 6 * chance

    def addon_worth(self, card: Card | None, partner: Seat) -> float:
        view = self.view
        if card is None:
            return 0.0
        mixed = view.sides[partner] is not view.sides[self.seat]
        if is_match_point(view.sides, view.charm, self.seat, partner):
            wanted = card.kind is Kind.HIDEAWAY and self.gain(self.seat, partner) > 0
            return 1.0 if wanted else -1.0
        if card.kind is Kind.ROSES:
            return 0.9 if mixed and view.charm[self.seat] < FULL_CHARM - 1 else -1.0
        if card.kind is Kind.HEART_TO_HEART:
            return 0.8 if 0 < lead_chance(self.odds, partner) < 0.99 else -1.0
        return 0.5 if card.kind is Kind.MOVIE_TICKETS else -1.0

    def rate_invite(self, action: act.Invite) -> Rating:
        worth = self.guest_worth(action.target)
        if worth < 0:
            return NEVER
        stand_in = 0.0 if action.card.kind is Kind.INVITE else 1.0
        cost = stand_in + self.keep(action.card) / 100
        return worth + self.addon_worth(action.addon, action.target) - cost

    def rate_petition(self, action: act.Petition) -> Rating:
        worth = self.guest_worth(action.target)
        if worth < 0 or action.card.kind is Kind.INVITE:
            return NEVER
        return worth - 2 - self.keep(action.card) / 10

    def rate_skill(self, action: act.PlaySkill) -> Rating:
        view, kind, target = self.view, action.card.kind, action.target
        if kind is Kind.MAKEOVER:
            return 50.0
        if target is None:
            worth_it = len(view.hand) < _FULL_HAND and view.pile_size + len(view.discards) > 1
            return 60.0 if worth_it and not self.going_in_circles() else NEVER
        if kind is Kind.JEALOUSY:
            rival = view.sides[target] is view.sides[self.seat]
            return 55 + view.charm[target] / 10 if rival and not self.weary() else NEVER
        if self.is_matchmaker and view.roles[target] in LEADS:
            return NEVER
        worth = view.hand_sizes[target] / 10
        return worth + (58 if kind is Kind.SWEET_TALK else 57)

    def rate_grace(self, action: act.Grace) -> Rating:
        view, kind = self.view, action.card.kind
        if view.roles[action.target] not in LEADS or kind not in _GIFTS:
            return NEVER
        if view.phase is Phase.PLAY and (view.charm[self.seat] <= 3 or len(view.hand) <= 3):
            return NEVER
        return _GIFTS[kind] - view.charm[action.target] / 10

    def rate_refuse(self, action: act.Refuse) -> Rating:
        date, roles = self.date, self.view.roles
        if date.match_point:
            harmful = self.gain(*date.partners) < 0
        else:
            harmful = not any(roles[seat] in LEADS for seat in date.partners)
        return 10 - self.keep(action.card) if harmful and not self.weary() else NEVER

    def rate_decline(self, action: act.Decline) -> Rating:
        if self.date.match_point and self.gain(*self.date.partners) < 0 and not self.weary():
            return 20 - self.keep(action.card)
        return NEVER

    def rate_objection(self) -> Rating:
        if self.date.match_point and self.gain(*self.date.partners) < 0 and not self.weary():
            return 20.0
        return NEVER

    def rate_cut_in(self) -> Rating:
        view, date = self.view, self.date
        partner = next(s for s in date.partners if view.sides[s] is not view.sides[self.seat])
        now = self.gain(*date.partners) if date.match_point else 0.0
        if is_match_point(view.sides, view.charm, self.seat, partner):
            gain = self.gain(self.seat, partner)
            return 20 + gain if gain > now else NEVER
        if now < 0:
            return 21.0
        return 1.0 if not now and view.charm[self.seat] < FULL_CHARM else NEVER


def forced(view: View) -> act.Action | None:
    """The only legal action, if there is just one. Most objections are like that."""
    actions = legal(view)
    return actions[0] if len(actions) == 1 else None


def normal(view: View, events: Sequence[Event], rng: Rng) -> act.Action:
    return forced(view) or Player(view, events, even_odds, rng).choose()
