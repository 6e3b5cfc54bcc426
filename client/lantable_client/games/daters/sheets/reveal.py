"""Everyone's role on the end screen, the deciding couple first."""

from collections.abc import Sequence

from lantable_client.games.daters import cards
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_rules.game import Seat
from lantable_rules.games.daters.view import View


def reveal(canvas: Canvas, rect: Rect, stage: Stage) -> None:
    view: View = stage.view
    couple = view.date.partners if view.date else ()
    others = sorted((s for s in view.ring if s not in couple), key=lambda s: not _won(stage, s))
    if canvas.portrait:
        _reveal_in_portrait(canvas, rect, stage, couple, others)
        return
    top, rest = rect.cut_top(128, 8)
    canvas.image(top.middle(192, 128), "daters/match-point")
    for seat, x in zip(couple, (-230, 230), strict=False):
        _draw_partner(canvas, top.middle(270, 112).moved(x, 0), stage, seat)
    row = rest.middle(min(rest.w, 140 * len(others)), rest.h)
    for seat, place in zip(others, row.columns(len(others), 6), strict=True):
        _draw_other(canvas, place, stage, seat)


def _reveal_in_portrait(
    canvas: Canvas, rect: Rect, stage: Stage, couple: Sequence[Seat], others: Sequence[Seat]
) -> None:
    top, rest = rect.cut_top(100, 4)
    for seat, place in zip(couple, top.columns(2, 4), strict=False):
        emblem, room = place.inset(4).cut_top(54, 2)
        _draw_frame(canvas, place, emblem.middle(54, 54), stage, seat)
        _write(canvas, *room.cut_top(room.h / 2 - 2, 4), stage, seat, 14)
    canvas.image(top.middle(36, 36).moved(0, 2), "daters/heart-full")
    lines = (len(others) + 1) // 2
    rows = rest._replace(h=min(rest.h, 60 * lines)).rows(lines, 4)
    places = (place for row in rows for place in row.columns(2, 4))
    for seat, place in zip(others, places, strict=False):
        emblem, room = place.inset(4).cut_left(place.h - 8, 8)
        _draw_frame(canvas, place, emblem, stage, seat)
        _write(canvas, *room.cut_top(room.h / 2 - 2, 4), stage, seat, theme.SMALL)


def _won(stage: Stage, seat: Seat) -> bool:
    return stage.outcome is not None and seat in stage.outcome.winners


def _draw_frame(canvas: Canvas, rect: Rect, emblem: Rect, stage: Stage, seat: Seat) -> None:
    won = _won(stage, seat)
    fill = cards.SIDE_FILL[stage.view.sides[seat]]
    canvas.box(rect, fill, 12, border=theme.BRIGHT_GOLD if won else theme.LIT, line=1 + 2 * won)
    canvas.image(emblem, cards.role_art(stage.view.roles[seat]))
    side = emblem.w * 0.44
    stage.avatar(canvas, Rect(emblem.right - side + 6, emblem.bottom - side, side, side), seat)
    if won:
        badge = Rect(rect.x + 5, rect.y + 5, 26, 26) if rect.h > 60 else Rect(*rect[:2], 17, 17)
        canvas.box(badge, theme.BRIGHT_GOLD, badge.w / 2)
        canvas.icon(badge.inset(badge.w / 5), "trophy", theme.INK)


def _write(canvas: Canvas, role: Rect, name: Rect, stage: Stage, seat: Seat, size: float) -> None:
    view: View = stage.view
    if (known := view.roles[seat]) is not None:
        ink = cards.SIDE_INK[view.sides[seat]]
        canvas.text(role, canvas.words(known.term), size, ink, "bold", "centre")
    canvas.text(name, stage.name(seat), size, weight="bold", align="centre", may_cut=True)


def _draw_partner(canvas: Canvas, rect: Rect, stage: Stage, seat: Seat) -> None:
    emblem, room = rect.inset(10).cut_left(92, 12)
    _draw_frame(canvas, rect, emblem, stage, seat)
    _write(canvas, *room.inset(0, 6).cut_top(30), stage, seat, theme.LEAD)


def _draw_other(canvas: Canvas, rect: Rect, stage: Stage, seat: Seat) -> None:
    emblem, room = rect.inset(5, 9).cut_top(72, 4)
    _draw_frame(canvas, rect, emblem.middle(72, 72), stage, seat)
    _write(canvas, *room.inset(3, 0).cut_top(22), stage, seat, theme.SMALL)
