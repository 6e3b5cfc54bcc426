"""Cheers: teams of bartenders race to line up a secret set of five glasses.

One seat decides at a time. Rule numbers such as C10 refer to docs/cheers.md.
"""

from dataclasses import replace
from functools import partial
from typing import get_args

from lantable_rules.game import Game, RandomBot
from lantable_rules.games.cheers import apply, legal, options, sample, setup, state, view
from lantable_rules.games.cheers.actions import Action
from lantable_rules.games.cheers.analysis import ANALYSIS
from lantable_rules.games.cheers.bots import hard, hint, normal
from lantable_rules.games.cheers.cards import DECK
from lantable_rules.games.cheers.events import Event
from lantable_rules.games.cheers.mechanics import victory

_NEWEST: Game[options.Options, state.State, view.View, Action, Event] = Game(
    id="cheers",
    rules_version=options.RULES_VERSION,
    players=options.PLAYERS,
    usual_players=4,
    table_settings=options.TABLE_SETTINGS,
    seat_settings=options.SEAT_SETTINGS,
    deck=DECK,
    check_deck=options.check_deck,
    arrange=options.arrange,
    options_type=options.Options,
    view_type=view.View,
    action_types=get_args(Action),
    event_types=get_args(Event),
    seats=lambda chosen: chosen.players,
    start=setup.start,
    pending=state.pending,
    apply=apply.apply,
    outcome=victory.outcome,
    summary=victory.summary,
    view=view.view,
    open_view=view.open_view,
    legal=legal.legal,
    why_not=legal.why_not,
    fallback=legal.fallback,
    sample=sample.sample,
    fits=view.fits,
    disclosed=view.disclosed,
    bots={"random": RandomBot(legal.legal), "normal": normal.normal, "hard": hard.hard},
    hint=hint.hint,
    analysis=ANALYSIS,
)
_FIRST = replace(
    _NEWEST,
    rules_version=1,
    view_type=view.FirstView,
    start=partial(setup.start, version=1),
    # Programs that play seeded games by these rules get the games that they always did.
    bots={**_NEWEST.bots, "normal": partial(normal.normal, wary=False)},
)
GAME = replace(_NEWEST, earlier=(_FIRST,))
