"""Which tools a seat is offered in the frame."""

from collections.abc import Callable
from functools import partial

import pygame

from lantable_client.app.app import App
from lantable_client.table.frame import Tool, peek_tools
from lantable_client.table.look import look_for
from lantable_client.table.sheets.book import BookScreen
from lantable_client.table.sheets.chart import ChartScreen
from lantable_client.table.stage import Stage
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.widgets.controls import Press
from lantable_net.protocol.link import SeatLink
from lantable_net.protocol.messages import AskTakeBack


def hint_tool(app: App, ask: Press) -> Tool:
    words = app.words
    return Tool("hint", "bulb", words("table.hint_help"), ask, (pygame.K_h,), words("table.hint"))


def usual_tools(app: App, link: SeatLink, menu: Callable[[], object]) -> list[Tool]:
    words, position = app.words, link.position
    tools = peek_tools(app, position)
    if position:
        game = position.game.id

        def open_book() -> None:
            app.push(BookScreen(app, game))

        tools.append(Tool("book", "book", words("table.book"), open_book, (pygame.K_b,)))
    return [*tools, Tool("menu", "menu", words("table.menu"), menu)]


def extra_tools(app: App, link: SeatLink, stage: Callable[[Canvas], Stage]) -> list[Tool]:
    """Those that only some tables and games have."""
    words, position, room, tools = app.words, link.position, link.room, []
    if not (position and room):
        return []
    if room.take_backs and position.seat is not None:
        ask = partial(link.send, AskTakeBack(position.number, position.step))
        press = ask if position.can_take_back and not (room.vote or room.paused) else None
        tip, label = words("table.take_back_help"), words("table.take_back")
        tools.append(Tool("take-back", "undo", tip, press, (pygame.K_u,), label))
    if look_for(position.game.id).chart:

        def open_chart() -> None:
            app.push(ChartScreen(app, link, stage))

        tip, label = words("table.chart_help"), words("table.chart")
        tools.append(Tool("chart", "chart", tip, open_chart, (pygame.K_g,), label))
    return tools
