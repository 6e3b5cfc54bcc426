"""The centre of the table: whose turn it is, or the toast that is under way or in view."""

import pygame

from lantable_client.games.cheers import cards
from lantable_client.games.cheers.knowledge import Knowledge
from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas
from lantable_client.ui.widgets import people
from lantable_rules.game import Seat
from lantable_rules.games.cheers.actions import Play
from lantable_rules.games.cheers.cards import small
from lantable_rules.games.cheers.options import team_term
from lantable_rules.games.cheers.toast import Toast


def draw_centre(canvas: Canvas, rect: Rect, known: Knowledge) -> None:
    view, aim = known.view, known.hovered(canvas)
    zoom = min(rect.h / 146, rect.w / 176)
    rect = rect.middle(min(rect.w, 230 * zoom), 146 * zoom)
    canvas.anchors["centre"] = rect
    if view.phase == "over" and view.focus is not None:
        _winner(canvas, rect, view.teams[view.focus], zoom)
    elif view.toast:
        _toast(canvas, _tray(canvas, rect, "cheers_table.cheers", zoom), known, view.toast)
    elif aim and aim.partners and isinstance(aim.action, Play):
        room = _tray(canvas, rect, "cheers_table.would_toast", zoom)
        cards.toasting(canvas, room, aim.partners[0], aim.action.card)
    else:
        _turn(canvas, rect, known, zoom)


def _tray(canvas: Canvas, rect: Rect, key: str, zoom: float) -> Rect:
    canvas.glow(rect.inset(4), theme.faded(theme.TEAL, 120), 18, 10)
    canvas.box(rect.inset(2), theme.rgb(0x14282A), 18, border=theme.TEAL, line=2)
    title, room = rect.inset(12 * zoom, 8 * zoom).cut_top(30 * zoom, 6 * zoom)
    canvas.text(title, canvas.words(key), 22 * zoom, theme.BRIGHT_GOLD, "display", "centre")
    return room.cut_bottom(4 * zoom)[1]


def _toast(canvas: Canvas, rect: Rect, known: Knowledge, toast: Toast) -> None:
    stage, choosing = known.stage, known.view.phase == "clink"
    places = cards.upright(rect, 2 if choosing else len(toast.cards), 14)
    for index, (card, place) in enumerate(zip(toast.cards, places, strict=False)):
        pick = "toast", index
        keys = (pygame.K_1 + index,) if pick in stage.picker.offered or known.aims else ()
        stage.target(canvas, pick, place, radius=6, drag=cards.face(card), keys=keys)
        cards.draw_card(canvas, place, cards.CardTag("centre", index, card))
    if choosing:
        canvas.box(places[1], radius=6, border=theme.TEAL, line=2)
        cards.glass(canvas, places[1].inset(9), small(toast.cards[0]))


def _turn(canvas: Canvas, rect: Rect, known: Knowledge, zoom: float) -> None:
    view, words = known.view, canvas.words
    awaited = view.player if view.asked is None else view.asked
    faces, room = rect.inset(0, 6 * zoom).cut_top(82 * zoom, 6 * zoom)
    now, rest = faces.middle(160 * zoom, faces.h).cut_left(faces.h, 4 * zoom)
    arrow, coming = rest.cut_left(22 * zoom, 4 * zoom)
    canvas.glow(now, theme.faded(theme.BRIGHT_GOLD, 130), now.w / 2, 18)
    _portrait(canvas, now, known, awaited, theme.CREAM)
    canvas.icon(arrow.middle(arrow.w, arrow.w), "right", cards.SAND)
    _portrait(canvas, coming.middle(coming.w, coming.w), known, view.next_player, cards.BRASS)
    if awaited == view.seat:
        text = words("cheers_table.your_turn" if view.phase == "turn" else "cheers_table.your_call")
        canvas.text(room, text, theme.TITLE * zoom, theme.BRIGHT_GOLD, "display", "centre")
    else:
        name = known.name(awaited)
        canvas.text(room, name, theme.LEAD * zoom, theme.CREAM, "bold", "centre", may_cut=True)


def _portrait(canvas: Canvas, rect: Rect, known: Knowledge, seat: Seat, edge: theme.Colour) -> None:
    canvas.box(rect, edge, rect.w / 2)
    if seat < len(known.stage.players):
        people.avatar(canvas, rect.inset(rect.w * 0.04), known.stage.players[seat])
    side = rect.w * 0.38
    cards.emblem(canvas, Rect(rect.x - 2, rect.y - 2, side, side), known.team(seat))


def _winner(canvas: Canvas, rect: Rect, team: int | None, zoom: float) -> None:
    assert team is not None
    crest, room = rect.inset(0, 8 * zoom).cut_top(86 * zoom, 6 * zoom)
    crest = crest.middle(crest.h, crest.h)
    canvas.glow(crest, theme.faded(theme.BRIGHT_GOLD, 150), crest.w / 2, 20)
    cards.emblem(canvas, crest, team)
    text = canvas.words("cheers_table.team_wins", team=canvas.words(team_term(team)))
    canvas.text(room, text, 22 * zoom, theme.BRIGHT_GOLD, "display", "centre")
