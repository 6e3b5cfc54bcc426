"""Animation as a pure function of time. It ends on the new layout and never holds up input."""

from collections.abc import Hashable, Iterable
from math import pi, sin
from typing import NamedTuple, TypeAlias

from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Picture, Sprite
from lantable_client.ui.scene import Canvas

FLIGHT = 0.28
MOMENT = 1.1


class Flight(NamedTuple):
    """A card on its way."""

    picture: Picture
    source: Rect
    target: Rect
    start: float = 0
    lands_on: Hashable = None
    """The tag of the sprite that it becomes, which stays hidden until then."""
    seconds: float = FLIGHT
    waits: bool = False
    """Shown at its source until it starts, having already left the layout."""


class Moment(NamedTuple):
    """Something that pops up, stays a moment and fades: a toast, a break-up, a gain."""

    picture: Picture
    rect: Rect
    start: float = 0
    seconds: float = MOMENT
    rise: float = 0


class Cue(NamedTuple):
    sound: str
    start: float = 0


Part: TypeAlias = Flight | Moment | Cue


def length(parts: Iterable[Part]) -> float:
    return max((p.start + p.seconds for p in parts if not isinstance(p, Cue)), default=0)


def draw(canvas: Canvas, parts: Iterable[Part], elapsed: float, *, calm: bool = False) -> None:
    """With `calm`, for reduced motion, nothing moves: moments just appear and go."""
    for part in parts:
        if isinstance(part, Cue):
            continue
        progress = (elapsed - part.start) / part.seconds
        if isinstance(part, Moment):
            if 0 <= progress < 1:
                canvas.add(Sprite(part.rect, part.picture) if calm else _popped(part, progress))
        elif progress < 1 and not calm:
            if part.lands_on is not None:
                canvas.hide(part.lands_on)
            if progress >= 0 or part.waits:
                canvas.add(_flown(part, max(0, progress)))


def _eased(progress: float) -> float:
    return 1 - (1 - min(progress, 1)) ** 3


def _flown(flight: Flight, progress: float) -> Sprite:
    rect = flight.source.towards(flight.target, _eased(progress))
    larger = max(flight.source[2:], flight.target[2:])
    return Sprite(rect.moved(0, -14 * sin(pi * progress)), flight.picture, at_rest=larger)


def _popped(moment: Moment, progress: float) -> Sprite:
    grown = _eased(progress * moment.seconds / 0.16)
    k = 0.6 + 0.4 * grown
    rect = moment.rect.middle(moment.rect.w * k, moment.rect.h * k)
    alpha = round(255 * min(grown, (1 - progress) * 4))
    return Sprite(
        rect.moved(0, -moment.rise * progress), moment.picture, alpha, at_rest=moment.rect[2:]
    )
