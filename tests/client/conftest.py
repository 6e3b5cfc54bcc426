import pytest

from lantable_client.i18n import Words
from lantable_client.screens.menu.main_menu import MenuScreen
from tests.client.driver import Driver


@pytest.fixture(autouse=True)
def every_text_exists(monkeypatch):
    """A key that no catalog has, or an argument that a text lacks, fails the test."""

    def fail(words, key):
        pytest.fail(f"no {words.language} text for {key!r}, or not with these arguments")

    monkeypatch.setattr(Words, "lacking", fail)


@pytest.fixture
def open_window():
    """Makes drivers, at the menu, and closes their tables when the test ends."""
    drivers = []

    def open_window(*args, **settings):
        drivers.append(driver := Driver(*args, **settings))
        driver.app.push(MenuScreen(driver.app))
        driver.tick()
        return driver

    yield open_window
    for driver in drivers:
        driver.app.quit()


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "deck.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save
