"""A line of text as runs of one font and direction, and how wide they are."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from lantable_client.ui import direction, emoji, fonts
from lantable_client.ui.fonts import Face
from lantable_net.protocol.text import clusters

_MEASURING_SIZE = 200


class Run(NamedTuple):
    """Text to draw in one go: one emoji, or a stretch of one font and direction."""

    file: str
    text: str
    backwards: bool = False


class Span(NamedTuple):
    """Where a cluster lies in its line. Read right to left, it starts right of its end."""

    start: float
    end: float


def runs(text: str, face: Face) -> list[Run]:
    """A line of drawable text, from left to right."""
    if fonts.all_simple(text):
        by_file = groupby(text, lambda character: fonts.file_for(character, face))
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
        return fonts.file_for_cluster(part, face) if part else None, placed.backwards

    for (file, backwards), group in groupby(direction.arranged(parts, right_to_left), kind):
        numbers = [placed.number for placed in group]
        if file and fonts.script_of(file):
            # The shaper takes its text in the order of reading, and turns it round itself.
            numbers.sort()
            yield Run(file, "".join(parts[n] for n in numbers), backwards), numbers
        elif file and (backwards or file == emoji.FILE):
            for n in numbers:
                text = direction.mirrored(parts[n]) if backwards else parts[n]
                text = text if fonts.covers(file, text[0]) else parts[n]
                yield Run(file, text, backwards), [n]
        elif file:
            yield Run(file, "".join(parts[n] for n in numbers)), numbers


class _Advances(dict[str, float]):
    def __init__(self, face: Face) -> None:
        self.face = face

    def __missing__(self, character: str) -> float:
        file = fonts.file_for(character, self.face)
        width = fonts.open_font(file, _MEASURING_SIZE).size(character)[0] if file else 0
        self[character] = width / _MEASURING_SIZE
        return self[character]


_advances = cache(_Advances)


def width(text: str, size: float, face: Face) -> float:
    """In layout units, so that a line breaks in the same place at every window size."""
    return _ems(text, face) * size


@lru_cache(maxsize=4096)
def _ems(text: str, face: Face) -> float:
    if fonts.all_simple(text):
        return sum(map(_advances(face).__getitem__, text))
    return sum(_run_width(run, face) for run in runs(text, face))


@lru_cache(maxsize=4096)
def _run_width(run: Run, face: Face) -> float:
    if run.file == emoji.FILE:
        return emoji.WIDTH
    if fonts.script_of(run.file):
        return (
            fonts.open_font(run.file, _MEASURING_SIZE, run.backwards).size(run.text)[0]
            / _MEASURING_SIZE
        )
    return sum(_advances(face)[c] for c in run.text if not unicodedata.combining(c))


def spans(typed: Sequence[str], right_to_left: bool, size: float, face: Face) -> list[Span]:
    """Where each cluster lies when they are drawn as one isolate."""
    parts = [fonts.drawable_cluster(cluster) for cluster in typed]
    found: dict[int, Span] = {}
    x = 0.0
    for run, numbers in _runs(parts, right_to_left, face):
        whole, read, edges = _run_width(run, face), "", [0.0]
        for n in numbers[:-1]:
            read += parts[n]
            if fonts.script_of(run.file):
                # Without the joiner an Arabic letter would take its wider, final form.
                upto = _run_width(run._replace(text=read + fonts.JOINER * run.backwards), face)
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
