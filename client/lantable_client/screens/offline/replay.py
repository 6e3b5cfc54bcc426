"""Watching a recorded game, from any seat or with every secret shown."""

from dataclasses import replace
from functools import partial

from lantable_client.app.app import App, Screen
from lantable_client.screens.dialogs.game_menu import GameMenu
from lantable_client.screens.offline.parts import everything, is_covered
from lantable_client.table import frame
from lantable_client.table.frame import Ticker, Tool
from lantable_client.table.scripted_link import ScriptedLink
from lantable_client.table.table_view import TableScreen
from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas
from lantable_client.ui.widgets.controls import icon_button, slider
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
            shown = everything(match, whole=whole)
        else:
            shown = position_for(match, self.seat, whole=whole)
        self._link.show(replace(shown, options=(), seconds_left=None))
        self.table.update()

    def _go(self, step: int) -> None:
        self._next_at = None
        if step != self.step:
            # A take-back shortens the log, so the log is sent again.
            whole = step != self.step + 1 or self._history[step].took_back is not None
            self.step = step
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
        if self._next_at is None or self.app.now < self._next_at or is_covered(self):
            return False
        self._go(min(self.step + 1, len(self._history) - 1))
        if self.step + 1 < len(self._history):
            self._next_at = self.app.now + _SECONDS_A_STEP
        return True

    @property
    def _last(self) -> int:
        return len(self._history) - 1

    @property
    def _whose(self) -> str:
        return self.app.words("replay.everything") if self.seat is None else self._names[self.seat]

    def draw(self, canvas: Canvas) -> None:
        if not canvas.portrait:
            self._draw_controls(canvas, self.table.draw_frame(canvas, hints=False))
            return
        bar, area = frame.split(canvas)
        track, above = area.cut_bottom(theme.PHONE_TARGET)
        has_track = canvas.size[1] - track.h >= theme.SMALLEST_PHONE[1]
        self.table.draw_game(canvas, above if has_track else area)
        if self.table.drawer_open:
            canvas.veil()
            room = frame.draw_drawer(canvas, area, self._toggle_drawer, wanted=False)
            self._draw_controls(canvas, room)
        elif has_track:
            canvas.box(track, theme.faded(theme.NIGHT, 238))
            slider(canvas, "timeline", track.inset(10, 0), self.step, self._last, self._go)
        frame.draw_bar(canvas, bar, self._tools(), self._ticker(), self._toggle_drawer)

    def _tools(self) -> list[Tool]:
        words, step = self.app.words, self.step
        menu = Tool("menu", "menu", words("table.menu"), self._open_menu)
        if self.table.drawer_open:
            return [menu]
        controls = (
            ("step-back", "step-back", partial(self._go, step - 1) if step else None),
            ("play", "play" if self._next_at is None else "pause", self._toggle),
            (
                "step-forward",
                "step-forward",
                partial(self._go, step + 1) if step < self._last else None,
            ),
        )
        tools = [Tool(id, icon, words(f"replay.control.{icon}"), go) for id, icon, go in controls]
        return [*tools, menu]

    def _ticker(self) -> Ticker:
        if undo := self._history[self.step].took_back:
            text = self.app.words("table.took_back", name=self._names[undo.seat])
            return Ticker(text, "undo", theme.ROSE)
        return Ticker(f"{self.step} / {self._last}\n{self._whose}")

    def _toggle_drawer(self) -> None:
        self.table.drawer_open = not self.table.drawer_open

    def _draw_controls(self, canvas: Canvas, rect: Rect) -> None:
        track, rect = rect.cut_bottom(canvas.target_size(28), 6)
        buttons, rect = rect.cut_bottom(canvas.target_size(38), 8)
        seat, rect = rect.cut_bottom(canvas.target_size(38), 12)
        playing = self._next_at is not None
        playback_bar(canvas, buttons, track, self.step, self._last, playing, self._go, self._toggle)
        left, seat = seat.cut_left(canvas.target_size(32), 4)
        right, seat = seat.cut_right(canvas.target_size(32), 4)
        for place, icon, by in ((left, "left", -1), (right, "right", 1)):
            turn = partial(self._turn, by)
            icon_button(canvas, ("turn", by), place, icon, canvas.words("replay.other_seat"), turn)
        canvas.text(seat, self._whose, theme.SMALL, theme.GOLD, "bold", "centre", may_cut=True)
        self.table.draw_log(canvas, rect)

    def back(self) -> None:
        self.table.back()

    def _open_menu(self) -> None:
        self.app.push(GameMenu(self, self.dismiss))
