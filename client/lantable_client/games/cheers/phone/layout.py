"""The whole table in portrait: the others in turn order, and all that you press at the bottom."""

from typing import NamedTuple

from lantable_client.games.cheers.board import piles, prompt
from lantable_client.games.cheers.board.hand import draw_hand
from lantable_client.games.cheers.knowledge import Knowledge
from lantable_client.games.cheers.phone import centre, hand, seats
from lantable_client.games.cheers.picks import DISCARDS
from lantable_client.table.stage import seats_after
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect

_GAP = 3
_GOAL_SHARE = 0.43


class _Heights(NamedTuple):
    strip: float
    centre: float
    near: float
    hand: float
    prompt: float


# The least that keeps every card to be pressed a thumb wide, and the most that is of any use.
_LEAST = _Heights(strip=47, centre=66, near=90, hand=68, prompt=60)
_MOST = _Heights(strip=104, centre=84, near=136, hand=116, prompt=76)


def _heights(room: float, strips: int, playing: bool) -> _Heights:
    """Every part grows by the same share of what it can use."""
    counts = _Heights(strips, 1, playing, playing, 1)
    least, most = (
        sum(n * (h + _GAP) for n, h in zip(counts, heights, strict=True)) - _GAP
        for heights in (_LEAST, _MOST)
    )
    share = max(0, min(1, (room - least) / (most - least)))
    return _Heights(*(a + (b - a) * share for a, b in zip(_LEAST, _MOST, strict=True)))


def draw_table(canvas: Canvas, area: Rect, known: Knowledge) -> None:
    view, seat, room = known.view, known.view.seat, area.inset(5, 3)
    others = list(view.ring) if seat is None else seats_after(view.ring, seat)
    heights = _heights(room.h, len(others), seat is not None)
    line, room = room.cut_bottom(heights.prompt, _GAP)
    if seat is not None:
        held, room = room.cut_bottom(heights.hand, _GAP)
        goal, held = held.cut_left(held.w * _GOAL_SHARE, 5)
        draw_hand(canvas, held, known, seat)
        hand.draw_goal(canvas, goal, known, seat)
        near: int = seat
        # Cards that must be picked from the virtual teammate's row come down to the thumb.
        if view.asked == seat and view.phase in ("clink", "trim") and view.focus in others:
            near, others[others.index(view.focus)] = view.focus, seat
        place, room = room.cut_bottom(heights.near, _GAP)
        seats.draw_near(canvas, place, known, near)
    strip, room = room.cut_bottom(heights.centre, _GAP)
    for row, place in zip(others, room.rows(len(others), _GAP), strict=True):
        seats.draw_strip(canvas, place.middle(place.w, heights.strip), known, row)
    _draw_centre_and_piles(canvas, strip, known)
    prompt.draw_prompt(canvas, line, known)


def _draw_centre_and_piles(canvas: Canvas, rect: Rect, known: Knowledge) -> None:
    view, stage = known.view, known.stage
    both, room = rect.cut_right(2 * theme.PHONE_TARGET, _GAP)
    deck, discards = both.columns(2)
    # A banner keeps clear of a toast's cards, which a hint may be pointing at.
    free = rect.cut_left(rect.h * 1.5 + 18)[1] if view.toast else rect
    if stage.noted(hand.GUESSING, ["open"]) and not (view.toast or stage.secrets_hidden):
        canvas.anchors.update({"centre": rect, "deck": deck, DISCARDS: discards})
        hand.draw_guesses(canvas, rect, known)
    else:
        centre.draw_centre(canvas, room, known)
        piles.draw_piles(canvas, deck, discards, known, 1)
    canvas.anchors["banner"] = canvas.anchors["moment"] = free
