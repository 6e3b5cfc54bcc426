"""The whole table in a wide window: the seats in a ring, and your own cards at the bottom."""

from dataclasses import replace

from lantable_client.games.cheers import cards
from lantable_client.games.cheers.board import centre, hand, parts, piles, prompt, seats
from lantable_client.games.cheers.board.places import places_for
from lantable_client.games.cheers.knowledge import Knowledge
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_rules.games.cheers.cards import Glass


def draw_table(canvas: Canvas, area: Rect, known: Knowledge) -> None:
    places, seat = places_for(area, known.view, tv=known.stage.tv), known.view.seat
    canvas.anchors["banner"] = places.reminder or places.prompt
    if seat is not None and places.hand and places.goal and places.reminder:
        hand.draw_hand(canvas, places.hand, known, seat)
        hand.draw_goal(canvas, places.goal, known, seat, places.zoom)
        _reminder(canvas, places.reminder, places.zoom)
    for row, rect in places.seats.items():
        seats.draw_seat(canvas, rect, known, row)
    centre.draw_centre(canvas, places.centre, known)
    piles.draw_piles(canvas, places.deck, places.discards, known, places.zoom)
    # The line grows with the table, and more so for those who watch from further away.
    line, lettering = places.prompt, places.zoom * (1.25 if seat is None else 1)
    if known.stage.tv and known.view.asked is not None:
        face, line = line.cut_left(line.h, 9 * places.zoom)
        parts.player(canvas, face, known, known.view.asked, theme.BRIGHT_GOLD)
        lettering = places.zoom * 1.5
    prompt.draw_prompt(replace(canvas, text_scale=canvas.text_scale * lettering), line, known)


def _reminder(canvas: Canvas, rect: Rect, zoom: float) -> None:
    cards.panel(canvas, rect)
    note, room = rect.inset(8 * zoom).cut_bottom(34 * zoom, 4 * zoom)
    room = room.middle(176 * zoom, room.h)
    small, room = room.cut_left(32 * zoom)
    equals, room = room.cut_left(26 * zoom)
    big, room = room.cut_left(34 * zoom)
    arrow, clink = room.cut_left(20 * zoom)
    cards.badge(canvas, small, Glass.RED)
    canvas.text(equals, "=", theme.TITLE * zoom, theme.GOLD, "bold", "centre")
    cards.glass(canvas, big, Glass.RED)
    canvas.icon(arrow.middle(18 * zoom, 18 * zoom), "right", theme.GOLD)
    canvas.image(clink, "cheers/clink")
    text = canvas.words("cheers_table.reminder")
    canvas.text(note, text, theme.SMALL * zoom, cards.SAND, align="centre")
