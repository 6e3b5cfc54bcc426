"""Tooltips that lay out many cards."""

from collections.abc import Sequence
from math import ceil

from lantable_client.i18n import Words
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect, Size
from lantable_client.ui.nodes import Picture

_ACROSS = 15
_MOST = 6 * _ACROSS


def card_grid(
    words: Words, title_key: str, count: int, across: int, cell: Size
) -> tuple[Canvas, list[Rect]]:
    """A titled panel, and a cell on it for each card."""
    down = ceil(count / across)
    canvas = Canvas((across * cell[0] + 16, down * cell[1] + 44), words)
    canvas.box(canvas.rect, theme.PANEL, 10, border=theme.GOLD)
    title, room = canvas.rect.inset(8).cut_top(24, 4)
    canvas.text(title, words(title_key), theme.SMALL, align="centre")
    return canvas, [place for row in room.rows(down) for place in row.columns(across)][:count]


def deck_order(words: Words, faces: Sequence[Picture]) -> Picture:
    """For a table with every secret shown. The top card comes first, and six rows are the most."""
    faces = faces[:_MOST]
    across = min(_ACROSS, max(5, len(faces)))
    canvas, cells = card_grid(words, "table.deck_order", len(faces), across, (58, 80))
    for face, cell in zip(faces, cells, strict=True):
        w = cell.w - 4
        canvas.sprite(cell.middle(w, w * face.size[1] / face.size[0]), face)
    return canvas.picture()
