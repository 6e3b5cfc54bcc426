"""A seeded monkey presses whatever is on offer. Nothing may raise, clip or overlap."""

import random

import pygame
import pytest

from lantable_client.screens.dialogs.files import FileScreen
from lantable_client.screens.offline.debug.screen import DebugScreen
from lantable_rules import GAMES
from tests.client.driver import LANGUAGES, NAMES, SIZES
from tests.client.positions import games_at

KEYS = [*map(ord, "1234abcehnprtvy,.k "), pygame.K_TAB, pygame.K_RETURN, pygame.K_ESCAPE]
KEYS += [pygame.K_LEFT, pygame.K_DOWN, pygame.K_PAGEUP, pygame.K_END, pygame.K_BACKSPACE]
TEXTS = ["王堃", "😀\u202e", "{n} %s", " ", "W" * 40]


def act(driver, rng):
    spots = [spot for spot in driver.scene.spots if spot.id != "address"]
    wanted = [spot for spot in spots if spot.wanted]
    roll = rng.random()
    if driver.app.input.focus == "address" or isinstance(driver.top, FileScreen):
        driver.key(pygame.K_ESCAPE)  # Neither the network nor the disk is the monkey's to roam.
    elif roll < 0.65 and spots:
        spot = rng.choice(wanted if wanted and roll < 0.3 else spots)
        at = [side * driver.app.scale for side in spot.rect.centre]
        driver.send(pygame.MOUSEBUTTONDOWN, pos=at, button=1)
        if roll > 0.6:
            at = [side * driver.app.scale for side in rng.choice(spots).rect.centre]
            driver.send(pygame.MOUSEMOTION, pos=at)
        driver.send(pygame.MOUSEBUTTONUP, pos=at, button=1)
    elif roll < 0.9:
        driver.key(rng.choice(KEYS))
    elif roll < 0.95:
        driver.type(rng.choice(TEXTS))
    elif roll < 0.98:
        driver.send(pygame.MOUSEWHEEL, y=rng.choice((-5, 5)))
    else:
        driver.resize(rng.choice(SIZES))
    driver.tick(rng.choice((0.02, 0.3, 2)))


def rampage(driver, seed, steps):
    rng, screens = random.Random(seed), set()
    for _ in range(steps):
        act(driver, rng)
        screens.add(type(driver.top))
        driver.app.frame()
        assert [fault for fault in driver.faults() if not fault.startswith("too small")] == []
    return screens


@pytest.mark.parametrize("language", LANGUAGES)
def test_from_the_menu(open_window, language):
    assert len(rampage(open_window(language), language, 120)) > 3


@pytest.mark.parametrize("game", GAMES)
def test_in_debug_mode(open_window, game):
    driver, match = open_window(), games_at(game, GAMES[game].usual_players)[1].history()[9]
    driver.app.push(DebugScreen(driver.app, match, NAMES[: match.seats]))
    assert DebugScreen in rampage(driver, game, 80)
