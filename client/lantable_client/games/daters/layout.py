"""The whole table, for a player, a spectator or someone who is shown every secret."""

from dataclasses import replace

from lantable_client.games.daters import cards, knowledge
from lantable_client.games.daters.board import layout as board
from lantable_client.games.daters.phone import layout as phone
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_rules.games.daters.view import View


def layout(canvas: Canvas, area: Rect, stage: Stage) -> None:
    if stage.secrets_hidden:
        stage = replace(stage, view=knowledge.public_roles(stage.view))
    view: View = stage.view
    if view.date and view.date.match_point:
        canvas.box(area, theme.faded(cards.THREAD, 46), border=theme.BRIGHT_GOLD, line=3)
    (phone if canvas.portrait else board).draw_table(canvas, area, stage)
