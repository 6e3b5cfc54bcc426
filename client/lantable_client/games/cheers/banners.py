"""The moments that take over the centre of the table: a toast and a win."""

from functools import cache

from lantable_client.games.cheers import cards
from lantable_client.i18n import Words
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Picture
from lantable_rules.games.cheers.options import TEAM_NAMES, team_term


@cache
def toast_banner(language: str, *, low: bool = False) -> Picture:
    text = Words(language)("cheers_table.cheers")
    if low:
        return _low_banner(language, "cheers/clink", text)
    canvas = _backdrop(language)
    canvas.image(Rect(70, 10, 285, 190), "cheers/clink")
    return _ribboned(canvas, text)


@cache
def victory_banner(team: int, language: str, *, low: bool = False) -> Picture:
    words = Words(language)
    text = words("cheers_table.team_wins", team=words(team_term(team)))
    if low:
        return _low_banner(language, f"cheers/team-{TEAM_NAMES[team]}", text)
    canvas = _backdrop(language)
    canvas.image(Rect(52, 50, 320, 120), "common/laurel")
    cards.emblem(canvas, Rect(147, 34, 130, 130), team)
    return _ribboned(canvas, text)


@cache
def sparkle() -> Picture:
    canvas = Canvas.blank((cards.WIDTH, cards.HEIGHT))
    canvas.image(canvas.rect, "common/sparkle", theme.rgb(0xFFB324))
    return canvas.picture()


def _low_banner(language: str, image: str, text: str) -> Picture:
    """For the strip across a phone's table."""
    canvas = Canvas.blank((240, 64), language)
    canvas.box(canvas.rect, cards.TRAY, 14, border=theme.GOLD, line=3)
    place, room = canvas.rect.inset(10, 5).cut_left(64, 4)
    canvas.image(place, image)
    canvas.text(room, text, theme.TITLE, theme.BRIGHT_GOLD, "display", "centre")
    return canvas.picture()


def _backdrop(language: str) -> Canvas:
    """The shape of the tray in the centre, which it hides for a moment."""
    canvas = Canvas.blank((425, 270), language)
    canvas.box(canvas.rect, cards.TRAY, 33, border=theme.GOLD, line=5)
    return canvas


def _ribboned(canvas: Canvas, text: str) -> Picture:
    wide = min(390, canvas.text_width(text, 36, "display") + 70)
    ribbon = Rect.around((canvas.rect.centre[0], 217), wide, 62)
    canvas.box(ribbon, theme.GOLD, 31, border=theme.CREAM, line=3, shaded=True)
    canvas.text(ribbon.inset(18, 6), text, 36, theme.INK, "display", "centre")
    return canvas.picture()
