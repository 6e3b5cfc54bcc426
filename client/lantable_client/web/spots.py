"""A scene's spots as the page's `spots.js` has them, and which presses on them still count."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any, NamedTuple

from lantable_client.ui.animation import Live
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Line, Node, Picture, Sprite
from lantable_client.ui.scene import Scene, Spot
from lantable_client.web.patches import Item, Patcher, short, short_rect

_LONGEST_NAME = 160


class _Offer(NamedTuple):
    """A spot as the page has it."""

    key: int
    since: int
    """The first of the unbroken run of scenes in which it has meant what it does now."""
    meaning: Hashable


class SpotEncoder:
    def __init__(self) -> None:
        self.scene_number = 0
        self._keys = 0
        self._offers: dict[Hashable, _Offer] = {}
        self._patcher = Patcher[tuple[Any, ...]]()

    def encode(self, scene: Scene, question: Hashable) -> list[Item] | None:
        """A wanted spot means something new whenever the `question` does, however it looks."""
        self.scene_number += 1
        spots = list({spot.id: spot for spot in scene.spots}.values())
        texts = list(_texts(scene.nodes[scene.top_layer :]))
        before, self._offers, items = self._offers, {}, []
        for index, spot in enumerate(spots):
            old, name, editor = before.get(spot.id), _name(spot, texts), spot.editor
            asks = question if spot.wanted else None
            meaning = None if editor else (spot.label, spot.meaning, bool(spot.press), asks)
            self._keys += old is None
            since = old.since if old and old.meaning == meaning else self.scene_number
            offer = _Offer(old.key if old else self._keys, since, meaning)
            self._offers[spot.id] = offer
            place = short_rect(_uncovered(spot, spots[index + 1 :]))
            step = short(spot.scroll_step) if spot.scroll else 0
            typed = (editor.text, editor.longest) if editor else ()
            items.append((_kind(spot), offer.key, place, name, _classes(spot), step, *typed))
        return self._patcher.patch(items, lambda item: item)

    def id_of(self, key: int, scene: int) -> Hashable:
        """The spot that the page had under that key in that scene, or `None` if it is stale."""
        fresh = (id for id, it in self._offers.items() if it.key == key and it.since <= scene)
        return next(fresh, None) if scene <= self.scene_number else None

    def key_of(self, id: Hashable) -> int:
        return self._offers[id].key if id in self._offers else 0


def _kind(spot: Spot) -> str:
    if spot.editor:
        return "password" if spot.editor.secret else "text"
    return "slider" if spot.slide else "button" if spot.press else "area"


def _classes(spot: Spot) -> str:
    marks = {
        "wanted": spot.wanted,
        "selected": spot.selected,
        "drags": spot.drag,
        "unfocusable": not spot.focusable,
    }
    return " ".join(name for name, marked in marks.items() if marked)


def _texts(nodes: Iterable[Node | Live]) -> Iterator[tuple[tuple[float, float], str]]:
    """Each line of text, those in pictures too, with the middle of where it shows."""
    for node in nodes:
        if isinstance(node, Line):
            yield node.rect.centre, node.text
        elif isinstance(node, Sprite):
            yield from ((node.rect.centre, text) for _, text in _texts(node.picture.nodes))


def _name(spot: Spot, texts: list[tuple[tuple[float, float], str]]) -> str:
    """What a screen reader says: the label, or else the text on the spot, or else its tip."""
    if spot.label or (spot.scroll and not spot.press):
        return spot.label
    if spot.editor:
        return texts[0][1] if texts else ""  # The title of its dialog.
    left, top, w, h = spot.rect
    name = " ".join(text for (x, y), text in texts if 0 <= x - left < w and 0 <= y - top < h)
    if isinstance(spot.tip, Picture):
        name = " ".join(text for _, text in _texts(spot.tip.nodes)) or name
    elif spot.tip and len(name) < 2:
        name = spot.tip
    return name[:_LONGEST_NAME]


def _uncovered(spot: Spot, above: list[Spot]) -> Rect:
    """Of a card in a fan, the part that shows. So its element's middle is its own to press."""
    rect = spot.rect
    for other in (each.rect for each in above if each.press) if spot.press else ():
        if other.contains(rect.centre):
            if rect.x < other.x and other.right >= rect.right and other.h > rect.h * 0.7:
                rect = rect._replace(w=other.x - rect.x)
            elif rect.y < other.y and other.bottom >= rect.bottom and other.w > rect.w * 0.7:
                rect = rect._replace(h=other.y - rect.y)
    return rect
