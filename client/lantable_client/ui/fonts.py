"""Which bundled font draws which character. pygame has no fallback of its own."""

import json
import threading
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import Literal, NamedTuple, TypeAlias

import pygame

from lantable_assets import ROOT
from lantable_client.ui import direction, emoji
from lantable_net.protocol.text import clusters, is_joiner

Weight: TypeAlias = Literal["regular", "bold", "display"]

FONTS = ROOT / "fonts"
STAND_IN = "□"
_RARE = "cjk-rare.otf"
_MEASURING_SIZE = 200
_INVISIBLE = ("Cc", "Cf", "Cs", "Zl", "Zp")
_FIRST_PUNCTUATION = 0x2010
_SHAPED = {"arabic": "Arab", "devanagari": "Deva", "hebrew": "Hebr", "thai": "Thai"}
"""The fonts whose letters change with their neighbours, and HarfBuzz's name for each script."""
_JOIN = "\u200d"
_opening = threading.Lock()


class Face(NamedTuple):
    language: str
    weight: Weight


_ANY_FACE = Face("en", "regular")


class Run(NamedTuple):
    """Text to draw in one go: one emoji, or a stretch of one font and direction."""

    file: str
    text: str
    backwards: bool = False


class Span(NamedTuple):
    """Where a cluster lies in its line. Read right to left, it starts right of its end."""

    start: float
    end: float


@cache
def _coverage() -> dict[str, list[int]]:
    ranges: dict[str, list[int]] = json.loads((FONTS / "coverage.json").read_bytes())
    return ranges


def _covers(file: str, character: str) -> bool:
    return bisect_right(_coverage()[file], ord(character)) % 2 == 1


def _script(file: str) -> str | None:
    return _SHAPED.get(file.partition("-")[0])


def drawing_font(file: str, pixels: int, backwards: bool) -> pygame.font.Font:
    """For the window's thread alone, and good until the next call."""
    if file != _RARE:
        return _font(file, pixels, backwards)
    # This one takes a third of a frame to open, so all sizes share it.
    shared = _font(file, 1)
    shared.point_size = pixels
    return shared


@lru_cache(maxsize=96)
def _font(file: str, pixels: int, backwards: bool = False) -> pygame.font.Font:
    # Phones are laid out on another thread, and FreeType must open one font at a time.
    with _opening:
        pygame.font.init()
        opened = pygame.font.Font(FONTS / file, pixels)
    if script := _script(file):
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
    return next((file for file in files if _covers(file, character)), None)


def _file_for_cluster(cluster: str, face: Face) -> str | None:
    # A symbol such as ♥ is type, until what follows it makes it an emoji.
    asked = len(cluster) > 1 and cluster[1] in f"{emoji.AS_EMOJI}{emoji.SKIN_TONES}{_JOIN}\u20e3"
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
    if file is None or file == emoji.FILE or _script(file):
        return False
    return unicodedata.category(character)[0] not in "MC"


def _all_simple(text: str) -> bool:
    return text.isprintable() if text.isascii() else all(map(_is_simple, text))


@lru_cache(maxsize=4096)
def drawable(text: str) -> str:
    """With a box for whatever no font has, and nothing invisible but what shapes and orders it."""
    paragraphs = unicodedata.normalize("NFC", text).split("\n")
    return "\n".join(each if _all_simple(each) else _paragraph(each) for each in paragraphs)


def _paragraph(text: str) -> str:
    kept = "".join(
        c
        for c in text
        if unicodedata.category(c) not in _INVISIBLE or is_joiner(c) or c in direction.MARKS
    )
    return direction.marked("".join(map(_drawable, clusters(kept))))


@lru_cache(maxsize=20_000)
def _drawable(cluster: str) -> str:
    file = _file_for_cluster(cluster, _ANY_FACE)
    if file == emoji.FILE or cluster in direction.MARKS:
        return cluster
    if file and not is_joiner(cluster[0]):
        return "".join(character for character in cluster if _covers(file, character))
    return "" if unicodedata.category(cluster[0]) in ("Cf", "Me", "Mn", "Sk") else STAND_IN


