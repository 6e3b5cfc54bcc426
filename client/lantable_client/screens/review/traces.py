"""A row of chances as a picture, which is drawn once however often the step changes."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from lantable_client.i18n import Words
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Point, Rect, Size
from lantable_client.ui.nodes import Picture

MARGIN = 5
"""Room around a picture of lines, for their thickness and their markers."""
_COLUMN = 2
_MARKER_SPACING = 64
_FILL = theme.rgb(0x4A3A2C)


class Pen(NamedTuple):
    """Brightness, thickness and markers all differ, so that colour is never needed."""

    colour: theme.Colour
    line: float
    corner: float
    hollow: bool

    def mark(self, canvas: Canvas, at: Point, side: float) -> None:
        fill = theme.NIGHT if self.hollow else self.colour
        place = Rect.around(at, side, side)
        canvas.box(place, fill, side * self.corner, border=self.colour, line=1.6)


PENS = (
    Pen(theme.BRIGHT_GOLD, 3, 0.5, hollow=False),
    Pen(theme.TEAL, 2, 0, hollow=True),
    Pen(theme.ROSE, 1.5, 0.5, hollow=True),
)


def value_at(values: Sequence[float], share: float) -> float:
    """Between two steps, on the straight line from one to the other."""
    step, part = divmod(share * (len(values) - 1), 1)
    here, after = values[int(step)], values[min(int(step) + 1, len(values) - 1)]
    return here + (after - here) * part


@lru_cache(maxsize=16)
def lines(rows: tuple[tuple[float, ...], ...], size: Size) -> Picture:
    """A line for each row, in a picture `MARGIN` larger all round. The first is filled."""
    canvas = Canvas((size[0] + 2 * MARGIN, size[1] + 2 * MARGIN), Words("en"))
    plot = canvas.rect.inset(MARGIN)
    _fill(canvas, plot, rows[0], _FILL)
    for share, alpha in ((0.25, 16), (0.5, 60), (0.75, 16)):
        rule = Rect(plot.x, plot.y + plot.h * share, plot.w, 1)
        canvas.box(rule, theme.faded(theme.CREAM, alpha))
    for index in reversed(range(len(rows))):
        values, pen = rows[index], PENS[index]
        for start, end in pairwise(_corners(plot, values)):
            middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
            canvas.curve(start, middle, end, pen.colour, pen.line)
        # Staggered, so that each line's markers show where lines run together.
        first = _MARKER_SPACING * (index + 1) // (len(rows) + 1)
        for x in range(first, int(plot.w), _MARKER_SPACING):
            y = plot.bottom - plot.h * value_at(values, x / plot.w)
            pen.mark(canvas, (plot.x + x, y), 8)
    return canvas.picture()


@lru_cache(maxsize=64)
def filled(values: tuple[float, ...], size: Size, colour: theme.Colour) -> Picture:
    canvas = Canvas(size, Words("en"))
    _fill(canvas, canvas.rect, values, colour)
    return canvas.picture()


def _fill(canvas: Canvas, plot: Rect, values: Sequence[float], colour: theme.Colour) -> None:
    count = max(1, int(plot.w / _COLUMN))
    heights = (round(plot.h * value_at(values, (n + 0.5) / count)) for n in range(count))
    x = plot.x
    for height, run in groupby(heights):
        w = plot.w / count * len(list(run))
        if height:
            # A little wider than its share, or rounding to pixels would leave seams.
            canvas.box(Rect(x, plot.bottom - height, min(w + 1, plot.right - x), height), colour)
        x += w


def _corners(plot: Rect, values: Sequence[float]) -> Iterator[Point]:
    """One for each step, or as many as the width can show, but none within a level stretch."""
    count = max(1, min(len(values) - 1, int(plot.w / _COLUMN)))
    ys = [round(plot.bottom - plot.h * value_at(values, n / count), 1) for n in range(count + 1)]
    for n, y in enumerate(ys):
        if n in (0, count) or not ys[n - 1] == y == ys[n + 1]:
            yield plot.x + plot.w * n / count, y
