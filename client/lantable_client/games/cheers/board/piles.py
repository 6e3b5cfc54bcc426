"""The deck and the discards."""

from lantable_client.games.cheers import cards
from lantable_client.games.cheers.board import parts
from lantable_client.games.cheers.knowledge import Knowledge
from lantable_client.games.cheers.picks import DISCARDS
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.card_grid import deck_order
from lantable_rules.games.cheers.cards import Card


def draw_piles(canvas: Canvas, deck: Rect, discards: Rect, known: Knowledge, zoom: float) -> None:
    view, words = known.view, canvas.words
    top = view.secrets.deck[0] if view.secrets and view.secrets.deck else None
    place = _pile_place(canvas, deck, words("cheers_table.deck"), view.deck_count, zoom)
    _pile(canvas, place, "deck", view.deck_count, top)
    if view.secrets and view.secrets.deck:
        order = deck_order(words, [cards.face(card) for card in view.secrets.deck])
        canvas.spot(Spot("deck", place, tip=order))
    elif canvas.portrait:
        canvas.spot(Spot("deck", deck, tip=words("cheers_table.deck"), focusable=False))
    place = _pile_place(canvas, discards, words("cheers_table.discards"), view.discard_count, zoom)
    seen = (*view.face_up, *view.own_discards)
    if view.secrets:
        seen = sum(view.secrets.face_down, view.face_up)
    tip = cards.spread(tuple(sorted(seen)), words.language) if seen else None
    target = discards if canvas.portrait else place
    known.stage.target(canvas, DISCARDS, target, tip=tip, label=words("cheers_table.discards"))
    _pile(canvas, place, DISCARDS, view.discard_count, view.face_up[-1] if view.face_up else None)
    parts.mark_if_moved(canvas, place, known, DISCARDS)


def _pile_place(canvas: Canvas, rect: Rect, label: str, count: int, zoom: float) -> Rect:
    """Labels a pile, under it or in a low space beside it, and returns where its cards go."""
    if canvas.portrait:
        number, room = rect.inset(0, 2).cut_bottom(14, 5)
        canvas.text(number, str(count), theme.SMALL, theme.CREAM, "bold", "centre")
        return cards.upright(room.inset(3, 0))[0]
    if rect.h > rect.w * 0.8:
        caption, room = rect.inset(4, 4 * zoom).cut_bottom(42 * zoom, 5 * zoom)
    else:
        room, caption = rect.cut_left(rect.h * cards.SHAPE + 4, 4)
        caption = caption.middle(caption.w, 42 * zoom)
    number, name = caption.cut_top(caption.h * 0.52, 3)
    canvas.text(number, str(count), theme.LEAD * zoom, theme.CREAM, "bold", "centre")
    canvas.text(name, label, theme.SMALL * zoom, cards.SAND, align="centre")
    return cards.upright(room.inset(3))[0]


def _pile(canvas: Canvas, rect: Rect, name: str, count: int, top: Card | None) -> None:
    canvas.anchors[name] = rect
    if not count:
        canvas.box(rect, cards.WOOD, 7, border=cards.BRASS, line=1.5)
        icon = "trash" if name == DISCARDS else "cards"
        canvas.icon(rect.middle(rect.w * 0.4, rect.w * 0.4), icon, theme.rgb(0x7A6248))
        return
    for depth in range(min(3, (count + 6) // 8), 0, -1):
        canvas.sprite(rect.moved(depth, depth * 1.5), cards.face(None))
    canvas.sprite(rect, cards.face(top))
