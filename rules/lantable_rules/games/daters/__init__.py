"""Daters, a hidden-role dating game by Shen Jian and Li Jiangfeng. Rules: docs/daters.md."""

from lantable_rules.game import Game, random_bot
from lantable_rules.games.daters import bot, expert, legal, options, play, sample, victory, view
from lantable_rules.games.daters.actions import ACTION_TYPES, Action
from lantable_rules.games.daters.bounds import fits
from lantable_rules.games.daters.cards import DECK
from lantable_rules.games.daters.events import EVENT_TYPES, Event
from lantable_rules.games.daters.refusals import why_not
from lantable_rules.games.daters.setup import start
from lantable_rules.games.daters.state import State

GAME: Game[options.Options, State, view.View, Action, Event] = Game(
    id="daters",
    rules_version=1,
    players=options.PLAYERS,
    usual_players=7,
    table_settings=options.TABLE_SETTINGS,
    seat_settings=options.SEAT_SETTINGS,
    deck=DECK,
    check_deck=options.check_deck,
    arrange=options.arrange,
    options_type=options.Options,
    view_type=view.View,
    action_types=ACTION_TYPES,
    event_types=EVENT_TYPES,
    seats=lambda chosen: len(chosen.sides),
    start=start,
    pending=play.pending,
    apply=play.apply,
    outcome=victory.outcome,
    summary=victory.summary,
    view=view.view,
    open_view=view.open_view,
    legal=legal.legal,
    why_not=why_not,
    fallback=legal.fallback,
    sample=sample.sample,
    fits=fits,
    bots={"random": random_bot(legal.legal), "normal": bot.normal, "hard": expert.hard},
    hint=expert.hint,
)
