"""Which bundled font draws which character, since pygame has no fallback of its own."""

import json
import threading
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from typing import Literal, NamedTuple, TypeAlias

import pygame

from lantable_assets import ROOT
from lantable_client.ui import direction, emoji
from lantable_net.protocol.text import clusters, is_joiner

Weight: TypeAlias = Literal["regular", "bold", "display"]

FONTS = ROOT / "fonts"
STAND_IN = "□"
_RARE = "cjk-rare.otf"
_INVISIBLE = ("Cc", "Cf", "Cs", "Zl", "Zp")
_FIRST_PUNCTUATION = 0x2010
_SHAPED = {"arabic": "Arab", "devanagari": "Deva", "hebrew": "Hebr", "thai": "Thai"}
"""The fonts whose letters change with their neighbours, and HarfBuzz's name for each script."""
JOINER = "\u200d"
_opening = threading.Lock()


class Face(NamedTuple):
    language: str
    weight: Weight


_ANY_FACE = Face("en", "regular")


@cache
def _coverage() -> dict[str, list[int]]:
    ranges: dict[str, list[int]] = json.loads((FONTS / "coverage.json").read_bytes())
    return ranges


def covers(file: str, character: str) -> bool:
    return bisect_right(_coverage()[file], ord(character)) % 2 == 1


def script_of(file: str) -> str | None:
    return _SHAPED.get(file.partition("-")[0])


def drawing_font(file: str, pixels: int, backwards: bool) -> pygame.font.Font:
    """For the window's thread alone, and good until the next call."""
    if file != _RARE:
        return open_font(file, pixels, backwards)
    # This one takes a third of a frame to open, so all sizes share it.
    shared = open_font(file, 1)
    shared.point_size = pixels
    return shared


@lru_cache(maxsize=96)
def open_font(file: str, pixels: int, backwards: bool = False) -> pygame.font.Font:
    # Phones are laid out on another thread, and FreeType must open one font at a time.
    with _opening:
        pygame.font.init()
        opened = pygame.font.Font(FONTS / file, pixels)
    if script := script_of(file):
        opened.set_script(script)
        opened.set_direction(pygame.DIRECTION_RTL if backwards else pygame.DIRECTION_LTR)
    return opened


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
    shaped = [f"{script}-{weight}.ttf" for script in _SHAPED]
    files = emoji.FILE, *(han + latin if han_first else latin + han), *shaped
    return next((file for file in files if covers(file, character)), None)


def file_for_cluster(cluster: str, face: Face) -> str | None:
    # A symbol such as ♥ is type, until what follows it makes it an emoji.
    asked = len(cluster) > 1 and cluster[1] in f"{emoji.AS_EMOJI}{emoji.SKIN_TONES}{JOINER}\u20e3"
    if asked and not cluster[0].isalpha() and emoji.name_for(cluster):
        return emoji.FILE
    return file_for(cluster[0], face)


def lacks_weight(file: str, face: Face) -> bool:
    """Rare hanzi come in one weight only, so a bold one has to be thickened by hand."""
    return file == _RARE and face.weight != "regular"


@lru_cache(maxsize=20_000)
def _is_simple(character: str) -> bool:
    """Whether it is drawn as it is, and takes the same room, whatever stands beside it."""
    file = file_for(character, _ANY_FACE)
    if file is None or file == emoji.FILE or script_of(file):
        return False
    return unicodedata.category(character)[0] not in "MC"


def all_simple(text: str) -> bool:
    return text.isprintable() if text.isascii() else all(map(_is_simple, text))


@lru_cache(maxsize=4096)
def drawable(text: str) -> str:
    """With a box for whatever no font has, and nothing invisible but what shapes and orders it."""
    paragraphs = unicodedata.normalize("NFC", text).split("\n")
    return "\n".join(each if all_simple(each) else _paragraph(each) for each in paragraphs)


def _paragraph(text: str) -> str:
    kept = "".join(
        c
        for c in text
        if unicodedata.category(c) not in _INVISIBLE or is_joiner(c) or c in direction.MARKS
    )
    return direction.marked("".join(map(drawable_cluster, clusters(kept))))


@lru_cache(maxsize=20_000)
def drawable_cluster(cluster: str) -> str:
    file = file_for_cluster(cluster, _ANY_FACE)
    if file == emoji.FILE or cluster in direction.MARKS:
        return cluster
    if file and not is_joiner(cluster[0]):
        return "".join(character for character in cluster if covers(file, character))
    return "" if unicodedata.category(cluster[0]) in ("Cf", "Me", "Mn", "Sk") else STAND_IN
