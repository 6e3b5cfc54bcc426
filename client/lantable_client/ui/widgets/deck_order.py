"""A deck laid out in order, for a table with every secret shown."""

from collections.abc import Sequence
from math import ceil

from lantable_client.i18n import Words
from lantable_client.ui import theme
from lantable_client.ui.nodes import Picture
from lantable_client.ui.scene import Canvas

_ACROSS = 15
_MOST = 6 * _ACROSS
_CELL = (58, 80)


def deck_order(words: Words, faces: Sequence[Picture]) -> Picture:
    """A tooltip. The top card comes first."""
    faces = faces[:_MOST]
    across, down = min(_ACROSS, max(5, len(faces))), ceil(len(faces) / _ACROSS)
    canvas = Canvas((across * _CELL[0] + 16, down * _CELL[1] + 44), words)
    canvas.box(canvas.rect, theme.PANEL, 10, border=theme.GOLD)
    title, room = canvas.rect.inset(8).cut_top(24, 4)
    canvas.text(title, words("table.deck_order"), theme.SMALL, align="centre")
    cells = (cell for row in room.rows(down) for cell in row.columns(across))
    for face, cell in zip(faces, cells, strict=False):
        w = cell.w - 4
        canvas.sprite(cell.middle(w, w * face.size[1] / face.size[0]), face)
    return canvas.picture()
