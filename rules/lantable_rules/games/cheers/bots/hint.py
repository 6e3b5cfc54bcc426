"""The `hard` bot's move, with the main thing that it achieves."""

from collections.abc import Sequence

from lantable_rules.game import Hint
from lantable_rules.games.cheers.actions import Action
from lantable_rules.games.cheers.bots.hard import best_move
from lantable_rules.games.cheers.bots.normal import stir
from lantable_rules.games.cheers.bots.reasons import explain
from lantable_rules.games.cheers.events import Event
from lantable_rules.games.cheers.view import View
from lantable_rules.reason import because
from lantable_rules.rng import Rng


def hint(view: View, events: Sequence[Event], rng: Rng) -> Hint[Action]:
    if action := stir(view, rng):
        return Hint(action, because("cheers.hint.stir"))
    action = best_move(view, events, rng)
    return Hint(action, explain(view, events, action))
