"""The `hard` bot's move, with the reason for it."""

from collections.abc import Sequence

from lantable_rules.game import Hint
from lantable_rules.games.daters.actions import Action, Invite
from lantable_rules.games.daters.bots.belief import read_odds
from lantable_rules.games.daters.bots.hard import player_type
from lantable_rules.games.daters.events import Event
from lantable_rules.games.daters.odds import lead_chance
from lantable_rules.games.daters.roles import FULL_CHARM
from lantable_rules.games.daters.view import View
from lantable_rules.reason import because
from lantable_rules.rng import Rng

_LIKELY = 0.5


def hint(view: View, events: Sequence[Event], rng: Rng) -> Hint[Action]:
    player = player_type(view)(view, events, read_odds(view, events), rng)
    action, reason = player.choose()
    if isinstance(action, Invite) and view.charm[player.seat] == FULL_CHARM:
        chance = lead_chance(player.odds, action.target)
        if chance > _LIKELY:
            percent = round(100 * chance)
            reason = because("daters.hint.likely_lead", seat=action.target, percent=percent)
    return Hint(action, reason)
