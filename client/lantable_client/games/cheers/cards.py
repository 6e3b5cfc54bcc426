"""The colours of Cheers, the pictures of its cards, and the small marks that go on them."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from lantable_client.i18n import Words
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Picture
from lantable_client.ui.theme import Colour
from lantable_client.ui.widgets.card_grid import card_grid
from lantable_rules.games.cheers.cards import GLASS_NAMES, GLASSES, Card, Glass, big, small
from lantable_rules.games.cheers.goals import Goal
from lantable_rules.games.cheers.options import TEAM_NAMES

WIDTH, HEIGHT = 200, 280
SHAPE = WIDTH / HEIGHT
BADGE = Rect(8, 8, 78, 78)
"""Where the small glass is on a face: in the corner that an overlapped row leaves in sight."""

PANEL = theme.rgb(0x160D0C, 205)
BRASS = theme.faded(theme.GOLD, 80)
TRAY = theme.rgb(0x14282A)
WOOD = theme.rgb(0x1E1311)
LIT_WOOD = theme.rgb(0x3B2619)
CARD_BACK = theme.rgb(0x14484E)
SAND = theme.rgb(0xD9C5A8)
DANGER = theme.rgb(0xC22B3E)
_TEAM_COLOURS = (theme.rgb(0xFFA23E), theme.rgb(0x4FC3B0), theme.rgb(0xEEB4CF))


@cache
def face(card: Card | None) -> Picture:
    """`None` is a card seen from the back."""
    canvas = Canvas.blank((WIDTH, HEIGHT))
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
    canvas = Canvas.blank((WIDTH, HEIGHT))
    canvas.box(canvas.rect, theme.CREAM, 30, border=theme.GOLD, line=7)
    glass(canvas, canvas.rect.inset(12, 17), kind)
    return canvas.picture()


@cache
def need(kind: Glass) -> Picture:
    """A glass that a row lacks: dark and with a plus, so that it is not taken for a card."""
    canvas = Canvas.blank((WIDTH, HEIGHT))
    canvas.box(canvas.rect, theme.rgb(0x4B382C), 30, border=theme.GOLD, line=6)
    glass(canvas, canvas.rect.inset(14, 19), kind)
    plus = Rect(0, 0, 72, 72)
    canvas.box(plus, theme.GOLD, 30)
    for arm in (plus.middle(44, 11), plus.middle(11, 44)):
        canvas.box(arm, theme.INK, 4)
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
    return rect.fan(count, rect.h * SHAPE, gap, centred=centred)


def upright(rect: Rect, count: int = 1, gap: float = 4) -> list[Rect]:
    """For the largest cards that fit side by side."""
    h = min(rect.h, (rect.w - gap * (count - 1)) / max(count, 1) / SHAPE)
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
    wide, each = canvas.text_width(label, size, "bold") + 1, rect.h * SHAPE + 10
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
    k = card.w / WIDTH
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
    title = "cheers_table.seen_discards"
    canvas, cells = card_grid(Words(language), title, len(counts), across, (48, 66))
    for (card, count), cell in zip(counts.items(), cells, strict=True):
        canvas.sprite(upright(cell.inset(2))[0], face(card))
        if count > 1:
            tally = Rect(cell.right - 24, cell.bottom - 18, 22, 15)
            canvas.box(tally, theme.INK, 5)
            canvas.text(tally, str(count), theme.PHONE_TEXT, weight="bold", align="centre")
    return canvas.picture()


class CardTag(NamedTuple):
    """Tags a card with where it is on the table, so that an animation can follow it."""

    place: Hashable
    """`("row", row)`, `("hand-of", seat)` or `"centre"`. Each is an anchor too."""
    position: int
    card: Card | None


def draw_card(canvas: Canvas, rect: Rect, tag: CardTag) -> None:
    canvas.sprite(rect, face(tag.card), tag=tag)
