"""A tutorial's ring shows the focus, as a hint's does."""

import pygame
import pytest

from lantable_client.screens import navigation
from lantable_rules.catalog import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_enter_alone_finishes_a_tutorial_and_no_focus_ring_crosses_its_bulb(open_window, game):
    driver = open_window()
    navigation.learn(driver.app, game)
    screen, guided = driver.top, 0
    driver.key(pygame.K_TAB)
    for _ in range(300):
        driver.settle()
        if screen.beat is None:
            break
        if screen.table.guide is not None:
            guided += 1
            assert driver.app.input.focus == driver.app.input.pointed is not None
        if not screen.plays_itself:
            driver.key(pygame.K_RETURN)
    assert guided and screen.table.link.position.outcome
