"""The `hard` bot's move, with the reason for it."""

from collections.abc import Sequence

from lantable_rules.game import Hint
from lantable_rules.games.daters.actions import Action
from lantable_rules.games.daters.bots.belief import read_odds
from lantable_rules.games.daters.bots.hard import player_type
from lantable_rules.games.daters.bots.reasons import Reasons
from lantable_rules.games.daters.events import Event
from lantable_rules.games.daters.view import View
from lantable_rules.rng import Rng


def hint(view: View, events: Sequence[Event], rng: Rng) -> Hint[Action]:
    odds = read_odds(view, events)
    action = player_type(view)(view, events, lambda _: odds, rng).choose()
    return Hint(action, Reasons(view, odds).why(action))
