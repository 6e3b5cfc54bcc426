"""A game's chart of the evidence, kept up to date while it is open."""

from collections.abc import Callable

from lantable_client.app.app import App, Screen
from lantable_client.table import frame
from lantable_client.table.look import look_for
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.widgets.controls import centred, close_button, panel
from lantable_net.protocol.link import SeatModel


class ChartScreen(Screen):
    floats = True

    def __init__(self, app: App, seat: SeatModel, stage: Callable[[Canvas], Stage]) -> None:
        super().__init__(app)
        self._seat = seat
        self._stage = stage
        self._number = seat.position.number if seat.position else None

    def update(self) -> bool:
        if self._seat.position is None or self._seat.position.number != self._number:
            self.dismiss()
        return False

    def draw(self, canvas: Canvas) -> None:
        words, position = canvas.words, self._seat.position
        if not (position and (chart := look_for(position.game.id).chart)):
            return
        card = centred(canvas, 920, 680)
        panel(canvas, card, solid=True)
        top, room = card.inset(8 if canvas.portrait else 20).cut_top(44, 8)
        place, top = top.cut_right(44, 6)
        close_button(canvas, "close", place, self.dismiss)
        for tool in frame.peek_tools(self.app, position):
            place, top = top.cut_right(44, 6)
            frame.draw_tool(canvas, place, tool)
        canvas.text(top.inset(6, 0), words("table.chart"), theme.TITLE, theme.GOLD, "display")
        chart(canvas, room, self._stage(canvas))
