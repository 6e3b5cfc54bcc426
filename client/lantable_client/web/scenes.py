"""Turns an app's scenes into frames for the page, each holding only what differs from the last.

A list in a frame is a patch: `[start, count]` copies from the list before, and anything that
begins with a string is a new item. The page's `paint.js` and `spots.js` read the items.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from lantable_client.ui.animation import Animation, Countdown, Flight, Live, Moment, TimeBar
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Box, Curve, Image, Line, Node, Picture, Sprite
from lantable_client.ui.scene import Scene, Spot
from lantable_client.ui.theme import ROSE, Colour

T = TypeVar("T", bound=Hashable)
Item: TypeAlias = Sequence[Any]

_MOST_PICTURES = 256
_LONGEST_NAME = 160


class _Landing(NamedTuple):
    """A sprite that stays hidden until its flying twin lands."""

    sprite: Sprite
    until: float


class _Patcher(Generic[T]):
    def __init__(self) -> None:
        self._before: list[T] | None = None

    def patch(self, items: list[T], encode: Callable[[T], Item]) -> list[Item] | None:
        """`None` if nothing has changed. The first, even if empty, replaces what the page has."""
        if items == self._before:
            return None
        places: dict[T, list[int]] = {}
        for index, item in enumerate(self._before or ()):
            places.setdefault(item, []).append(index)
        self._before = items
        patch: list[Item] = []
        run: list[int] | None = None
        for item in items:
            if not (found := places.get(item)):
                patch.append(encode(item))
                run = None
            elif run and found[0] == sum(run):
                run[1] = found.pop(0) - run[0] + 1
            else:
                patch.append(run := [found.pop(0), 1])
        return patch


class _Offer(NamedTuple):
    """A spot as the page has it."""

    key: int
    since: int
    """The first of the unbroken run of scenes in which it has meant what it does now."""
    meaning: Hashable


class SceneEncoder:
    """For one page, from its first frame on."""

    def __init__(self) -> None:
        self._number = 0
        self._keys = 0
        self._scene: Scene | None = None
        self._offers: dict[Hashable, _Offer] = {}
        self._spots = _Patcher[tuple[Any, ...]]()
        self._new_pictures: list[Item] = []
        self._now = 0.0
        self._forget_pictures()

    def _forget_pictures(self) -> None:
        self._pictures: dict[Picture, int] = {}
        self._nodes = _Patcher[Node | Live | _Landing]()
        self._overlay = _Patcher[Node]()

    def encode(
        self, scene: Scene, overlay: list[Node], now: float, question: Hashable
    ) -> dict[str, Any]:
        """A wanted spot means something new whenever the `question` does, however it looks."""
        self._now, self._new_pictures = now, []
        frame: dict[str, Any] = {}
        if scene is not self._scene:
            if len(self._pictures) > _MOST_PICTURES:
                self._forget_pictures()
            self._scene, self._number = scene, self._number + 1
            frame["scene"] = self._number
            frame["nodes"] = self._nodes.patch(list(self._shown(scene)), self._item)
            frame["spots"] = self._spots.patch(self._offer(scene, question), lambda item: item)
        frame["overlay"] = self._overlay.patch(overlay, self._item)
        frame["pictures"] = self._new_pictures or None
        return {name: value for name, value in frame.items() if value is not None}

    def spot_id(self, key: int, scene: int) -> Hashable:
        """The spot that the page had under that key in that scene, or `None` if it is stale."""
        fresh = (id for id, it in self._offers.items() if it.key == key and it.since <= scene)
        return next(fresh, None) if scene <= self._number else None

    def key_of(self, id: Hashable) -> int:
        return self._offers[id].key if id in self._offers else 0

    def _shown(self, scene: Scene) -> Iterator[Node | Live | _Landing]:
        landings = {
            part.lands_on: lands
            for node in scene.nodes
            if isinstance(node, Animation) and not node.calm
            for part in node.parts
            if isinstance(part, Flight) and part.lands_on is not None
            if (lands := node.start + part.start + part.seconds) > self._now
        }
        for node in scene.nodes:
            if isinstance(node, Sprite):
                sprite = node._replace(tag=None)
                yield _Landing(sprite, landings[node.tag]) if node.tag in landings else sprite
            elif not isinstance(node, Live) or node.until > self._now:
                yield node

    def _item(self, node: Node | Live | _Landing) -> Item:
        match node:
            case Box(rect, fill, radius, border, line, blur, shaded):
                edge = line if border[3] else 0
                look = _hex(fill), _n(radius), _hex(border) if edge else "", _n(edge)
                return "box", _rect(rect), *look, _n(blur), int(shaded)
            case Line(rect, text, size, face, colour):
                return "text", _rect(rect), text, _n(size), face.weight, _hex(colour)
            case Image(rect, name, tint, fit):
                return "image", _rect(rect), name, _hex(tint) if tint else "", fit
            case Curve(rect, points, colour, line):
                shares = [round(share, 3) for point in points for share in point]
                return "curve", _rect(rect), shares, _hex(colour), _n(line)
            case Sprite():
                return "sprite", _rect(node.rect), self._picture(node.picture), node.alpha
            case _Landing(sprite, until):
                return *self._item(sprite), self._in(until)
            case Animation(parts, start, calm):
                return "animation", [self._part(part, start) for part in parts], int(calm)
            case Countdown(line, until):
                return "countdown", self._item(line), self._in(until), _hex(ROSE)
            case TimeBar(box, seconds, until):
                return "timebar", self._item(box), self._in(until), round(seconds * 1000)

    def _part(self, part: Flight | Moment, start: float) -> Item:
        timing = self._picture(part.picture), self._in(start + part.start), int(part.seconds * 1000)
        if isinstance(part, Moment):
            return "moment", *timing, _rect(part.rect), _n(part.rise)
        return "flight", *timing, _rect(part.source), _rect(part.target), int(part.waits)

    def _picture(self, picture: Picture) -> int:
        if (number := self._pictures.get(picture)) is None:
            items = [self._item(node) for node in picture.nodes]
            number = self._pictures[picture] = len(self._pictures)
            self._new_pictures.append((number, *map(_n, picture.size), items))
        return number

    def _in(self, time: float) -> int:
        """Milliseconds from now. The page has a clock of its own."""
        return round((time - self._now) * 100) * 10

    def _offer(self, scene: Scene, question: Hashable) -> list[tuple[Any, ...]]:
        spots = list({spot.id: spot for spot in scene.spots}.values())
        texts = list(_texts(scene.nodes[scene.top_layer :]))
        before, self._offers, items = self._offers, {}, []
        for index, spot in enumerate(spots):
            old, name, editor = before.get(spot.id), _name(spot, texts), spot.editor
            asks = question if spot.wanted else None
            meaning = None if editor else (spot.label, spot.meaning, bool(spot.press), asks)
            self._keys += old is None
            since = old.since if old and old.meaning == meaning else self._number
            offer = _Offer(old.key if old else self._keys, since, meaning)
            self._offers[spot.id] = offer
            place = _rect(_uncovered(spot, spots[index + 1 :]))
            step = _n(spot.scroll_step) if spot.scroll else 0
            typed = (editor.text, editor.longest) if editor else ()
            items.append((_kind(spot), offer.key, place, name, _classes(spot), step, *typed))
        return items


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


def _n(value: float) -> float:
    """To a tenth of a unit, and as short as JSON can write it."""
    tenths = round(value * 10)
    return tenths / 10 if tenths % 10 else tenths // 10


def _rect(rect: Rect) -> tuple[float, ...]:
    return tuple(map(_n, rect))


def _hex(colour: Colour) -> str:
    return "#" + bytes(colour[:3] if colour[3] == 255 else colour).hex()
