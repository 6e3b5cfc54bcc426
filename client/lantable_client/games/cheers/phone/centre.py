"""The strip across a phone's table: cards at the left, and words where a banner may lie."""

from lantable_client.games.cheers import cards
from lantable_client.games.cheers.board import centre
from lantable_client.games.cheers.knowledge import Knowledge
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_rules.games.cheers.actions import Play


def draw_centre(canvas: Canvas, rect: Rect, known: Knowledge) -> None:
    view, words, aim, last = known.view, canvas.words, known.hovered(canvas), known.last_move
    canvas.anchors["centre"] = rect
    pair, room = rect.inset(5, 2).cut_left(2 * (rect.h - 4) * cards.SHAPE + 14, 6)
    previewed = aim.action.card if aim and aim.partners and isinstance(aim.action, Play) else None
    if view.toast or previewed is not None:
        canvas.box(rect, cards.TRAY, 12, border=theme.TEAL, line=2)
        title = words("cheers_table.cheers" if view.toast else "cheers_table.would_toast")
        canvas.text(room, title, theme.TITLE, theme.BRIGHT_GOLD, "display", "centre")
        if view.toast:
            centre.draw_toast(canvas, pair, known, view.toast)
        elif aim and previewed is not None:
            cards.toasting(canvas, pair.inset(0, 3), aim.partners[0], previewed)
        return
    cards.panel(canvas, rect)
    place, room = rect.inset(7, 5).cut_left(min(rect.h - 10, 70) * cards.SHAPE, 7)
    if last:
        canvas.sprite(cards.upright(place)[0], centre.card_moved(last))
    else:
        canvas.image(place, "cheers/clink")
    text = centre.move_text(known, last) if last else words("cheers_table.reminder")
    canvas.text(room, text, theme.BODY, cards.SAND, may_cut=last is not None)
