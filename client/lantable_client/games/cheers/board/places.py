"""Where everything goes. Parts are designed for the smallest window and grow by one factor."""

from typing import NamedTuple

from lantable_client.table.stage import seats_after
from lantable_client.ui.geometry import Rect
from lantable_rules.games.cheers.view import View

_SMALLEST = (792, 640)
_WIDEST, _TALLEST = 1.9, 1.0
"""Past these shapes the table keeps together instead of spreading."""
_SIDE = 0.375
"""The most of the table's width that a seat beside the centre takes."""

# Rows along the bottom, at each side and along the top, by the number of rows.
_SEATED = {3: (1, 0, 2), 4: (1, 1, 1), 5: (1, 1, 2), 6: (1, 1, 3)}
_WATCHED = {**_SEATED, 6: (2, 1, 2)}


class Places(NamedTuple):
    zoom: float
    """How much larger than at the smallest window things may be drawn."""
    seats: dict[int, Rect]
    centre: Rect
    prompt: Rect
    deck: Rect
    discards: Rect
    hand: Rect | None = None
    goal: Rect | None = None
    reminder: Rect | None = None


def places_for(area: Rect, view: View, *, tv: bool = False) -> Places:
    area = area.middle(min(area.w, area.h * _WIDEST), min(area.h, area.w * _TALLEST))
    zoom = min(area.w / _SMALLEST[0], area.h / _SMALLEST[1])
    room = area.inset(9 * zoom)
    if view.seat is not None:
        return _for_playing(room, view, view.seat, zoom)
    return _for_tv(room, view, zoom) if tv else _for_watching(room, view, zoom)


def _for_playing(room: Rect, view: View, seat: int, zoom: float) -> Places:
    gap = 9 * zoom
    tier = (room.h - 44 * zoom - 4 * gap) * 0.268
    top, room = room.cut_top(tier, gap)
    middle, room = room.cut_top(tier, gap)
    prompt, room = room.cut_top(44 * zoom, gap)
    goal, room = room.cut_left(room.w * 0.255, gap)
    piles, room = room.cut_right(goal.w, gap)
    own, hand = room.cut_top(tier, gap)
    piles, reminder = piles.cut_top(tier, gap)
    deck, discards = piles.columns(2)

    _, sides, across = _SEATED[len(view.rows)]
    others, centre = _far_side(top, middle, sides, across, gap)
    seats = {seat: own, **dict(zip(seats_after(view.ring, seat), others, strict=True))}
    return Places(zoom, seats, centre, prompt, deck, discards, hand, goal, reminder)


def _for_watching(room: Rect, view: View, zoom: float) -> Places:
    gap = 9 * zoom
    bar, room = room.cut_bottom(58 * zoom, gap)
    deck, bar = bar.cut_left(116 * zoom, gap)
    discards, prompt = bar.cut_right(116 * zoom, gap)
    seats, centre = _all_round(*room.rows(3, gap), view=view, gap=gap)
    return Places(zoom, seats, centre, prompt, deck, discards)


def _for_tv(room: Rect, view: View, zoom: float) -> Places:
    """The centre has room for the last move, and the bar is tall enough to read from afar."""
    gap = 9 * zoom
    bar, room = room.cut_bottom(78 * zoom, gap)
    piles, prompt = bar.cut_right(232 * zoom, gap)
    deck, discards = piles.middle(piles.w, 58 * zoom).columns(2)
    top, room = room.cut_top(room.h * 0.28, gap)
    bottom, middle = room.cut_bottom(top.h, gap)
    seats, centre = _all_round(top, middle, bottom, view=view, gap=gap, side=0.31)
    seats = {row: seat.middle(seat.w, min(seat.h, top.h * 1.15)) for row, seat in seats.items()}
    return Places(zoom, seats, centre, prompt, deck, discards)


def _all_round(
    *tiers: Rect, view: View, gap: float, side: float = _SIDE
) -> tuple[dict[int, Rect], Rect]:
    top, middle, bottom = tiers
    near, sides, across = _WATCHED[len(view.rows)]
    others, centre = _far_side(top, middle, sides, across, gap, side)
    places = _spread(bottom, near, gap)[::-1] + others
    return dict(zip(view.ring, places, strict=True)), centre


def _far_side(
    top: Rect, middle: Rect, sides: int, across: int, gap: float, side: float = _SIDE
) -> tuple[list[Rect], Rect]:
    """Seats clockwise from the left, and the room in their midst."""
    seats = _spread(top, across, gap)
    if not sides:
        return seats, middle.middle(top.w * 0.4, middle.h)
    w = min(seats[0].w, middle.w * side)
    left, middle = middle.cut_left(w, gap)
    right, centre = middle.cut_right(w, gap)
    return [left, *seats, right], centre


def _spread(strip: Rect, count: int, gap: float) -> list[Rect]:
    w = min(strip.w * 0.46, (strip.w - gap * (count - 1)) / count)
    return strip.fan(count, w, 3 * gap)
