"""Where everything goes in portrait. Spare height goes to the hand, and then to the seats."""

from typing import NamedTuple

from lantable_client.games.daters.board.places import ALL_ROUND
from lantable_client.table.stage import seats_after
from lantable_client.ui.geometry import Rect
from lantable_rules.game import Seat
from lantable_rules.games.daters.view import View

GAP = 4
SHOWN_HAND = 30
"""The room under a plate for its cards, when every secret is shown."""
_LEAST = 360, 552
_PLATE_HEIGHT = 66

# How many plates go along the bottom, up the right, along the top and down the left.
_AROUND_A_PLAYER = {
    3: (0, 0, 3, 0),
    4: (0, 0, 4, 0),
    5: (0, 1, 3, 1),
    6: (0, 1, 4, 1),
    7: (0, 2, 3, 2),
    8: (0, 2, 4, 2),
}


class Places(NamedTuple):
    seats: dict[Seat, Rect]
    centre: Rect
    caption: Rect
    """What the centre has no room to say, between the two piles."""
    prompt: Rect
    hand: Rect | None = None
    goal: Rect | None = None
    """The goal, and the player's powers."""


def places_for(area: Rect, view: View) -> Places:
    frame = area.middle(min(area.w, 520), area.h).inset(GAP)
    spare = max(0, area.h - _LEAST[1])
    gap = GAP + min(4, spare / 60)
    w, h = (frame.w - 3 * GAP) / 4, _PLATE_HEIGHT + min(30, spare * 0.1)
    caption_height = 48 + min(16, spare * 0.08)
    if view.seat is None:
        prompt, table = frame.cut_bottom(60, gap)
        caption, table = table.cut_bottom(caption_height + 12, gap)
        below = SHOWN_HAND if view.secrets else 0
        ring, centre = _ring(table, ALL_ROUND[len(view.ring)], w, h + 10, below, gap)
        return Places(dict(zip(view.ring, ring, strict=True)), centre, caption, prompt)

    hand, table = frame.cut_bottom(110 + min(66, spare * 0.25), gap + 4)
    prompt, table = table.cut_bottom(94 + min(6, spare * 0.06), gap)
    mine, table = table.cut_bottom(h, gap)
    caption, table = table.cut_bottom(caption_height, gap)
    plate, goal = mine.cut_left(w, GAP)
    others = seats_after(view.ring, view.seat)
    ring, centre = _ring(table, _AROUND_A_PLAYER[len(others)], w, h, 0, gap)
    seats = {view.seat: plate, **dict(zip(others, ring, strict=True))}
    return Places(seats, centre, caption, prompt, hand, goal)


def _ring(
    table: Rect, counts: tuple[int, int, int, int], w: float, h: float, below: float, gap: float
) -> tuple[list[Rect], Rect]:
    """Plates counter-clockwise from the bottom, and the room that they leave inside."""

    def across(row: Rect, count: int) -> list[Rect]:
        return row.fan(count, w if count == 4 else (row.w - 2 * GAP) / 3, GAP)

    top, inside = table.cut_top(h + below, gap)
    bottom = left = right = top
    if counts[0]:
        bottom, inside = inside.cut_bottom(h + below, gap)
    if counts[1]:
        left, inside = inside.cut_left(w, GAP)
        right, inside = inside.cut_right(w, GAP)
    cells = [
        *across(bottom, counts[0]),
        *right.rows(counts[1], gap)[::-1],
        *across(top, counts[2])[::-1],
        *left.rows(counts[3], gap),
    ]
    return [cell.middle(cell.w, h + below)._replace(h=h) for cell in cells], inside
