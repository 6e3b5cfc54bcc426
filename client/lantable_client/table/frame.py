"""What surrounds a table: a panel at its side, or in portrait a bar on top and a drawer."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import pygame

from lantable_client.app.app import App
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.controls import Press, Style, button
from lantable_net.protocol.link import Position

PANEL_WIDTH = 232
BAR_HEIGHT = 48


class Tool(NamedTuple):
    id: str
    icon: str
    tip: str
    press: Press
    keys: tuple[int, ...] = ()
    label: str = ""
    """Shown where there is room."""


class Ticker(NamedTuple):
    """What the button that opens the drawer says."""

    text: str
    icon: str = "log"
    colour: theme.Colour = theme.MUTED


def hides_secrets(app: App, position: Position | None) -> bool:
    """A spectator has none to hide."""
    return app.settings.hide_secrets and position is not None and position.seat is not None


def peek_tools(app: App, position: Position | None) -> list[Tool]:
    """The tool that shows hidden secrets while it is held, where there are any."""
    tip = app.words("table.hold_to_see" if app.remote else "table.peek")
    tool = Tool("peek", "eye", tip, lambda: None, (pygame.K_v,))
    return [tool] if hides_secrets(app, position) else []


def split(canvas: Canvas) -> tuple[Rect, Rect]:
    """The bar or the panel, and the room for the game."""
    whole = canvas.rect
    return whole.cut_top(BAR_HEIGHT) if canvas.portrait else whole.cut_right(PANEL_WIDTH)


def draw_panel(
    canvas: Canvas, panel: Rect, title: str, tools: Sequence[Tool], below: Sequence[Tool]
) -> Rect:
    """The `title` stands in the top row if no tool there has a label. Returns the room left."""
    canvas.box(panel, theme.faded(theme.NIGHT, 238))
    canvas.box(panel._replace(w=1), theme.faded(theme.GOLD, 90))
    row, room = panel.inset(10).cut_top(36, 6)
    for tool in reversed(tools):
        place, row = row.cut_right(row.w if tool.label else 36, 6)
        draw_tool(canvas, place, tool, tool.label)
    if row.w > 0:
        canvas.text(row, title, theme.LEAD, theme.GOLD, "display")
    if below:
        row, room = room.cut_top(32, 6)
        for tool, place in zip(below, row.columns(len(below), 6), strict=True):
            draw_tool(canvas, place, tool, tool.label, theme.SMALL)
    return room.cut_top(4)[1]


def draw_bar(
    canvas: Canvas, bar: Rect, tools: Sequence[Tool], ticker: Ticker, toggle: Callable[[], object]
) -> None:
    canvas.box(bar, theme.faded(theme.NIGHT, 238))
    canvas.box(bar.cut_bottom(1)[0], theme.faded(theme.GOLD, 90))
    row = bar.inset(2)
    for tool in reversed(tools):
        place, row = row.cut_right(theme.PHONE_TARGET)
        draw_tool(canvas, place, tool, style="quiet")
    canvas.box(row.inset(1, 3), theme.RAISED, 10)
    mark, room = row.inset(8, 5).cut_left(20, 6)
    canvas.icon(mark, ticker.icon, ticker.colour)
    canvas.text(room, ticker.text, theme.PHONE_TEXT, ticker.colour, may_cut=True)
    canvas.anchors["log"] = row
    canvas.spot(Spot("drawer", row, toggle, label=canvas.words("table.drawer")))


def draw_drawer(canvas: Canvas, area: Rect, close: Callable[[], object]) -> Rect:
    """Returns the room inside it."""
    canvas.box(area, theme.PANEL)
    place, room = area.inset(8).cut_bottom(theme.PHONE_TARGET, 8)
    button(canvas, "close-drawer", place, canvas.words("party.carry_on"), close, icon="up")
    return room


def draw_tool(
    canvas: Canvas,
    rect: Rect,
    tool: Tool,
    label: str = "",
    size: float = theme.BODY,
    style: Style = "plain",
) -> None:
    id, icon, tip, press, keys, _ = tool
    button(canvas, id, rect, label, press, style, icon=icon, tip=tip, keys=keys, size=size)
    if id == "peek":
        # While it is held, its tip would lie over what it shows.
        spots = canvas.scene.spots
        spots[-1] = replace(spots[-1], label=tip, tip=None if canvas.held(id) else tip)
