"""The centre of the table: the date in progress, or whose turn it is."""

from functools import lru_cache
from typing import NamedTuple

from lantable_client.games.daters import cards, picks
from lantable_client.games.daters.knowledge import prospect
from lantable_client.games.daters.places import CENTRE
from lantable_client.games.daters.seats import next_seat
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.fonts import Weight
from lantable_client.ui.geometry import Rect, Transform
from lantable_client.ui.nodes import Picture
from lantable_client.ui.scene import Canvas, Spot
from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters.mechanics.victory import is_match_point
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


class Tableau(NamedTuple):
    title: str
    caption: str
    partners: tuple[Partner, ...]
    match_point: bool = False
    tied: bool = True
    """The guest has accepted, so the thread reaches both."""


@lru_cache(maxsize=32)
def tableau_picture(tableau: Tableau, language: str, text_scale: float = 1) -> Picture:
    """A date, all but its portraits and add-ons."""
    canvas = cards.sheet(CENTRE, language, text_scale)
    title = Rect(14, 7, 356, 29)
    if tableau.match_point:
        canvas.box(canvas.rect, cards.CRIMSON, 18, border=theme.BRIGHT_GOLD, line=3.5)
        canvas.text(title, tableau.title, 24, theme.BRIGHT_GOLD, "display", "centre")
    else:
        canvas.box(canvas.rect, cards.PLUM, 18, border=theme.faded(theme.ROSE, 190), line=1.5)
        canvas.text(title, tableau.title, 20, theme.CREAM, "display", "centre")
    canvas.curve((140, 84), (166, 108), (192, 84), cards.THREAD, 3)
    if tableau.tied:
        canvas.curve((192, 84), (218, 108), (244, 84), cards.THREAD, 3)
    else:
        for x, y in ((214, 94), (222, 95), (230, 93)):
            canvas.box(Rect.around((x, y), 4, 4), cards.THREAD, 2)
    if tableau.match_point:
        canvas.image(Rect.around((192, 78), 126, 84), "daters/match-point")
    else:
        canvas.image(Rect.around((192, 84), 50, 50), "daters/knot")
    for partner, portrait in zip(tableau.partners, PORTRAITS, strict=True):
        centre = portrait.centre[0]
        canvas.box(portrait.inset(-3), cards.SIDE_INK[partner.side], 37)
        cards.hearts(canvas, Rect.around((centre, 129), 84, 14), partner.charm)
        name = Rect.around((centre, 153), 150, 30)
        canvas.text(name, partner.name, weight="bold", align="centre", may_cut=True)
    colour = theme.BRIGHT_GOLD if tableau.match_point else theme.MUTED
    weight: Weight = "bold" if tableau.match_point else "regular"
    canvas.text(Rect(14, 169, 356, 35), tableau.caption, 14, colour, weight, "centre")
    return canvas.picture()


def staged_date(canvas: Canvas, stage: Stage) -> tuple[Date | None, bool]:
    """The date to show, and whether it is only the one that the player is about to make."""
    view: View = stage.view
    me = view.seat
    hovered = [pick for pick in stage.picker.offered if canvas.over(pick)]
    actions = picks.underway(stage.picker, *hovered) if stage.picker.selection else []
    if me is None or not actions:
        return view.date, False
    guests = {a.target if isinstance(a, act.Invite | act.Petition) else None for a in actions}
    named = picks.seats_in((*stage.picker.selection, *hovered))
    if named and guests == {named[0]}:
        only = actions[0] if len(actions) == 1 else None
        date = Date(me, named[0], False, only.addon if isinstance(only, act.Invite) else None)
    elif view.date and isinstance(actions[0], act.CutIn):
        date = view.date
        if view.sides[date.inviter] is view.sides[me]:
            date = date._replace(inviter=me, inviter_addon=None)
        else:
            date = date._replace(guest=me, guest_addon=None)
    else:
        return view.date, False
    return date._replace(match_point=is_match_point(view.sides, view.charm, *date.partners)), True


