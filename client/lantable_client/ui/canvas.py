"""What screens and pictures draw on. It builds a scene."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from lantable_client.i18n import Words
from lantable_client.ui import fonts, shaping, theme, typeset
from lantable_client.ui.animation import Animation, Countdown, Flight, Live, Moment, Part, TimeBar
from lantable_client.ui.fonts import Face, Weight
from lantable_client.ui.geometry import Point, Rect, Size, Transform
from lantable_client.ui.nodes import (
    Box,
    Curve,
    Fit,
    Image,
    Line,
    Node,
    Picture,
    Sprite,
    transformed,
)
from lantable_client.ui.scene import Pointer, Scene, Spot
from lantable_client.ui.theme import CLEAR, Colour

Align: TypeAlias = Literal["left", "centre", "right"]
_SHARE = {"left": 0.0, "top": 0.0, "centre": 0.5, "right": 1.0, "bottom": 1.0}
_UNMOVED = Transform()


@dataclass(slots=True)
class Canvas:
    """Adds to a scene, in layout units. Later things lie on top."""

    size: Size
    words: Words
    pointer: Pointer = field(default_factory=Pointer)
    text_scale: float = 1
    scene: Scene = field(default_factory=Scene)
    anchors: dict[Hashable, Rect] = field(default_factory=dict)
    """Named places, for animations to fly between and tutorials to point at."""
    transform: Transform = _UNMOVED
    scope: Hashable = None
    portrait: bool = False
    """For a phone held upright, or a tall window: text and targets have a least size."""

    @classmethod
    def blank(
        cls, size: Size, language: str = "en", text_scale: float = 1, *, portrait: bool = False
    ) -> Canvas:
        """For a picture. It takes a language and not `Words`, so that its maker can be cached."""
        return cls(size, Words(language), text_scale=text_scale, portrait=portrait)

    @property
    def rect(self) -> Rect:
        return Rect(0, 0, *self.size)

    def add(self, node: Node) -> None:
        moved = self.transform is not _UNMOVED
        self.scene.nodes.append(transformed(node, self.transform) if moved else node)

    def box(
        self,
        rect: Rect,
        fill: Colour = CLEAR,
        radius: float = 0,
        *,
        border: Colour = CLEAR,
        line: float = 1,
        shaded: bool = False,
    ) -> None:
        self.add(Box(rect, fill, radius, border, line, 0, shaded))

    def glow(self, rect: Rect, colour: Colour, radius: float, blur: float = 10) -> None:
        """A soft patch to put under something: a glow if light, a shadow if dark."""
        self.add(Box(rect, colour, radius, CLEAR, 0, blur, False))

    def image(
        self, rect: Rect, name: str, tint: Colour | None = None, fit: Fit = "contain"
    ) -> None:
        """An SVG from the art folder, such as `cheers/card-back`."""
        self.add(Image(rect, name, tint, fit))

    def icon(self, rect: Rect, name: str, colour: Colour = theme.CREAM) -> None:
        self.image(rect, f"common/icons/{name}", colour)

    def curve(self, start: Point, bend: Point, end: Point, colour: Colour, line: float) -> None:
        xs, ys = zip(start, bend, end, strict=True)
        rect = Rect(min(xs), min(ys), max(1, max(xs) - min(xs)), max(1, max(ys) - min(ys)))
        a, b, c = (((x - rect.x) / rect.w, (y - rect.y) / rect.h) for x, y in (start, bend, end))
        self.add(Curve(rect, (a, b, c), colour, line))

    def sprite(self, rect: Rect, picture: Picture, alpha: int = 255, tag: Hashable = None) -> None:
        """A tagged sprite is also an anchor of that name."""
        if tag is not None:
            self.anchors[tag] = rect
        self.scene.cut_texts += picture.cut_texts
        self.add(Sprite(rect, picture, alpha, None if tag is None else self._scoped(tag)))

    def text(
        self,
        rect: Rect,
        text: str,
        size: float = theme.BODY,
        colour: Colour = theme.CREAM,
        weight: Weight = "regular",
        align: Align = "left",
        vertical: Literal["top", "centre", "bottom"] = "centre",
        *,
        may_cut: bool = False,
        in_full: bool = False,
    ) -> Rect:
        """Wraps to the rectangle, and shrinks a little if it must. Returns the room taken.

        Only what people typed `may_cut`: end in an ellipsis when even that is not enough.
        A code or an address is wanted `in_full`, so it shrinks as far as any text may.
        """
        face = Face(self.words.language, weight)
        smallest = typeset.SMALLEST_SIZE if in_full else typeset.smallest_for(size)
        if self.portrait:
            smallest = max(smallest, theme.PHONE_TEXT)
        lines, size, cut = typeset.fit(text, rect.w, rect.h, self.text_size(size), smallest, face)
        if cut and not may_cut:
            self.scene.cut_texts.append(text)
        step = size * typeset.LEADING
        height = step * (len(lines) - 1) + size
        top = rect.y + (rect.h - height) * _SHARE[vertical]
        widths = [shaping.width(line, size, face) for line in lines]
        for index, (line, w) in enumerate(zip(lines, widths, strict=True)):
            if line:
                place = Rect(rect.x + (rect.w - w) * _SHARE[align], top + index * step, w, size)
                self.add(Line(place.inset(0, -size * 0.1), line, size, face, colour))
        return Rect(rect.x + (rect.w - max(widths)) * _SHARE[align], top, max(widths), height)

    def text_size(self, size: float) -> float:
        """The size at which `text` draws when it has room."""
        return (max(size, theme.PHONE_TEXT) if self.portrait else size) * self.text_scale

    def target_size(self, size: float) -> float:
        """A side of something to press: as given, or larger where a thumb needs it."""
        return max(size, theme.PHONE_TARGET) if self.portrait else size

    def text_width(self, text: str, size: float = theme.BODY, weight: Weight = "regular") -> float:
        face = Face(self.words.language, weight)
        return shaping.width(fonts.drawable(text), self.text_size(size), face)

    def wrap(
        self, text: str, w: float, size: float = theme.BODY, weight: Weight = "regular"
    ) -> tuple[str, ...]:
        return typeset.wrap(text, w, self.text_size(size), Face(self.words.language, weight))

    def text_height(
        self, text: str, w: float, size: float = theme.BODY, weight: Weight = "regular"
    ) -> float:
        return len(self.wrap(text, w, size, weight)) * self.text_size(size) * typeset.LEADING

    def spot(self, spot: Spot) -> None:
        self.anchors.setdefault(spot.id, spot.rect)
        self.scene.spots.append(self._placed(spot))

    def spot_beneath(self, spot: Spot) -> None:
        """Under all the others, whenever they are added."""
        self.scene.spots.insert(0, self._placed(spot))

    def over(self, id: Hashable) -> bool:
        return self.pointer.over == self._scoped(id)

    def focused(self, id: Hashable) -> bool:
        return self.pointer.focus == self._scoped(id)

    def held(self, id: Hashable) -> bool:
        return self.pointer.held == self._scoped(id)

    def animate(self, parts: Iterable[Part], start: float, *, calm: bool = False) -> None:
        moving: list[Flight | Moment] = []
        for part in parts:
            if isinstance(part, Moment):
                moving.append(part._replace(rect=self.transform(part.rect)))
            elif isinstance(part, Flight):
                source, target = self.transform(part.source), self.transform(part.target)
                tag = None if part.lands_on is None else self._scoped(part.lands_on)
                moving.append(part._replace(source=source, target=target, lands_on=tag))
        if moving:
            self._live(Animation(tuple(moving), start, calm))

    def countdown(self, rect: Rect, deadline: float, size: float = theme.LEAD) -> None:
        place, face = self.transform(rect.middle(rect.w, size * 1.2)), Face("en", "bold")
        self._live(
            Countdown(Line(place, "", size * self.transform.scale, face, theme.CREAM), deadline)
        )

    def time_bar(self, rect: Rect, seconds: float, deadline: float, colour: Colour) -> None:
        place = self.transform(rect)
        self._live(TimeBar(Box(place, colour, place.h / 2, CLEAR, 0, 0, False), seconds, deadline))

    def _live(self, live: Live) -> None:
        self.scene.nodes.append(live)
        self.scene.moving_until = max(self.scene.moving_until, live.until)

    def veil(self, alpha: int = 170) -> None:
        """Dims all that is drawn so far and takes it out of reach, for a dialog to go on top."""
        self.scene.spots.clear()
        self.box(self.rect, theme.faded(theme.NIGHT, alpha))
        self.scene.top_layer = len(self.scene.nodes)

    def inset(self, rect: Rect, scope: Hashable = None) -> Canvas:
        """A canvas for a whole screen drawn inside `rect`, shrunk if it needs more room.

        Its spots' ids become `(scope, id)`, so that several can stand side by side.
        """
        k = min(1, rect.w / theme.SMALLEST_WINDOW[0], rect.h / theme.SMALLEST_WINDOW[1])
        place = self.transform(rect)
        transform = Transform(place.x, place.y, self.transform.scale * k)
        size, portrait = (rect.w / k, rect.h / k), rect.w < rect.h
        return replace(
            self, size=size, anchors={}, transform=transform, scope=scope, portrait=portrait
        )

    def picture(self) -> Picture:
        """What has been drawn, as one reusable value."""
        return Picture(self.size, tuple(self.scene.at(0)), tuple(self.scene.cut_texts))

    def _placed(self, spot: Spot) -> Spot:
        if self.transform is _UNMOVED:
            return spot
        return replace(spot, id=self._scoped(spot.id), rect=self.transform(spot.rect))

    def _scoped(self, id: Hashable) -> Hashable:
        return id if self.scope is None else (self.scope, id)
