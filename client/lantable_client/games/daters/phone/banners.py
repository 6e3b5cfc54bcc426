"""The moments, drawn at the size of a phone's centre so that their words stay readable."""

from collections.abc import Sequence

from lantable_client.games.daters import cards
from lantable_client.games.daters.board.centre import draw_move
from lantable_client.games.daters.last_move import LastMove
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect, Size
from lantable_client.ui.nodes import Picture
from lantable_rules.games.daters.cards import Hand
from lantable_rules.games.daters.events import Revealed


def _backdrop(stage: Stage, size: Size, title: str, *, grand: bool = False) -> tuple[Canvas, Rect]:
    """Also returns the room under the title."""
    canvas = Canvas.blank(size, stage.words.language, portrait=True)
    fill = cards.CRIMSON if grand else cards.PLUM
    canvas.box(canvas.rect, fill, 12, border=theme.BRIGHT_GOLD, line=3 if grand else 2)
    heading, room = canvas.rect.inset(8).cut_top(size[1] * 0.24, 4)
    canvas.text(heading, title, 20, theme.BRIGHT_GOLD, "display", "centre", may_cut=True)
    return canvas, room


def notice(stage: Stage, size: Size, move: LastMove) -> Picture:
    canvas, room = _backdrop(stage, size, move.text)
    draw_move(canvas, room, stage, move)
    return canvas.picture()


def match_point(stage: Stage, size: Size) -> Picture:
    canvas, room = _backdrop(stage, size, stage.words("daters_table.match_point"), grand=True)
    canvas.image(room, "daters/match-point")
    return canvas.picture()


def spread(stage: Stage, size: Size, title: str, hand: Hand) -> Picture:
    canvas, room = _backdrop(stage, size, title)
    row = room.middle(room.w, min(room.h, 72))
    for card, place in zip(hand, row.fan(len(hand), row.h * cards.SHAPE, 3), strict=True):
        canvas.sprite(place, cards.icon(card))
    return canvas.picture()


def unmasking(stage: Stage, size: Size, title: str, revealed: Sequence[Revealed]) -> Picture:
    canvas, room = _backdrop(stage, size, title, grand=stage.outcome is not None)
    for event, column in zip(revealed, room.columns(len(revealed), 2), strict=True):
        name, column = column.cut_bottom(15)
        role, picture = column.cut_bottom(15, 2)
        canvas.image(picture, cards.role_art(event.role))
        term = stage.words(event.role.term)
        canvas.text(role.inset(-4, 0), term, 12, theme.BRIGHT_GOLD, align="centre")
        canvas.text(name, stage.name(event.seat), 12, weight="bold", align="centre", may_cut=True)
    return canvas.picture()
