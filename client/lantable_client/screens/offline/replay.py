"""Watching a recorded game, from any seat or with every secret shown."""

from dataclasses import replace
from functools import partial

from lantable_client.app.app import App, Screen
from lantable_client.screens.dialogs.game_menu import GameMenu
from lantable_client.table.scripted_link import ScriptedLink, open_position
from lantable_client.table.table_view import TableScreen
from lantable_client.ui import theme
from lantable_client.ui.scene import Canvas
from lantable_client.ui.widgets.controls import icon_button
from lantable_client.ui.widgets.playback import playback_bar
from lantable_net.protocol.link import SeatLink
from lantable_net.protocol.projection import position_for
from lantable_net.record.game_record import RecordFile
from lantable_rules.game import Seat, all_seats

_SECONDS_A_STEP = 1.2


class ReplayScreen(Screen):
    def __init__(self, app: App, record: RecordFile) -> None:
        super().__init__(app)
        self._names = record.names
        self._history = record.match.history()
        self._link = ScriptedLink(record.match.game.id, record.names)
        self.table = TableScreen(app, SeatLink(self._link), self._open_menu)
        self.step = 0
        self.seat: Seat | None = None
        """`None` shows everything."""
        self._next_at: float | None = None
        self._show(whole=True)

    def _show(self, *, whole: bool) -> None:
        match = self._history[self.step]
        if self.seat is None:
            shown = open_position(match, whole=whole)
        else:
            shown = position_for(match, self.seat, whole=whole)
        self._link.show(replace(shown, options=(), seconds_left=None))
        self.table.update()

    def _go(self, step: int) -> None:
        self._next_at = None
        if step != self.step:
            whole, self.step = step != self.step + 1, step
            self._show(whole=whole)

    def _toggle(self) -> None:
        playing = self._next_at is not None
        if self.step + 1 == len(self._history):
            self._go(0)
        self._next_at = None if playing else self.app.now

    def _turn(self, by: int) -> None:
        seats = [None, *all_seats(len(self._names))]
        self.seat = seats[(seats.index(self.seat) + by) % len(seats)]
        self._show(whole=True)

    @property
    def game(self) -> str | None:
        return self._history[0].game.id

    def update(self) -> bool:
        if (
            self._next_at is None
            or self.app.now < self._next_at
            or self is not self.app.screens[-1]
        ):
            return False
        self._go(min(self.step + 1, len(self._history) - 1))
        if self.step + 1 < len(self._history):
            self._next_at = self.app.now + _SECONDS_A_STEP
        return True

    def draw(self, canvas: Canvas) -> None:
        words, rect = canvas.words, self.table.draw_frame(canvas, hints=False)
        track, rect = rect.cut_bottom(28, 6)
        buttons, rect = rect.cut_bottom(38, 8)
        seat, rect = rect.cut_bottom(38, 12)
        last, playing = len(self._history) - 1, self._next_at is not None
        playback_bar(canvas, buttons, track, self.step, last, playing, self._go, self._toggle)
        left, seat = seat.cut_left(32, 4)
        right, seat = seat.cut_right(32, 4)
        for place, icon, by in ((left, "left", -1), (right, "right", 1)):
            turn = partial(self._turn, by)
            icon_button(canvas, ("turn", by), place, icon, words("replay.other_seat"), turn)
        name = words("replay.everything") if self.seat is None else self._names[self.seat]
        canvas.text(seat, name, theme.SMALL, theme.GOLD, "bold", "centre", may_cut=True)
        self.table.draw_log(canvas, rect)

    def back(self) -> None:
        self._open_menu()

    def _open_menu(self) -> None:
        self.app.push(GameMenu(self, self.dismiss))
