"""A list of equal rows that scrolls."""

from collections.abc import Hashable, Sequence
from typing import TypeVar

from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.scroll import Scroll, gutter, scroller

T = TypeVar("T")

_GAP = 6


def rows(
    canvas: Canvas, id: Hashable, rect: Rect, items: Sequence[T], height: float, scroll: Scroll
) -> list[tuple[T, Rect]]:
    """The items in sight, each with its place."""
    height = canvas.target_size(height)
    fitting = max(1, int((rect.h + _GAP) / (height + _GAP)))
    most = len(items) - fitting
    first = scroll.within(most)
    scroller(canvas, id, rect, scroll, most, stride=max(1, fitting - 1), step=height + _GAP)
    w = rect.w - (gutter(canvas) + 4 if most > 0 else 0)
    return [
        (item, Rect(rect.x, rect.y + index * (height + _GAP), w, height))
        for index, item in enumerate(items[first : first + fitting])
    ]
