"""The centre of the table: the date in progress, or whose turn it is."""

from functools import lru_cache
from math import copysign
from typing import NamedTuple

from lantable_client.games.daters import cards, picks, wording
from lantable_client.games.daters.board.places import CENTRE
from lantable_client.games.daters.knowledge import date_after, prospect, rewards
from lantable_client.games.daters.last_move import LastMove
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.fonts import Weight
from lantable_client.ui.geometry import Rect, Transform
from lantable_client.ui.nodes import Picture
from lantable_client.ui.scene import Spot
from lantable_net.protocol.limits import QUICK_SECONDS
from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters.cards import Card
from lantable_rules.games.daters.roles import Side
from lantable_rules.games.daters.state import Date, Phase
from lantable_rules.games.daters.view import View

PORTRAITS = Rect(80, 48, 68, 68), Rect(236, 48, 68, 68)
ADDON_SLOTS = Rect(10, 38, 62, 86.8), Rect(312, 38, 62, 86.8)
_CLOCK = Rect(16, 207, 352, 6)


class Partner(NamedTuple):
    name: str
    side: Side
    charm: int
    gain: int = 0


class DatePanel(NamedTuple):
    title: str
    caption: str
    partners: tuple[Partner, ...]
    match_point: bool = False
    tied: bool = True
    """The guest has accepted, so the thread reaches both."""


@lru_cache(maxsize=32)
def date_picture(panel: DatePanel, language: str, text_scale: float = 1) -> Picture:
    """A date, all but its portraits and add-ons."""
    canvas = Canvas.blank(CENTRE, language, text_scale)
    title = Rect(14, 7, 356, 29)
    if panel.match_point:
        canvas.box(canvas.rect, cards.CRIMSON, 18, border=theme.BRIGHT_GOLD, line=3.5)
        canvas.text(title, panel.title, 24, theme.BRIGHT_GOLD, "display", "centre")
    else:
        canvas.box(canvas.rect, cards.PLUM, 18, border=theme.faded(theme.ROSE, 190), line=1.5)
        canvas.text(title, panel.title, 20, theme.CREAM, "display", "centre")
    canvas.curve((140, 84), (166, 108), (192, 84), cards.THREAD, 3)
    if panel.tied:
        canvas.curve((192, 84), (218, 108), (244, 84), cards.THREAD, 3)
    else:
        for x, y in ((214, 94), (222, 95), (230, 93)):
            canvas.box(Rect.around((x, y), 4, 4), cards.THREAD, 2)
    if panel.match_point:
        canvas.image(Rect.around((192, 78), 126, 84), "daters/match-point")
    else:
        canvas.image(Rect.around((192, 84), 50, 50), "daters/knot")
    for partner, portrait in zip(panel.partners, PORTRAITS, strict=True):
        centre = portrait.centre[0]
        canvas.box(portrait.inset(-3), cards.SIDE_INK[partner.side], 37)
        cards.hearts(canvas, Rect.around((centre, 129), 84, 14), partner.charm, partner.gain)
        name = Rect.around((centre, 153), 150, 30)
        canvas.text(name, partner.name, weight="bold", align="centre", may_cut=True)
    colour = theme.BRIGHT_GOLD if panel.match_point else theme.MUTED
    weight: Weight = "bold" if panel.match_point else "regular"
    canvas.text(Rect(14, 169, 356, 35), panel.caption, 14, colour, weight, "centre")
    return canvas.picture()


def date_to_show(canvas: Canvas, stage: Stage) -> tuple[Date | None, bool]:
    """The date to show, and whether it is only the one that the player is about to make."""
    view: View = stage.view
    hovered = [pick for pick in stage.picker.offered if canvas.over(pick)]
    actions = picks.underway(stage.picker, *hovered) if stage.picker.selection else []
    if not actions:
        return view.date, False
    # While an add-on may yet be picked, show the date without one.
    action = min(actions, key=lambda each: getattr(each, "addon", None) is not None)
    if isinstance(action, act.Accept | act.Attach):
        return date_after(view, action), False
    named = picks.seats_in((*stage.picker.selection, *hovered))
    date = date_after(view, action) if named or isinstance(action, act.CutIn) else None
    return date or view.date, date is not None


def draw_centre(
    canvas: Canvas, rect: Rect, stage: Stage, date: Date | None, draft: bool, move: LastMove | None
) -> None:
    at = Transform(rect.x, rect.y, rect.w / CENTRE[0])
    canvas.anchors["centre"] = rect
    if date and date.match_point:
        canvas.glow(rect, theme.faded(cards.THREAD, 220), 18 * at.scale, 22)
    if picks.CENTRE in stage.picker.offered:
        label = canvas.words("daters_table.play_here")
        stage.target(canvas, picks.CENTRE, rect, radius=18 * at.scale, label=label)
    if date is None:
        _draw_turn(canvas, at, stage, move)
    else:
        _draw_date(canvas, at, stage, date, draft)


