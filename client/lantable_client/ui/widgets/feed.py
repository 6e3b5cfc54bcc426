"""Text that scrolls by the line: the log, chat, a page of the rule book."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from lantable_client.ui import theme
from lantable_client.ui.fonts import Weight
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Picture
from lantable_client.ui.scene import Canvas, Spot
from lantable_client.ui.theme import Colour
from lantable_client.ui.typeset import LEADING
from lantable_client.ui.widgets.controls import button

_GUTTER = 18
_PARAGRAPH_GAP = 0.35


@dataclass
class Scroll:
    offset: int = 0

    def by(self, steps: int) -> None:
        self.offset = max(0, self.offset + steps)

    def within(self, most: int) -> int:
        self.offset = max(0, min(self.offset, most))
        return self.offset


class Entry(NamedTuple):
    text: str
    colour: Colour = theme.CREAM
    weight: Weight = "regular"
    icons: tuple[Picture, ...] = ()
    """Small pictures, such as the cards that it speaks of."""
    heading: bool = False
    """It opens a group, such as a turn."""
    press: Callable[[], object] | None = None


def feed(
    canvas: Canvas,
    id: Hashable,
    rect: Rect,
    entries: Iterable[Entry],
    scroll: Scroll,
    size: float = theme.SMALL,
    *,
    upwards: bool = False,
) -> None:
    """With `upwards` the entries come newest first and stack from the bottom.

    Only the entries up to those in sight are read, so a long log costs no more than a short one.
    """
    room = rect._replace(w=rect.w - _GUTTER)
    step = size * canvas.text_scale * LEADING

    def lines() -> Iterator[tuple[str, Entry, float]]:
        for entry in entries:
            wrapped = canvas.wrap(entry.text, room.w, size, entry.weight)
            for index, line in enumerate(wrapped[::-1] if upwards else wrapped, 1):
                yield line, entry, step * (1 + _PARAGRAPH_GAP * (index == len(wrapped)))

    read = list(islice(lines(), scroll.offset + int(room.h / step) + 1))
    last_page, used = len(read), 0.0
    while last_page and used + read[last_page - 1][2] <= room.h + step * _PARAGRAPH_GAP:
        last_page -= 1
        used += read[last_page][2]
    first, used = scroll.within(last_page), 0.0
    for line, entry, height in read[first:]:
        if used + step > room.h + 0.01:
            break
        y = room.bottom - used - step if upwards else room.y + used
        canvas.text(Rect(room.x, y, room.w, step), line, size, entry.colour, entry.weight)
        used += height
    scroller(canvas, id, rect, scroll, last_page, -1 if upwards else 1)


def scroller(
    canvas: Canvas,
    id: Hashable,
    rect: Rect,
    scroll: Scroll,
    most: int,
    direction: int = 1,
    stride: int = 3,
) -> None:
    """The wheel over `rect`, and arrows at its right edge while there is more to see."""
    if most <= 0:
        return
    wheel = Spot(id, rect, scroll=lambda steps: scroll.by(steps * direction), focusable=False)
    canvas.spot_beneath(wheel)
    more_above, more_below = (scroll.offset > 0, scroll.offset < most)[::direction]
    gutter = rect.cut_right(_GUTTER - 2)[0]
    if more_above:
        up = gutter.cut_top(26)[0]
        button(canvas, (id, "up"), up, "", lambda: scroll.by(-stride * direction), icon="up")
    if more_below:
        down = gutter.cut_bottom(26)[0]
        button(canvas, (id, "down"), down, "", lambda: scroll.by(stride * direction), icon="down")
