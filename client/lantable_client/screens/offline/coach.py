"""The tutorial's note: in the panel, or in portrait over the table, clear of what it points to."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame

from lantable_client.screens.offline.widgets import overlay
from lantable_client.table.frame import BAR_HEIGHT
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.controls import Press, button, icon_button

_GREEN = theme.rgb(0x1C7466)
_RING_ROOM = 6


class Note(NamedTuple):
    progress: str
    text: str
    task: str
    """What to do, if the learner has a move to make."""
    next: Press


def draw_in_panel(canvas: Canvas, room: Rect, note: Note, texts: Sequence[str]) -> Rect:
    """As tall as the longest of `texts`, so that Next stays under the mouse. Returns the rest."""
    tall = max(canvas.text_height(text, room.w - 24) for text in texts) + 112
    card, room = room.cut_top(min(tall, room.h - 40), 10)
    canvas.box(card, theme.CREAM, 12)
    count, rest = card.inset(12).cut_top(22, 6)
    canvas.text(count, note.progress, theme.SMALL, _GREEN, "bold")
    place, rest = rest.cut_bottom(44, 10)
    canvas.text(rest, note.text, colour=theme.INK, vertical="top")
    _draw_step(canvas, place, note)
    return room


def draw_over_table(
    canvas: Canvas, note: Note, clear_of: Sequence[Sequence[Rect]], fold: Press
) -> None:
    """`clear_of` has what is pointed at, and then other groups to leave in sight, in order."""
    w, side = canvas.size[0] - 8, theme.PHONE_TARGET
    # The bar says "Your move", so a note with no Next needs no row for it.
    lines = note.text.replace("\n\n", "\n" if note.next else " ")
    high = canvas.text_height(lines, w - 20 if note.next else w - 24 - side, theme.SMALL)
    tall = high + side + 16 if note.next else max(high, side) + 14
    card = overlay(canvas, _place(canvas, Rect(4, 0, w, tall), clear_of))
    canvas.anchors["coach"] = card
    canvas.box(card, theme.CREAM, 12, border=_GREEN, line=2)
    if note.next:
        row, text = card.inset(10, 6).cut_bottom(side, 2)
        place, row = row.cut_left(side, 8)
        count, row = row.cut_left(110, 4)
        canvas.text(count, note.progress, theme.SMALL, _GREEN, "bold")
        _draw_step(canvas, row, note)
    else:
        place, text = card.inset(10, 6).cut_right(side, 4)
    canvas.text(text, lines, theme.SMALL, theme.INK)
    label = canvas.words("table.see_table")
    icon_button(canvas, "fold", place.middle(side, side), "eye", label, fold)


def _place(canvas: Canvas, card: Rect, clear_of: Sequence[Sequence[Rect]]) -> Rect:
    pointed, *useful = clear_of
    rings = [rect.inset(-_RING_ROOM) for rect in pointed]

    def hidden(top: int, rects: Sequence[Rect]) -> float:
        return sum(max(0, min(top + card.h, rect.bottom) - max(top, rect.y)) for rect in rects)

    def cost(top: int) -> tuple[float, ...]:
        return hidden(top, rings), top < BAR_HEIGHT, *(hidden(top, each) for each in useful), -top

    return card._replace(y=min(range(0, int(canvas.size[1] - card.h) + 1, 2), key=cost))


def _draw_step(canvas: Canvas, rect: Rect, note: Note) -> None:
    if note.next:
        label = canvas.words("lesson.next")
        button(canvas, "next", rect, label, note.next, "primary", keys=(pygame.K_n,))
    else:
        canvas.text(rect, note.task, theme.SMALL, _GREEN, "bold")
