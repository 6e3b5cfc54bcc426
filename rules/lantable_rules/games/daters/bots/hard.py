"""The `hard` bot: how it plays each role, where that differs from the `normal` bot.

The numbers were fitted to simulated games at five to nine seats, then rounded.
"""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from lantable_rules.game import Seat
from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters import events as ev
from lantable_rules.games.daters.bots.belief import read_odds
from lantable_rules.games.daters.bots.normal import NEVER, Player, Rating, forced
from lantable_rules.games.daters.cards import Card, Kind
from lantable_rules.games.daters.mechanics.victory import is_match_point
from lantable_rules.games.daters.mechanics.zodiac import GAINS_BELOW
from lantable_rules.games.daters.odds import Stakes, lead_chance, stakes
from lantable_rules.games.daters.roles import FULL_CHARM, LEADS
from lantable_rules.games.daters.state import Phase
from lantable_rules.games.daters.view import View
from lantable_rules.rng import Rng

TACTICAL_ROUNDS = 12
"""Tactics that hold others back can stall a table, so later rounds are played plainly."""

_SUSPECT = 0.4
_CLEARED = 0.15
"""Chances of being a Lead above and below which a dater is treated as one, or as a Suitor."""

_WORTH_A_HIDEAWAY = 0.45
_WORTH_AN_OBJECTION = 0.16
_SPARE_COPY = 0.4


class Tactician(Player):
    KEEP: ClassVar[dict[Kind, float]]

    def chance(self, seat: Seat) -> float:
        return lead_chance(self.odds, seat)

    def stakes(self, one: Seat, other: Seat) -> Stakes:
        return stakes(self.view, self.odds, self.seat, one, other)

    def is_rival(self, seat: Seat) -> bool:
        return self.view.sides[seat] is self.view.sides[self.seat]

    def is_match_point(self, partner: Seat) -> bool:
        return is_match_point(self.view.sides, self.view.charm, self.seat, partner)

    def nearly_ready(self, seat: Seat) -> bool:
        return self.view.charm[seat] >= GAINS_BELOW

    def keep(self, card: Card) -> float:
        worth = self.KEEP.get(card.kind, 1.0)
        if card.kind is Kind.BREAK_UP:
            return worth
        spare = sum(held.kind is card.kind for held in self.view.hand) > 1
        return worth * _SPARE_COPY if spare else worth


class Dater(Tactician):
    """What Leads and Suitors share: a scarce card waits for a date that is worth it."""

    def danger(self) -> float:
        """How much it is worth to stop the match point under way."""
        win, lose = self.stakes(*self.date.partners)
        return lose - 0.75 * win

    def keep(self, card: Card) -> float:
        spent = card.kind is Kind.ROSES and self.nearly_ready(self.seat)
        return 0.5 if spent else super().keep(card)

    def addon_worth(self, card: Card | None, partner: Seat) -> float:
        if card is not None and card.kind is Kind.HIDEAWAY and self.is_match_point(partner):
            return 1.0 if self.stakes(self.seat, partner).win > _WORTH_A_HIDEAWAY else -1.0
        return super().addon_worth(card, partner)

    def rate_petition(self, action: act.Petition) -> Rating:
        worth = self.guest_worth(action.target)
        return worth - 0.5 - self.keep(action.card) / 2

    def rate_objection(self) -> Rating:
        return self.danger() - _WORTH_AN_OBJECTION if self.date.match_point else NEVER

    def rate_cut_in(self) -> Rating:
        partner = next(seat for seat in self.date.partners if not self.is_rival(seat))
        # A hair above a Break-up, which stops more kinds of date and so is the one to keep.
        worth = (self.danger() if self.date.match_point else 0.0) - _WORTH_AN_OBJECTION + 0.01
        if not self.is_match_point(partner):
            return worth
        win, lose = self.stakes(self.seat, partner)
        return worth + 0.6 * win - lose + 0.3 * self.is_lead


