"""The result's badge for whether the deal was verified, and the page that says what that covers."""

from collections.abc import Sequence

from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.controls import Press, close_button
from lantable_net.protocol.link import Finished

_MARK = 28
_CHECKS = (
    ("cards", "table.deal_shuffle"),
    ("replay", "table.deal_moves"),
    ("log", "table.deal_seen"),
    ("eye", "table.deal_limit"),
)


def draw_badge(
    canvas: Canvas, rect: Rect, finished: Finished, press: Press, *, chosen: bool
) -> None:
    icon, colour, label = _verdict(canvas, finished)
    if canvas.over("deal") or chosen:
        canvas.box(rect, theme.RAISED, 10)
    mark, room = rect.inset(11, 0).cut_left(22, 6)
    canvas.icon(mark, icon, colour)
    if not canvas.portrait:
        canvas.text(room, label, theme.SMALL, colour, "bold")
    canvas.spot(Spot("deal", rect, press, label=label))


def draw_page(
    canvas: Canvas, rect: Rect, finished: Finished, names: Sequence[str], close: Press
) -> None:
    words, (icon, colour, _) = canvas.words, _verdict(canvas, finished)
    canvas.box(rect, theme.NIGHT, 12)
    room = rect.inset(8, 6) if canvas.portrait else rect.inset(28, 16)
    top, room = room.cut_top(76 if canvas.portrait else 56, 4)
    place, top = top.cut_right(44, 6)
    close_button(canvas, "close-deal", place.middle(44, 44), close)
    mark, top = top.cut_left(_MARK, 10)
    canvas.icon(mark, icon, colour)
    size = theme.SMALL if canvas.portrait else theme.BODY
    verdict = words.reason(finished.verdict, names)
    canvas.text(top, verdict, size + 2, colour, "bold")
    for (icon, key), row in zip(_CHECKS, room.rows(len(_CHECKS), 2), strict=True):
        mark, row = row.cut_left(_MARK, 10)
        canvas.icon(mark.inset(3), icon, theme.GOLD)
        canvas.text(row, words(key), size, theme.MUTED)


def _verdict(canvas: Canvas, finished: Finished) -> tuple[str, theme.Colour, str]:
    """Its icon, colour and label."""
    if not finished.verified:
        return "warning", theme.ROSE, canvas.words("table.unverified")
    # Whoever took no part in the shuffle can only check the record against what they saw.
    as_seen = finished.verdict.key == "net.verified_as_seen"
    return "shield", theme.TEAL, canvas.words("table.checked" if as_seen else "table.verified")
