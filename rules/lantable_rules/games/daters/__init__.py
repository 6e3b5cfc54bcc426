"""Daters, a hidden-role dating game by Shen Jian and Li Jiangfeng.

The state's `Phase` says what is asked. Rule numbers such as D7 refer to docs/daters.md.
"""

from dataclasses import replace
from typing import get_args

from lantable_rules.game import Game, RandomBot
from lantable_rules.games.daters import apply, legal, options, sample, setup, state, view
from lantable_rules.games.daters.actions import Action
from lantable_rules.games.daters.analysis import ANALYSIS
from lantable_rules.games.daters.bots import hard, hint, normal
from lantable_rules.games.daters.cards import DECK
from lantable_rules.games.daters.events import Event
from lantable_rules.games.daters.mechanics import victory
from lantable_rules.games.daters.refusals import why_not
from lantable_rules.games.daters.version1 import version1

_NEWEST: Game[options.Options, state.State, view.View, Action, Event] = Game(
    id="daters",
    rules_version=2,
    players=options.PLAYERS,
    usual_players=7,
    table_settings=options.TABLE_SETTINGS,
    seat_settings=options.SEAT_SETTINGS,
    deck=DECK,
    check_deck=options.check_deck,
    arrange=options.arrange,
    options_type=options.Options,
    view_type=view.View,
    action_types=get_args(Action),
    event_types=get_args(Event),
    seats=lambda chosen: len(chosen.sides),
    start=setup.start,
    pending=state.pending,
    apply=apply.apply,
    outcome=victory.outcome,
    summary=victory.summary,
    view=view.view,
    open_view=view.open_view,
    legal=legal.legal,
    why_not=why_not,
    fallback=legal.fallback,
    sample=sample.sample,
    fits=view.fits,
    tempo=view.tempo,
    disclosed=view.disclosed,
    bots={"random": RandomBot(legal.legal), "normal": normal.normal, "hard": hard.hard},
    hint=hint.hint,
    analysis=ANALYSIS,
)

GAME = replace(_NEWEST, earlier=(version1(_NEWEST),))
