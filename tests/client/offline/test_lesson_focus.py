"""A tutorial's ring shows the focus, as a hint's does."""

import pygame
import pytest

from lantable_client.screens import navigation
from lantable_client.ui.nodes import Box, Sprite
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


@pytest.mark.parametrize("large_text", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_the_bulb_is_in_sight_whenever_a_tutorial_speaks_of_it(open_window, game, large_text):
    driver = open_window(large_text=large_text)
    navigation.learn(driver.app, game)
    screen = driver.top
    driver.key(pygame.K_TAB)
    for _ in range(300):
        driver.settle()
        if screen.beat is None:
            break
        bulb = driver.scene.anchors.get("bulb")
        assert ("bulb" in driver.app.words.reason(screen.table.off_script)) == bool(bulb)
        tips = [node.rect for node in driver.app.overlay() if isinstance(node, Box | Sprite)]
        assert not (bulb and any(map(bulb.overlap, tips)))
        if not screen.plays_itself:
            driver.key(pygame.K_RETURN)
