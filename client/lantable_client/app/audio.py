"""Plays sounds. With no audio device it is silent until one is plugged in."""

import logging
import time
from collections.abc import Callable

import pygame

from lantable_assets import ROOT

RETRY_SECONDS = 5

log = logging.getLogger(__name__)


class SoundPlayer:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._failed_at: float | None = None

    def play(self, name: str, volume: float) -> None:
        if self._failed_at is not None and self._clock() - self._failed_at < RETRY_SECONDS:
            return
        try:
            # Opening the device can take a while, so launch does not wait for it.
            if not pygame.mixer.get_init():
                pygame.mixer.init()
            if name not in self._sounds:
                self._sounds[name] = pygame.mixer.Sound(ROOT / "sounds" / f"{name}.wav")
            self._sounds[name].set_volume(volume**2)
            self._sounds[name].play()
        except (pygame.error, NotImplementedError) as error:
            if self._failed_at is None:
                log.info("playing no sound: %s", error)
            self._failed_at = self._clock()

    def lose_device(self) -> None:
        """A device was unplugged. The next sound opens whichever the system then prefers."""
        self._sounds.clear()
        pygame.mixer.quit()
