"""Turns an app's scenes into frames for the page, each holding only what differs from the last.

The page's `paint.js` reads the items.
"""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from lantable_client.ui.animation import Animation, Countdown, Flight, Live, Moment, TimeBar
from lantable_client.ui.nodes import Box, Curve, Image, Line, Node, Picture, Sprite
from lantable_client.ui.scene import Scene
from lantable_client.ui.theme import ROSE, Colour
from lantable_client.web.patches import Item, Patcher, short, short_rect
from lantable_client.web.spots import SpotEncoder

_MOST_PICTURES = 256


class _Landing(NamedTuple):
    """A sprite that stays hidden until its flying twin lands."""

    sprite: Sprite
    until: float


class SceneEncoder:
    """For one page, from its first frame on."""

    def __init__(self) -> None:
        self.spots = SpotEncoder()
        self._scene: Scene | None = None
        self._new_pictures: list[Item] = []
        self._now = 0.0
        self._forget_pictures()

    def _forget_pictures(self) -> None:
        self._pictures: dict[Picture, int] = {}
        self._nodes = Patcher[Node | Live | _Landing]()
        self._overlay = Patcher[Node]()

    def encode(
        self, scene: Scene, overlay: list[Node], now: float, question: Hashable
    ) -> dict[str, Any]:
        self._now, self._new_pictures = now, []
        frame: dict[str, Any] = {}
        if scene is not self._scene:
            if len(self._pictures) > _MOST_PICTURES:
                self._forget_pictures()
            self._scene = scene
            frame["nodes"] = self._nodes.patch(list(self._shown(scene)), self._item)
            frame["spots"] = self.spots.encode(scene, question)
            frame["scene"] = self.spots.scene_number
        frame["overlay"] = self._overlay.patch(overlay, self._item)
        frame["pictures"] = self._new_pictures or None
        return {name: value for name, value in frame.items() if value is not None}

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
                look = _hex(fill), short(radius), _hex(border) if edge else "", short(edge)
                return "box", short_rect(rect), *look, short(blur), int(shaded)
            case Line(rect, text, size, face, colour):
                return "text", short_rect(rect), text, short(size), face.weight, _hex(colour)
            case Image(rect, name, tint, fit):
                return "image", short_rect(rect), name, _hex(tint) if tint else "", fit
            case Curve(rect, points, colour, line):
                shares = [round(share, 3) for point in points for share in point]
                return "curve", short_rect(rect), shares, _hex(colour), short(line)
            case Sprite():
                return "sprite", short_rect(node.rect), self._picture(node.picture), node.alpha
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
            return "moment", *timing, short_rect(part.rect), short(part.rise)
        return "flight", *timing, short_rect(part.source), short_rect(part.target), int(part.waits)

    def _picture(self, picture: Picture) -> int:
        if (number := self._pictures.get(picture)) is None:
            items = [self._item(node) for node in picture.nodes]
            number = self._pictures[picture] = len(self._pictures)
            self._new_pictures.append((number, *map(short, picture.size), items))
        return number

    def _in(self, time: float) -> int:
        """Milliseconds from now. The page has a clock of its own."""
        return round((time - self._now) * 100) * 10


def _hex(colour: Colour) -> str:
    return "#" + bytes(colour[:3] if colour[3] == 255 else colour).hex()
