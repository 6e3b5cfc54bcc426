"""Debug mode and replays."""

import pygame
import pytest

from lantable_client.app.app import Launch, Screen
from lantable_client.app.window import Window
from lantable_client.cli import launch
from lantable_client.screens.dialogs.dialog import Dialog
from lantable_client.screens.dialogs.error import ErrorScreen
from lantable_client.screens.navigation import open_record
from lantable_client.screens.offline.debug.inspector import TABS
from lantable_client.screens.offline.debug.screen import MODES, DebugScreen
from lantable_client.screens.review.screen import ReplayScreen
from lantable_client.ui.nodes import Picture, Sprite
from lantable_net.record.game_record import read_record, write_record
from lantable_net.storage.library import keep_replay, replay_files
from lantable_rules.catalog import GAMES
from tests.client.driver import LANGUAGES, LONG_NAMES, NAMES, Driver
from tests.client.positions import games_at


def a_game(game="cheers", players=None):
    return games_at(game, players or GAMES[game].usual_players)[0]


def debugging(match, *args, names=NAMES):
    driver = Driver(*args)
    driver.app.push(screen := DebugScreen(driver.app, match, names[: match.seats]))
    driver.settle()
    return driver, screen.session


def play_in_debug(driver, action, scope="table"):
    driver.play(driver.top.table, action, lambda *path: driver.click(*((scope, p) for p in path)))
    driver.tick()


def test_the_same_move_keeps_the_future_and_another_branches():
    history = a_game().history()
    driver, session = debugging(history[6])
    driver.click("first")
    assert (session.match.state, len(session.history)) == (history[0].state, 7)
    play_in_debug(driver, *history[1].answers.values())
    assert (session.match.state, len(session.history)) == (history[1].state, 7)
    (seat,) = history[1].pending.seats
    assert driver.top.seat == seat
    other = next(action for action in history[1].legal(seat) if action != history[2].answers[seat])
    play_in_debug(driver, other)
    assert (session.match.state, len(session.history)) == (history[1].play({seat: other}).state, 3)


def test_a_position_is_saved_and_opened_again_at_any_step():
    match = a_game("daters").history()[20]
    driver, _ = debugging(match)
    driver.click("save")
    assert read_record(replay_files()[0].read_bytes()).match.state == match.state
    driver, _ = debugging(a_game().history()[0])
    driver.click("open", ("kept", replay_files()[0].name), "timeline")
    assert driver.top.session.match.state == match.history()[10].state


@pytest.mark.parametrize("game", GAMES)
def test_bots_step_run_and_pause(game):
    driver, session = debugging(a_game(game).history()[0])
    driver.click("step")
    driver.until(lambda: session.match.step == 1)
    driver.click(("all", "normal"))
    driver.settle()
    assert session.match.step == 1
    driver.click("play")
    driver.until(lambda: session.match.outcome)
    assert not session.running


def test_a_seat_lags_drops_and_comes_back():
    match = a_game().history()[0]
    (seat,) = match.pending.seats
    other = (seat + 1) % match.seats
    driver, session = debugging(match)
    driver.click(("lag", seat), ("lag", seat), ("drop", other))
    play_in_debug(driver, match.legal(seat)[0])
    assert session.match.step == 0
    driver.settle()
    seen = session.local.screens[other].link
    assert (session.match.step, seen.position.step) == (1, 0)
    driver.click(("drop", other))
    driver.settle()
    assert seen.position.view == session.match.view(other)


@pytest.mark.parametrize(("game", "pile"), [("cheers", "deck"), ("daters", "pile")])
def test_everything_shows_the_whole_deck_and_a_seat_does_not(game, pile):
    match = a_game(game).history()[0]
    driver, _ = debugging(match)
    title = driver.app.words("table.deck_order")
    assert not any(isinstance(s.tip, Picture) and title in str(s.tip) for s in driver.scene.spots)
    driver.click(("mode", "everything"))
    driver.hover(("table", "deck"))
    cards = [
        node for node in driver.scene.spot(("table", "deck")).tip.nodes if isinstance(node, Sprite)
    ]
    assert driver.shows(title) and len(cards) == len(getattr(match.state, pile))


