"""A list as it is sent to the page: only what differs from the last one, in short numbers.

`[start, count]` copies from the list before, and anything that begins with a string is a new
item. The page's `patch.js` reads it.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from lantable_client.ui.geometry import Rect

T = TypeVar("T", bound=Hashable)
Item: TypeAlias = Sequence[Any]


class Patcher(Generic[T]):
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


def short(value: float) -> float:
    """To a tenth of a unit, and as short as JSON can write it."""
    tenths = round(value * 10)
    return tenths / 10 if tenths % 10 else tenths // 10


def short_rect(rect: Rect) -> tuple[float, ...]:
    return tuple(map(short, rect))
