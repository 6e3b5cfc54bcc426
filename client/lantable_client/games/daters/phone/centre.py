"""The room inside the ring of plates, and the caption under it."""

from lantable_client.games.daters import cards, picks, wording
from lantable_client.games.daters.board import centre
from lantable_client.games.daters.last_move import LastMove
from lantable_client.games.daters.phone import faces
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_rules.game import Seat
from lantable_rules.games.daters.state import Date
from lantable_rules.games.daters.view import View

SMALL_CENTRE = "small centre"
"""An anchor that only the portrait table has, by which animations know to suit a phone."""
_RADIUS = 12


def draw_centre(
    canvas: Canvas, rect: Rect, stage: Stage, date: Date | None, draft: bool, move: LastMove | None
) -> None:
    rect = canvas.anchors["centre"] = canvas.anchors[SMALL_CENTRE] = rect.middle(
        rect.w, min(rect.h, 230)
    )
    if picks.CENTRE in stage.picker.offered:
        label = canvas.words("daters_table.play_here")
        stage.target(canvas, picks.CENTRE, rect, radius=_RADIUS, label=label, previews=True)
    if date is None:
        _draw_turn(canvas, rect, stage, move)
    else:
        _draw_date(canvas, rect, stage, date, draft)


def _draw_turn(canvas: Canvas, rect: Rect, stage: Stage, move: LastMove | None) -> None:
    view: View = stage.view
    canvas.box(rect, cards.PLUM, _RADIUS, border=theme.faded(theme.GOLD, 60))
    heading, room = rect.inset(6).cut_top(min(52, rect.h * 0.28), 2)
    colour = theme.BRIGHT_GOLD if view.turn.seat == view.seat else theme.CREAM
    canvas.text(heading, wording.whose_turn(stage), 20, colour, "bold", "centre", may_cut=True)
    footer, room = room.cut_bottom(16, 4)
    text = wording.round_and_next(stage)
    canvas.text(footer, text, 12, theme.MUTED, align="centre", may_cut=True)
    if move:
        centre.draw_move(canvas, room, stage, move)
    else:
        side = min(room.h, 88)
        stage.avatar(canvas, room.middle(side, side), view.turn.seat)


def _draw_date(canvas: Canvas, rect: Rect, stage: Stage, date: Date, draft: bool) -> None:
    panel = centre.panel_for(stage, date, draft)
    if date.match_point:
        canvas.box(rect, cards.CRIMSON, _RADIUS, border=theme.BRIGHT_GOLD, line=3)
    else:
        canvas.box(rect, cards.PLUM, _RADIUS, border=theme.faded(theme.ROSE, 190), line=1.5)
    side = min(84, rect.w * 0.29, rect.h - 84)
    title, room = rect.middle(rect.w - 10, min(rect.h - 12, side + 96)).cut_top(24, 2)
    colour = theme.BRIGHT_GOLD if date.match_point else theme.CREAM
    canvas.text(title, panel.title, 16 + (rect.w > 200) * 3, colour, "display", "centre")
    room = room.middle(min(room.w, 290), side + 42)
    columns = room.columns(2, 6)
    y, (left, right) = room.y + side / 2, (column.centre[0] for column in columns)
    knot = room.centre[0], y
    canvas.curve((left, y), ((left + knot[0]) / 2, y + 18), knot, cards.THREAD, 2.5)
    if panel.tied:
        canvas.curve(knot, ((right + knot[0]) / 2, y + 18), (right, y), cards.THREAD, 2.5)
    art = "daters/heart-full" if date.match_point else "daters/knot"
    canvas.image(Rect.around(knot, side * 0.55, side * 0.55), art)
    for seat, partner, column in zip(date.partners, panel.partners, columns, strict=True):
        top, below = column.cut_top(side, 5)
        portrait = top.middle(side, side)
        canvas.box(portrait.inset(-2), cards.SIDE_INK[partner.side], side)
        stage.avatar(canvas, portrait, seat)
        hearts, name = below.cut_top(14, 3)
        cards.hearts(canvas, hearts.middle(min(hearts.w - 4, 92), 14), partner.charm, partner.gain)
        canvas.text(name, partner.name, 14, weight="bold", align="centre", may_cut=True)
        outer = portrait.x if seat == date.inviter else portrait.right
        slot = Rect.around((outer, portrait.bottom - side * 0.3), side * 0.5, side * 0.7)
        _draw_addon(canvas, slot, stage, date, seat)
    centre.draw_clock(canvas, rect.inset(12, 5).cut_bottom(4)[0], stage)


def _draw_addon(canvas: Canvas, rect: Rect, stage: Stage, date: Date, seat: Seat) -> None:
    if card := dict(date.addons).get(seat):
        canvas.sprite(rect, cards.icon(card), tag=("addon", seat))
        if picks.CENTRE not in stage.picker.offered:
            tip, label = faces.close_up(card, canvas.words.language), canvas.words(card.kind.term)
            canvas.spot(Spot(("addon", seat), rect.middle(44, 44), tip=tip, label=label))


def draw_caption(
    canvas: Canvas, rect: Rect, stage: Stage, date: Date | None, move: LastMove | None
) -> None:
    """What the date would bring, or else what the picked card does, or else the last move."""
    words, picker, hand = canvas.words, stage.picker, stage.view.hand
    over = [("hand", index) for index in range(len(hand)) if canvas.over(("hand", index))]
    reading = picks.numbers((*picker.selection, *over), "hand")
    canvas.box(rect, theme.faded(theme.NIGHT, 170), 10)
    room = rect.inset(6, 2)
    if date and (picker.selection or not reading):
        colour = theme.BRIGHT_GOLD if date.match_point else theme.CREAM
        canvas.text(room, centre.caption_for(stage, date), 14, colour, align="centre")
    elif reading:
        kind = hand[reading[-1]].kind
        text = words("daters_table.skill", card=words(kind.term), text=words(kind.text_term))
        canvas.text(room, text, 14, align="centre")
    else:
        text = move.text if move else words("daters_table.hold_to_read")
        canvas.text(room, text, 14, theme.CREAM, align="centre", may_cut=move is not None)
