"""A QR code as a picture."""

from functools import lru_cache
from itertools import groupby

from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Box, Picture

_BLACK = theme.rgb(0)
_QUIET_MODULES = 3


@lru_cache(maxsize=4)
def qr_picture(text: str, side: int) -> Picture:
    """Black on white with a margin, and every edge on a whole one of `side` pixels."""
    import segno

    rows = [list(row) for row in segno.make_qr(text).matrix_iter(border=_QUIET_MODULES)]
    edges = [round(side * index / len(rows)) for index in range(len(rows) + 1)]
    boxes = [Box(Rect(0, 0, side, side), theme.WHITE, edges[1], theme.CLEAR, 0, 0, False)]
    for y, row in enumerate(rows):
        x = 0
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                left, top = edges[x], edges[y]
                place = Rect(left, top, edges[x + length] - left, edges[y + 1] - top)
                boxes.append(Box(place, _BLACK, 0, theme.CLEAR, 0, 0, False))
            x += length
    return Picture((side, side), tuple(boxes), ())
