"""A list of equal rows that scrolls."""

from collections.abc import Hashable, Sequence
from typing import TypeVar

from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas
from lantable_client.ui.widgets.feed import Scroll, scroller

T = TypeVar("T")

_GAP = 6


def rows(
    canvas: Canvas, id: Hashable, rect: Rect, items: Sequence[T], height: float, scroll: Scroll
) -> list[tuple[T, Rect]]:
    """The items in sight, each with its place."""
    fitting = max(1, int((rect.h + _GAP) / (height + _GAP)))
    first = scroll.within(len(items) - fitting)
    scroller(canvas, id, rect, scroll, len(items) - fitting, stride=max(1, fitting - 1))
    w = rect.w - (22 if len(items) > fitting else 0)
    return [
        (item, Rect(rect.x, rect.y + index * (height + _GAP), w, height))
        for index, item in enumerate(items[first : first + fitting])
    ]
