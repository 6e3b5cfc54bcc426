import pygame
import pytest

from lantable_client.i18n import Words
from lantable_client.screens import navigation
from lantable_client.screens.dialogs.dialog import Dialog
from lantable_client.screens.menu.main_menu import MenuScreen
from tests.client.driver import Driver
from tests.client.screens.at_a_table import party, room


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
def host(open_window):
    driver = open_window(name="Mei")
    navigation.host(driver.app, "cheers", port=0)
    driver.until(lambda: room(driver))
    return driver


@pytest.fixture
def knock(open_window, host):
    """Opens another window and types the host's address into it."""

    def knock(name, language="en"):
        driver = open_window(language, name=name)
        driver.click("address")
        driver.type(f" 127.0.0.1：{party(host)._hosted.port} ")
        driver.key(pygame.K_RETURN)
        driver.until(lambda: isinstance(driver.top, Dialog) or room(driver), host)
        return driver

    return knock


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "deck.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save
