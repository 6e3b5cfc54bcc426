"""The colours of Daters, and the pictures of its cards."""

from collections.abc import Sequence
from functools import cache, lru_cache

from lantable_client.games.daters import wording
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect, Size
from lantable_client.ui.nodes import Picture
from lantable_rules.games.daters.cards import ADDONS, BASICS, Card, Hand, Polarity
from lantable_rules.games.daters.roles import FULL_CHARM, Role, Side, Sign

WIDTH, HEIGHT = 200, 280
SHAPE = WIDTH / HEIGHT
_ROOM_FOR_GIST = 190
"""The narrowest face that still says in a few words what the card does."""

PLUM = theme.rgb(0x2B1633)
CRIMSON = theme.rgb(0x6B1230)
THREAD = theme.rgb(0xEE3B52)
SIDE_FILL = {
    Side.MEN: theme.rgb(0x183A48),
    Side.WOMEN: theme.rgb(0x54203E),
    Side.MATCHMAKER: theme.rgb(0x4A3420),
}
SIDE_INK = {
    Side.MEN: theme.rgb(0x7FDCCD),
    Side.WOMEN: theme.rgb(0xFFA3B5),
    Side.MATCHMAKER: theme.BRIGHT_GOLD,
}


def card_art(card: Card) -> str:
    return f"daters/card-{card.kind.name.lower()}"


def colours(card: Card) -> tuple[theme.Colour, theme.Colour]:
    """Paper and ink."""
    return (theme.CREAM, theme.INK) if card.yang else (theme.RAISED, theme.CREAM)


def role_art(role: Role | None) -> str:
    return f"daters/role-{'unknown' if role is None else role.name.lower()}"


def sign_art(sign: Sign) -> str:
    return f"daters/sign-{sign.name.lower()}"


def polarity_art(polarity: Polarity) -> str:
    return f"daters/{polarity.name.lower()}"


def side_art(side: Side) -> str:
    return "daters/knot" if side is Side.MATCHMAKER else f"daters/side-{side.name.lower()}"


def side_mark(canvas: Canvas, rect: Rect, side: Side) -> None:
    if side is Side.MATCHMAKER:
        canvas.box(rect, theme.CREAM, rect.h / 2)
    canvas.image(rect, side_art(side))


def hearts(canvas: Canvas, rect: Rect, charm: int, gain: int = 0) -> None:
    """Those that a date would fill have a plus in them."""
    for index, place in enumerate(rect.columns(FULL_CHARM, 1)):
        canvas.image(place, "daters/heart-full" if index < charm else "daters/heart-empty")
        if charm <= index < charm + gain:
            canvas.icon(place.inset(place.w * 0.12), "plus", theme.BRIGHT_GOLD)


@cache
def back() -> Picture:
    canvas = Canvas.blank((WIDTH, HEIGHT))
    canvas.image(canvas.rect, "daters/card-back")
    return canvas.picture()


@cache
def icon(card: Card) -> Picture:
    """The card without its words, for where they would be too small to read."""
    canvas = Canvas.blank((40, 56))
    fill = colours(card)[0]
    canvas.box(canvas.rect, fill, 5, border=theme.GOLD if card.yang else theme.DIM)
    canvas.image(canvas.rect.inset(3), card_art(card), fit="cover")
    canvas.box(Rect(1, 1, 14, 14), fill, 5)
    canvas.image(Rect(2, 2, 12, 12), polarity_art(card.polarity))
    return canvas.picture()


@cache
def face(card: Card, language: str, width: int = WIDTH) -> Picture:
    """A crowded hand takes narrower faces, so that no card hides another's name."""
    canvas = Canvas.blank((width, HEIGHT), language)
    words, squeeze = canvas.words, width / WIDTH
    ink = colours(card)[1]
    canvas.image(canvas.rect, f"daters/frame-{card.polarity.name.lower()}", fit="stretch")
    art = Rect(12 * squeeze, 52, 176 * squeeze, 150)
    canvas.image(art, card_art(card), fit="cover")

    name, title = words(card.kind.term), Rect(art.x, 8, art.w, 43).inset(12 * squeeze - 5, 0)
    if canvas.text_width(name, 20, "bold") <= title.w - 2:
        canvas.text(title, name, 27, ink, "bold", "centre")
    else:
        name = "-\n".join(name.rsplit("-", 1))
        longest = max(canvas.text_width(word, 18, "bold") for word in name.split())
        shrunk = 18 * min(1, (title.w - 2) / longest) if name.isascii() else 18
        canvas.text(title, name, shrunk, ink, "bold", "centre")

    footer = Rect(art.x, 206, art.w, 58)
    if width < _ROOM_FOR_GIST:
        _draw_marks(canvas, footer.inset(0, 1).rows(2), card, 21 if width > WIDTH / 2 else 17)
    else:
        gist, marks = footer.cut_top(30, 2)
        text = wording.gist(words, card)
        size = min(21, 21 * (gist.w - 12) / canvas.text_width(text, 21, "bold"))
        canvas.text(gist, text, size, ink, "bold", "centre")
        _draw_marks(canvas, marks.inset(6, 0).cut_left(marks.w * 0.41), card, 17, stacked=False)
    return canvas.picture()


