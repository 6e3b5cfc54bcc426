"""The bundled pictures of emoji, which draw in colour whatever FreeType was built with."""

import io
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import pygame

from lantable_assets import ROOT

if TYPE_CHECKING:
    from zipfile import ZipFile

FILE = "emoji.zip"
WIDTH, HEIGHT, ASCENT = 1.25, 1.18, 0.95
"""In ems, as a phone's own emoji are."""
AS_EMOJI = "\ufe0f"
SKIN_TONES = "🏻🏼🏽🏾🏿"


@cache
def _archive() -> "ZipFile":
    from zipfile import ZipFile

    return ZipFile(io.BytesIO((ROOT / "fonts" / FILE).read_bytes()))


@lru_cache(maxsize=1024)
def name_for(cluster: str) -> str | None:
    """Its own picture, or else the one without skin tones, or else that of its first part."""
    exact = cluster.replace(AS_EMOJI, "")
    for text in (exact, "".join(c for c in exact if c not in SKIN_TONES), exact[:1]):
        name = "-".join(f"{ord(character):x}" for character in text) + ".png"
        if name in _archive().NameToInfo:
            return name
    return None


def picture(cluster: str, pixels: int) -> pygame.Surface:
    """At the size that suits type of so many pixels."""
    name = name_for(cluster)
    assert name, f"{cluster!a} is no emoji"
    stored = pygame.image.load(io.BytesIO(_archive().read(name)), name)
    # It is stored with a palette, which cannot be scaled smoothly.
    full = pygame.image.frombytes(pygame.image.tobytes(stored, "RGBA"), stored.size, "RGBA")
    return pygame.transform.smoothscale(full, (round(pixels * WIDTH), round(pixels * HEIGHT)))
