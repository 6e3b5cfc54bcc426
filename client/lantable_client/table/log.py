"""A seat's log as lines, and the table as that seat saw it at any of them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import pygame

from lantable_client.app.app import App, Screen
from lantable_client.table import frame
from lantable_client.table.look import look_for
from lantable_client.table.picker import Picker
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas
from lantable_client.ui.widgets.controls import button, icon_button
from lantable_client.ui.widgets.feed import Entry, Scroll, feed
from lantable_net.protocol.link import Position, SeatModel


def log_entries(
    seat: SeatModel, stage: Stage, look_back: Callable[[int], object] | None = None
) -> Iterator[Entry]:
    """Newest first. `look_back` is given the index in `seat.history` of a pressed line."""
    assert seat.position is not None
    describe, history = look_for(seat.position.game.id).describe, seat.history
    then = len(history) - 1
    for count in range(len(seat.log), -1, -1):
        for taken in reversed([taken for taken in seat.take_backs if taken.at == count]):
            key = "table.you_took_back" if taken.seat == stage.seat else "table.took_back"
            yield Entry(stage.words(key, name=stage.name(taken.seat)), theme.ROSE)
        while then > 0 and history[then - 1][0] >= count:
            then -= 1
        if count and (entry := describe(seat.log[count - 1], stage)):
            if look_back and then >= 0 and _was_seen(count, *history[then]):
                entry = entry._replace(press=partial(look_back, then))
            yield entry


def sentence_for(seat: SeatModel, stage: Stage, step: int) -> str:
    """The log's first line for a step. Empty if it has none, or this seat was away."""
    for _, position in seat.history:
        if position.step == step and not position.whole:
            describe = look_for(position.game.id).describe
            entries = filter(None, (describe(event, stage) for event in position.events))
            return next((entry.text for entry in entries), "")
    return ""


def _was_seen(count: int, length: int, position: Position) -> bool:
    """After an absence the log is whole again, but the tables in between were never sent."""
    missed = position.whole and position.step > 0
    return length - (1 if missed else len(position.events)) < count <= length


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
        if canvas.portrait:
            canvas.box(side, theme.NIGHT)
            self._draw_steps(canvas, side.inset(2))
            return
        peek = [frame.peek_tool(words)] if self.app.settings.hide_secrets else []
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
