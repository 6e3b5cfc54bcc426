"""The table as a seat saw it at an earlier line of its log."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from lantable_client.app.app import App, Screen
from lantable_client.table import frame
from lantable_client.table.look import look_for
from lantable_client.table.picker import Picker
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.controls import button, icon_button
from lantable_client.ui.widgets.feed import feed
from lantable_client.ui.widgets.scroll import Scroll
from lantable_net.protocol.link import SeatModel


class PastScreen(Screen):
    """Steps through what a seat was shown. The game goes on underneath."""

    def __init__(
        self, app: App, seat: SeatModel, index: int, stage: Callable[[Canvas], Stage]
    ) -> None:
        super().__init__(app)
        self._seat = seat
        self._history = tuple(seat.history)
        self._log = tuple(seat.log)
        self._index = index
        self._stage = stage
        self._scroll = Scroll()

    def update(self) -> bool:
        now, then = self._seat.position, self._history[0][1]
        if now is None or (now.number, now.seat) != (then.number, self._history[-1][1].seat):
            self.dismiss()
        return False

    def close(self) -> None:
        self.app.end_flash()  # It may say that this is an earlier table.

    def draw(self, canvas: Canvas) -> None:
        length, position = self._history[self._index]
        look, words = look_for(position.game.id), canvas.words
        stage = replace(
            self._stage(canvas),
            view=position.view,
            seat=position.seat,
            decision=position.decision,
            outcome=position.outcome,
            log=self._log[:length],
            picker=Picker(),
            deadline=None,
            quick=False,
            someone_waits=False,
            press=lambda _: self.app.flash(words("table.looking_back")),
            interruption=words("table.looking_back"),
        )
        side, area = frame.split(canvas)
        canvas.image(canvas.rect, f"{position.game.id}/table", fit="cover")
        look.layout(canvas, area, stage)
        canvas.box(area, theme.faded(theme.TEAL, 18), border=theme.TEAL, line=3)
        peek = frame.peek_tools(self.app, position)
        if canvas.portrait:
            canvas.box(side, theme.NIGHT)
            row = side.inset(2)
            for tool in peek:
                place, row = row.cut_right(theme.PHONE_TARGET, 4)
                frame.draw_tool(canvas, place, tool)
            self._draw_steps(canvas, row)
            return
        room = frame.draw_panel(canvas, side, words("table.earlier"), peek, ())
        row, room = room.cut_bottom(44, 10)
        self._draw_steps(canvas, row)
        entries = filter(None, (look.describe(event, stage) for event in reversed(stage.log)))
        feed(canvas, "past", room, entries, self._scroll, upwards=True)

    def _draw_steps(self, canvas: Canvas, row: Rect) -> None:
        words = canvas.words
        for icon, key, by in (
            ("step-back", pygame.K_COMMA, -1),
            ("step-forward", pygame.K_PERIOD, 1),
        ):
            place, row = row.cut_left(44 if canvas.portrait else 36, 4)
            go = partial(self._go, by) if 0 <= self._index + by < len(self._history) else None
            icon_button(canvas, icon, place, icon, words(f"replay.control.{icon}"), go, keys=(key,))
        button(canvas, "now", row, words("table.now"), self.dismiss, "primary")

    def _go(self, by: int) -> None:
        self._index += by
        self._scroll = Scroll()
