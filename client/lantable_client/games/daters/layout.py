"""The whole table, for a player, a spectator or someone who is shown every secret."""

from dataclasses import replace

from lantable_client.games.daters import cards
from lantable_client.games.daters.centre import draw_middle, staged_date
from lantable_client.games.daters.hand import draw_goal, draw_hand, draw_shown_hand
from lantable_client.games.daters.knowledge import known_roles, public_roles
from lantable_client.games.daters.places import SHOWN_HAND, places
from lantable_client.games.daters.prompt import offers, prompt_text
from lantable_client.games.daters.seats import draw_seat
from lantable_client.games.daters.shelf import draw_shelf
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas
from lantable_rules.games.daters.view import View


def layout(canvas: Canvas, area: Rect, stage: Stage) -> None:
    if stage.veiled:
        stage = replace(stage, view=public_roles(stage.view))
    view: View = stage.view
    at, roles = places(area, view), known_roles(view)
    k = at.scale
    if view.date and view.date.match_point:
        canvas.box(area, theme.faded(cards.THREAD, 46), border=theme.BRIGHT_GOLD, line=3)

    # Before the plates, so that chat pops up at a player's plate and not at their date.
    draw_middle(canvas, at.middle, stage, *staged_date(canvas, stage))
    for seat, rect in at.plates.items():
        draw_seat(canvas, rect, stage, seat, roles[seat])
        if view.secrets:
            below = Rect(rect.x, rect.bottom + 3 * k, rect.w, (SHOWN_HAND - 4) * k)
            draw_shown_hand(canvas, below, seat, view.secrets.hands[seat])
    if view.seat is not None and at.hand and at.goal:
        draw_goal(canvas, at.goal, stage, view.seat, k)
        draw_hand(canvas, at.hand, stage, view.seat)
    draw_shelf(canvas, at.shelf, stage, k)
    lettered = replace(canvas, text_scale=max(canvas.text_scale, k))
    stage.prompt(lettered, at.prompt, prompt_text(stage), offers(stage))
