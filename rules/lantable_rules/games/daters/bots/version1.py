"""The bots of rules version 1, so that a seed gives the game that it always did.

Only the Matchmaker's gifts differ.
"""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters.bots.belief import read_odds
from lantable_rules.games.daters.bots.hard import Matchmaker, player_type
from lantable_rules.games.daters.bots.normal import NEVER, Player, Rating, forced
from lantable_rules.games.daters.cards import Kind
from lantable_rules.games.daters.events import Event
from lantable_rules.games.daters.odds import even_odds
from lantable_rules.games.daters.roles import FULL_CHARM, LEADS
from lantable_rules.games.daters.state import HAND_LIMIT, Phase
from lantable_rules.games.daters.view import View
from lantable_rules.rng import Rng


class FirstPlayer(Player):
    def rate_grace(self, action: act.Grace) -> Rating:
        return NEVER if action.card.kind is Kind.CUT_IN else super().rate_grace(action)


class FirstMatchmaker(Matchmaker):
    """Each Grace must be worth more than the last."""

    KEEP: ClassVar = {**Matchmaker.KEEP, Kind.HEART_TO_HEART: 1.5}
    GIFTS: ClassVar = {
        Kind.MAKEOVER: 3.8,
        Kind.HEART_TO_HEART: 3.3,
        Kind.HIDEAWAY: 2.6,
        Kind.ROSES: 2.5,
        Kind.INVITE: 0.4,
    }

    def rate_grace(self, action: act.Grace) -> Rating:
        view, kind, lead = self.view, action.card.kind, action.target
        if view.roles[lead] not in LEADS or kind not in self.GIFTS:
            return NEVER
        if kind in (Kind.MAKEOVER, Kind.ROSES) and self.nearly_ready(lead):
            return NEVER
        worth = self.GIFTS[kind] - 0.18 * view.charm[lead] - (len(view.hand) <= HAND_LIMIT)
        if view.phase is Phase.PLAY:
            worth -= 1.3 * (FULL_CHARM - view.charm[self.seat])
        return worth


_FIRST: dict[type[Player], type[Player]] = {Player: FirstPlayer, Matchmaker: FirstMatchmaker}


def normal(view: View, events: Sequence[Event], rng: Rng) -> act.Action:
    return forced(view) or FirstPlayer(view, events, even_odds, rng).choose()


def hard(view: View, events: Sequence[Event], rng: Rng) -> act.Action:
    newest, reckon = player_type(view), partial(read_odds, events=events)
    return forced(view) or _FIRST.get(newest, newest)(view, events, reckon, rng).choose()
