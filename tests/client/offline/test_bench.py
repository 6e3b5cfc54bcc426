"""The position editor and the deck editor, in the window."""

import json

import pygame
import pytest

from lantable_client.cli import main
from lantable_client.decks.deck_file import load_deck
from lantable_client.screens.dialogs.deck_files import decks_folder
from lantable_client.screens.dialogs.dialog import Dialog
from lantable_client.screens.offline.deck_editor import chart
from lantable_client.screens.offline.deck_editor.screen import DeckEditor
from lantable_client.table.look import look_for
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.nodes import Line
from lantable_net.storage.library import positions_folder
from lantable_rules import Match, seed_from
from lantable_rules.catalog import GAMES
from lantable_rules.editing import editing_for, on_bench
from tests.client.driver import LANGUAGES, LONG_NAMES, Driver
from tests.client.test_one_machine import a_game, debugging


def test_a_position_is_edited_refused_mended_played_saved_and_opened_again():
    game = on_bench(GAMES["daters"], typed_seed="friday")
    driver, _ = debugging(Match.start(game, game.options(4), seed_from("friday")))
    screen = driver.top
    assert driver.shows("friday")
    driver.click("edit", ("group", 1), ("charm/0", 0), ("choice", "0"))
    assert driver.shows("Mei needs at least 1 charm") and not driver.scene.spot("play-on")
    driver.click(("charm/0", 0), ("choice", "6"), ("hand/0", 0), "remove")
    driver.click(("hand/0", "add"), ("choice", "roses/yang"))
    driver.click(("group", 0), ("turn", 0), ("choice", "2"), "play-on")
    state = screen.session.match.state
    assert (state.charm[0], state.asked) == (6, (2,))
    assert "roses/yang" in editing_for("daters").read(state)["hand/0"]
    driver.click("step")
    driver.until(lambda: screen.session.match.step == 1)
    driver.click("save")
    (path,) = positions_folder().iterdir()

    other, _ = debugging(a_game().history()[0])
    other.click("open", "debug.positions", ("file", path.name))
    assert [step.state for step in other.top.session.history] == [state, screen.session.match.state]
    assert other.shows("friday")


def test_an_edit_is_not_lost_unasked():
    driver, session = debugging(a_game().history()[0])
    driver.click("edit", ("top", 0), "remove", "cancel")
    assert isinstance(driver.top, Dialog)
    driver.click("bench.discard")
    assert driver.top.session is session
    driver.click("edit", ("top", 0), "remove", "play-on")
    driver.send(pygame.QUIT)
    driver.click("bench.keep_editing", "save")
    driver.send(pygame.QUIT)
    assert driver.app.screens == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_the_editors_and_the_summaries_fit_a_full_table(game, language):
    match = a_game(game, GAMES[game].players[-1]).history()[30]
    driver, _ = debugging(match, language, names=LONG_NAMES)
    driver.click(("mode", "tiled"))
    lines = [node for node in driver.scene.nodes if isinstance(node, Line)]
    assert driver.faults() == [] and min(line.size for line in lines) >= theme.TINY - 2
    driver.click(("summary", 2))
    assert (driver.top.mode, driver.top.seat) == ("seat", 2)
    driver.click("edit")
    assert driver.faults() == []
    driver.click(("group", 4))
    assert driver.faults() == []
    driver.click(("group", 0), ("top", 0))
    assert driver.faults() == []
    driver.key(pygame.K_ESCAPE)
    driver.click("cancel", "deck", ("level", "normal"))
    driver.until(lambda: driver.top.chart.balance.games)
    assert driver.faults() == []


def editing_a_deck(game):
    driver = Driver()
    driver.app.push(editor := DeckEditor(driver.app, game))
    return driver, editor


@pytest.mark.parametrize("game", GAMES)
def test_the_chart_has_the_figures_of_simulate_for_the_saved_deck(game, monkeypatch, capsys):
    monkeypatch.setattr(chart, "GAMES_PLAYED", 6)
    driver, editor = editing_a_deck(game)
    driver.click(("level", "normal"), ("plus", 0, 1), ("minus", 1, 0), "save", "deck.editor.save")
    path = decks_folder() / f"{game}.toml"
    assert load_deck(GAMES[game], path) == editor.deck != GAMES[game].deck.default
    driver.until(lambda: driver.shows("6 of 6 games"))
    flags = ["--games=6", "--levels=normal", "--jobs=1", "--json"]
    assert main(["simulate", "--game", game, "--deck", str(path), *flags]) == 0
    report = json.loads(capsys.readouterr().out)
    for trait, values in report["wins_by_trait"].items():
        for value, figures in values.items():
            assert round(editor.chart.balance.rate((trait, value)).share, 4) == figures["rate"]
    assert editor.chart.balance.median_rounds == report["rounds"]["median"]


def test_the_deck_editor_asks_before_losing_a_file_or_a_change(saved):
    driver, editor = editing_a_deck("cheers")
    lines = (f"{name} = {{ red = 3 }}" for name in GAMES["cheers"].deck.rows)
    path = saved("\n".join(('game = "cheers"', "[cards]", *lines)))
    before = path.read_bytes()
    driver.send(pygame.DROPFILE, file=str(path))
    assert driver.shows("15 cards")
    driver.click(("count", 6))
    assert not isinstance(editor.chart, chart.Chart) and driver.faults() == []
    driver.click(("plus", 0, 0), "close", "bench.keep_editing")
    driver.click("save", "deck.editor.save", "ui.cancel")
    assert path.read_bytes() == before
    driver.click("save", "deck.editor.save", "deck.editor.replace")
    assert load_deck(GAMES["cheers"], path) == editor.deck
    driver.send(pygame.DROPFILE, file=str(saved("a shopping list")))
    assert isinstance(driver.top, Dialog) and sum(map(sum, editor.deck)) == 16


@pytest.mark.parametrize("game", GAMES)
def test_a_press_on_a_player_opens_their_fields_and_an_outdated_picture_says_so(game):
    driver, _ = debugging(a_game(game).history()[0])
    driver.click("edit", ("preview", ("edit", 2)))
    card = editing_for(game).read(driver.top.result.state)["hand/2"][0]
    while isinstance(driver.top.result, Match):
        assert not driver.shows("The picture shows")
        driver.click(("hand/2", "add"), ("choice", "cut_in/yang" if game == "daters" else card))
    assert driver.shows("The picture shows") and driver.faults() == []


@pytest.mark.parametrize("game", GAMES)
def test_every_card_row_and_column_of_a_deck_has_a_picture(game):
    shape, pictures = GAMES[game].deck, look_for(game).pictures()
    cards = {f"{row}/{column}" for row in ("", *shape.rows) for column in shape.columns}
    assert pictures.keys() >= cards | set(shape.rows)


def test_a_summary_of_cheers_has_the_goal_and_the_last_move():
    match = a_game("cheers", 5).history()[1]
    driver, session = debugging(match)
    driver.click(("mode", "tiled"))
    stage = session.local.screens[0].stage(Canvas((1024, 640), driver.app.words))
    *_, last = filter(None, (look_for("cheers").describe(event, stage) for event in stage.log))
    assert last.heading and driver.shows("Goal") and driver.shows(last.text)


def test_a_typed_name_replaces_the_suggested_one():
    driver, _ = editing_a_deck("daters")
    driver.click("save")
    driver.type("my deck")
    driver.click("deck.editor.save")
    assert [path.name for path in decks_folder().iterdir()] == ["my deck.toml"]
