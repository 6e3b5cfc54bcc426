"""Puts nodes on a surface, redrawing only what differs from the last frame."""

from collections.abc import Hashable, Sequence
from concurrent.futures import Executor
from typing import TypeAlias

import pygame
from pygame import Surface

from lantable_client.render.renderer import Awaited, Renderer, any_arrived, bounds
from lantable_client.ui.nodes import Image, Node
from lantable_client.ui.theme import NIGHT

_CACHED_SCREENS = 10

_Places: TypeAlias = dict[Hashable, pygame.Rect]


class Painter:
    def __init__(self, art_threads: Executor | None = None) -> None:
        """Given threads, it never waits for art: paint again whenever `art_arrived`."""
        self._renderer = Renderer(art_threads)
        self._shown: _Places = {}
        self._drafts: dict[tuple[int, ...], Awaited] = {}
        """Where on the surface art is still lacking."""
        self._target: tuple[tuple[int, int], float] | None = None

    @property
    def finished(self) -> bool:
        return not self._drafts

    @property
    def art_arrived(self) -> bool:
        return any(map(any_arrived, self._drafts.values()))

    def forget_frame(self) -> None:
        """The surface no longer holds what was last painted."""
        self._target = None

    def paint(self, surface: Surface, nodes: Sequence[Node], scale: float) -> list[pygame.Rect]:
        """Returns the patches that changed."""
        if self._target == (surface.size, scale):
            before, self._shown = self._shown, _places(nodes, scale, self._shown)
            patches = _merged(_damage(before, self._shown) + self._outdated_drafts())
        else:
            # While a window is being resized, art for the sizes that it has passed would pile up.
            self._renderer.cancel_art()
            self._target, self._shown = (surface.size, scale), _places(nodes, scale, {})
            patches, self._drafts = [surface.get_rect()], {}
        places = list(self._shown.values())
        for patch in patches:
            patch = patch.clip(surface.get_rect())
            surface.set_clip(patch)
            touched = patch.collidelistall(places)
            if not (touched and _is_opaque(nodes[0]) and places[0].contains(patch)):
                surface.fill(NIGHT)
            for index in touched:
                if awaited := self._renderer.draw(surface, nodes[index], places[index], scale):
                    place = tuple(places[index])
                    self._drafts[place] = tuple({*self._drafts.get(place, ()), *awaited})
        surface.set_clip(None)
        self._renderer.trim(max(surface.width * surface.height, 1920 * 1080) * _CACHED_SCREENS)
        return patches

    def _outdated_drafts(self) -> list[pygame.Rect]:
        outdated = [place for place, awaited in self._drafts.items() if any_arrived(awaited)]
        for place in outdated:
            del self._drafts[place]
        return [pygame.Rect(place) for place in outdated]


def _is_opaque(node: Node) -> bool:
    return isinstance(node, Image) and node.fit == "cover"


def _places(nodes: Sequence[Node], scale: float, before: _Places) -> _Places:
    places: _Places = {}
    for node in nodes:
        key: Hashable = node
        while key in places:
            # A second equal node, such as a second dialog's veil, counts as another.
            key = (key,)
        places[key] = before.get(key) or bounds(node, scale)
    return places


def _damage(before: _Places, after: _Places) -> list[pygame.Rect]:
    """Where a node has gone, come, or changed its place in the pile."""
    # A node that stays keeps its very rectangle, which is quicker to compare than the node.
    old, new = set(map(id, before.values())), set(map(id, after.values()))
    patches = [place for place in before.values() if id(place) not in new]
    patches += [place for place in after.values() if id(place) not in old]
    stayed = [place for place in before.values() if id(place) in new]
    staying = [place for place in after.values() if id(place) in old]
    return patches + [a for a, b in zip(stayed, staying, strict=True) if a is not b]


def _merged(patches: list[pygame.Rect]) -> list[pygame.Rect]:
    merged: list[pygame.Rect] = []
    for patch in patches:
        while (index := patch.collidelist(merged)) >= 0:
            patch = patch.union(merged.pop(index))
        merged.append(patch)
    return merged
