"""Layout on demand, motion and sound."""

import pygame
import pytest

from lantable_client.app.audio import RETRY_SECONDS, SoundPlayer
from tests.client.driver import Driver
from tests.client.positions import opening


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
    assert ("your-turn" in driver.app.sound_player.played) == (not settings)


def test_no_audio_device_means_silence(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    SoundPlayer().play("toast", 1)
    assert pygame.mixer.get_init() is None


def test_sound_starts_when_a_device_is_plugged_in_later(monkeypatch):
    pygame.mixer.quit()
    now = 0
    player = SoundPlayer(lambda: now)
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    player.play("toast", 1)
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    player.play("toast", 1)
    assert pygame.mixer.get_init() is None
    now += RETRY_SECONDS
    player.play("toast", 1)
    assert pygame.mixer.get_busy()
    player.lose_device()
    player.play("toast", 1)
    assert pygame.mixer.get_busy()
