"""Pixels for each kind of node, at the size shown."""

import io
import re
from contextlib import suppress
from functools import cache, lru_cache
from itertools import product
from math import ceil
from typing import TypeAlias

import pygame
from pygame import Surface

from lantable_assets import ROOT
from lantable_client.ui import emoji, fonts, shaping
from lantable_client.ui.nodes import Box, Curve, Fit, Line
from lantable_client.ui.theme import Colour, faded

Pixels: TypeAlias = tuple[int, int]

_OVERSAMPLING = 4
_EVEN_TYPE = 40
_BASELINE = 0.37
"""How far below a line's middle its baseline lies, in ems; centres hanzi and capitals alike."""


def blank(size: Pixels) -> Surface:
    return Surface(size, pygame.SRCALPHA)


def shape(node: Box | Line | Curve, size: Pixels, scale: float, margin: int) -> Surface:
    if isinstance(node, Box):
        return box(node, size, scale, margin)
    if isinstance(node, Line):
        return _line(node, size, scale, margin)
    return _curve(node, size, scale, margin)


def box_corner(node: Box, scale: float, margin: int) -> int:
    """How far in from each side its rows, and its columns, become all alike."""
    return int(max(node.radius * scale, node.line * scale, 1)) + 1 + 2 * margin


def box(node: Box, size: Pixels, scale: float, margin: int) -> Surface:
    """One corner is drawn with care. The others mirror it, and the rest is stretched from it."""
    w, h = size[0] - 2 * margin, size[1] - 2 * margin
    radius = min(node.radius * scale, w / 2, h / 2)
    line = max(1.0, node.line * scale) if node.line and node.border[3] else 0
    reach = box_corner(node, scale, margin) + 1
    quarter = min(reach, ceil(size[0] / 2)), min(reach, ceil(size[1] / 2))
    corner = _corner(quarter, margin, round(radius, 1), round(line, 1), node.fill, node.border)
    surface = _mirrored(_mirrored(corner, size[0], 0), size[1], 1)
    if node.shaded:
        light = Surface((1, 3))
        for row, level in enumerate((255, 236, 200)):
            light.set_at((0, row), (level, level, level))
        shade = pygame.transform.smoothscale(light, size)
        surface.blit(shade, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return surface


@lru_cache(maxsize=256)
def _corner(
    size: Pixels, margin: int, radius: float, line: float, fill: Colour, border: Colour
) -> Surface:
    """The top left quarter of a box of twice the size."""
    k = 1 if margin else _OVERSAMPLING
    large = blank((size[0] * k, size[1] * k))
    # Clear pixels take the edge's colour, or scaling down would leave a dark fringe.
    large.fill(faded(border if line else fill, 0))
    body = pygame.Rect(0, 0, 2 * large.width, 2 * large.height).inflate(-2 * margin, -2 * margin)
    if line:
        pygame.draw.rect(large, border, body, border_radius=round(radius * k))
        body = body.inflate(-2 * round(line * k), -2 * round(line * k))
    inner = fill if fill[3] or not line else faded(border, 0)
    pygame.draw.rect(large, inner, body, border_radius=max(0, round((radius - line) * k)))
    if margin:
        half = max(1, margin // 2)
        return pygame.transform.box_blur(pygame.transform.box_blur(large, half), half)
    return pygame.transform.smoothscale(large, size)


def _mirrored(half: Surface, length: int, axis: int) -> Surface:
    """The half and its mirror image, with its last column (axis 0) or row repeated between."""
    have, across = half.size[axis], half.size[1 - axis]

    def strip(start: int, extent: int) -> pygame.Rect:
        return pygame.Rect((0, start, across, extent) if axis else (start, 0, extent, across))

    whole = blank(strip(0, length).size)
    for source, target in (
        (half, strip(0, have)),
        (half.subsurface(strip(have - 1, 1)), strip(have, max(0, length - 2 * have))),
        (pygame.transform.flip(half, not axis, bool(axis)), strip(length - have, have)),
    ):
        if target:
            # Unlike a blit, this copies pixels without blending them.
            pygame.transform.scale(source, target.size, whole.subsurface(target))
    return whole


@cache
def _art(name: str) -> tuple[bytes, float]:
    """An SVG file and its width over its height."""
    data = (ROOT / "art" / f"{name}.svg").read_bytes()
    view_box = re.search(rb'viewBox="([^"]+)"', data)
    assert view_box, f"{name} has no viewBox"
    *_, w, h = map(float, view_box[1].split())
    return data, w / h


def svg(name: str, size: Pixels) -> Surface:
    return _rasterized(_art(name)[0], size)


def _rasterized(source: bytes, size: Pixels) -> Surface:
    loaded = pygame.image.load_sized_svg(io.BytesIO(source), size)
    # It comes with red and blue swapped, and would take twenty times as long to blit.
    return loaded.convert(blank((1, 1)))


def image(name: str, size: Pixels, fit: Fit) -> Surface:
    aspect = _art(name)[1]
    w = (min if fit == "contain" else max)(size[0], size[1] * aspect)
    spare = 0 if fit == "contain" else 2
    art = svg(name, (max(1, round(w)) + spare, max(1, round(w / aspect)) + spare))
    if fit == "stretch":
        return pygame.transform.smoothscale(art, size)
    # What covers its box is opaque, which is much quicker to blit.
    surface = Surface(size) if fit == "cover" else blank(size)
    surface.blit(art, art.get_rect(center=surface.get_rect().center))
    return surface


def tinted(source: Surface, tint: Colour) -> Surface:
    surface = source.copy()
    surface.fill(tint, special_flags=pygame.BLEND_RGBA_MULT)
    return surface


def refitted(source: Surface, size: Pixels, fit: Fit) -> Surface:
    """Roughly what `image` would give, from what it gave at another size."""
    if fit == "cover":
        middle = pygame.Rect((0, 0), size).fit(source.get_rect()).clip(source.get_rect())
        source = source.subsurface(middle) if middle else source
    return pygame.transform.smoothscale(source, size)


def _line(node: Line, size: Pixels, scale: float, margin: int) -> Surface:
    # Small type is set larger and scaled down, or whole-pixel advances would space it unevenly.
    k = max(1, min(_OVERSAMPLING - 1, int(_EVEN_TYPE / (node.size * scale))))
    pixels = max(1, round(node.size * scale * k))
    pieces = []
    for file, text, backwards in shaping.runs(node.text, node.face):
        if file == emoji.FILE:
            pieces.append((emoji.picture(text, pixels), round(pixels * emoji.ASCENT), 0))
            continue
        font = fonts.drawing_font(file, pixels, backwards)
        faked = fonts.lacks_weight(file, node.face)
        with suppress(pygame.error):  # Text of no width cannot be rendered.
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


def _curve(node: Curve, size: Pixels, scale: float, margin: int) -> Surface:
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
    return _rasterized(source.encode(), size)