def test_a_tile_can_be_played_in():
    match = a_game().history()[0]
    (seat,) = match.pending.seats
    driver, session = debugging(match)
    driver.click(("mode", "tiled"))
    play_in_debug(driver, match.legal(seat)[0], scope=seat)
    assert session.match.step == 1


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_debug_panel_fits(game, language):
    match = a_game(game, GAMES[game].players[-1]).history()[12]
    driver, _ = debugging(match, language, names=LONG_NAMES)
    assert driver.shows(match.seed.hex())
    for mode in MODES:
        driver.click(("mode", mode))
        assert [fault for fault in driver.faults() if mode != "tiled" or "small" not in fault] == []
    for tab, expected in zip(TABS, ("0 s", "State", "seat:", "Decision", "Update ·"), strict=True):
        driver.click(("tab", tab))
        assert driver.shows(expected) and driver.faults() == []
    driver.click("contents")
    assert driver.shows(f"game: '{game}'") or driver.shows(f"game: <Game {game}>")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_replay_steps_plays_and_scrubs_from_any_seat(open_window, game, language):
    history = a_game(game).history()
    path = keep_replay(write_record(history[-1], LONG_NAMES[: history[0].seats]), game)
    driver = open_window(language)
    driver.click("menu.replays")
    assert driver.faults() == []
    driver.click(("kept", path.name), "step-forward")
    link = driver.top.table.link
    assert link.position.view == GAMES[game].open_view(history[1].state)
    driver.click(("turn", 1), ("turn", 1), "timeline")
    middle = driver.top.step
    assert abs(middle - len(history) / 2) <= 1
    assert (link.position.view, link.options) == (history[middle].view(1), ())
    driver.click("play")
    driver.settle()
    assert driver.top.step > middle + 1
    assert tuple(link.log) == history[driver.top.step].log(1)
    driver.key(pygame.K_END)
    driver.settle()
    assert link.position.outcome and driver.faults() == []


def test_a_damaged_replay_plays_its_valid_part_and_a_foreign_file_says_so(open_window):
    driver, data = open_window(), write_record(a_game(), NAMES[:4])
    open_record(driver.app, data[: len(data) * 2 // 3])
    assert driver.shows("Only part")
    driver.click("ui.ok", "last")
    assert isinstance(driver.top, ReplayScreen) and 0 < driver.top.step < a_game().step
    open_record(driver.app, b"a shopping list")
    assert isinstance(driver.top, Dialog) and driver.shows("cannot be played")


def test_an_unexpected_error_shows_where_the_log_is_and_play_can_go_on(monkeypatch, home):
    class Faulty(Screen):
        def draw(self, canvas):
            if not seen:
                raise ZeroDivisionError
            self.app.quit()

    seen, frame = [], Window.frame

    def watched(window):
        frame(window)
        if window._app.screens and isinstance(window._app.screens[-1], ErrorScreen):
            seen.append("".join(getattr(node, "text", "") for node in window._app.frame()))
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, mod=0))

    monkeypatch.setattr(Window, "frame", watched)
    monkeypatch.setattr(pygame, "quit", lambda: None)
    launch._run(Launch("en", "127.0.0.1"), lambda app: app.push(Faulty(app)), over_menu=False)
    assert "Something went wrong" in seen[0] and str(home) in seen[0]


def test_the_view_follows_running_bots_and_a_dropped_one_holds_the_table_up():
    history = a_game().history()
    driver, session = debugging(history[0])
    (first,) = history[0].pending.seats
    driver.click(("all", "normal"), ("drop", first), "play")
    driver.settle()
    assert session.match.step == 0
    driver.click(("drop", first))
    followed = set()
    driver.until(lambda: followed.add(driver.top.seat) or session.match.step >= 8)
    assert len(followed) > 2
