"""Plays sounds. With no audio device it is silent."""

import logging

import pygame

from lantable_assets import ROOT

log = logging.getLogger(__name__)


class SoundPlayer:
    def __init__(self) -> None:
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._working = True

    def play(self, name: str, volume: float) -> None:
        if not self._working:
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
            log.info("playing no sound: %s", error)
            self._working = False
