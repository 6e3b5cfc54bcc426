"""Cards, glasses, emblems and the small marks that go on them."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

from lantable_client.i18n import Words
from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Picture
from lantable_client.ui.scene import Canvas
from lantable_client.ui.theme import Colour
from lantable_rules.games.cheers.cards import GLASS_NAMES, GLASSES, Card, Glass, big, small
from lantable_rules.games.cheers.goals import Goal
from lantable_rules.games.cheers.options import TEAM_NAMES, team_term

CARD_SHAPE = 200 / 280
BADGE = Rect(8, 8, 78, 78)
"""Where the small glass is on a face: in the corner that an overlapped row leaves in sight."""

PANEL = theme.rgb(0x160D0C, 205)
BRASS = theme.faded(theme.GOLD, 80)
TRAY = theme.rgb(0x14282A)
SAND = theme.rgb(0xD9C5A8)
DANGER = theme.rgb(0xC22B3E)
_TEAM_COLOURS = (theme.rgb(0xFFA23E), theme.rgb(0x4FC3B0), theme.rgb(0xEEB4CF))


def _blank(w: float = 200, h: float = 280, language: str = "en") -> Canvas:
    return Canvas((w, h), Words(language))


@cache
def face(card: Card | None) -> Picture:
    """`None` is a card seen from the back."""
    canvas = _blank()
    if card is None:
        canvas.image(canvas.rect, "cheers/card-back")
    else:
        canvas.image(canvas.rect, "cheers/card-face")
        glass(canvas, Rect(28, 58, 149, 208), big(card))
        badge(canvas, BADGE, small(card))
        # A dark edge keeps overlapped cards apart.
        canvas.box(canvas.rect, radius=14, border=theme.rgb(0x4A3220), line=4)
    return canvas.picture()


@cache
def token(kind: Glass) -> Picture:
    """A big glass alone, as goals show it."""
    canvas = _blank()
    canvas.box(canvas.rect, theme.CREAM, 30, border=theme.GOLD, line=7)
    glass(canvas, canvas.rect.inset(12, 17), kind)
    return canvas.picture()


@cache
def need(kind: Glass) -> Picture:
    """A glass that a row lacks: dark and with a plus, so that it is not taken for a card."""
    canvas = _blank()
    canvas.box(canvas.rect, theme.rgb(0x4B382C), 30, border=theme.GOLD, line=6)
    glass(canvas, canvas.rect.inset(14, 19), kind)
    plus = Rect(0, 0, 72, 72)
    canvas.box(plus, theme.GOLD, 30)
    for arm in (plus.middle(44, 11), plus.middle(11, 44)):
        canvas.box(arm, theme.INK, 4)
    return canvas.picture()


@cache
def toast_banner(language: str, *, low: bool = False) -> Picture:
    text = Words(language)("cheers_table.cheers")
    if low:
        return _low_banner(language, "cheers/clink", text)
    canvas = _banner(language)
    canvas.image(Rect(70, 10, 285, 190), "cheers/clink")
    return _ribboned(canvas, text)


@cache
def victory_banner(team: int, language: str, *, low: bool = False) -> Picture:
    words = Words(language)
    text = words("cheers_table.team_wins", team=words(team_term(team)))
    if low:
        return _low_banner(language, f"cheers/team-{TEAM_NAMES[team]}", text)
    canvas = _banner(language)
    canvas.image(Rect(52, 50, 320, 120), "common/laurel")
    emblem(canvas, Rect(147, 34, 130, 130), team)
    return _ribboned(canvas, text)


def _low_banner(language: str, image: str, text: str) -> Picture:
    """For the strip across a phone's table."""
    canvas = _blank(240, 64, language)
    canvas.box(canvas.rect, TRAY, 14, border=theme.GOLD, line=3)
    place, room = canvas.rect.inset(10, 5).cut_left(64, 4)
    canvas.image(place, image)
    canvas.text(room, text, theme.TITLE, theme.BRIGHT_GOLD, "display", "centre")
    return canvas.picture()


def _banner(language: str) -> Canvas:
    """The shape of the tray in the centre, which it hides for a moment."""
    canvas = _blank(425, 270, language)
    canvas.box(canvas.rect, TRAY, 33, border=theme.GOLD, line=5)
    return canvas


def _ribboned(canvas: Canvas, text: str) -> Picture:
    wide = min(390, canvas.text_width(text, 36, "display") + 70)
    ribbon = Rect.around((canvas.rect.centre[0], 217), wide, 62)
    canvas.box(ribbon, theme.GOLD, 31, border=theme.CREAM, line=3, shaded=True)
    canvas.text(ribbon.inset(18, 6), text, 36, theme.INK, "display", "centre")
    return canvas.picture()


def glass(canvas: Canvas, rect: Rect, kind: Glass) -> None:
    canvas.image(rect, f"cheers/glass-{GLASS_NAMES[kind]}")


def badge(canvas: Canvas, rect: Rect, kind: Glass) -> None:
    canvas.image(rect, f"cheers/badge-{GLASS_NAMES[kind]}")


def emblem(canvas: Canvas, rect: Rect, team: int | None) -> None:
    canvas.image(rect, f"cheers/team-{'unknown' if team is None else TEAM_NAMES[team]}")


def team_colour(team: int | None) -> Colour:
    return SAND if team is None else _TEAM_COLOURS[team]


def card_places(rect: Rect, count: int, gap: float = 4, *, centred: bool = True) -> list[Rect]:
    """For cards as high as `rect`."""
    return rect.fan(count, rect.h * CARD_SHAPE, gap, centred=centred)


def upright(rect: Rect, count: int = 1, gap: float = 4) -> list[Rect]:
    """For the largest cards that fit side by side."""
    h = min(rect.h, (rect.w - gap * (count - 1)) / max(count, 1) / CARD_SHAPE)
    return card_places(rect.middle(rect.w, h), count, gap)


