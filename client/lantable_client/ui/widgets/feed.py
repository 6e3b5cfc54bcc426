"""Text that scrolls by the line: the log, chat, a page of the rule book."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import groupby, islice
from typing import NamedTuple

from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.fonts import Weight
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Picture
from lantable_client.ui.scene import Spot
from lantable_client.ui.theme import Colour
from lantable_client.ui.typeset import LEADING
from lantable_client.ui.widgets.scroll import Scroll, gutter, scroller

_PARAGRAPH_GAP = 0.35
_ICON_GAP = 3
_MOST_ICONS = 4
_MOST_NEW_ROWS = 300


class Entry(NamedTuple):
    text: str
    colour: Colour = theme.CREAM
    weight: Weight = "regular"
    icons: tuple[Picture, ...] = ()
    """Small pictures, such as the cards that it speaks of."""
    heading: bool = False
    """It opens a group, such as a turn."""
    press: Callable[[], object] | None = None


class _Row(NamedTuple):
    """One step of scrolling: a line, or a whole entry where a thumb must be able to press it."""

    entry: Entry
    number: int
    text: str
    height: float
    gap: float
    opens: bool
    closes: bool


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
    An entry that can be pressed is the spot `(id, "entry", n)`, counting as the entries come.
    """
    room = rect._replace(w=rect.w - gutter(canvas))
    step = canvas.text_size(size) * LEADING
    unread = _rows(canvas, entries, room, size, upwards)
    read = _keep_place(unread, scroll) if upwards and scroll.offset else []
    read += islice(unread, max(0, scroll.offset + int(room.h / step) + 1 - len(read)))
    last_page = len(read) - len(_fitting(read[::-1], room.h))
    first = scroll.within(last_page)
    shown = _fitting(read[first:], room.h)
    scroll.seen = first, tuple(row.text for row in shown)

    placed, used = [], 0.0
    for row in shown:
        y = room.bottom - used - row.height if upwards else room.y + used
        placed.append((row, Rect(room.x, y, room.w, row.height)))
        used += row.height + row.gap
    for number, group in groupby(placed, lambda each: each[0].number):
        _draw_entry(canvas, (id, "entry", number), list(group), size)
    scroller(canvas, id, rect, scroll, last_page, -1 if upwards else 1, step=step)


def _rows(
    canvas: Canvas, entries: Iterable[Entry], room: Rect, size: float, upwards: bool
) -> Iterator[_Row]:
    step = canvas.text_size(size) * LEADING
    for number, entry in enumerate(entries):
        entry = entry._replace(weight="bold") if entry.heading else entry
        w = room.w - sum(w + _ICON_GAP for w in _icon_widths(entry, step))
        lines = canvas.wrap(entry.text, w, size, entry.weight)
        if entry.press and canvas.portrait:
            height = max(theme.PHONE_TARGET, step * (len(lines) + _PARAGRAPH_GAP))
            yield _Row(entry, number, "\n".join(lines), height, 0, True, True)
            continue
        numbered = list(enumerate(lines))
        for count, (index, line) in enumerate(numbered[::-1] if upwards else numbered, 1):
            gap = step * _PARAGRAPH_GAP * (count == len(lines))
            yield _Row(entry, number, line, step, gap, index == 0, index == len(lines) - 1)


def _keep_place(unread: Iterator[_Row], scroll: Scroll) -> list[_Row]:
    """Scrolls back by as many rows as have arrived. Returns the rows that it had to read."""
    offset, texts = scroll.seen
    read = list(islice(unread, offset + len(texts)))
    for arrived in range(_MOST_NEW_ROWS):
        if tuple(row.text for row in read[offset + arrived :]) == texts:
            scroll.offset += arrived
            break
        read += islice(unread, 1)
    return read


def _fitting(rows: list[_Row], height: float) -> list[_Row]:
    used = 0.0
    for count, row in enumerate(rows):
        if used + row.height > height + 0.01:
            return rows[:count]
        used += row.height + row.gap
    return rows


def _icon_widths(entry: Entry, step: float) -> list[float]:
    tall = step * (1 + _PARAGRAPH_GAP / 2)
    return [tall * icon.size[0] / icon.size[1] for icon in entry.icons[:_MOST_ICONS]]


def _draw_entry(canvas: Canvas, id: Hashable, rows: list[tuple[_Row, Rect]], size: float) -> None:
    entry, step = rows[0][0].entry, canvas.text_size(size) * LEADING
    if entry.press:
        top = min(place.y for _, place in rows)
        whole = rows[0][1]._replace(y=top, h=sum(place.h for _, place in rows))
        if canvas.over(id):
            canvas.box(whole.inset(-3, -1), theme.RAISED, 6)
        canvas.spot(Spot(id, whole, entry.press, label=entry.text))
    for row, place in rows:
        for icon, w in zip(entry.icons, _icon_widths(entry, step), strict=False):
            left, place = place.cut_left(w, _ICON_GAP)
            if row.opens:
                canvas.sprite(left.middle(w, w * icon.size[1] / icon.size[0]), icon)
        taken = canvas.text(place, row.text, size, entry.colour, entry.weight)
        if entry.heading and row.closes and (spare := place.right - taken.right - 8) > 0:
            canvas.box(Rect(taken.right + 8, place.centre[1], spare, 1), theme.HAIRLINE)
