"""The hard bot and the hint: the normal bot's judgement, with a belief and a Suitor's tactics.

A Suitor needs one Lead at full charm but loses once both get there and meet, so it holds the
likely Leads back until it is ready itself.
"""

from collections.abc import Sequence

from lantable_rules.daters import actions as act
from lantable_rules.daters.actions import Action
from lantable_rules.daters.belief import read_odds
from lantable_rules.daters.bot import NEVER, Player, Rating, forced
from lantable_rules.daters.cards import Card, Kind
from lantable_rules.daters.events import Event
from lantable_rules.daters.odds import lead_chance
from lantable_rules.daters.roles import FULL_CHARM
from lantable_rules.daters.view import View
from lantable_rules.game import Hint
from lantable_rules.reason import because
from lantable_rules.rng import Rng

_LIKELY = 0.5
_UNLIKELY = 0.15
_SPARE = 4.5
"""A card worth less than this is better spent on a petition than an Invite is on a date."""


class Expert(Player):
    def chance(self, seat: int) -> float:
        return lead_chance(self.odds, seat)

    def keep(self, card: Card) -> float:
        if self.is_suitor and card.kind is Kind.CUT_IN:
            return 10.0
        worth = super().keep(card)
        # Invites are the commonest card, and what stops the Leads is scarce.
        return worth / 2 if self.is_suitor and card.kind is Kind.INVITE else worth

    def date_worth(self, guest: int) -> Rating:
        worth, why = super().date_worth(guest)
        if not self.is_suitor or worth < 0 or why == "match_point":
            return worth, why
        charm = self.view.charm
        if charm[self.seat] == FULL_CHARM:
            return 12 + charm[guest] / 10 - 4 * self.chance(guest), why
        return 13 - 4 * self.chance(guest) * (charm[guest] < FULL_CHARM), why

    def rate_petition(self, action: act.Petition) -> Rating:
        worth, why = super().rate_petition(action)
        if self.is_suitor and worth > 0 and self.keep(action.card) < _SPARE:
            return worth + 4, why
        return worth, why

    def rate_playskill(self, action: act.PlaySkill) -> Rating:
        view, kind, target = self.view, action.card.kind, action.target
        if target is None or self.is_matchmaker or kind is Kind.GOSSIP:
            return super().rate_playskill(action)
        chance, matchmaker = self.chance(target), target == view.matchmaker
        if kind is Kind.SWEET_TALK:
            with_leads = matchmaker + chance / 2
            harm = with_leads if self.is_suitor else view.hand_sizes[target] / 10 - with_leads
            return 58 + harm, "more_cards"
        if self.weary():
            return NEVER
        worth = 55 + view.charm[target] / 10
        if self.is_lead:
            return (worth, "slow_rival") if chance < _UNLIKELY else NEVER
        rival = view.sides[target] is view.sides[self.seat]
        return worth + 2 * chance + rival / 2, "slow_rival"

    def rate_decline(self, action: act.Decline) -> Rating:
        inviter, view = self.date.inviter, self.view
        mixed = view.sides[inviter] is not view.sides[self.seat]
        behind = mixed and view.charm[inviter] <= min(view.charm[self.seat], FULL_CHARM - 1)
        if self.is_suitor and behind and self.chance(inviter) > _LIKELY and not self.weary():
            return 5.0, "hold_back"
        return super().rate_decline(action)


def hint(view: View, events: Sequence[Event], rng: Rng) -> Hint[Action]:
    expert = Expert(view, events, read_odds(view, events), rng)
    action, reason = expert.choose()
    if isinstance(action, act.Invite) and view.charm[expert.seat] == FULL_CHARM:
        chance = expert.chance(action.target)
        if chance > _LIKELY:
            percent = round(100 * chance)
            reason = because("daters.hint.likely_lead", seat=action.target, percent=percent)
    return Hint(action, reason)


def hard(view: View, events: Sequence[Event], rng: Rng) -> Action:
    return forced(view) or hint(view, events, rng).action
