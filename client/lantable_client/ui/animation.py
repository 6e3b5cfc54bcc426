"""Animation as a pure function of time. It ends on the new layout and never holds up input."""

from collections.abc import Hashable, Iterable, Iterator
from math import ceil, pi, sin
from typing import NamedTuple, TypeAlias

from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Box, Line, Node, Picture, Sprite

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


class Animation(NamedTuple):
    """Parts that run from a given time. It is plain data, so any painter can run it."""

    parts: tuple[Flight | Moment, ...]
    start: float
    calm: bool = False
    """For reduced motion nothing moves: moments just appear and go."""

    @property
    def until(self) -> float:
        return self.start + length(self.parts)

    def at(self, now: float) -> Iterator[Node]:
        for part in self.parts:
            progress = (now - self.start - part.start) / part.seconds
            if isinstance(part, Moment):
                if 0 <= progress < 1:
                    yield Sprite(part.rect, part.picture) if self.calm else _popped(part, progress)
            elif progress < 1 and not self.calm and (progress >= 0 or part.waits):
                yield _flown(part, max(0, progress))

    def hides(self, now: float) -> Iterator[Hashable]:
        """The tags of the sprites that a flight has yet to land on."""
        for part in () if self.calm else self.parts:
            flying = now < self.start + part.start + part.seconds
            if flying and isinstance(part, Flight) and part.lands_on is not None:
                yield part.lands_on


class Countdown(NamedTuple):
    """The whole seconds left until a deadline, in place of the text of `line`."""

    line: Line
    until: float

    def at(self, now: float) -> Iterator[Node]:
        left = ceil(self.until - now)
        colour = theme.ROSE if left <= 3 else self.line.colour
        yield self.line._replace(text=str(left), colour=colour)


class TimeBar(NamedTuple):
    """A box that is whole `seconds` before a deadline, and shrinks to its middle by then."""

    box: Box
    seconds: float
    until: float

    def at(self, now: float) -> Iterator[Node]:
        rect, share = self.box.rect, min(1, (self.until - now) / self.seconds)
        yield self.box._replace(rect=rect.middle(round(rect.w * share), rect.h))


Live: TypeAlias = Animation | Countdown | TimeBar
"""What changes with time alone, and is redrawn each frame without laying out the rest."""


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
