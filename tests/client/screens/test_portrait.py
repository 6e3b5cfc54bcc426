"""The menu, the dialogs and the rule book on a phone."""

from unittest.mock import patch

import pytest

from lantable_client.app.app import Screen
from lantable_client.screens.dialogs.dialog import CANCEL, OK, Dialog, DialogButton
from lantable_client.screens.dialogs.error import ErrorScreen
from lantable_client.screens.dialogs.game_menu import GameMenu
from lantable_client.screens.dialogs.keys import KeysScreen
from lantable_client.screens.dialogs.preferences import PreferencesScreen
from lantable_client.table.look import look_for
from lantable_client.table.sheets.book import BookScreen
from lantable_client.ui.editor import Editor
from lantable_rules.catalog import GAMES
from lantable_rules.reason import Reason
from tests.client.driver import LANGUAGES, PHONES, SIZES, Driver
from tests.client.positions import opening
from tests.client.screens.test_saved_games import keep_a_replay

EVERY_PHONE = [(language, size) for language in LANGUAGES for size in PHONES]


def menus(driver):
    """Opens each in turn, from the menu."""
    app = driver.app
    driver.tick(5)
    yield "menu"
    for taps in (
        ["menu.host"],
        ["menu.learn"],
        ["menu.settings"],
        ["menu.settings", "keys"],
        ["menu.replays"],
        ["menu.replays", "open"],
    ):
        driver.tap(*taps)
        if taps == ["menu.replays"]:
            driver.until(lambda: driver.shows(app.words("cheers.name")))
        yield taps
        app.remove(app.screens[1])
    three = OK, DialogButton("menu.join"), CANCEL
    for screen in (
        Dialog(app, "menu.name", Reason("menu.name_why"), (OK, CANCEL), Editor()),
        Dialog(app, "menu.no_seat", Reason("menu.try_isolation"), three),
        ErrorScreen(app, []),
    ):
        app.push(screen)
        yield screen
        app.remove(screen)


def book_pages(driver, game):
    driver.app.push(BookScreen(driver.app, game))
    for page in look_for(game).book:
        yield page
        driver.tap("ui.page_after")
    driver.tap("contents")


@pytest.mark.parametrize(("language", "size"), EVERY_PHONE)
def test_the_menu_and_the_dialogs_fit(open_window, language, size):
    keep_a_replay("cheers")
    driver = open_window(language, size, name="Mei", large_text=size == PHONES[1])
    for opened in menus(driver):
        assert driver.faults() == [], opened


@pytest.mark.parametrize(("language", "size"), EVERY_PHONE)
@pytest.mark.parametrize("game", GAMES)
def test_every_page_of_the_book_fits_and_can_be_read_to_its_end(game, language, size):
    driver = Driver(language, size)
    for page in book_pages(driver, game):
        assert driver.faults() == [], page.title_key
        driver.app.scroll("text", 500)
        if page.paragraphs:
            assert driver.shows(driver.app.words(page.paragraphs[-1].key)[-12:])
    assert driver.faults() == []
    driver.tap(("page", 1))
    assert driver.shows(f"2 / {len(look_for(game).book)}")


@pytest.mark.parametrize("size", [SIZES[0], PHONES[0]])
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_the_key_list_fits_with_a_game_s_own_keys(game, language, size):
    driver = Driver(language, size)
    driver.app.push(table := Screen(driver.app))
    with patch.object(Screen, "game", game), patch.object(table, "draw"):
        driver.app.push(KeysScreen(driver.app))
        driver.app.scroll("key-list", 99)
        assert driver.faults() == []
        assert driver.shows(driver.app.words(look_for(game).keys[-1][1]))


def test_what_only_a_picture_says_is_written_out_under_it():
    driver = Driver(size=PHONES[0])
    aries = f"(1) Aries: {driver.app.words('daters.sign_text.aries')}"
    assert any(driver.shows(aries) for _ in book_pages(driver, "daters"))


def test_a_phone_has_no_key_list_or_fullscreen_and_saves_nothing(home):
    driver = Driver(size=PHONES[0])
    driver.app.remote = True
    table = driver.seat(*opening())
    driver.app.push(GameMenu(table, table.dismiss))
    assert driver.scene.spot("keys.title") is None and driver.faults() == []
    driver.tap("menu.settings", "full_time")
    assert isinstance(driver.top, PreferencesScreen) and driver.faults() == []
    assert not (driver.scene.spot("fullscreen") or driver.scene.spot("keys"))
    assert driver.app.settings.full_time and not list(home.rglob("settings.json"))
