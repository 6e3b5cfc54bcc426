"""Pixels for each kind of node, at the size shown."""

import io
import re
from functools import cache, lru_cache
from itertools import product
from math import ceil

import pygame
from pygame import Surface

from lantable_assets import ROOT
from lantable_client.ui import emoji, fonts
from lantable_client.ui.nodes import Box, Curve, Image, Line
from lantable_client.ui.theme import faded

Pixels = tuple[int, int]

_OVERSAMPLING = 4
_EVEN_TYPE = 40
_BASELINE = 0.37
"""How far below a line's middle its baseline lies, in ems; centres hanzi and capitals alike."""


def blank(size: Pixels) -> Surface:
    return Surface(size, pygame.SRCALPHA)


def box(node: Box, size: Pixels, scale: float, margin: int) -> Surface:
    """Only the corners are drawn with care; the rest is stretched from between them."""
    w, h = size[0] - 2 * margin, size[1] - 2 * margin
    radius = min(node.radius * scale, w / 2, h / 2)
    line = max(1.0, node.line * scale) if node.line and node.border[3] else 0
    corner = int(max(radius, line)) + 1 + 2 * margin
    small = min(size[0], 2 * corner + 1), min(size[1], 2 * corner + 1)
    tile = _box_tile(small, margin, round(radius, 1), round(line, 1), node.fill, node.border)
    surface = _widened(_widened(tile, size[0], 0), size[1], 1).copy()
    if node.shaded:
        light = Surface((1, 3))
        for row, level in enumerate((255, 236, 200)):
            light.set_at((0, row), (level, level, level))
        shade = pygame.transform.smoothscale(light, size)
        surface.blit(shade, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return surface


@lru_cache(maxsize=256)
def _box_tile(
    size: Pixels,
    margin: int,
    radius: float,
    line: float,
    fill: tuple[int, int, int, int],
    border: tuple[int, int, int, int],
) -> Surface:
    k = 1 if margin else _OVERSAMPLING
    large = blank((size[0] * k, size[1] * k))
    # Clear pixels take the edge's colour, or scaling down would leave a dark fringe.
    large.fill(faded(border if line else fill, 0))
    body = large.get_rect().inflate(-2 * margin * k, -2 * margin * k)
    if line:
        pygame.draw.rect(large, border, body, border_radius=round(radius * k))
        body = body.inflate(-2 * round(line * k), -2 * round(line * k))
    inner = fill if fill[3] or not line else faded(border, 0)
    pygame.draw.rect(large, inner, body, border_radius=max(0, round((radius - line) * k)))
    if margin:
        half = max(1, margin // 2)
        return pygame.transform.box_blur(pygame.transform.box_blur(large, half), half)
    return pygame.transform.smoothscale(large, size)


def _widened(tile: Surface, length: int, axis: int) -> Surface:
    """The tile with its middle column (axis 0) or row repeated to make up the length."""
    have, across = tile.size[axis], tile.size[1 - axis]
    if have == length:
        return tile

    def strip(start: int, extent: int) -> pygame.Rect:
        return pygame.Rect((0, start, across, extent) if axis else (start, 0, extent, across))

    half, extra = have // 2, length - have
    result = blank(strip(0, length).size)
    for source, target in (
        (strip(0, half), strip(0, half)),
        (strip(half, 1), strip(half, extra + 1)),
        (strip(half + 1, have - half - 1), strip(half + extra + 1, have - half - 1)),
    ):
        pygame.transform.scale(tile.subsurface(source), target.size, result.subsurface(target))
    return result


@cache
def _art(name: str) -> tuple[bytes, float]:
    """An SVG file and its width over its height."""
    data = (ROOT / "art" / f"{name}.svg").read_bytes()
    view_box = re.search(rb'viewBox="([^"]+)"', data)
    assert view_box, f"{name} has no viewBox"
    *_, w, h = map(float, view_box[1].split())
    return data, w / h


def svg(name: str, size: Pixels) -> Surface:
    return pygame.image.load_sized_svg(io.BytesIO(_art(name)[0]), size)


def image(node: Image, size: Pixels) -> Surface:
    aspect = _art(node.name)[1]
    w = (min if node.fit == "contain" else max)(size[0], size[1] * aspect)
    spare = 0 if node.fit == "contain" else 2
    art = svg(node.name, (max(1, round(w)) + spare, max(1, round(w / aspect)) + spare))
    if node.tint:
        art.fill(node.tint, special_flags=pygame.BLEND_RGBA_MULT)
    if node.fit == "stretch":
        return pygame.transform.smoothscale(art, size)
    # What covers its box is a backdrop, and an opaque surface is much quicker to blit.
    surface = Surface(size) if node.fit == "cover" else blank(size)
    surface.blit(art, art.get_rect(center=surface.get_rect().center))
    return surface


def covering(source: Surface, size: Pixels) -> Surface:
    """The middle of the source, scaled to fill the size."""
    middle = pygame.Rect((0, 0), size).fit(source.get_rect()).clip(source.get_rect())
    return pygame.transform.smoothscale(source.subsurface(middle), size)


def line(node: Line, size: Pixels, scale: float, margin: int) -> Surface:
    # Small type is set larger and scaled down, or whole-pixel advances would space it unevenly.
    k = max(1, min(_OVERSAMPLING - 1, int(_EVEN_TYPE / (node.size * scale))))
    pixels = max(1, round(node.size * scale * k))
    pieces = []
    for file, text, backwards in fonts.runs(node.text, node.face):
        if file == emoji.FILE:
            pieces.append((emoji.picture(text, pixels), round(pixels * emoji.ASCENT), 0))
            continue
        font = fonts.font(file, pixels, backwards)
        if font.size(text)[0]:
            faked = fonts.lacks_weight(file, node.face)
            piece = font.render(text, True, node.colour[:3])
            pieces.append((piece, font.get_ascent(), ceil(pixels / 45) if faked else 0))
    natural = max(1, sum(piece.width for piece, _, _ in pieces))
    strip = blank((natural, size[1] * k))
    strip.fill(faded(node.colour, 0))
    x, baseline = 0, k * round(size[1] / 2 + pixels / k * _BASELINE)
    for piece, ascent, thickening in pieces:
        for dx, dy in product(range(thickening + 1), repeat=2):
            strip.blit(piece, (x + dx - thickening // 2, baseline - ascent - dy))
        x += piece.width
    fitted = max(1, min(round(natural / k), size[0] - margin)), size[1]
    if fitted != strip.size:
        strip = pygame.transform.smoothscale(strip, fitted)
    if node.colour[3] < 255:
        strip.fill((255, 255, 255, node.colour[3]), special_flags=pygame.BLEND_RGBA_MULT)
    surface = blank(size)
    surface.blit(strip, (margin, 0))
    return surface


def curve(node: Curve, size: Pixels, scale: float, margin: int) -> Surface:
    w, h = size
    start, bend, end = (
        f"{margin + x * (w - 2 * margin):.1f} {margin + y * (h - 2 * margin):.1f}"
        for x, y in node.points
    )
    red, green, blue, alpha = node.colour
    source = (
        f'<svg width="{w}" height="{h}"><path d="M{start} Q{bend} {end}" fill="none"'
        f' stroke="#{red:02x}{green:02x}{blue:02x}" stroke-opacity="{alpha / 255:.2f}"'
        f' stroke-width="{node.line * scale:.2f}" stroke-linecap="round"/></svg>'
    )
    return pygame.image.load_sized_svg(io.BytesIO(source.encode()), size)
