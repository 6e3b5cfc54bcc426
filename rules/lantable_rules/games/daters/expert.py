"""The hard bot and the hint: a belief about the Leads, and the tactics of the seat's role."""

from collections.abc import Sequence

from lantable_rules.game import Hint
from lantable_rules.games.daters.actions import Action, Invite
from lantable_rules.games.daters.belief import read_odds
from lantable_rules.games.daters.bot import Player, forced
from lantable_rules.games.daters.events import Event
from lantable_rules.games.daters.odds import lead_chance
from lantable_rules.games.daters.roles import FULL_CHARM, LEADS
from lantable_rules.games.daters.tactics import Lead, Matchmaker, Suitor
from lantable_rules.games.daters.view import View
from lantable_rules.reason import because
from lantable_rules.rng import Rng

TACTICAL_ROUNDS = 12
"""Tactics that hold others back can stall a table, so later rounds are played plainly."""

_LIKELY = 0.5


def _style(view: View) -> type[Player]:
    if view.seat is None or view.turn.round > TACTICAL_ROUNDS:
        return Player
    if view.seat == view.matchmaker:
        return Matchmaker
    return Lead if view.roles[view.seat] in LEADS else Suitor


def hint(view: View, events: Sequence[Event], rng: Rng) -> Hint[Action]:
    player = _style(view)(view, events, read_odds(view, events), rng)
    action, reason = player.choose()
    if isinstance(action, Invite) and view.charm[player.seat] == FULL_CHARM:
        chance = lead_chance(player.odds, action.target)
        if chance > _LIKELY:
            percent = round(100 * chance)
            reason = because("daters.hint.likely_lead", seat=action.target, percent=percent)
    return Hint(action, reason)


def hard(view: View, events: Sequence[Event], rng: Rng) -> Action:
    return forced(view) or hint(view, events, rng).action
