"""One window that plays every seat."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from pathlib import Path

import pygame

from lantable_client.app.app import App, Screen
from lantable_client.screens.dialogs.dialog import with_error_dialog
from lantable_client.screens.dialogs.game_menu import GameMenu
from lantable_client.screens.dialogs.saved_games import SavedGamesScreen
from lantable_client.screens.offline.debug.inspector import Inspector
from lantable_client.screens.offline.debug.session import Session
from lantable_client.screens.offline.records import report_damage, save_record
from lantable_client.table.table_view import TableScreen
from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.scene import Canvas
from lantable_client.ui.widgets.controls import Style, button, choice, icon_button
from lantable_client.ui.widgets.playback import playback_bar
from lantable_net.record.game_record import RecordFile, read_record, write_record
from lantable_net.storage.files import read_file
from lantable_net.storage.library import replay_files
from lantable_rules.match import Match
from lantable_rules.reason import because

MODES = ("follow", "seat", "tiled", "everything")
_BAR = 46
_INSPECTOR = 300


class DebugScreen(Screen):
    def __init__(self, app: App, match: Match, names: Sequence[str]) -> None:
        super().__init__(app)
        self.mode = "follow"
        self._inspector = Inspector(self._sit)
        self._inspecting = True
        self._load(match, names)

    def _load(self, match: Match, names: Sequence[str]) -> None:
        self.session = Session(self.app, match, names, self._open_menu)
        self.seat = 0
        self.update()

    @property
    def table(self) -> TableScreen:
        session = self.session
        return session.everything if self.mode == "everything" else session.local.screens[self.seat]

    def _sit(self, seat: int) -> None:
        self.seat = seat
        if self.mode != "tiled":
            self.mode = "seat"

    @property
    def game(self) -> str | None:
        return self.session.match.game.id

    def update(self) -> bool:
        session, seat = self.session, self.seat
        changed, asked = session.update(), session.local.asked
        if self.mode == "follow" and asked and seat not in asked:
            self.seat = min(asked, key=lambda other: session.levels[other] is not None)
        session.local.mute_all_but(self.table)
        session.everything.silent = self.mode != "everything"
        return changed or seat != self.seat

    def draw(self, canvas: Canvas) -> None:
        canvas.box(canvas.rect, theme.PANEL)
        top, rect = canvas.rect.cut_top(_BAR)
        bottom, rect = rect.cut_bottom(_BAR)
        self._draw_modes(canvas, top.inset(8, 6))
        self._draw_playback(canvas, bottom.inset(8, 6))
        if self._inspecting:
            side, rect = rect.cut_right(_INSPECTOR)
            self._inspector.draw(canvas, side.inset(8, 0), self.session, self.seat)
        if self.mode == "tiled":
            self._draw_tiles(canvas, rect)
        else:
            self.table.draw(canvas.inset(rect, "table"))

    def _draw_tiles(self, canvas: Canvas, rect: Rect) -> None:
        names, (w, h) = self.session.names, theme.SMALLEST_WINDOW
        canvas.box(rect, theme.NIGHT)

        def scale(across: int) -> float:
            return min(rect.w / across / w, (rect.h / ceil(len(names) / across) - 20) / h)

        across = max(range(1, len(names) + 1), key=scale)
        rows = rect.rows(ceil(len(names) / across))
        cells = [cell for row in rows for cell in row.columns(across)]
        k = scale(across) * 0.98
        for seat, (name, cell) in enumerate(zip(names, cells, strict=False)):
            label, tile = cell.middle(w * k, h * k + 18).cut_top(18)
            colour = theme.BRIGHT_GOLD if seat in self.session.local.asked else theme.MUTED
            canvas.text(label, name, theme.TINY, colour, "bold", may_cut=True)
            self.session.local.screens[seat].draw(canvas.inset(tile, seat))

    def _draw_modes(self, canvas: Canvas, rect: Rect) -> None:
        words = canvas.words
        place, rect = rect.cut_left(440, 12)
        modes = {mode: words(f"debug.mode.{mode}") for mode in MODES}
        choice(canvas, "mode", place, modes, self.mode, partial(setattr, self, "mode"))
        place, rect = rect.cut_right(38, 6)
        style: Style = "chosen" if self._inspecting else "plain"
        flip = partial(setattr, self, "_inspecting", not self._inspecting)
        icon_button(canvas, "inspect", place, "bug", words("debug.inspect"), flip, style)
        for id, icon, press in (("open", "folder", self._browse), ("save", "save", self._save)):
            place, rect = rect.cut_right(140, 6)
            button(canvas, id, place, words(f"debug.{id}"), press, icon=icon, size=theme.SMALL)

    def _draw_playback(self, canvas: Canvas, rect: Rect) -> None:
        session, words = self.session, canvas.words
        buttons, rect = rect.cut_left(210, 8)
        place, track = rect.cut_left(130, 12)
        step = None if session.match.outcome else session.step
        label, tip = words("debug.step"), words("debug.step_help")
        button(
            canvas,
            "step",
            place,
            label,
            step,
            icon="bot",
            tip=tip,
            keys=(pygame.K_n,),
            size=theme.SMALL,
        )
        at, last = session.match.step, len(session.history) - 1
        playback_bar(canvas, buttons, track, at, last, session.running, session.go, session.toggle)

    def _save(self) -> None:
        match = self.session.match
        if path := save_record(self.app, write_record(match, self.session.names), match.game.id):
            self.app.flash(because("debug.saved", path=str(path)))

    def _browse(self) -> None:
        self.app.push(SavedGamesScreen(self.app, "debug.open", replay_files(), self._open))

    def _open(self, path: Path) -> None:
        with_error_dialog(
            self.app, lambda: self._show(read_record(read_file(path))), "replay.unreadable"
        )

    def _show(self, record: RecordFile) -> None:
        while self.app.screens[-1] is not self:
            self.app.screens[-1].dismiss()
        self._load(record.match, record.names)
        report_damage(self.app, record)

    def drop_file(self, path: str) -> None:
        self._open(Path(path))

    def back(self) -> None:
        self.table.back()

    def _open_menu(self) -> None:
        self.app.push(GameMenu(self, self.dismiss))
