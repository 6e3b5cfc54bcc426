"""The bots of rules version 1, so that a seed gives the game that it always did.

Only the Matchmaker's gifts differ, and how the odds are rounded.
"""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters.bots.belief import FADING, Clue, Evidence
from lantable_rules.games.daters.bots.hard import Matchmaker, player_type
from lantable_rules.games.daters.bots.normal import NEVER, Player, Rating, forced
from lantable_rules.games.daters.cards import Kind
from lantable_rules.games.daters.events import Event
from lantable_rules.games.daters.odds import Odds, even_odds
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


def _read_odds(view: View, events: Sequence[Event]) -> Odds:
    """`read_odds` in the first order of working. Its rounding decides between equal moves."""
    odds, strength = even_odds(view), dict[Clue, float]()
    for clue in Evidence(view).hear(events).heard:
        if clue.actor != view.seat:
            strength[clue] = 1 + FADING * strength.get(clue, 0)
    for clue, power in strength.items():
        for leads in odds:
            odds[leads] *= clue.likelihood[sum(seat in leads for seat in clue.about)] ** power
        total = sum(odds.values())
        odds = {leads: weight / total for leads, weight in odds.items()}
    return odds


def normal(view: View, events: Sequence[Event], rng: Rng) -> act.Action:
    return forced(view) or FirstPlayer(view, events, even_odds, rng).choose()


def hard(view: View, events: Sequence[Event], rng: Rng) -> act.Action:
    newest, reckon = player_type(view), partial(_read_odds, events=events)
    return forced(view) or _FIRST.get(newest, newest)(view, events, reckon, rng).choose()