def tokens(canvas: Canvas, rect: Rect, kinds: Sequence[Glass], gap: float = 3) -> None:
    for kind, place in zip(kinds, upright(rect, len(kinds), gap), strict=True):
        canvas.sprite(place, token(kind))


def goal_tokens(canvas: Canvas, rect: Rect, goal: Goal) -> None:
    """Three over two."""
    h = upright(rect.rows(2, 5)[0], 3, 5)[0].h
    upper, lower = rect.middle(rect.w, 2 * h + 5).rows(2, 5)
    tokens(canvas, upper, goal[:3], 5)
    tokens(canvas, lower, goal[3:], 5)


def forbidden(canvas: Canvas, rect: Rect, goal: Goal, size: float) -> None:
    """The kinds that a row must not have, crossed out, after the words for that."""
    outside = [kind for kind in GLASSES if kind not in goal]
    label = canvas.words("cheers_table.none_of")
    wide, each = canvas.text_width(label, size, "bold") + 1, rect.h * CARD_SHAPE + 10
    rect = rect.middle(min(rect.w, wide + 8 + each * len(outside)), rect.h)
    kinds, place = rect.cut_right(each * len(outside), 8)
    canvas.text(place, label, size, theme.CREAM, "bold")
    for kind, place in zip(outside, card_places(kinds, len(outside), 10), strict=True):
        canvas.sprite(place, token(kind))
        mark_unwanted(canvas, place.moved(-7, 2))


def seal(canvas: Canvas, rect: Rect, icon: str, fill: Colour, ink: Colour = theme.WHITE) -> None:
    canvas.box(rect, fill, rect.w / 2, border=theme.CREAM, line=rect.w / 14)
    canvas.icon(rect.inset(rect.w * 0.2), icon, ink)


def _foot(card: Rect) -> Rect:
    side = max(min(16, card.w * 0.55), card.w * 0.36)
    return Rect(card.x + 1, card.bottom - side - 1, side, side)


def mark_unwanted(canvas: Canvas, card: Rect) -> None:
    seal(canvas, _foot(card), "close", DANGER)


def mark_winning(canvas: Canvas, card: Rect) -> None:
    seal(canvas, _foot(card), "trophy", theme.GOLD, theme.INK)


def dim(canvas: Canvas, card: Rect) -> None:
    canvas.box(card, theme.faded(theme.NIGHT, 130), card.w * 0.07)


def outline(canvas: Canvas, card: Rect, colour: Colour = theme.TEAL) -> None:
    canvas.box(card.inset(-2), radius=card.w * 0.1 + 2, border=colour, line=3)


def small_glass_of(card: Rect) -> Rect:
    k = card.w / 200
    return Rect(card.x + BADGE.x * k, card.y + BADGE.y * k, BADGE.w * k, BADGE.h * k)


def toasting(canvas: Canvas, rect: Rect, in_row: Card, from_hand: Card) -> None:
    """Two cards and why they toast: the small glass of one is the big glass of the other."""
    matched, played = upright(rect, 2, rect.h * 0.2)
    canvas.sprite(matched, face(in_row))
    canvas.sprite(played, face(from_hand))
    spot = small_glass_of(played).inset(-2)
    canvas.box(spot, radius=spot.w / 2, border=theme.TEAL, line=max(2.5, spot.w / 11))
    start = spot.x + 1, spot.centre[1]
    end = matched.x + matched.w * 0.72, matched.y + matched.h * 0.5
    bend = matched.right, start[1]
    for colour, line in ((theme.INK, spot.w / 6 + 1), (theme.TEAL, spot.w / 10)):
        canvas.curve(start, bend, end, colour, line)
    tip = Rect.around(end, spot.w * 0.62, spot.w * 0.62)
    seal(canvas, tip, "check", theme.TEAL, theme.INK)


def panel(canvas: Canvas, rect: Rect) -> None:
    """A dark panel with a brass edge."""
    canvas.box(rect, PANEL, 12, border=BRASS)


@lru_cache(maxsize=4)
def spread(cards: tuple[Card, ...], language: str) -> Picture:
    """The discards that this player has seen, for a tooltip."""
    counts = Counter(cards)
    across = min(7, max(4, len(counts)))
    down = ceil(len(counts) / across)
    canvas = _blank(across * 48 + 16, down * 66 + 44, language)
    canvas.box(canvas.rect, theme.PANEL, 10, border=theme.GOLD)
    title, room = canvas.rect.inset(8).cut_top(24, 4)
    canvas.text(title, canvas.words("cheers_table.seen_discards"), theme.SMALL, align="centre")
    cells = (cell for strip in room.rows(down) for cell in strip.columns(across))
    for (card, count), cell in zip(counts.items(), cells, strict=False):
        canvas.sprite(upright(cell.inset(2))[0], face(card))
        if count > 1:
            tally = Rect(cell.right - 24, cell.bottom - 18, 22, 15)
            canvas.box(tally, theme.INK, 5)
            canvas.text(tally, str(count), theme.PHONE_TEXT, weight="bold", align="centre")
    return canvas.picture()


@cache
def sparkle() -> Picture:
    canvas = _blank()
    canvas.image(canvas.rect, "common/sparkle", theme.rgb(0xFFB324))
    return canvas.picture()


class CardTag(NamedTuple):
    """Tags a card with where it is on the table, so that an animation can follow it."""

    place: Hashable
    """`("row", row)`, `("hand-of", seat)` or `"centre"`. Each is an anchor too."""
    position: int
    card: Card | None


def draw_card(canvas: Canvas, rect: Rect, tag: CardTag) -> None:
    canvas.sprite(rect, face(tag.card), tag=tag)
