"""Settings, and their file."""

from pathlib import Path

import pytest

from lantable_client.app.settings import Settings, load_settings, save_settings, settings_path
from lantable_client.screens.dialogs.preferences import PreferencesScreen
from tests.client.driver import Driver

FIXTURES = Path(__file__).parents[1] / "fixtures"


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
