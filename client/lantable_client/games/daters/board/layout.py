"""The whole table in a wide window: the seats in a ring, and your own cards at the bottom."""

from dataclasses import replace

from lantable_client.games.daters import knowledge
from lantable_client.games.daters.board import centre, hand, piles, prompt, seats
from lantable_client.games.daters.board.places import SHOWN_HAND, places_for
from lantable_client.games.daters.last_move import last_move
from lantable_client.table.stage import Stage
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_rules.games.daters.view import View


def draw_table(canvas: Canvas, area: Rect, stage: Stage) -> None:
    view: View = stage.view
    at, roles = places_for(area, view, tv=stage.tv), knowledge.known_roles(view)
    zoom, move = at.zoom, last_move(stage)
    # Before the plates, so that chat pops up at a player's plate and not at their date.
    centre.draw_centre(canvas, at.centre, stage, *centre.date_to_show(canvas, stage), move)
    for seat, rect in at.seats.items():
        seats.draw_seat(canvas, rect, stage, seat, roles[seat])
        if move and move.seat == seat:
            seats.mark_move(canvas, rect, move.art)
        if view.secrets:
            below = Rect(rect.x, rect.bottom + 3 * zoom, rect.w, (SHOWN_HAND - 4) * zoom)
            hand.draw_shown_hand(canvas, below, seat, view.secrets.hands[seat])
    if view.seat is not None and at.hand and at.goal:
        hand.draw_goal(canvas, at.goal, stage, view.seat, zoom)
        hand.draw_hand(canvas, at.hand, stage, view.seat)
    piles.draw_piles(canvas, at.piles, stage, zoom)
    canvas.anchors["banner"] = at.prompt if view.seat is None else at.piles
    lettered = replace(canvas, text_scale=max(canvas.text_scale, zoom))
    prompt.draw_prompt(lettered, at.prompt, stage)
