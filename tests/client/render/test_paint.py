"""The painter."""

import pygame
import pytest

from lantable_client.render.paint import Painter
from lantable_client.screens.dialogs.dialog import Dialog
from lantable_rules import Reason
from lantable_rules.catalog import GAMES
from tests.client.driver import Driver
from tests.client.positions import games_at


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


def test_a_second_dialog_dims_the_whole_window_again_until_it_closes(open_window):
    driver = open_window()

    def check():
        driver.settle()
        patched = driver.paint()
        Painter().paint(whole := pygame.Surface(patched.size), driver.app.frame(), driver.app.scale)
        assert pygame.image.tobytes(patched, "RGB") == pygame.image.tobytes(whole, "RGB")

    for title in ("party.leave", "menu.refused"):
        driver.app.push(Dialog(driver.app, title, Reason("party.ended")))
        check()
    driver.top.dismiss()
    check()
