"""The whole table, for a player, a spectator or someone who is shown every secret."""

from dataclasses import replace

from lantable_client.games.cheers.board import layout as board
from lantable_client.games.cheers.knowledge import Knowledge
from lantable_client.games.cheers.phone import layout as phone
from lantable_client.table.stage import Stage
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot


def layout(canvas: Canvas, area: Rect, stage: Stage) -> None:
    # A covered goal also shows while its own panel is held.
    known = Knowledge(
        replace(stage, secrets_hidden=False) if canvas.held("goal") else stage, stage.view
    )
    (phone if canvas.portrait else board).draw_table(canvas, area, known)
    if stage.secrets_hidden and (goal := canvas.anchors.get("goal")):
        label = canvas.words("cheers_table.hold_here")
        canvas.spot(Spot("goal", goal, lambda: None, focusable=False, label=label))
