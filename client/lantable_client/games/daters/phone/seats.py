"""A small plate. All of it is one target: a tap aims a card or pins a guess, a long press reads."""

from functools import lru_cache

from lantable_client.games.daters import cards, wording
from lantable_client.games.daters.board import seats
from lantable_client.games.daters.board.seats import Plate
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect, Size
from lantable_client.ui.nodes import Picture
from lantable_client.ui.scene import Spot
from lantable_rules.game import Seat
from lantable_rules.games.daters.roles import LEADS, Role
from lantable_rules.games.daters.view import View

_RADIUS = 9
_TAG = 16


def _parts(rect: Rect) -> tuple[Rect, Rect, Rect, Rect, Rect]:
    """The name, the portrait, the row of counts, the role and the row of hearts."""
    grown = (rect.h - 66) / 30
    name, room = rect.inset(4, 3 + 2 * grown).cut_top(15 + 4 * grown, 1 + grown)
    hearts, room = room.cut_bottom(13 + 2 * grown, 1 + 2 * grown)
    portrait, room = room.cut_left(min(room.h, room.w - 50), 2)
    counts, role = room.middle(room.w, min(room.h, 36)).rows(2, 2 * grown)
    return name, portrait.middle(portrait.w, portrait.w), counts, role, hearts


@lru_cache(maxsize=256)
def _picture(plate: Plate, language: str, size: Size, tagged: bool) -> Picture:
    canvas = Canvas.blank(size, language, portrait=True)
    name, _, counts, role, row = _parts(canvas.rect)
    edge = theme.faded(cards.SIDE_INK[plate.side], 170)
    canvas.box(canvas.rect, cards.SIDE_FILL[plate.side], _RADIUS, border=edge)
    name = name.inset(1, 0).cut_right(_TAG * tagged)[1]
    canvas.text(name, plate.name, name.h - 2, weight="bold", may_cut=True)

    number, counts = counts.cut_right(canvas.text_width(str(plate.hand_size), 12, "bold") + 2)
    canvas.text(number, str(plate.hand_size), 12, weight="bold", align="centre")
    icon, counts = counts.cut_right(14, 1)
    canvas.icon(icon, "eye" if plate.glimpsed else "cards")
    if plate.sign is not None:
        canvas.image(counts.cut_left(counts.h + 2)[0], cards.sign_art(plate.sign))
    _draw_role(canvas, role, plate)

    side, hearts = row.cut_left(row.h, 2)
    cards.side_mark(canvas, side, plate.side)
    if plate.ready:
        canvas.box(hearts.inset(-1, -0.5), theme.NIGHT, 7, border=theme.BRIGHT_GOLD)
    cards.hearts(canvas, hearts.inset(2, 0) if plate.ready else hearts, plate.charm)
    return canvas.picture()


def _draw_role(canvas: Canvas, rect: Rect, plate: Plate) -> None:
    if plate.role is Role.MATCHMAKER:
        canvas.image(rect.cut_right(rect.h + 2)[0].inset(-1), cards.role_art(plate.role))
        return
    if plate.role is not None:
        lead = plate.role in LEADS
        key = "daters_table.short_role.lead" if lead else "daters_table.short_role.suitor"
        fill, ink = (theme.GOLD, theme.INK) if lead else (theme.NIGHT, theme.CREAM)
        canvas.box(rect, fill, rect.h / 2)
    elif plate.guess:
        key, ink = f"daters_table.short_role.{plate.guess}_guess", theme.INK
        canvas.box(rect, theme.CREAM, 2)
    elif plate.guess is None:
        return
    else:
        key, ink = "daters_table.short_role.guess", theme.MUTED
        canvas.box(rect, radius=rect.h / 2, border=theme.HAIRLINE)
    canvas.text(rect, canvas.words(key), 12, ink, "bold", "centre")


def draw_seat(canvas: Canvas, rect: Rect, stage: Stage, seat: Seat, role: Role | None) -> None:
    view: View = stage.view
    plate, pick, tag = (
        seats.plate_for(stage, seat, role),
        ("seat", seat),
        seats.tag_for(stage, seat),
    )
    label, tip = seats.spoken(canvas.words, plate), _details(stage, seat, plate)
    if tag == "turn":
        canvas.glow(rect, theme.WHITE, _RADIUS, 5)
    if plate.guess is not None and not stage.picker.selection:
        canvas.spot(
            Spot(("guess", seat), rect, seats.guesser(stage, seat, plate), tip, label=label)
        )
    else:
        # While a card is aimed, a tip would cover the preview.
        tip = "" if stage.picker.selection else tip
        previews = stage.picker.completes(pick) is not None
        stage.target(canvas, pick, rect, radius=_RADIUS, tip=tip, label=label, previews=previews)
    canvas.sprite(rect, _picture(plate, canvas.words.language, rect[2:], tag is not None))
    name, portrait, counts, _, hearts = _parts(rect)
    if tag == "turn":
        canvas.box(rect, radius=_RADIUS, border=theme.CREAM, line=2.5)
    if tag:
        fill, ink, icon = seats.TAGS[tag]
        badge = name.cut_right(_TAG)[0].middle(_TAG, _TAG)
        canvas.box(badge, fill, _TAG / 2, border=theme.CREAM)
        canvas.icon(badge.inset(3), icon, ink)
    if view.date and seat in view.date.partners:
        canvas.box(portrait.inset(-2), cards.THREAD, portrait.w)
    stage.avatar(canvas, portrait, seat)
    canvas.anchors["place", seat] = rect
    canvas.anchors["charm", seat] = hearts
    canvas.anchors["hand-of", seat] = counts.cut_right(counts.h * cards.SHAPE)[0].moved(-10, 0)


def _details(stage: Stage, seat: Seat, plate: Plate) -> str:
    words = stage.words
    lines = [seats.spoken(words, plate)]
    if plate.role is not None:
        lines.append(wording.role_tip(stage, seat, plate.role))
    elif plate.guess is not None:
        lines.append(words("daters_table.guess_tip"))
    if plate.sign is not None:
        lines.append(wording.sign_tip(words, plate.sign))
    for glimpse in stage.view.glimpses:
        if glimpse.seat == seat:
            lines.append(words("daters_table.glimpse", name=plate.name, round=glimpse.round))
            lines.append(wording.card_names(words, glimpse.cards))
    return "\n".join(lines)
