"""Rectangles in layout units, which the painter scales to the window's pixels."""

from __future__ import annotations

from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
Size: TypeAlias = tuple[float, float]


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, centre: Point, w: float, h: float) -> Rect:
        return cls(centre[0] - w / 2, centre[1] - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def inset(self, dx: float, dy: float | None = None) -> Rect:
        dy = dx if dy is None else dy
        return Rect(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def moved(self, dx: float, dy: float) -> Rect:
        return Rect(self.x + dx, self.y + dy, self.w, self.h)

    def middle(self, w: float, h: float) -> Rect:
        return Rect.around(self.centre, w, h)

    def fitted(self, size: Size) -> Rect:
        """The largest rectangle of that shape, in the middle of this one."""
        scale = min(self.w / size[0], self.h / size[1])
        return self.middle(size[0] * scale, size[1] * scale)

    def cut_top(self, h: float, gap: float = 0) -> tuple[Rect, Rect]:
        """Returns the strip and what is left, as the other three cuts do."""
        x, y, w, whole = self
        return Rect(x, y, w, h), Rect(x, y + h + gap, w, whole - h - gap)

    def cut_bottom(self, h: float, gap: float = 0) -> tuple[Rect, Rect]:
        rest, strip = self.cut_top(self.h - h - gap, gap)
        return strip, rest

    def cut_left(self, w: float, gap: float = 0) -> tuple[Rect, Rect]:
        x, y, whole, h = self
        return Rect(x, y, w, h), Rect(x + w + gap, y, whole - w - gap, h)

    def cut_right(self, w: float, gap: float = 0) -> tuple[Rect, Rect]:
        rest, strip = self.cut_left(self.w - w - gap, gap)
        return strip, rest

    def columns(self, count: int, gap: float = 0) -> list[Rect]:
        w = (self.w - gap * (count - 1)) / max(count, 1)
        return [Rect(self.x + i * (w + gap), self.y, w, self.h) for i in range(count)]

    def rows(self, count: int, gap: float = 0) -> list[Rect]:
        h = (self.h - gap * (count - 1)) / max(count, 1)
        return [Rect(self.x, self.y + i * (h + gap), self.w, h) for i in range(count)]

    def fan(self, count: int, w: float, gap: float, *, centred: bool = True) -> list[Rect]:
        """Places for cards `w` wide, side by side while they fit and overlapped after that."""
        step = min(w + gap, (self.w - w) / max(count - 1, 1))
        x = self.x + ((self.w - w - step * (count - 1)) / 2 if centred else 0)
        return [Rect(x + i * step, self.y, w, self.h) for i in range(count)]

    def contains(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def overlap(self, other: Rect) -> float:
        """The area that they share."""
        w = min(self.right, other.right) - max(self.x, other.x)
        return max(0, w) * max(0, min(self.bottom, other.bottom) - max(self.y, other.y))

    def kept_in(self, frame: Rect) -> Rect:
        x = max(frame.x, min(self.x, frame.right - self.w))
        y = max(frame.y, min(self.y, frame.bottom - self.h))
        return Rect(x, y, self.w, self.h)

    def towards(self, other: Rect, share: float) -> Rect:
        return Rect(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))


class Transform(NamedTuple):
    """Scale, then shift."""

    x: float = 0
    y: float = 0
    scale: float = 1

    def __call__(self, rect: Rect) -> Rect:
        x, y, k = self
        return Rect(x + rect.x * k, y + rect.y * k, rect.w * k, rect.h * k)
