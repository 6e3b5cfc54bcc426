"""A seeded monkey presses whatever is on offer. Nothing may raise, clip or overlap.

It also doubles presses and types while screens change, neither of which may do any harm.
"""

import os
import random
from functools import partial

import pygame
import pytest

from lantable_client.screens import navigation
from lantable_client.screens.dialogs.dialog import Dialog, DialogButton
from lantable_client.screens.dialogs.files import FileScreen
from lantable_client.screens.menu.table_list import TableList
from lantable_client.screens.offline.debug.position_editor import PositionEditor
from lantable_client.screens.offline.debug.screen import DebugScreen
from lantable_client.screens.offline.deck_editor import chart
from lantable_client.screens.offline.deck_editor.screen import DeckEditor
from lantable_client.screens.offline.lesson import LessonScreen
from lantable_client.screens.offline.pass_and_play.screen import PassAndPlayScreen
from lantable_client.screens.online.moving.hand_over import HandOverScreen
from lantable_client.screens.online.moving.takeover import TakeoverScreen
from lantable_client.screens.review.screen import ReplayScreen
from lantable_net.protocol import limits
from lantable_net.protocol.link import SeatLink
from lantable_net.record.game_record import write_record
from lantable_rules import Rng, seed_from
from lantable_rules.catalog import GAMES
from tests.client.driver import LANGUAGES, NAMES, PHONES, SIZES, Driver, exposed_point
from tests.client.positions import games_at, of_each_kind
from tests.client.screens.at_a_table import party, start

KEYS = [*map(ord, "1234abcehnprtvy,.k "), pygame.K_TAB, pygame.K_RETURN, pygame.K_ESCAPE]
KEYS += [pygame.K_LEFT, pygame.K_DOWN, pygame.K_PAGEUP, pygame.K_END, pygame.K_BACKSPACE]
TEXTS = ["王堃", "😀\u202e", "{n} %s", " ", "W" * 40]


@pytest.fixture(autouse=True)
def no_tables_nearby(monkeypatch):
    """Other tests' tables are not the monkey's to join."""
    monkeypatch.setattr(TableList, "update", lambda tables: False)


def act(driver, rng):
    spots = [spot for spot in driver.scene.spots if spot.id != "address"]
    wanted = [spot for spot in spots if spot.wanted]
    roll = rng.random()
    if driver.app.input.focus == "address" or isinstance(driver.top, FileScreen):
        driver.key(pygame.K_ESCAPE)  # Neither the network nor the disk is the monkey's to roam.
    elif roll < 0.65 and spots:
        spot = rng.choice(wanted if wanted and roll < 0.3 else spots)
        at = [side * driver.app.scale for side in spot.rect.centre]
        driver.look()
        driver.send(pygame.MOUSEBUTTONDOWN, pos=at, button=1)
        if roll > 0.6:
            at = [side * driver.app.scale for side in rng.choice(spots).rect.centre]
            driver.send(pygame.MOUSEMOTION, pos=at)
        driver.send(pygame.MOUSEBUTTONUP, pos=at, button=1)
    elif roll < 0.9:
        driver.key(rng.choice(KEYS))
    elif roll < 0.95:
        driver.type(rng.choice(TEXTS))
    elif roll < 0.98:
        driver.send(pygame.MOUSEWHEEL, y=rng.choice((-5, 5)))
    else:
        driver.resize(rng.choice(SIZES))
    driver.tick(rng.choice((0.02, 0.3, 2)))


def rampage(driver, seed, steps):
    rng, screens = random.Random(seed), set()
    for _ in range(steps):
        act(driver, rng)
        screens.add(type(driver.top))
        driver.app.frame()
        assert [fault for fault in driver.faults() if not fault.startswith("too small")] == []
    return screens


@pytest.mark.parametrize("language", LANGUAGES)
def test_from_the_menu(open_window, language):
    assert len(rampage(open_window(language), language, 120)) > 3