def draw_centre(canvas: Canvas, rect: Rect, stage: Stage, date: Date | None, draft: bool) -> None:
    at = Transform(rect.x, rect.y, rect.w / CENTRE[0])
    canvas.anchors["date"] = rect
    if date and date.match_point:
        canvas.glow(rect, theme.faded(cards.THREAD, 220), 18 * at.scale, 22)
    dropping = picks.CENTRE in stage.picker.offered
    if dropping:
        stage.target(canvas, picks.CENTRE, rect, radius=18 * at.scale)
    if date is None:
        _draw_turn(canvas, at, stage, dropping)
    else:
        _draw_date(canvas, at, stage, date, draft)


def _draw_turn(canvas: Canvas, at: Transform, stage: Stage, dropping: bool) -> None:
    view: View = stage.view
    words, zoom, seat = canvas.words, at.scale, view.turn.seat
    fill = cards.PLUM if dropping else theme.faded(theme.NIGHT, 110)
    canvas.box(at(Rect(0, 0, *CENTRE)), fill, 18 * zoom, border=theme.faded(theme.GOLD, 50))
    text = words("daters_table.round", round=view.turn.round)
    canvas.text(at(Rect(14, 10, 356, 22)), text, 14 * zoom, theme.GOLD, "bold", "centre")
    portrait = Rect.around((192, 82), 80, 80)
    for x, way in ((150, -1), (234, 1)):
        bend, end = at(Rect(x + way * 50, 116, 0, 0)), at(Rect(x + way * 100, 78, 0, 0))
        canvas.curve(at(Rect(x, 84, 0, 0))[:2], bend[:2], end[:2], cards.THREAD, 2.5 * zoom)
        canvas.image(end.middle(34 * zoom, 34 * zoom), "daters/knot")
    canvas.box(at(portrait.inset(-4)), theme.CREAM, 44 * zoom)
    stage.avatar(canvas, at(portrait), seat)
    mine = seat == view.seat
    text = words("daters_table.your_turn" if mine else "daters_table.turn", name=stage.name(seat))
    colour = theme.BRIGHT_GOLD if mine else theme.CREAM
    canvas.text(at(Rect(10, 130, 364, 52)), text, theme.TITLE * zoom, colour, "bold", "centre")
    following = next_seat(view)
    key = "daters_table.you_are_next" if following == view.seat else "daters_table.next"
    text = words(key, name=stage.name(following))
    canvas.text(at(Rect(10, 184, 364, 24)), text, theme.BODY * zoom, theme.MUTED, align="centre")


def _draw_date(canvas: Canvas, at: Transform, stage: Stage, date: Date, draft: bool) -> None:
    view: View = stage.view
    words = canvas.words
    title = words(f"daters_table.date.{'draft' if draft else view.phase.name.lower()}")
    if date.match_point and not stage.outcome:
        title = words("daters_table.match_point")
    tableau = Tableau(
        title,
        _ending(stage, date) if stage.outcome else prospect(words, view, date),
        tuple(Partner(stage.name(s), view.sides[s], view.charm[s]) for s in date.partners),
        date.match_point,
        view.phase in (Phase.OBJECTION, Phase.OVER),
    )
    canvas.sprite(
        at(Rect(0, 0, *CENTRE)), tableau_picture(tableau, words.language, canvas.text_scale)
    )
    addons = dict(date.addons)
    for seat, portrait, slot in zip(date.partners, PORTRAITS, ADDON_SLOTS, strict=True):
        stage.avatar(canvas, at(portrait), seat)
        if card := addons.get(seat):
            canvas.sprite(at(slot), cards.face(card, words.language), tag=("addon", seat))
            if picks.CENTRE not in stage.picker.offered:
                tip = cards.close_up(card, words.language, canvas.text_scale)
                canvas.spot(Spot(("addon", seat), at(slot), tip=tip))
    if stage.deadline is not None and stage.decision and stage.decision.seconds:
        canvas.time_bar(at(_CLOCK), stage.decision.seconds, stage.deadline, theme.GOLD)


def _ending(stage: Stage, date: Date) -> str:
    words = stage.words
    return words.listed(words(stage.view.roles[seat].term) for seat in date.partners)
