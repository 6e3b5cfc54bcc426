"""Cards drawn at the size shown, so that a small one keeps a readable name."""

from functools import lru_cache

from lantable_client.games.daters import cards, wording
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect, Size
from lantable_client.ui.nodes import Picture
from lantable_rules.games.daters.cards import Card

_ROOM_FOR_NAME = 66
_ROOM_FOR_GIST = 128
"""The least width for a name, and the least height for a few words on what the card does."""


@lru_cache(maxsize=256)
def face(card: Card, language: str, size: Size) -> Picture:
    canvas = Canvas.blank(size, language, portrait=True)
    words, art = canvas.words, canvas.rect.inset(3)
    fill, ink = cards.colours(card)
    canvas.box(canvas.rect, fill, 7, border=theme.GOLD if card.yang else theme.DIM)
    if size[0] >= _ROOM_FOR_NAME:
        name = words(card.kind.term)
        one_line = canvas.text_width(name, theme.PHONE_TEXT, "bold") <= art.w + 2
        title, art = art.cut_top(29 if size[1] > 90 or not one_line else 15, 1)
        name = name if one_line else "-\n".join(name.rsplit("-", 1))
        largest = 14 if one_line and title.h > 15 else theme.PHONE_TEXT
        if canvas.text_width(name, largest, "bold") > art.w + 2:
            largest = theme.PHONE_TEXT
        canvas.text(title.inset(-1, 0), name, largest, ink, "bold", "centre")
    if size[0] >= _ROOM_FOR_NAME and size[1] >= _ROOM_FOR_GIST:
        gist, art = art.cut_bottom(31, 1)
        text = wording.gist(words, card)
        canvas.text(gist, text, theme.PHONE_TEXT, ink, align="centre")
    canvas.image(art, cards.card_art(card), fit="cover")
    _draw_mark(canvas, Rect(art.x + 1, art.bottom - 19, 18, 18), card)
    return canvas.picture()


def _draw_mark(canvas: Canvas, rect: Rect, card: Card) -> None:
    canvas.box(rect, cards.colours(card)[0], rect.w / 2)
    canvas.image(rect.inset(1), cards.polarity_art(card.polarity))


@lru_cache(maxsize=64)
def close_up(card: Card, language: str) -> Picture:
    """The card with all that it does, for a long press."""
    canvas = Canvas.blank((320, 150), language, portrait=True)
    words = canvas.words
    canvas.box(canvas.rect, theme.PANEL, 12, border=theme.GOLD, line=1.5)
    picture, room = canvas.rect.inset(10).cut_left(93, 10)
    canvas.sprite(picture, face(card, language, picture[2:]))
    footnote, room = room.cut_bottom(16, 2)
    canvas.text(room, words(card.kind.text_term), theme.BODY)
    canvas.text(footnote, wording.footnote(words, card), theme.PHONE_TEXT, theme.MUTED)
    return canvas.picture()
