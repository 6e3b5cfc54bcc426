"""Watching a recorded game with its review, from any seat or with every secret shown."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

import pygame

from lantable_client.app.app import App, Keys, Screen
from lantable_client.screens.dialogs.dialog import Dialog
from lantable_client.screens.dialogs.game_menu import GameMenu
from lantable_client.screens.review.playback import Playback
from lantable_client.screens.review.report import Report
from lantable_client.screens.review.work import ReviewRequest
from lantable_client.table import frame
from lantable_client.table.frame import Ticker, Tool
from lantable_client.table.tools import extra_tools, usual_tools
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.controls import Style, button, icon_button
from lantable_client.ui.widgets.playback import PLAYBACK_KEYS, playback_bar
from lantable_net.record.game_record import RecordFile, read_record

_PANEL_WIDTH = 272
_TV_PANEL_WIDTH = 340
_GRAPHS_HEIGHT = 184
_LEAST_LOG = 48

_read = lru_cache(maxsize=1)(read_record)
"""Every phone at a table opens the same record at the same moment."""


def report_damage(app: App, record: RecordFile) -> None:
    if record.damage:
        app.push(Dialog(app, "replay.damaged", record.damage, names=record.names))


class ReplayScreen(Screen):
    def __init__(self, app: App, data: bytes, avatars: Sequence[int] = ()) -> None:
        """Raises `Refused` if no part of the record can be played."""
        super().__init__(app)
        self.record = _read(data)
        self.playback = Playback(app, self.record, self._open_menu, avatars)
        self.table = self.playback.table
        self.request = ReviewRequest(data)
        self.report_open = False
        """In portrait the review is a page of its own, in the table's place."""
        self.table_only = False
        """In a wide window, the table has taken the review's room."""
        self.sharing: Callable[[], tuple[Tool, Style] | None] = lambda: None
        """At a table: the host's button to show it to everyone, or a guest's to follow."""
        self.following = False
        """The host is moving it."""
        self._report = Report(self.request, self.playback)

    def listed_keys(self, of_play: Keys) -> Keys:
        for_reading = (key for key in of_play if key[0] in ("B", "G", "V"))
        return (*PLAYBACK_KEYS, ("Z", "keys.review"), *for_reading)

    @property
    def step(self) -> int:
        return self.playback.step

    @property
    def game(self) -> str | None:
        return self.record.match.game.id

    def update(self) -> bool:
        return self.request.update() | (not self.covered and self.playback.update())

    def close(self) -> None:
        self.request.close()

    def back(self) -> None:
        if self.table.drawer_open or self is self.app.screens[0]:
            self.table.back()
        else:
            self.dismiss()

    def _open_menu(self) -> None:
        self.app.push(GameMenu(self, self.dismiss, labels=("replay.carry_on", "replay.leave")))

    def draw(self, canvas: Canvas) -> None:
        (self._draw_portrait if canvas.portrait else self._draw_wide)(canvas)

    def _draw_wide(self, canvas: Canvas) -> None:
        self.table.drawer_open, tv = False, self.zoomed
        if self.table_only:
            side, area = frame.split(canvas)
            self.table.draw_game(canvas, area)
        else:
            side, area = canvas.rect.cut_right(_TV_PANEL_WIDTH if tv else _PANEL_WIDTH)
            strip, area = area.cut_bottom(max(_GRAPHS_HEIGHT, area.h * 0.24))
            above = canvas.inset(area)
            canvas.box(canvas.rect, theme.NIGHT)
            self.table.draw_game(above, above.rect)
            canvas.box(strip._replace(h=1), theme.faded(theme.GOLD, 90))
            self._report.draw_graphs(canvas, strip.inset(12, 10))
        room = self._draw_sharing(canvas, self._draw_panel(canvas, side), 36)
        if not (tv and self.following):
            room = self._draw_controls(canvas, room, slider=self.table_only)
        if tv:
            chips, room = room.cut_top(48, 8)
            self._report.draw_chips(canvas, chips)
            self._draw_log(canvas, self._report.draw_card(canvas, room, 28, invite=False))
            return
        if not self.table_only:
            room = self._report.draw_list(canvas, room)
            room = self._report.draw_card(canvas, room, theme.BODY)
        self._draw_log(canvas, room)

    def _draw_log(self, canvas: Canvas, room: Rect) -> None:
        if room.h >= _LEAST_LOG:
            self.table.draw_log(canvas, room)

    def _draw_panel(self, canvas: Canvas, side: Rect) -> Rect:
        words, link = canvas.words, self.table.link
        tools = [Tool("close", "close", words("ui.close"), self.dismiss)]
        if not self.zoomed:
            tip = words("analysis.show" if self.table_only else "analysis.enlarge")
            flip = partial(setattr, self, "table_only", not self.table_only)
            icon = "curve" if self.table_only else "enlarge"
            usual = usual_tools(self.app, link, self._open_menu)
            extras = [it._replace(label="") for it in extra_tools(self.app, link, self.table.stage)]
            tools = [Tool("review", icon, tip, flip, (pygame.K_z,)), *extras, *usual, *tools]
        title = words("analysis.title") if self.zoomed else ""
        return frame.draw_panel(canvas, side, title, tools, ())

    def _draw_sharing(self, canvas: Canvas, rect: Rect, height: float) -> Rect:
        if not (offer := self.sharing()):
            return rect
        place, rect = rect.cut_bottom(height, 6)
        _draw_offer(canvas, place, *offer)
        return rect

    def _draw_controls(self, canvas: Canvas, rect: Rect, *, slider: bool) -> Rect:
        """Along the bottom. Returns the room above."""
        at, track = self.playback, None
        if slider:
            track, rect = rect.cut_bottom(canvas.target_size(28), 6)
        buttons, rect = rect.cut_bottom(canvas.target_size(36), 6)
        playback_bar(canvas, buttons, track, at.step, at.last, at.playing, at.go, at.toggle)
        if self.zoomed:
            return rect
        seat, rect = rect.cut_bottom(canvas.target_size(30), 8)
        if not slider:
            count, seat = seat.cut_right(64, 2)
            canvas.text(count, f"{at.step} / {at.last}", 12, theme.MUTED, align="right")
        left, seat = seat.cut_left(canvas.target_size(30), 4)
        right, seat = seat.cut_right(canvas.target_size(30), 4)
        for place, icon, by in ((left, "left", -1), (right, "right", 1)):
            turn = partial(at.turn, by)
            icon_button(canvas, ("turn", by), place, icon, canvas.words("replay.other_seat"), turn)
        canvas.text(seat, self._whose, theme.SMALL, theme.GOLD, "bold", "centre", may_cut=True)
        return rect

    def _draw_portrait(self, canvas: Canvas) -> None:
        bar, area = frame.split(canvas)
        spare = min(96, canvas.size[1] - theme.SMALLEST_PHONE[1])
        track, above = area.cut_bottom(spare)
        has_track = spare >= theme.PHONE_TARGET
        if self.table.drawer_open:
            room = frame.draw_drawer(canvas, area, self._toggle_drawer)
            self.table.draw_log(canvas, self._draw_controls(canvas, room, slider=True))
        elif self.report_open:
            self._draw_page(canvas, area)
        else:
            self.table.draw_game(canvas, above if has_track else area)
            if has_track:
                canvas.box(track, theme.NIGHT)
                self._report.draw_track(canvas, track.inset(12, 6))
        frame.draw_bar(canvas, bar, self._bar_tools(), self._ticker(), self._toggle_drawer)

    def _draw_page(self, canvas: Canvas, area: Rect) -> None:
        canvas.box(area, theme.NIGHT)
        row, room = area.inset(8, 6).cut_bottom(theme.PHONE_TARGET, 6)
        if offer := self.sharing():
            place, row = row.cut_right(row.w * 0.56, 6)
            _draw_offer(canvas, place, *offer)
        label = canvas.words("analysis.see_table")
        button(canvas, "see-table", row, label, self._flip, icon="cards", size=theme.SMALL)
        graphs, room = room.cut_top(min(320, room.h * 0.47), 8)
        self._report.draw_graphs(canvas, graphs)
        chips, room = room.cut_top(theme.PHONE_TARGET, 6)
        self._report.draw_chips(canvas, chips)
        self._draw_log(canvas, self._report.draw_card(canvas, room, 17))

    def _bar_tools(self) -> list[Tool]:
        words, at = self.app.words, self.playback
        menu = Tool("menu", "menu", words("table.menu"), self._open_menu)
        if self.table.drawer_open:
            return [menu]
        controls = (
            ("step-back", "step-back", partial(at.go, at.step - 1) if at.step else None),
            ("play", "pause" if at.playing else "play", at.toggle),
            (
                "step-forward",
                "step-forward",
                partial(at.go, at.step + 1) if at.step < at.last else None,
            ),
        )
        tools = [Tool(id, icon, words(f"replay.control.{icon}"), go) for id, icon, go in controls]
        if self.report_open:
            return [*tools, Tool("close", "close", words("ui.close"), self.dismiss), menu]
        return [*tools, Tool("review", "curve", words("analysis.title"), self._flip), menu]

    @property
    def _whose(self) -> str:
        seat = self.playback.seat
        return self.app.words("replay.everything") if seat is None else self.record.names[seat]

    def _ticker(self) -> Ticker:
        if undo := self.playback.history[self.step].took_back:
            text = self.app.words("table.took_back", name=self.record.names[undo.seat])
            return Ticker(text, "undo", theme.ROSE)
        count = f"{self.step} / {self.playback.last}"
        return Ticker(count if self.playback.seat is None else f"{count}\n{self._whose}")

    def _flip(self) -> None:
        self.report_open = not self.report_open

    def _toggle_drawer(self) -> None:
        self.table.drawer_open = not self.table.drawer_open


def _draw_offer(canvas: Canvas, rect: Rect, tool: Tool, style: Style) -> None:
    id, icon, tip, press, _, label = tool
    button(canvas, id, rect, label, press, style, icon=icon, tip=tip or None, size=theme.SMALL)
