"""The whole table, for a player, a spectator or someone who is shown every secret."""

from dataclasses import replace

from lantable_client.games.daters import cards, centre, hand, knowledge, piles, prompt, seats
from lantable_client.games.daters.last_move import last_move
from lantable_client.games.daters.phone import layout as phone
from lantable_client.games.daters.places import SHOWN_HAND, places_for
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas
from lantable_rules.games.daters.view import View


def layout(canvas: Canvas, area: Rect, stage: Stage) -> None:
    if stage.veiled:
        stage = replace(stage, view=knowledge.public_roles(stage.view))
    view: View = stage.view
    if view.date and view.date.match_point:
        canvas.box(area, theme.faded(cards.THREAD, 46), border=theme.BRIGHT_GOLD, line=3)
    if canvas.portrait:
        phone.layout(canvas, area, stage)
    else:
        _wide_layout(canvas, area, stage)


def _wide_layout(canvas: Canvas, area: Rect, stage: Stage) -> None:
    view: View = stage.view
    at, roles = places_for(area, view, tv=stage.tv), knowledge.known_roles(view)
    zoom, move = at.zoom, last_move(stage)
    # Before the plates, so that chat pops up at a player's plate and not at their date.
    centre.draw_centre(canvas, at.centre, stage, *centre.staged_date(canvas, stage), move)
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