@pytest.mark.parametrize("game", GAMES)
def test_in_debug_mode(open_window, game):
    driver, match = open_window(), games_at(game, GAMES[game].usual_players)[1].history()[9]
    driver.app.push(DebugScreen(driver.app, match, NAMES[: match.seats]))
    assert DebugScreen in rampage(driver, game, 80)


BURSTS = int(os.environ.get("LANTABLE_FUMBLES", "5"))
"""Between bursts, a monkey that has left a screen is put back on it."""
STEPPERS = ("up", "down", "plus", "minus", "left", "right", "step-back", "step-forward")
COMMAND_KEYS = [*map(ord, "12abcdehnprvyk "), pygame.K_RETURN, pygame.K_ESCAPE, pygame.K_F11]


@pytest.fixture
def sent(monkeypatch):
    """All that any window says to any table."""
    sent = []

    def noting(method):
        return lambda link, message: (sent.append(message), method(link, message))[1]

    for name in ("send", "answer"):
        monkeypatch.setattr(SeatLink, name, noting(getattr(SeatLink, name)))
    return sent


def state(driver, sent):
    app = driver.app
    spots = [(spot.id, spot.selected, spot.meaning) for spot in driver.scene.spots]
    return list(app.screens), app.settings, spots, set(map(repr, sent))


def click_at(driver, point):
    at = [side * driver.app.scale for side in point]
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        driver.send(kind, pos=at, button=1)


def tap_at(driver, point):
    if spot := driver.scene.topmost(point):
        driver.app.tap(spot.id)


def strike(driver, key):
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        driver.send(kind, key=key, mod=0)


def is_a_stepper(spot):
    """Each press of one is meant to count."""
    return isinstance(spot.meaning, tuple) and spot.meaning[-1] in STEPPERS


def double_something(driver, rng, sent):
    spots = [s for s in driver.scene.spots if s.press and exposed_point(driver.scene, s)]
    roll = rng.random()
    if roll < 0.7 and spots:
        spot = rng.choice([s for s in spots if s.wanted and roll < 0.4] or spots)
        at = exposed_point(driver.scene, spot)
        press = partial(rng.choice((click_at, tap_at)), driver, at)
    else:
        spot = driver.scene.spot(driver.app.input.focus)
        press = partial(strike, driver, rng.choice(COMMAND_KEYS))
    driver.look()
    press()
    driver.tick(rng.choice((0.05, 0.12, 0.45)))
    if driver.app.screens and not (spot and is_a_stepper(spot)):
        once = state(driver, sent)
        press()
        assert state(driver, sent) == once, (press, spot and spot.id)


def type_under_a_question(driver, sent):
    """Into each text box in sight, while a question that Space would answer comes over it."""
    for box in [spot for spot in driver.scene.spots if spot.editor]:
        driver.click(box.id)
        was = box.editor.text
        box.editor.set("")
        driver.type_keys("a ")
        question = Dialog(driver.app, "ui.ok", None, [DialogButton("ui.ok", pytest.fail)])
        driver.app.push(question)
        before = state(driver, sent)
        driver.type_keys("bh e1 ")
        assert box.editor.text == "a bh e1 " and state(driver, sent) == before
        question.dismiss()
        assert driver.scene.spot(box.id) and driver.app.input.focus == box.id
        box.editor.set(was)
        if not box.wanted:
            driver.key(pygame.K_ESCAPE)


def fumble(driver, seed, steps, sent):
    rng, screens = random.Random(seed), set()
    for _ in range(steps):
        if type(driver.top) not in screens:
            screens.add(type(driver.top))
            type_under_a_question(driver, sent)
        if driver.app.input.focus == "address" or isinstance(driver.top, FileScreen):
            driver.key(pygame.K_ESCAPE)
        else:
            double_something(driver, rng, sent)
        if rng.random() < 0.2:
            driver.key(pygame.K_TAB)
        driver.tick(0.6)
    return screens


@pytest.mark.parametrize("size", [SIZES[0], PHONES[0]])
def test_fumbling_from_the_menu(open_window, sent, size):
    assert len(fumble(open_window("en", size), str(size), 100, sent)) > 3


