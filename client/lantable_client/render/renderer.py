"""Each node's pixels, kept for as long as there is room.

One card's art can take a quarter of a frame to render, and a backdrop several frames. A window
therefore has art rendered on other threads, and shows a draft until it comes: the same art
scaled from another size, or nothing if it is new.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Executor, Future
from math import ceil
from typing import NamedTuple, TypeAlias

import pygame
from pygame import Surface

from lantable_client.render import shapes
from lantable_client.render.shapes import Pixels
from lantable_client.ui.geometry import Size
from lantable_client.ui.nodes import Box, Curve, Fit, Image, Line, Node, Picture, Sprite
from lantable_client.ui.theme import CLEAR, NIGHT

Awaited: TypeAlias = tuple[Future[Surface], ...]
"""The art that a draft lacks. It is empty for anything finished."""

_BAND = 48


class _Rendering(NamedTuple):
    pixels: Surface
    awaited: Awaited = ()


def any_arrived(awaited: Awaited) -> bool:
    return any(map(Future.done, awaited))


def bounds(node: Node, scale: float) -> pygame.Rect:
    corner = round(node.rect.x * scale), round(node.rect.y * scale)
    spill = 2 * _margin(node, scale)
    return pygame.Rect(corner, _pixels(node.rect[2:], scale)).inflate(spill, spill)


def _margin(node: Node, scale: float) -> int:
    """How many pixels a node may spill over its rectangle."""
    if isinstance(node, Box):
        return ceil(node.blur * scale)
    if isinstance(node, Line):
        return ceil(node.size * scale / 6)
    if isinstance(node, Curve):
        return ceil(node.line * scale)
    return 0


def _pixels(size: Size, scale: float) -> Pixels:
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


class Renderer:
    def __init__(self, art_threads: Executor | None) -> None:
        """With no threads, art is rendered on the spot and there are no drafts."""
        self._art_threads = art_threads
        self._kept: OrderedDict[Hashable, _Rendering] = OrderedDict()
        self._kept_pixels = 0
        self._latest_art: dict[tuple[str, Fit], Surface] = {}

    def draw(self, surface: Surface, node: Node, place: pygame.Rect, scale: float) -> Awaited:
        if isinstance(node, Box) and not node.shaded:
            self._draw_flat_box(surface, node, place, scale)
            return ()
        if not isinstance(node, Sprite):
            pixels, awaited = self._shape(node, place.size, scale)
        elif node.alpha:
            size = _pixels(node.at_rest or node.rect[2:], scale)
            pixels, awaited = self._picture(node.picture, size)
            if size != place.size:
                pixels = pygame.transform.smoothscale(pixels, place.size)
            pixels.set_alpha(node.alpha)
        else:
            return ()
        surface.blit(pixels, place)
        return awaited

    def cancel_art(self) -> None:
        """Art that has not been started is asked for again if it is still wanted."""
        for rendering in self._kept.values():
            for art in rendering.awaited:
                art.cancel()

    def trim(self, most_pixels: int) -> None:
        while self._kept_pixels > most_pixels:
            pixels = self._kept.popitem(last=False)[1].pixels
            self._kept_pixels -= pixels.width * pixels.height

    def _draw_flat_box(self, surface: Surface, node: Box, place: pygame.Rect, scale: float) -> None:
        """A tall one is drawn from a short one, whose middle band is repeated."""
        x, y, w, h = place
        end = shapes.box_corner(node, scale, _margin(node, scale))
        if h <= 2 * end + _BAND:
            surface.blit(self._shape(node, (w, h), scale).pixels, place)
            return
        short, bottom = self._shape(node, (w, 2 * end + _BAND), scale).pixels, y + h - end
        surface.blit(short, (x, y), (0, 0, w, end))
        clip = surface.get_clip()
        for top in range(max(y + end, clip.top), min(bottom, clip.bottom), _BAND):
            surface.blit(short, (x, top), (0, end, w, min(_BAND, bottom - top)))
        surface.blit(short, (x, bottom), (0, end + _BAND, w, end))

    def _shape(self, node: Box | Image | Line | Curve, size: Pixels, scale: float) -> _Rendering:
        if isinstance(node, Image):
            # Its pixels depend on its size alone, so pictures of any scale can share them.
            return self._cached((node[1:], size), lambda draft: self._image(node, size, draft))
        return self._cached(
            (node[1:], size, scale),
            lambda _: _Rendering(shapes.shape(node, size, scale, _margin(node, scale))),
        )

    def _picture(self, picture: Picture, size: Pixels) -> _Rendering:
        def compose(_: _Rendering | None) -> _Rendering:
            pixels = shapes.blank(size)
            scale = min(size[0] / picture.size[0], size[1] / picture.size[1])
            awaited: Awaited = ()
            for node in picture.nodes:
                awaited += self.draw(pixels, node, bounds(node, scale), scale)
            return _Rendering(pixels, awaited)

        return self._cached((picture, size), compose)

    def _image(self, node: Image, size: Pixels, draft: _Rendering | None) -> _Rendering:
        if node.tint:
            plain = self._shape(node._replace(tint=None), size, 1)
            return _Rendering(shapes.tinted(plain.pixels, node.tint), plain.awaited)
        if self._art_threads is None:
            return _Rendering(shapes.image(node.name, size, node.fit))
        if draft and not draft.awaited[0].cancelled():
            pixels = self._latest_art[node.name, node.fit] = draft.awaited[0].result()
            return _Rendering(pixels)
        art = self._art_threads.submit(shapes.image, node.name, size, node.fit)
        return _Rendering(self._draft(node, size), (art,))

    def _draft(self, node: Image, size: Pixels) -> Surface:
        if source := self._latest_art.get((node.name, node.fit)):
            return shapes.refitted(source, size, node.fit)
        empty = shapes.blank(size)
        empty.fill(NIGHT if node.fit == "cover" else CLEAR)
        return empty

    def _cached(
        self, key: Hashable, render: Callable[[_Rendering | None], _Rendering]
    ) -> _Rendering:
        """`render` is given the draft that it replaces, if there is one."""
        rendering = self._kept.get(key)
        if rendering is None:
            rendering = self._kept[key] = render(None)
            self._kept_pixels += rendering.pixels.width * rendering.pixels.height
        elif any_arrived(rendering.awaited):
            rendering = self._kept[key] = render(rendering)
        self._kept.move_to_end(key)
        return rendering
