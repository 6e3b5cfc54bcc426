"""Puts nodes on a surface, redrawing only what differs from the last frame."""

from collections import OrderedDict
from collections.abc import Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from math import ceil

import pygame
from pygame import Surface

from lantable_client.render import shapes
from lantable_client.ui.geometry import Size
from lantable_client.ui.nodes import Box, Curve, Image, Line, Node, Picture, Sprite
from lantable_client.ui.theme import NIGHT

_CACHED_SCREENS = 10
_MOST_PATCHES = 24
_SOFT_SIZE = (256, 144)


def _margin(node: Node, scale: float) -> int:
    """How many pixels a node may spill over its rectangle."""
    if isinstance(node, Box):
        return ceil(node.blur * scale)
    if isinstance(node, Line):
        return ceil(node.size * scale / 6)
    if isinstance(node, Curve):
        return ceil(node.line * scale)
    return 0


def _bounds(node: Node, scale: float) -> pygame.Rect:
    corner = round(node.rect.x * scale), round(node.rect.y * scale)
    spill = 2 * _margin(node, scale)
    return pygame.Rect(corner, _pixels(node.rect[2:], scale)).inflate(spill, spill)


def _pixels(size: Size, scale: float) -> tuple[int, int]:
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _merged(patches: list[pygame.Rect]) -> list[pygame.Rect]:
    merged: list[pygame.Rect] = []
    for patch in patches:
        while (index := patch.collidelist(merged)) >= 0:
            patch = patch.union(merged.pop(index))
        merged.append(patch)
    return merged if len(merged) <= _MOST_PATCHES else [merged[0].unionall(merged)]


class Painter:
    def __init__(self, *, hurried: bool = False) -> None:
        """If `hurried`, a backdrop shows soft until its sharp rendering comes from a thread."""
        self._renderer = ThreadPoolExecutor(1, "backdrop") if hurried else None
        self._sharpening: tuple[Hashable, Future[Surface]] | None = None
        self._cache: OrderedDict[Hashable, Surface] = OrderedDict()
        self._cached_pixels = 0
        self._shown: dict[Hashable, pygame.Rect] = {}
        self._target: tuple[tuple[int, int], float] | None = None

    def sharpened(self) -> bool:
        """Whether a sharp backdrop has just arrived, so that the frame needs painting again."""
        if self._sharpening is None or not self._sharpening[1].done():
            return False
        (key, rendering), self._sharpening = self._sharpening, None
        self._keep(key, rendering.result())
        self.forget_frame()
        return True

    def forget_frame(self) -> None:
        """The surface no longer holds what was last painted."""
        self._target = None

    def paint(self, surface: Surface, nodes: Sequence[Node], scale: float) -> list[pygame.Rect]:
        """Returns the patches that changed."""
        fresh = self._target != (surface.size, scale)
        before = {} if fresh else self._shown
        after: dict[Hashable, pygame.Rect] = {}
        for node in nodes:
            key: Hashable = node
            while key in after:
                # A second equal node, such as a second dialog's veil, counts as another.
                key = (key,)
            after[key] = before.get(key) or _bounds(node, scale)
        places = list(after.values())
        self._target, self._shown = (surface.size, scale), after
        patches = [surface.get_rect()] if fresh else self._damage(before, after)
        for patch in patches:
            surface.set_clip(patch)
            touched = patch.collidelistall(places)
            if (
                not (touched and isinstance(first := nodes[touched[0]], Image))
                or first.fit != "cover"
            ):
                surface.fill(NIGHT)
            for index in touched:
                self._blit(surface, nodes[index], places[index], scale)
        surface.set_clip(None)
        self._trim(max(surface.width * surface.height, 1920 * 1080) * _CACHED_SCREENS)
        return patches

    @staticmethod
    def _damage(
        before: dict[Hashable, pygame.Rect], after: dict[Hashable, pygame.Rect]
    ) -> list[pygame.Rect]:
        # A node that stays keeps its very rectangle, which is quicker to compare than the node.
        old, new = set(map(id, before.values())), set(map(id, after.values()))
        patches = [place for place in before.values() if id(place) not in new]
        patches += [place for place in after.values() if id(place) not in old]
        stayed = [place for place in before.values() if id(place) in new]
        staying = [place for place in after.values() if id(place) in old]
        patches += [a for a, b in zip(stayed, staying, strict=True) if a is not b]
        return _merged(patches)

    def _blit(self, surface: Surface, node: Node, place: pygame.Rect, scale: float) -> None:
        if not isinstance(node, Sprite):
            surface.blit(self._shape(node, place.size, scale), place)
            return
        pixels = self._picture(node.picture, _pixels(node.at_rest or node.rect[2:], scale))
        if pixels.size != place.size:
            pixels = pygame.transform.smoothscale(pixels, place.size)
        pixels.set_alpha(node.alpha)
        surface.blit(pixels, place)

    def _shape(
        self, node: Box | Image | Line | Curve, size: tuple[int, int], scale: float
    ) -> Surface:
        # An image's pixels depend on its size alone, so pictures of any scale can share them.
        key: Hashable = node[1:], size, None if isinstance(node, Image) else scale
        if (pixels := self._recall(key)) is not None:
            return pixels
        margin = _margin(node, scale)
        if isinstance(node, Box):
            pixels = shapes.box(node, size, scale, margin)
        elif isinstance(node, Line):
            pixels = shapes.line(node, size, scale, margin)
        elif isinstance(node, Curve):
            pixels = shapes.curve(node, size, scale, margin)
        elif node.fit == "cover" and self._renderer and size[0] > 2 * _SOFT_SIZE[0]:
            if self._sharpening:
                self._sharpening[1].cancel()
                self._drop(self._sharpening[0])
            self._sharpening = key, self._renderer.submit(shapes.image, node, size)
            pixels = shapes.covering(self._shape(node, _SOFT_SIZE, 1), size)
        else:
            pixels = shapes.image(node, size)
        return self._keep(key, pixels)

    def _picture(self, picture: Picture, size: tuple[int, int]) -> Surface:
        if (pixels := self._recall((picture, size))) is not None:
            return pixels
        pixels = shapes.blank(size)
        scale = min(size[0] / picture.size[0], size[1] / picture.size[1])
        for node in picture.nodes:
            self._blit(pixels, node, _bounds(node, scale), scale)
        return self._keep((picture, size), pixels)

    def _recall(self, key: Hashable) -> Surface | None:
        pixels = self._cache.get(key)
        if pixels is not None:
            self._cache.move_to_end(key)
        return pixels

    def _keep(self, key: Hashable, pixels: Surface) -> Surface:
        self._drop(key)
        self._cache[key] = pixels
        self._cached_pixels += pixels.width * pixels.height
        return pixels

    def _trim(self, most_pixels: int) -> None:
        while self._cached_pixels > most_pixels:
            self._drop(next(iter(self._cache)))

    def _drop(self, key: Hashable) -> None:
        if (pixels := self._cache.pop(key, None)) is not None:
            self._cached_pixels -= pixels.width * pixels.height