class Suitor(Dater):
    """Builds charm with the other side's Suitors, who are allies, and starves that side's Lead."""

    KEEP: ClassVar = {
        Kind.CUT_IN: 10.0,
        Kind.HIDEAWAY: 9.5,
        Kind.BREAK_UP: 7.0,
        Kind.JEALOUSY: 4.0,
        Kind.ROSES: 3.5,
        Kind.BUSY: 3.0,
        Kind.MOVIE_TICKETS: 2.8,
        Kind.HEART_TO_HEART: 2.0,
        Kind.INVITE: 1.6,
    }

    def keep(self, card: Card) -> float:
        needed = card.kind is Kind.INVITE and self.nearly_ready(self.seat)
        return super().keep(card) * (3.3 if needed else 1)

    def date_worth(self, guest: Seat) -> Rating:
        if self.is_rival(guest):
            return NEVER
        charm, chance = self.view.charm, self.chance(guest)
        if self.is_match_point(guest):
            return 28 * chance - 5
        if charm[self.seat] == FULL_CHARM:
            return 3.6 - 15 * chance
        helps_a_lead = chance * (5 if charm[guest] == FULL_CHARM else 7)
        return 10 - helps_a_lead - charm[guest] / 4

    def rate_skill(self, action: act.PlaySkill) -> Rating:
        kind, target = action.card.kind, action.target
        if target is None or kind is Kind.GOSSIP:
            return super().rate_skill(action)
        if kind is Kind.SWEET_TALK:
            disarms = target == self.view.matchmaker
            return 58 + disarms + self.view.hand_sizes[target] / 10
        if self.is_rival(target) or self.chance(target) < _SUSPECT:
            return NEVER
        return 55 + self.chance(target)

    def rate_decline(self, action: act.Decline) -> Rating:
        inviter, worth = self.date.inviter, 20 - self.keep(action.card)
        if self.date.match_point:
            return worth if self.chance(inviter) < _CLEARED else NEVER
        gains = not self.is_rival(inviter) and self.view.charm[inviter] < FULL_CHARM
        return worth if gains and self.chance(inviter) > _SUSPECT else NEVER


class Lead(Dater):
    """Raises the likely partner and no one else, and lets others pay for objections."""

    KEEP: ClassVar = {
        Kind.CUT_IN: 8.5,
        Kind.BREAK_UP: 7.0,
        Kind.HIDEAWAY: 6.5,
        Kind.MOVIE_TICKETS: 5.5,
        Kind.HEART_TO_HEART: 4.4,
        Kind.INVITE: 4.2,
        Kind.ROSES: 4.0,
        Kind.BUSY: 2.5,
    }

    def danger(self) -> float:
        """Whoever is asked later may stop the date instead, above all the Matchmaker."""
        asked = self.view.asked
        return super().danger() * 0.8 ** (len(asked) - 1 - asked.index(self.seat))

    def date_worth(self, guest: Seat) -> Rating:
        if self.is_rival(guest):
            return NEVER
        charm, chance = self.view.charm, self.chance(guest)
        if self.is_match_point(guest):
            return 28 * chance - 2.5 if chance > _CLEARED else NEVER
        if charm[self.seat] == FULL_CHARM:
            return 5 + 4 * chance if chance else NEVER
        helps_the_lead = chance * (-1.5 if charm[guest] == FULL_CHARM else 2.7)
        return 8 + helps_the_lead - charm[guest] / 2

    def rate_skill(self, action: act.PlaySkill) -> Rating:
        view, kind, target = self.view, action.card.kind, action.target
        if target is None or kind is Kind.GOSSIP:
            return super().rate_skill(action)
        chance = self.chance(target)
        if kind is Kind.SWEET_TALK:
            friendly = chance + (target == view.matchmaker)
            return 58 + view.hand_sizes[target] / 10 - friendly
        worth = 55 + self.is_rival(target) + view.charm[target] / 10
        return worth if chance < _CLEARED else NEVER

    def rate_decline(self, action: act.Decline) -> Rating:
        doubtful = self.date.match_point and self.chance(self.date.inviter) < _SUSPECT
        return 20 - self.keep(action.card) if doubtful else NEVER


class Matchmaker(Tactician):
    """Keeps Yin cards for Wrath. A Grace points the Suitors at a Lead, so it must be worth that."""

    KEEP: ClassVar = {Kind.BREAK_UP: 9.0, Kind.HIDEAWAY: 2.0}

    def keep(self, card: Card) -> float:
        return super().keep(card) + (0 if card.yang else 3)

    def rate_grace(self, action: act.Grace) -> Rating:
        view, kind, lead = self.view, action.card.kind, action.target
        if view.roles[lead] not in LEADS:
            return NEVER
        least = min(view.charm[seat] for seat in view.ring if view.roles[seat] in LEADS)
        ready = FULL_CHARM - 2 if view.phase is Phase.GRACE else FULL_CHARM  # A second is free.
        if kind is Kind.CUT_IN:
            worth = 9.0
        elif kind is Kind.HIDEAWAY and least >= ready:
            worth = 3.0
        else:
            return NEVER
        # A Lead with a full hand would have to discard something for it.
        return worth - view.hand_sizes[lead] / 10


def player_type(view: View) -> type[Player]:
    if view.seat is None or view.turn.round > TACTICAL_ROUNDS:
        return Player
    if view.seat == view.matchmaker:
        return Matchmaker
    return Lead if view.roles[view.seat] in LEADS else Suitor


def hard(view: View, events: Sequence[ev.Event], rng: Rng) -> act.Action:
    if action := forced(view):
        return action
    return player_type(view)(view, events, partial(read_odds, events=events), rng).choose()
