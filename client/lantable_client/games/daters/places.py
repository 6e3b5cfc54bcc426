"""Where everything goes. Parts are designed for the smallest window and grow by one factor."""

from typing import NamedTuple

from lantable_client.ui.geometry import Rect, Size
from lantable_rules.games.daters.view import View

PLATE: Size = (186, 100)
MIDDLE: Size = (384, 220)
SHOWN_HAND = 56
"""The room under a plate for its cards, when every secret is shown."""
_TAG = 13
_GAP = 8
_SHELF = 66

# How many plates go along the bottom, up the right, along the top and down the left.
_AROUND_A_PLAYER = {
    3: (0, 1, 1, 1),
    4: (0, 1, 2, 1),
    5: (0, 1, 3, 1),
    6: (0, 2, 2, 2),
    7: (0, 2, 3, 2),
    8: (0, 2, 4, 2),
}
_ALL_ROUND = {
    4: (1, 1, 1, 1),
    5: (1, 1, 2, 1),
    6: (2, 1, 2, 1),
    7: (2, 1, 3, 1),
    8: (3, 1, 3, 1),
    9: (3, 1, 4, 1),
}


class Places(NamedTuple):
    scale: float
    plates: dict[int, Rect]
    middle: Rect
    shelf: Rect
    """The piles, and the player's powers."""
    prompt: Rect
    hand: Rect | None = None
    goal: Rect | None = None


def places(area: Rect, view: View) -> Places:
    return _for_watching(area, view) if view.seat is None else _for_playing(area, view, view.seat)


def _for_playing(area: Rect, view: View, seat: int) -> Places:
    k = min(area.w / 792, area.h / 640)
    gap = _GAP * k
    frame = area.middle(min(area.w, 1080 * k), min(area.h, 760 * k)).inset(gap)
    mine, table = frame.cut_bottom(212 * k, gap)
    corner, mine = mine.cut_left(PLATE[0] * k, gap * 1.5)
    plate, goal = corner.cut_top(PLATE[1] * k, gap * 0.75)
    prompt, hand = mine.cut_top(48 * k, 14 * k)

    turn = view.ring.index(seat)
    others = view.ring[turn + 1 :] + view.ring[:turn]
    ring, inside = _ring(table, _AROUND_A_PLAYER[len(others)], k, 0)
    shelf, inside = inside.cut_bottom(_SHELF * k, gap / 2)
    plates = {seat: plate, **dict(zip(others, ring, strict=True))}
    return Places(k, plates, _middle(inside), shelf, prompt, hand, goal)


def _for_watching(area: Rect, view: View) -> Places:
    below = 0 if view.secrets is None else SHOWN_HAND
    k = min(area.w / 792, area.h / (540 + 2 * below))
    gap = _GAP * k
    frame = area.middle(min(area.w, 1080 * k), min(area.h, 760 * k)).inset(gap)
    footer, table = frame.cut_bottom(_SHELF * k, gap / 2)
    shelf, prompt = footer.cut_left(PLATE[0] * k, gap)
    ring, inside = _ring(table, _ALL_ROUND[len(view.ring)], k, below * k)
    plates = dict(zip(view.ring, ring, strict=True))
    return Places(k, plates, _middle(inside), shelf, prompt.middle(prompt.w, 52 * k))


def _middle(room: Rect) -> Rect:
    k = min(room.w / MIDDLE[0], room.h / MIDDLE[1])
    return room.middle(MIDDLE[0] * k, MIDDLE[1] * k)


def _ring(
    table: Rect, counts: tuple[int, int, int, int], k: float, below: float
) -> tuple[list[Rect], Rect]:
    """Plates counter-clockwise from the bottom, and the room that they leave inside."""
    w, h, tag, gap = PLATE[0] * k, PLATE[1] * k, _TAG * k, _GAP * k
    tall = tag + h + below
    top, rest = table.cut_top(tall, gap / 2)
    bottom, rest = rest.cut_bottom(tall if counts[0] else 0)
    left, rest = rest.cut_left(w, gap)
    right, inside = rest.cut_right(w, gap)
    cells = [
        *bottom.fan(counts[0], w, 56 * k),
        *right.rows(counts[1])[::-1],
        *top.fan(counts[2], w, 56 * k)[::-1],
        *left.rows(counts[3]),
    ]
    return [Rect(cell.x, cell.middle(w, tall).y + tag, w, h) for cell in cells], inside
