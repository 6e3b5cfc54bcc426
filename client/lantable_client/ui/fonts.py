"""Which bundled font draws which character. pygame has no fallback of its own."""

import json
import threading
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

import pygame

from lantable_assets import ROOT

Weight: TypeAlias = Literal["regular", "bold", "display"]

FONTS = ROOT / "fonts"
STAND_IN = "□"
_RARE = "cjk-rare.otf"
_MEASURING_SIZE = 200
_INVISIBLE = ("Cc", "Cf", "Cs", "Zl", "Zp", "Me")
_FIRST_PUNCTUATION = 0x2010
_opening = threading.Lock()


class Face(NamedTuple):
    language: str
    weight: Weight


@cache
def _coverage() -> dict[str, list[int]]:
    ranges: dict[str, list[int]] = json.loads((FONTS / "coverage.json").read_bytes())
    return ranges


@lru_cache(maxsize=96)
def font(file: str, pixels: int) -> pygame.font.Font:
    # Phones are laid out on another thread, and FreeType must open one font at a time.
    with _opening:
        pygame.font.init()
        return pygame.font.Font(FONTS / file, pixels)


@lru_cache(maxsize=20_000)
def file_for(character: str, face: Face) -> str | None:
    weight = "regular" if face.weight == "regular" else "bold"
    scripts = ("hant", "hans") if face.language == "zh-Hant" else ("hans", "hant")
    latin = [f"latin-{weight}.ttf"]
    if face.weight == "display":
        latin.insert(0, "display.ttf")
    han = [f"{scripts[0]}-{weight}.otf", f"{scripts[1]}-{weight}.otf", _RARE]
    # Quotes, dashes and dots are shared with Latin, but Chinese sets them full width.
    han_first = face.language != "en" and ord(character) >= _FIRST_PUNCTUATION
    for file in han + latin if han_first else latin + han:
        if bisect_right(_coverage()[file], ord(character)) % 2:
            return file
    return None


def lacks_weight(file: str, face: Face) -> bool:
    """Rare hanzi come in one weight only, so a bold one has to be thickened by hand."""
    return file == _RARE and face.weight != "regular"


@lru_cache(maxsize=4096)
def drawable(text: str) -> str:
    """The text with nothing invisible in it, and a box for whatever no font has, such as emoji."""
    return "".join(map(_drawable, unicodedata.normalize("NFC", text)))


@lru_cache(maxsize=20_000)
def _drawable(character: str) -> str:
    category = unicodedata.category(character)
    if character == "\n":
        return character
    if category in _INVISIBLE or "\ufe00" <= character <= "\ufe0f":
        return ""
    if file_for(character, Face("en", "regular")):
        return character
    return "" if category in ("Mn", "Sk") else STAND_IN


def runs(text: str, face: Face) -> list[tuple[str, str]]:
    """Drawable text as (font file, stretch) pairs."""
    stretches = groupby(text, lambda character: file_for(character, face))
    return [(file, "".join(stretch)) for file, stretch in stretches if file]


class _Advances(dict[str, float]):
    def __init__(self, face: Face) -> None:
        self.face = face

    def __missing__(self, character: str) -> float:
        file = file_for(character, self.face)
        width = font(file, _MEASURING_SIZE).size(character)[0] if file else 0
        self[character] = width / _MEASURING_SIZE
        return self[character]


_advances = cache(_Advances)


def width(text: str, size: float, face: Face) -> float:
    """In layout units, so that a line breaks in the same place at every window size."""
    return sum(map(_advances(face).__getitem__, text)) * size
