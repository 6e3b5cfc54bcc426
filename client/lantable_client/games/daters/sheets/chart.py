"""The evidence as a grid: what the player in each row has done to the player in each column."""

from collections import Counter

from lantable_client.games.daters import cards
from lantable_client.games.daters.sheets.ties import Deed, Ties, ties_in
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_rules.game import Seat
from lantable_rules.games.daters.view import View

_MARKS = {
    Deed.REFUSED: ("close", theme.CREAM),
    Deed.BLOCKED: ("block", theme.rgb(0xFF9B54)),
    Deed.HELPED: ("star", theme.TEAL),
}


def chart(canvas: Canvas, rect: Rect, stage: Stage) -> None:
    view: View = stage.view
    ties, narrow = ties_in(stage.log), canvas.portrait
    # Side by side, so that the dates which count make two blocks.
    seats = sorted(view.ring, key=lambda seat: view.sides[seat])
    # Nothing that the chart counts can be done to the Matchmaker.
    daters = [seat for seat in seats if seat != view.matchmaker]
    legend, room = rect.cut_bottom(54 if narrow else 70, 6)
    _draw_legend(canvas, legend)
    names_width, head_height = (58, 32) if narrow else (170, 56)
    head, body = room._replace(h=min(room.h, head_height + 84 * len(seats))).cut_top(head_height, 2)
    for seat, place in zip(daters, _cells(head, names_width, len(daters)), strict=True):
        canvas.box(place, cards.SIDE_FILL[view.sides[seat]], 6)
        if not narrow:
            name, place = place.inset(2).cut_bottom(16, 1)
            canvas.text(name, stage.name(seat), 12, align="centre", may_cut=True)
        side = min(place.w, place.h) - 2
        stage.avatar(canvas, place.middle(side, side), seat)
    for seat, row in zip(seats, body.rows(len(seats), 2), strict=True):
        _draw_player(canvas, row._replace(w=names_width), stage, seat)
        for other, cell in zip(daters, _cells(row, names_width, len(daters)), strict=True):
            if other != seat:
                _draw_cell(canvas, cell, stage, ties, (seat, other))


def _cells(row: Rect, names_width: float, count: int) -> list[Rect]:
    return row.cut_left(names_width, 2)[1].columns(count, 2)


def _draw_player(canvas: Canvas, rect: Rect, stage: Stage, seat: Seat) -> None:
    side, mine = stage.view.sides[seat], seat == stage.seat
    canvas.box(rect, cards.SIDE_FILL[side], 6, border=theme.GOLD if mine else theme.CLEAR, line=1.5)
    if canvas.portrait:
        top, name = rect.middle(rect.w - 4, 40).cut_top(25, 1)
        portrait, mark = top.middle(42, 25).cut_left(25, 3)
    else:
        portrait, name = rect.inset(6, 0).cut_left(34, 6)
        mark, name = name.cut_right(18, 2)
    stage.avatar(canvas, portrait.middle(portrait.w, portrait.w), seat)
    cards.side_mark(canvas, mark.middle(mark.w, mark.w), side)
    if canvas.portrait:
        canvas.text(name, stage.name(seat), 12, weight="bold", align="centre", may_cut=True)
    else:
        canvas.text(name, stage.name(seat), weight="bold", may_cut=True)


def _draw_cell(
    canvas: Canvas, rect: Rect, stage: Stage, ties: Ties, pair: tuple[Seat, Seat]
) -> None:
    words, counts = canvas.words, ties.deeds.get(pair, Counter())
    edge = theme.BRIGHT_GOLD if pair in ties.decisive else theme.CLEAR
    canvas.box(rect, theme.faded(theme.NIGHT, 255 if counts else 110), 5, border=edge, line=2)
    deeds = [deed for deed in Deed if counts[deed]]
    if not deeds:
        return
    for deed, place in zip(deeds, _slots(rect.inset(1), len(deeds)), strict=False):
        # A single deed needs no number, and four in a phone's cell leave no room for any.
        if counts[deed] > 1 and place.w > 24:
            text, size = str(min(counts[deed], 99)), max(12, min(18, place.h * 0.7))
            digits = canvas.text_width(text, size, "bold") + 1
            side = min(place.h, 26, place.w - digits)
            place, number = place.middle(side + digits, place.h).cut_left(side)
            canvas.text(number, text, size, weight="bold", align="centre")
        _draw_mark(canvas, place.middle(min(place.w, 26), min(place.h, 26)), deed)
    told = [words(f"daters_table.chart.{deed.value}") + f" ×{counts[deed]}" for deed in deeds]
    who = words("daters_table.chart.pair", seat=stage.name(pair[0]), other=stage.name(pair[1]))
    canvas.spot(Spot(("tie", *pair), rect, tip="\n".join((who, *told))))


def _slots(rect: Rect, count: int) -> list[Rect]:
    if count == 1 or (rect.w < 56 and count < 4):
        return rect.rows(count)
    return [slot for row in rect.rows((count + 1) // 2) for slot in row.columns(2)]


def _draw_mark(canvas: Canvas, rect: Rect, deed: Deed) -> None:
    if deed is Deed.DATED:
        canvas.image(rect, "daters/heart-full")
    else:
        canvas.icon(rect, *_MARKS[deed])


def _draw_legend(canvas: Canvas, rect: Rect) -> None:
    words = canvas.words
    note, row = rect.cut_bottom(32 if canvas.portrait else 20, 3)
    for deed, place in zip(Deed, row.columns(len(Deed), 4), strict=True):
        mark, room = place.cut_left(16 if canvas.portrait else 26, 4)
        _draw_mark(canvas, mark, deed)
        meaning = words(f"daters_table.chart.{deed.value}_by")
        if canvas.portrait:
            canvas.spot(Spot(("legend", deed.value), place, tip=meaning))
        else:
            room, below = room.cut_top(18, 1)
            canvas.text(below, meaning, 12, theme.MUTED, vertical="top")
        canvas.text(room, words(f"daters_table.chart.{deed.value}"), theme.SMALL, weight="bold")
    canvas.text(note, words("daters_table.chart.how"), theme.SMALL, theme.MUTED, align="centre")
