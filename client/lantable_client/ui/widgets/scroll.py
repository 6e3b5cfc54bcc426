"""How far a list is scrolled, and the wheel, buttons and bar that change it."""

from collections.abc import Hashable
from dataclasses import dataclass

from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.controls import button


@dataclass
class Scroll:
    offset: int = 0
    seen: tuple[int, tuple[str, ...]] = (0, ())
    """The offset at which a feed was last drawn, and the text that was in sight."""

    def by(self, steps: int) -> None:
        self.to(self.offset + steps)

    def to(self, offset: int) -> None:
        self.offset = max(0, offset)

    def within(self, most: int) -> int:
        self.offset = max(0, min(self.offset, most))
        return self.offset


def gutter(canvas: Canvas) -> float:
    """The width that `scroller` draws in."""
    return 8 if canvas.portrait else 18


def scroller(
    canvas: Canvas,
    id: Hashable,
    rect: Rect,
    scroll: Scroll,
    most: int,
    direction: int = 1,
    stride: int = 3,
    *,
    step: float = 20,
) -> None:
    """The wheel or a finger over `rect`, and marks at its right edge while there is more to see."""
    if most <= 0:
        return

    def move(steps: int) -> None:
        scroll.by(steps * direction)

    canvas.spot_beneath(Spot(id, rect, scroll=move, scroll_step=step, focusable=False))
    more_above, more_below = (scroll.offset > 0, scroll.offset < most)[::direction]
    if canvas.portrait:
        # A feed has not read its whole length, so the thumb shows only roughly where it is.
        track = rect.cut_right(3)[0]
        tall = max(24, track.h * track.h / (track.h + most * step))
        share = scroll.offset / most if direction > 0 else 1 - scroll.offset / most
        canvas.box(track, theme.HAIRLINE, 1.5)
        canvas.box(track._replace(y=track.y + (track.h - tall) * share, h=tall), theme.MUTED, 1.5)
        return
    edge = rect.cut_right(gutter(canvas) - 2)[0]
    if more_above:
        button(canvas, (id, "up"), edge.cut_top(26)[0], "", lambda: move(-stride), icon="up")
    if more_below:
        button(canvas, (id, "down"), edge.cut_bottom(26)[0], "", lambda: move(stride), icon="down")
