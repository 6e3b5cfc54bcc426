"""Points something out on the table, for a hint or a tutorial."""

from lantable_client.table import frame
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Line, Sprite

_BADGE = 24
_RING = 5


def ring(canvas: Canvas, rect: Rect, icon: str | None = None) -> None:
    canvas.box(rect.inset(-_RING).kept_in(canvas.rect), radius=13, border=theme.TEAL, line=4)
    if icon:
        badge = canvas.anchors["bulb"] = badge_place(canvas, rect)
        canvas.box(badge, theme.TEAL, _BADGE / 2, border=theme.NIGHT, line=2)
        canvas.icon(badge.inset(5), icon, theme.NIGHT)


def badge_place(canvas: Canvas, rect: Rect) -> Rect:
    """Against the ring and outside it, where it hides the least of anything else."""
    around = rect.inset(-_BADGE / 2 - 1)
    (x, y), (left, top), right, bottom = around.centre, around[:2], around.right, around.bottom
    centres = [(across, down) for down in (top, y, bottom) for across in (x, left, right)]
    room = frame.split(canvas)[1]  # The bar or the panel is drawn over the rest.
    places = [Rect.around(c, _BADGE, _BADGE).kept_in(room) for c in centres if c != (x, y)]
    drawn = [node.rect for node in canvas.scene.nodes if isinstance(node, Line | Sprite)]

    def hidden(place: Rect) -> tuple[float, float, float]:
        # On another button, it would seem to point at that.
        shown = canvas.transform(place)
        on_buttons = sum(map(shown.overlap, canvas.scene.buttons))
        return place.overlap(rect), on_buttons, sum(map(shown.overlap, drawn))

    return min(places, key=hidden)
