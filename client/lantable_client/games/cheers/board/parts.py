"""Small parts that several places on the table use: players' faces, and cards to pick."""

from lantable_client.games.cheers import cards, wording
from lantable_client.games.cheers.knowledge import Knowledge
from lantable_client.table.picker import Pick
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets import people
from lantable_rules.games.cheers.cards import Card


def avatar(canvas: Canvas, rect: Rect, known: Knowledge, row: int) -> None:
    if row == known.view.virtual_row:
        canvas.image(rect, "cheers/virtual")
    else:
        known.stage.avatar(canvas, rect, row)


def _in_ring(canvas: Canvas, rect: Rect, known: Knowledge, row: int, edge: theme.Colour) -> None:
    """A player's face away from their own seat, in a ring."""
    canvas.box(rect, edge, rect.w / 2)
    face = rect.inset(max(1.5, rect.w * 0.04))
    if row == known.view.virtual_row:
        canvas.image(face, "cheers/virtual")
    elif row < len(known.stage.players):
        people.avatar(canvas, face, known.stage.players[row])


def mark_if_moved(canvas: Canvas, card: Rect, known: Knowledge, pick: Pick) -> None:
    """A card from the last move keeps the face of whoever put it there."""
    if known.last_move and pick in known.last_move.movers:
        canvas.box(card.inset(-1), radius=card.w * 0.08, border=theme.WHITE, line=2)
        side = max(17, card.w * 0.42)
        corner = Rect(card.right - side + 3, card.y - 2, side, side)
        canvas.anchors["moved", pick] = corner
        _in_ring(canvas, corner, known, known.last_move.movers[pick], theme.WHITE)


def card_target(
    canvas: Canvas, rect: Rect, known: Knowledge, pick: Pick, card: Card, keys: tuple[int, ...] = ()
) -> None:
    """A card that can be picked or dragged, and read with a long press on a phone."""
    name = wording.card(canvas.words, card)
    tip, face = name if canvas.portrait else None, cards.face(card)
    known.stage.target(canvas, pick, rect, radius=6, tip=tip, drag=face, keys=keys, label=name)


def player(canvas: Canvas, rect: Rect, known: Knowledge, row: int, edge: theme.Colour) -> None:
    """Their face and their team."""
    _in_ring(canvas, rect, known, row, edge)
    side = rect.w * 0.38
    cards.emblem(canvas, Rect(rect.x - 2, rect.y - 2, side, side), known.team(row))
