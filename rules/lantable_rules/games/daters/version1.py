"""Rules version 1, which old records name and old apps play.

It has another default deck, draws a Matchmaker by default only at an odd table, and has no
binding petitions. The mechanics are shared, so the rules differ only in the options.
"""

from dataclasses import replace
from typing import Any, NamedTuple, get_type_hints

from lantable_rules.game import AnyGame
from lantable_rules.games.daters import options, view
from lantable_rules.games.daters.bots.version1 import hard, normal
from lantable_rules.games.daters.cards import DECK
from lantable_rules.setup import Setup

_YIN = (10, 9, 9, 2, 2, 2, 5, 0, 3, 1, 1, 1, 1)
_YANG = (15, 5, 0, 2, 1, 2, 0, 3, 0, 3, 3, 2, 3)


def _without_binding(newest: type) -> Any:
    """The same named tuple less its last field, which reads as `False` but is never sent."""
    *fields, (last, _) = get_type_hints(newest).items()
    older = NamedTuple(newest.__name__, fields)  # type: ignore[misc]
    setattr(older, last, False)
    return older


Options = _without_binding(options.Options)
View = _without_binding(view.View)


def _arrange(setup: Setup) -> Any:
    setup = replace(setup, table={**setup.table, "petition": "refusable"})
    return Options(*options.arrange(setup, lot_players=(5, 7, 9))[:-1])


def version1(newest: AnyGame) -> AnyGame:
    return replace(
        newest,
        rules_version=1,
        table_settings=tuple(each for each in newest.table_settings if each.key != "petition"),
        deck=replace(DECK, default=tuple(zip(_YIN, _YANG, strict=True))),
        arrange=_arrange,
        options_type=Options,
        view_type=View,
        view=lambda state, seat: View(*view.view(state, seat)[:-1]),
        open_view=lambda state: View(*view.open_view(state)[:-1]),
        bots={**newest.bots, "normal": normal, "hard": hard},
    )
