"""Calling the player, where banners go, and the second window."""

import pygame
import pytest

from lantable_client.app.window import Window
from lantable_client.app.window_priority import WINDOW_PRIORITY
from lantable_client.screens.dialogs.preferences import PreferencesScreen
from lantable_client.table.sheets.book import BookScreen
from lantable_client.ui.nodes import Box
from lantable_rules.catalog import GAMES
from tests.client.driver import LANGUAGES, PHONES, SIZES, Driver
from tests.client.positions import games_at


@pytest.mark.parametrize("size", [SIZES[0], PHONES[0]])
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_covered_screen_calls_once_and_one_press_goes_to_it(open_window, language, size):
    driver = open_window(language, size)
    app, caller = driver.app, driver.top
    app.push(PreferencesScreen(app))
    app.push(BookScreen(app, "cheers"))
    for _ in range(3):
        app.call_player(caller)
        driver.tick(1)
    text = app.words("ui.call")
    assert driver.shows(text) and text in app.title and driver.faults() == []
    assert app.sound_player.played == ["your-turn"]
    driver.key(pygame.K_F3) if size == SIZES[0] else driver.tap("call")
    assert app.screens == [caller] and not driver.shows(text)
    app.release_player(caller)
    assert app.title == "Lantable"


def test_a_call_from_below_does_not_lead_away_from_a_question_on_top(open_window):
    driver = open_window()
    app, table = driver.app, driver.top
    app.call_player(table)
    app.push(question := PreferencesScreen(app))
    app.call_player(question, "moving.accept_title")
    assert not driver.scene.spot("call") and app.calling == app.words("moving.accept_title")
    app.push(BookScreen(app, "cheers"))
    driver.click("call")
    assert driver.top is question


@pytest.mark.parametrize("size", [SIZES[0], SIZES[3], PHONES[0]])
@pytest.mark.parametrize("game", GAMES)
def test_a_banner_covers_no_seat_and_nothing_that_a_hint_points_at(game, size):
    driver = Driver(size=size)
    match = games_at(game, GAMES[game].players[-1])[0].history()[0]
    driver.seat(match, match.pending.seats[0])
    driver.app.flash("Keep this card for later: it would finish the other team's row for them.")
    anchors = driver.scene.anchors
    seats = [anchors["place", seat] for seat in range(match.seats)]
    for spot in [spot for spot in driver.scene.spots if spot.wanted]:
        driver.app.input.point_at(spot.id)
        banner = next(n for n in driver.app.overlay() if isinstance(n, Box) and not n.blur)
        assert not any(banner.rect.overlap(rect) for rect in (spot.rect, *seats)), spot.id


class Desktop:
    """Stands in for a window that is not in front, and notes what it is asked to do."""

    focused = False

    def __init__(self, window):
        self._window, self.flashes = window, []

    def __getattr__(self, name):
        return getattr(self._window, name)

    def flash(self, how):
        self.flashes.append(how)


def test_a_window_in_the_background_changes_its_title_and_flashes(open_window):
    driver = open_window()
    window = Window(driver.app)
    window._main.window = desktop = Desktop(window._main.window)
    driver.app.call_player(driver.top)
    window.frame()
    window.frame()
    assert "waiting for you" in desktop.title
    driver.app.release_player(driver.top)
    window.frame()
    assert desktop.title == "Lantable"
    assert desktop.flashes == [pygame.FLASH_UNTIL_FOCUSED, pygame.FLASH_CANCEL]
    desktop.destroy()


def test_a_second_window_is_silent_has_its_own_input_and_closes_alone(open_window, home):
    app = open_window().app
    window = Window(app)
    second = app.open_second_window(PreferencesScreen)
    second.sound_player = app.sound_player
    second.sound("toast")
    window.frame()
    shown = window._second.window
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        pygame.event.post(pygame.Event(kind, key=pygame.K_TAB, mod=0, window=shown))
    window.frame()
    assert second.input.focus and not app.input.focus and not app.sound_player.played
    second.change(large_text=True)
    assert not list(home.rglob("settings.json"))
    pygame.event.post(pygame.Event(pygame.WINDOWCLOSE, window=shown))
    for _ in range(2):
        window.frame()
    assert app.screens and app.second is None and window._second is None
    again = app.open_second_window(PreferencesScreen)
    app.quit()
    assert not again.screens
    window._main.window.destroy()


def test_phones_wait_for_the_frames_of_both_windows(open_window, monkeypatch):
    app, waiting = open_window().app, []
    window = Window(app)
    for each in (app, app.open_second_window(PreferencesScreen)):
        monkeypatch.setattr(
            each, "update", lambda _: waiting.append(not WINDOW_PRIORITY._between_frames.is_set())
        )
    window.frame()
    assert waiting == [True, True] and WINDOW_PRIORITY._between_frames.is_set()
    window._second.window.destroy()
    window._main.window.destroy()
