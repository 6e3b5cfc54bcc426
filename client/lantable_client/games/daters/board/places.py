"""Where everything goes. Parts are designed for the smallest window and grow by one factor."""

from typing import NamedTuple

from lantable_client.table.stage import seats_after
from lantable_client.ui.geometry import Rect, Size
from lantable_rules.game import Seat
from lantable_rules.games.daters.view import View

PLATE: Size = (186, 100)
CENTRE: Size = (384, 220)
SHOWN_HAND = 56
"""The room under a plate for its cards, when every secret is shown."""
_TAG = 13
_GAP = 8
_PILES = 66

# How many plates go along the bottom, up the right, along the top and down the left.
_AROUND_A_PLAYER = {
    3: (0, 1, 1, 1),
    4: (0, 1, 2, 1),
    5: (0, 1, 3, 1),
    6: (0, 2, 2, 2),
    7: (0, 2, 3, 2),
    8: (0, 2, 4, 2),
}
ALL_ROUND = {
    4: (1, 1, 1, 1),
    5: (1, 1, 2, 1),
    6: (2, 1, 2, 1),
    7: (2, 1, 3, 1),
    8: (3, 1, 3, 1),
    9: (3, 1, 4, 1),
}


class Places(NamedTuple):
    zoom: float
    seats: dict[Seat, Rect]
    centre: Rect
    piles: Rect
    """The piles, and the player's powers."""
    prompt: Rect
    hand: Rect | None = None
    goal: Rect | None = None


def places_for(area: Rect, view: View, *, tv: bool = False) -> Places:
    if tv and view.secrets is None:
        return _for_tv(area, view)
    return _for_watching(area, view) if view.seat is None else _for_playing(area, view, view.seat)


def _for_playing(area: Rect, view: View, seat: Seat) -> Places:
    zoom = min(area.w / 792, area.h / 640)
    gap = _GAP * zoom
    frame = area.middle(min(area.w, 1080 * zoom), min(area.h, 760 * zoom)).inset(gap)
    mine, table = frame.cut_bottom(212 * zoom, gap)
    corner, mine = mine.cut_left(PLATE[0] * zoom, gap * 1.5)
    plate, goal = corner.cut_top(PLATE[1] * zoom, gap * 0.75)
    prompt, hand = mine.cut_top(48 * zoom, 14 * zoom)

    others = seats_after(view.ring, seat)
    ring, inside = _ring(table, _AROUND_A_PLAYER[len(others)], zoom, 0)
    piles, inside = inside.cut_bottom(_PILES * zoom, gap / 2)
    seats = {seat: plate, **dict(zip(others, ring, strict=True))}
    return Places(zoom, seats, inside.fitted(CENTRE), piles, prompt, hand, goal)


def _for_watching(area: Rect, view: View) -> Places:
    below = 0 if view.secrets is None else SHOWN_HAND
    zoom = min(area.w / 792, area.h / (540 + 2 * below))
    gap = _GAP * zoom
    frame = area.middle(min(area.w, 1080 * zoom), min(area.h, 760 * zoom)).inset(gap)
    footer, table = frame.cut_bottom(_PILES * zoom, gap / 2)
    piles, prompt = footer.cut_left(PLATE[0] * zoom, gap)
    ring, inside = _ring(table, ALL_ROUND[len(view.ring)], zoom, below * zoom)
    seats = dict(zip(view.ring, ring, strict=True))
    return Places(zoom, seats, inside.fitted(CENTRE), piles, prompt.middle(prompt.w, 52 * zoom))


def _for_tv(area: Rect, view: View) -> Places:
    """The plates stand in two rows, which leaves the centre as large as it can be."""
    far, near = (len(view.ring) + 1) // 2, len(view.ring) // 2
    zoom = min(area.w / (far * (PLATE[0] + _GAP) + _GAP), area.h / 660)
    gap = _GAP * zoom
    footer, table = area.inset(gap).cut_bottom(60 * zoom, gap)
    piles, prompt = footer.cut_left(160 * zoom, gap)
    ring, inside = _ring(table, (near, 0, far, 0), zoom, 0)
    seats = dict(zip(view.ring, ring, strict=True))
    return Places(zoom, seats, inside.inset(0, gap / 2).fitted(CENTRE), piles, prompt)


def _ring(
    table: Rect, counts: tuple[int, int, int, int], zoom: float, below: float
) -> tuple[list[Rect], Rect]:
    """Plates counter-clockwise from the bottom, and the room that they leave inside."""
    w, h, tag, gap = PLATE[0] * zoom, PLATE[1] * zoom, _TAG * zoom, _GAP * zoom
    tall = tag + h + below
    top, rest = table.cut_top(tall, gap / 2)
    bottom, rest = rest.cut_bottom(tall if counts[0] else 0)
    left, rest = rest.cut_left(w if counts[3] else 0, gap)
    right, inside = rest.cut_right(w if counts[1] else 0, gap)
    cells = [
        *bottom.fan(counts[0], w, 56 * zoom),
        *right.rows(counts[1])[::-1],
        *top.fan(counts[2], w, 56 * zoom)[::-1],
        *left.rows(counts[3]),
    ]
    return [Rect(cell.x, cell.middle(w, tall).y + tag, w, h) for cell in cells], inside