@pytest.mark.parametrize("game", GAMES)
def test_fumbling_at_every_kind_of_decision(game, sent):
    for number, match in enumerate(of_each_kind(game, GAMES[game].usual_players, 0)):
        driver = Driver(size=(SIZES[0], PHONES[0])[number % 2])
        driver.seat(match, match.pending.seats[0])
        fumble(driver, number, 8, sent)
    assert sent


@pytest.mark.parametrize("game", GAMES)
def test_fumbling_in_a_lobby_and_the_game_after_it(open_window, sent, game):
    driver = open_window(name="Mei")
    navigation.play_with_bots(driver.app, game)
    driver.until_spot("start")
    fumble(driver, game, 50, sent)
    assert sent


@pytest.mark.parametrize("size", [SIZES[0], PHONES[0]])
def test_fumbling_at_the_result(open_window, sent, size):
    driver = open_window("en", size, name="Mei")
    navigation.host(driver.app, "cheers", port=0, bots=("normal",) * 3)
    driver.until_spot("start")
    driver.click("start")
    play_to_the_result(driver)
    # The deal is random, and thirty presses may all land in a phone's chat.
    assert any(len(fumble(driver, f"{size} {again}", 30, sent)) > 1 for again in range(6))


def replay(driver, game):
    match = games_at(game, GAMES[game].usual_players)[0]
    navigation.open_record(driver.app, write_record(match, NAMES[: match.seats]))


def pass_and_play(driver, game):
    driver.click("menu.pass_and_play", ("game", game), "start")


def position_editor(driver, game):
    match = games_at(game, GAMES[game].usual_players)[1].history()[9]
    driver.app.push(DebugScreen(driver.app, match, NAMES[: match.seats]))
    driver.click("edit")


OFFLINE = {
    ReplayScreen: replay,
    PassAndPlayScreen: pass_and_play,
    LessonScreen: lambda driver, game: navigation.learn(driver.app, game),
    PositionEditor: position_editor,
    DeckEditor: lambda driver, game: driver.app.push(DeckEditor(driver.app, game)),
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("screen", OFFLINE)
def test_each_screen_without_a_network(open_window, sent, monkeypatch, screen, game):
    monkeypatch.setattr(chart, "GAMES_PLAYED", 1)
    driver = open_window()
    for burst in range(BURSTS):
        if not any(isinstance(each, screen) for each in driver.app.screens):
            for over in driver.app.screens[1:2]:
                over.dismiss()
            OFFLINE[screen](driver, game)
            assert isinstance(driver.top, screen)
        fumble(driver, f"{game} {burst}", 5, sent)
        rampage(driver, f"{game} {burst}", 3)


def test_fumbling_at_the_hand_over_sheet(host, knock, sent):
    guest = knock("Ann")
    host.until(lambda: party(host)._succession.can_hand_over, guest)
    screens = set()
    for seed in range(20):
        if host.top is party(host):
            host.click("survival")
        screens |= fumble(host, seed, 1, sent)
        guest.tick()
    assert HandOverScreen in screens


def test_fumbling_at_the_takeover_sheet(host, knock, sent, monkeypatch):
    monkeypatch.setattr(limits, "TAKEOVER_SECONDS", 0.5)
    ann, ben = knock("Ann"), knock("Ben")
    start(host, ann, ben)
    host.app.quit()
    ann.until_spot("carry-on", ben)
    for seed in range(6):
        party(ann)._succession.open_takeover()
        assert TakeoverScreen in fumble(ann, seed, 1, sent)


def play_to_the_result(driver):
    """Plays behind the window's back, so that it does not matter where the focus is."""
    link, rng = party(driver).link, Rng(seed_from("to the result"))

    def play_on():
        if intro := driver.scene.spot("seen"):
            intro.press()
        if (at := link.position) and link.options:
            link.answer(at.game.bots["normal"](at.view, tuple(link.log), rng))
        return driver.scene.spot("see-table")

    driver.until(play_on, seconds=30)
