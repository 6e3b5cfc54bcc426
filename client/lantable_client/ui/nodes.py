"""The few things that can be drawn. They are values, so equal nodes share cached pixels."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from lantable_client.ui.fonts import Face
from lantable_client.ui.geometry import Point, Rect, Size, Transform
from lantable_client.ui.theme import Colour

Fit: TypeAlias = Literal["contain", "cover", "stretch"]


class Box(NamedTuple):
    rect: Rect
    fill: Colour
    radius: float
    border: Colour
    line: float
    blur: float
    """Softens the edge outwards, for a shadow or a glow."""
    shaded: bool


class Image(NamedTuple):
    rect: Rect
    name: str
    tint: Colour | None
    fit: Fit


class Line(NamedTuple):
    """One line of text, in exactly the room that it takes."""

    rect: Rect
    text: str
    size: float
    face: Face
    colour: Colour


class Curve(NamedTuple):
    """A quadratic curve; its three points are shares of `rect`."""

    rect: Rect
    points: tuple[Point, Point, Point]
    colour: Colour
    line: float


@dataclass(frozen=True)
class Picture:
    """A drawing at a size of its own, such as a card, to be placed anywhere at any scale."""

    size: Size
    nodes: tuple[Node, ...]
    cut_texts: tuple[str, ...]

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Kept, because every frame looks each picture up several times."""
        return hash((self.size, self.nodes))


class Sprite(NamedTuple):
    rect: Rect
    picture: Picture
    alpha: int = 255
    tag: Hashable = None
    """Lets an animation keep this out of sight until the card that flies to it lands."""
    at_rest: Size | None = None
    """Set while its size changes by the frame: it is scaled from its rendering at this size."""


Node: TypeAlias = Box | Image | Line | Curve | Sprite


def transformed(node: Node, by: Transform) -> Node:
    rect, k = by(node.rect), by.scale
    if isinstance(node, Box):
        return node._replace(
            rect=rect, radius=node.radius * k, line=node.line * k, blur=node.blur * k
        )
    if isinstance(node, Line):
        return node._replace(rect=rect, size=node.size * k)
    if isinstance(node, Curve):
        return node._replace(rect=rect, line=node.line * k)
    if isinstance(node, Sprite) and node.at_rest:
        return node._replace(rect=rect, at_rest=(node.at_rest[0] * k, node.at_rest[1] * k))
    return node._replace(rect=rect)
