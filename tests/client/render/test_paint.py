"""The painter."""

import pygame
import pytest

from lantable_client.render.paint import Painter
from lantable_rules import GAMES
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