def _draw_turn(canvas: Canvas, at: Transform, stage: Stage, move: LastMove | None) -> None:
    view: View = stage.view
    zoom = at.scale
    canvas.box(at(Rect(0, 0, *CENTRE)), cards.PLUM, 18 * zoom, border=theme.faded(theme.GOLD, 60))
    colour = theme.BRIGHT_GOLD if view.turn.seat == view.seat else theme.CREAM
    heading, title = at(Rect(10, 6, 364, 40)), wording.whose_turn(stage)
    canvas.text(heading, title, theme.TITLE * zoom, colour, "bold", "centre", may_cut=True)
    text = wording.round_and_next(stage)
    canvas.text(at(Rect(10, 196, 364, 19)), text, 14 * zoom, theme.MUTED, align="centre")
    if move:
        draw_move(canvas, at(Rect(14, 50, 356, 100)), stage, move)
        line = at(Rect(12, 153, 360, 38))
        canvas.text(line, move.text, theme.BODY * zoom, align="centre", may_cut=True)
        return
    portrait = Rect.around((192, 118), 96, 96)
    for x, way in ((144, -1), (240, 1)):
        bend, end = at(Rect(x + way * 50, 150, 0, 0)), at(Rect(x + way * 100, 112, 0, 0))
        canvas.curve(at(Rect(x, 118, 0, 0))[:2], bend[:2], end[:2], cards.THREAD, 2.5 * zoom)
        canvas.image(end.middle(34 * zoom, 34 * zoom), "daters/knot")
    canvas.box(at(portrait.inset(-4)), theme.CREAM, 52 * zoom)
    stage.avatar(canvas, at(portrait), view.turn.seat)


def draw_move(canvas: Canvas, rect: Rect, stage: Stage, move: LastMove) -> None:
    """Who played what on whom, from left to right."""
    unit = min(rect.h, rect.w / 2.4)
    wide, side = unit * cards.SHAPE, unit * 0.6
    reach = (wide + side) / 2 + unit * 0.22
    middle = rect.middle(wide, unit).moved(reach / 2 if move.target is None else 0, 0)
    people = {move.seat: -reach} | ({} if move.target is None else {move.target: reach})
    for seat, offset in people.items():
        stage.avatar(canvas, middle.middle(side, side).moved(offset, 0), seat)
        arrow = middle.middle(unit * 0.2, unit * 0.2).moved(
            copysign(wide / 2 + unit * 0.11, offset), 0
        )
        canvas.icon(arrow, "right", theme.GOLD)
    if not isinstance(move.art, Card):
        canvas.image(middle, move.art)
    elif canvas.portrait:
        canvas.sprite(middle, cards.icon(move.art))
    else:
        canvas.sprite(middle, cards.face(move.art, canvas.words.language))


def panel_for(stage: Stage, date: Date, draft: bool) -> DatePanel:
    view: View = stage.view
    title = stage.words(f"daters_table.date.{'draft' if draft else view.phase.name.lower()}")
    if date.match_point and not stage.outcome:
        title = stage.words("daters_table.match_point")
    gains = rewards(view, date).charm
    return DatePanel(
        title,
        caption_for(stage, date),
        tuple(
            Partner(stage.name(s), view.sides[s], view.charm[s], gains[s]) for s in date.partners
        ),
        date.match_point,
        view.phase in (Phase.OBJECTION, Phase.OVER),
    )


def caption_for(stage: Stage, date: Date) -> str:
    words = stage.words
    if stage.outcome:
        return words.listed(words(stage.view.roles[seat].term) for seat in date.partners)
    return prospect(words, stage.view, date)


def _draw_date(canvas: Canvas, at: Transform, stage: Stage, date: Date, draft: bool) -> None:
    words = canvas.words
    picture = date_picture(panel_for(stage, date, draft), words.language, canvas.text_scale)
    canvas.sprite(at(Rect(0, 0, *CENTRE)), picture)
    addons = dict(date.addons)
    for seat, portrait, slot in zip(date.partners, PORTRAITS, ADDON_SLOTS, strict=True):
        stage.avatar(canvas, at(portrait), seat)
        if card := addons.get(seat):
            canvas.sprite(at(slot), cards.face(card, words.language), tag=("addon", seat))
            if picks.CENTRE not in stage.picker.offered:
                tip = cards.close_up(card, words.language, canvas.text_scale)
                canvas.spot(Spot(("addon", seat), at(slot), tip=tip, label=words(card.kind.term)))
    draw_clock(canvas, at(_CLOCK), stage)


def draw_clock(canvas: Canvas, rect: Rect, stage: Stage) -> None:
    if stage.deadline is not None and stage.decision and stage.decision.seconds:
        seconds = QUICK_SECONDS if stage.quick else stage.decision.seconds
        canvas.time_bar(rect, seconds, stage.deadline, theme.GOLD)