def runs(text: str, face: Face) -> list[Run]:
    """A line of drawable text, from left to right."""
    if _all_simple(text):
        by_file = groupby(text, lambda character: file_for(character, face))
        return [Run(file, "".join(characters)) for file, characters in by_file if file]
    return [
        run
        for stretch, right_to_left in direction.stretches(text)
        for run, _ in _runs(clusters(stretch), right_to_left, face)
    ]


def _runs(parts: Sequence[str], right_to_left: bool, face: Face) -> Iterator[tuple[Run, list[int]]]:
    """Each run, with the numbers of its clusters in the order of reading."""

    def kind(placed: direction.Placed) -> tuple[str | None, bool]:
        part = parts[placed.number]
        return _file_for_cluster(part, face) if part else None, placed.backwards

    for (file, backwards), group in groupby(direction.arranged(parts, right_to_left), kind):
        numbers = [placed.number for placed in group]
        if file and _script(file):
            # The shaper takes its text in the order of reading, and turns it round itself.
            numbers.sort()
            yield Run(file, "".join(parts[n] for n in numbers), backwards), numbers
        elif file and (backwards or file == emoji.FILE):
            for n in numbers:
                text = direction.mirrored(parts[n]) if backwards else parts[n]
                text = text if _covers(file, text[0]) else parts[n]
                yield Run(file, text, backwards), [n]
        elif file:
            yield Run(file, "".join(parts[n] for n in numbers)), numbers


class _Advances(dict[str, float]):
    def __init__(self, face: Face) -> None:
        self.face = face

    def __missing__(self, character: str) -> float:
        file = file_for(character, self.face)
        width = _font(file, _MEASURING_SIZE).size(character)[0] if file else 0
        self[character] = width / _MEASURING_SIZE
        return self[character]


_advances = cache(_Advances)


def width(text: str, size: float, face: Face) -> float:
    """In layout units, so that a line breaks in the same place at every window size."""
    if _all_simple(text):
        return sum(map(_advances(face).__getitem__, text)) * size
    return _shaped_width(text, face) * size


@lru_cache(maxsize=4096)
def _shaped_width(text: str, face: Face) -> float:
    return sum(_run_width(run, face) for run in runs(text, face))


@lru_cache(maxsize=4096)
def _run_width(run: Run, face: Face) -> float:
    if run.file == emoji.FILE:
        return emoji.WIDTH
    if _script(run.file):
        return _font(run.file, _MEASURING_SIZE, run.backwards).size(run.text)[0] / _MEASURING_SIZE
    return sum(_advances(face)[c] for c in run.text if not unicodedata.combining(c))


def spans(typed: Sequence[str], right_to_left: bool, size: float, face: Face) -> list[Span]:
    """Where each cluster lies when they are drawn as one isolate."""
    parts = [_drawable(cluster) for cluster in typed]
    found: dict[int, Span] = {}
    x = 0.0
    for run, numbers in _runs(parts, right_to_left, face):
        whole, read, edges = _run_width(run, face), "", [0.0]
        for n in numbers[:-1]:
            read += parts[n]
            if _script(run.file):
                # Without the joiner an Arabic letter would take its wider, final form.
                upto = _run_width(run._replace(text=read + _JOIN * run.backwards), face)
            else:
                upto = edges[-1] + _run_width(run._replace(text=parts[n]), face)
            edges.append(min(whole, max(edges[-1], upto)))
        xs = [(x + (whole - edge if run.backwards else edge)) * size for edge in (*edges, whole)]
        found.update(zip(numbers, map(Span._make, pairwise(xs)), strict=True))
        x += whole
    placed: list[Span] = []
    for n in range(len(parts)):
        end = placed[-1].end if placed else 0
        placed.append(found.get(n, Span(end, end)))
    return placed
