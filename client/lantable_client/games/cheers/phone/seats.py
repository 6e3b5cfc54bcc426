"""A player's place on a phone: a strip, or the wider row by the thumb."""

from lantable_client.games.cheers.board import parts, rows, seats
from lantable_client.games.cheers.knowledge import Knowledge
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_rules.game import Seat

_NAMEPLATE = 120


def draw_strip(canvas: Canvas, rect: Rect, known: Knowledge, row: int) -> None:
    """A nameplate of two lines at the left, and the cards beside it."""
    view = known.view
    plate, room = rect.inset(2).cut_left(_NAMEPLATE, 4)
    ink = seats.draw_frame(canvas, rect, plate, known, row)
    upper, lower = plate.middle(plate.w - 6, min(plate.h - 3, 62)).rows(2, 1)
    side = min(upper.h, 24)
    place, upper = upper.cut_left(side, 3)
    parts.avatar(canvas, place.middle(side, side), known, row)
    if row in view.options.masters:
        place, upper = upper.cut_right(17, 1)
        canvas.image(place, "cheers/master")
    name = (
        canvas.words("cheers_table.virtual_short") if row == view.virtual_row else known.name(row)
    )
    canvas.text(upper, name, theme.SMALL, ink, "bold", may_cut=True)
    place, lower = lower.middle(lower.w, side).cut_left(side, 3)
    seats.draw_emblem(canvas, place, known, row, plate.inset(-2))
    if view.secrets and row != view.virtual_row:
        seats.draw_shown_hand(canvas, lower.inset(2, 1), view.secrets.hands[row], Seat(row))
    else:
        if row not in (view.seat, view.virtual_row):
            place, lower = lower.cut_right(16, 2)
            seats.draw_hand_count(canvas, place.middle(16, 20), known, Seat(row))
        if seats.draw_tag(canvas, lower, known, row, 1) == lower:
            canvas.text(lower, known.relation(row), theme.PHONE_TEXT, ink)
    rows.draw_row(canvas, room.cut_right(1)[1], known, row, near=False)


def draw_near(canvas: Canvas, rect: Rect, known: Knowledge, row: int) -> None:
    """The row by a phone's thumb. It takes the whole width, so that each card can be pressed."""
    head, room = rect.inset(2).cut_top(max(21, rect.h * 0.21), 1)
    ink = seats.draw_frame(canvas, rect, head, known, row)
    place, head = head.inset(3, 1).cut_left(head.h - 2, 4)
    parts.avatar(canvas, place, known, row)
    place, head = head.cut_right(head.h, 4)
    seats.draw_emblem(canvas, place, known, row, place)
    if row in known.view.options.masters:
        place, head = head.cut_right(head.h, 4)
        canvas.image(place, "cheers/master")
    head = seats.draw_tag(canvas, head, known, row, 1)
    canvas.text(head, known.name(row), theme.SMALL, ink, "bold", may_cut=True)
    rows.draw_row(canvas, room.inset(3, 1), known, row)