def _draw_marks(
    canvas: Canvas, places: Sequence[Rect], card: Card, size: float, *, stacked: bool = True
) -> None:
    """Yin or Yang, then the class."""
    kind = "basic" if card.kind in BASICS else "add_on" if card.kind in ADDONS else "skill"
    icons = polarity_art(card.polarity), f"daters/class-{kind}"
    labels = wording.mark(canvas.words, card), canvas.words(card.kind.class_term)
    widths = [size + 8 + canvas.text_width(label, size, "bold") for label in labels]
    for icon, label, wide, place in zip(icons, labels, widths, places, strict=True):
        wide = min(place.w, max(widths) if stacked else wide)
        badge, rest = place.middle(wide, place.h).cut_left(size + 2, 4)
        canvas.image(badge, icon)
        canvas.text(rest, label, size, colours(card)[1], "bold")


@cache
def slip(card: Card, language: str) -> Picture:
    """A card as one line, for where a face would be too small to read."""
    canvas = Canvas.blank((184, 33), language)
    fill, ink = colours(card)
    canvas.box(canvas.rect, fill, 6)
    canvas.image(Rect(3, 3, 27, 27), card_art(card), fit="cover")
    canvas.text(Rect(34, 2, 128, 29), canvas.words(card.kind.term), 22, ink, "bold")
    canvas.image(Rect(163, 7, 19, 19), polarity_art(card.polarity))
    return canvas.picture()


@cache
def explained(card: Card, language: str) -> Picture:
    """The face with its text written over the picture. In a hand it hides nothing else."""
    canvas = Canvas.blank((WIDTH, HEIGHT), language)
    canvas.sprite(canvas.rect, face(card, language))
    window = Rect(12, 52, 176, 150)
    canvas.box(window, theme.faded(theme.NIGHT, 218))
    text = canvas.words(card.kind.text_term)
    canvas.text(window.inset(7, 4), text, 24, theme.WHITE, "bold", "centre")
    return canvas.picture()


@cache
def close_up(card: Card, language: str, text_scale: float) -> Picture:
    """The card with all that it does, for a tooltip."""
    canvas = _tip_panel((340, 188), language, text_scale)
    words = canvas.words
    picture, room = canvas.rect.inset(10).cut_left(120, 12)
    canvas.sprite(picture, face(card, language))
    title, room = room.cut_top(28, 4)
    canvas.text(title, words(card.kind.term), theme.LEAD, theme.BRIGHT_GOLD, "bold")
    footnote, room = room.cut_bottom(34, 2)
    canvas.text(room, words(card.kind.text_term), theme.BODY, vertical="top")
    canvas.text(footnote, wording.footnote(words, card), theme.TINY, theme.MUTED, vertical="bottom")
    return canvas.picture()


@lru_cache(maxsize=32)
def spread(title: str, cards: Hand, language: str) -> Picture:
    """Several cards under a heading, in rows of five."""
    rows = [cards[start : start + 5] for start in range(0, len(cards), 5)]
    wide = max(300, 20 + 90 * min(5, len(cards)))
    canvas = _tip_panel((wide, 56 + 124 * len(rows)), language, 1)
    heading, room = canvas.rect.inset(10).cut_top(36, 6)
    canvas.text(heading, title, theme.BODY, theme.BRIGHT_GOLD, "bold", "centre")
    for row, line in zip(rows, room.rows(len(rows), 6), strict=True):
        for card, place in zip(row, line.fan(len(row), line.h * SHAPE, 5), strict=True):
            canvas.sprite(place, face(card, language))
    return canvas.picture()


def _tip_panel(size: Size, language: str, text_scale: float) -> Canvas:
    canvas = Canvas.blank(size, language, text_scale)
    canvas.box(canvas.rect, theme.PANEL, 12, border=theme.GOLD, line=1.5)
    return canvas


@cache
def key_cap(key: str) -> Picture:
    canvas = Canvas.blank((20, 20))
    canvas.box(canvas.rect, theme.faded(theme.NIGHT, 225), 5, border=theme.MUTED)
    canvas.text(canvas.rect, key, theme.SMALL, weight="bold", align="centre")
    return canvas.picture()
