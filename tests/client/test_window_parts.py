"""The painter, the picker, input, sound and settings."""

from pathlib import Path

import pygame
import pytest

from lantable_client.app.audio import Speaker
from lantable_client.app.settings import Settings, load_settings, save_settings, settings_path
from lantable_client.render.paint import Painter
from lantable_client.screens.dialogs.preferences import PreferencesScreen
from lantable_client.table.picker import Picker
from lantable_rules import GAMES
from tests.client.driver import Driver
from tests.client.positions import games_at

FIXTURES = Path(__file__).parent / "fixtures"
PICKER = Picker({("a", 1): "a1", ("a", 2): "a2", ("b", 1): "b1", ("go",): "go"})


def test_clicks_narrow_the_options_to_one():
    assert PICKER.offered == {"a", "b", "go"}
    assert PICKER.after("a").offered == {1, 2}
    assert PICKER.after("a").after(2).action == "a2"
    assert PICKER.after("b").after(2) is None


def test_changing_ones_mind_never_makes_a_move():
    assert PICKER.after("a").after("a") == PICKER
    assert PICKER.after("a").after("b").selection == ("b",)
    assert PICKER.after("a").after("go") is None


def opening(game="cheers"):
    match = games_at(game, GAMES[game].usual_players)[0].history()[0]
    return match, match.pending.seats[0]


def test_a_card_can_be_dragged_to_its_target():
    driver = Driver()
    table = driver.seat(*opening())
    path = next(p for p in table.picker.actions if len(p) == 2 and driver.scene.spot(p[0]).drag)
    action = table.picker.actions[path]
    driver.drag(*path)
    assert [answer.action for answer in table.link.raw.sent] == [action]


def test_escape_takes_a_click_back():
    driver = Driver()
    table = driver.seat(*opening())
    driver.click(max(table.picker.actions, key=len)[0])
    assert table.picker.selection
    driver.key(pygame.K_ESCAPE)
    assert table.picker.selection == ()


def test_a_key_that_is_held_down_presses_once():
    driver = Driver()
    table = driver.seat(*opening())
    driver.key(pygame.K_TAB)
    for _ in range(5):
        driver.send(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
    assert len(table.picker.selection) == 1 and table.link.raw.sent == []


def test_enter_held_in_a_text_box_does_not_run_on_into_the_next_screen(open_window):
    driver = open_window()
    driver.click("menu.host")
    driver.type("Mei")
    for _ in range(5):
        driver.send(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
    assert driver.shows("Open the table") and driver.app.settings.name == "Mei"


def test_the_focus_shows_and_the_arrows_move_it(open_window):
    driver = open_window()
    plain = driver.app.frame()
    driver.key(pygame.K_TAB)
    assert driver.app.input.focus == "menu.host" and len(driver.app.frame()) > len(plain)
    driver.key(pygame.K_DOWN)
    assert driver.app.input.focus == "menu.bots"


@pytest.mark.parametrize("game", GAMES)
def test_repainting_only_what_changed_gives_the_same_pixels(game):
    driver = Driver(size=(1100, 700))
    history = games_at(game, GAMES[game].players[-1])[0].history()[:8]
    table = driver.seat(history[0], 0)
    for match in history[1:]:
        table.link.raw.show(match)
        for _ in range(3):
            driver.tick(0.1)
            patched = driver.paint()
    whole = pygame.Surface(patched.size)
    painter = Painter()
    painter.paint(whole, driver.app.frame(), driver.app.scale)
    assert pygame.image.tobytes(patched, "RGB") == pygame.image.tobytes(whole, "RGB")
    assert painter.paint(whole, driver.app.frame(), driver.app.scale) == []


def test_an_idle_table_is_not_laid_out_again():
    driver = Driver()
    driver.seat(*opening())
    driver.settle()
    scene = driver.scene
    driver.settle()
    assert driver.scene is scene and scene.moving_until < driver.app.now


def test_reduced_motion_flies_no_cards():
    for reduced in (False, True):
        driver, (match, seat) = Driver(reduced_motion=reduced), opening()
        driver.seat(match, seat)
        driver.tick(0.3)
        assert any(getattr(node, "at_rest", None) for node in driver.app.frame()) != reduced


@pytest.mark.parametrize("settings", [{}, {"muted": True}, {"volume": 0}])
def test_the_turn_is_announced_unless_muted(settings):
    driver = Driver(**settings)
    driver.seat(*opening())
    driver.settle()
    assert ("your-turn" in driver.app.speaker.played) == (not settings)


def test_no_audio_device_means_silence(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    Speaker().play("toast", 1)
    assert pygame.mixer.get_init() is None


def test_settings_persist_and_the_language_switches_at_once(open_window):
    driver = open_window()
    driver.app.push(PreferencesScreen(driver.app))
    driver.click("large_text", ("language", "zh-Hant"))
    assert driver.shows("放大文字")
    assert load_settings() == (Settings(language="zh-Hant", large_text=True), None)


def test_settings_of_the_first_format_open():
    save_settings(Settings())
    settings_path().write_bytes((FIXTURES / "settings-1.json").read_bytes())
    expected = Settings(1, "王堃", "zh-Hant", 4, False, True, True, False, True, "192.168.1.20")
    assert load_settings() == (expected, None)


@pytest.mark.parametrize(
    "damage", [b"", b"{", b"\xff\xfe\0", b"[]", b'{"volume": 99}', b'{"format": 2}', b"[" * 9999]
)
def test_a_damaged_settings_file_is_set_aside_with_a_notice(damage):
    save_settings(Settings())
    for _ in range(2):
        settings_path().write_bytes(damage)
        settings, notice = load_settings()
        assert settings == Settings()
        assert settings_path().with_name(notice.args["file"]).read_bytes() == damage
    assert len(list(settings_path().parent.glob("settings-damaged-*"))) == 2


def test_settings_that_cannot_be_saved_say_so(home):
    home.write_text("a file where the folder should be")
    driver = Driver()
    driver.app.push(PreferencesScreen(driver.app))
    driver.click("muted")
    assert driver.app.settings.muted and driver.shows(driver.app.words("ui.settings_unsaved"))
